"""When upstream moves an op or a list, the user's edits and comment go with it.

A move reaches the planner as a removal and an addition. What is added is replaced by the user's own version,
with upstream's changes to it.
"""

from __future__ import annotations

import copy
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from opdiff.compare.matching import pair_by_content
from opdiff.merge.finder import steps_between
from opdiff.merge.planner import Planner, comments_of
from opdiff.merge.slots import slots
from opdiff.merge.steps import Action, Level, Step
from opdiff.model import Keys
from opdiff.splice.draft import Draft
from opdiff.splice.geometry import Geometry
from opdiff.tree import Map, Node, Remarks, Scalar, Seq


class _Place(NamedTuple):
    """Something that leaves or arrives, and the number of the step that holds it."""

    number: int
    at: Step
    node: Node


def carry_edits(steps: Sequence[Step], planner: Planner, source: Geometry) -> list[Step]:
    steps = list(steps)
    if not {"add", "remove"} <= {step.action for step in steps}:
        return steps
    lists = [{"\0".join(p.at.path): p for p in _lists(steps, action)} for action in ("remove", "add")]
    contents = [{name: slots(place.node, None).keys() for name, place in side.items()} for side in lists]
    links = [(lists[0][old], lists[1][new]) for old, new in pair_by_content(contents[0], contents[1]).items()]
    whole = {origin.at.path for origin, _ in links}
    left, entered = (_ops(steps, action, side) for action, side in zip(("remove", "add"), lists, strict=True))
    moves = [(found[0], entered[op][0]) for op, found in left.items() if len(found) == len(entered.get(op, ())) == 1]
    for origin, destination in links + [move for move in moves if move[0].at.section not in whole]:
        steps[destination.number] = _carried(steps[destination.number], origin, destination, planner, source)
    return steps


def _lists(steps: Sequence[Step], action: str) -> Iterator[_Place]:
    def below(number: int, path: Keys, node: Node | None) -> Iterator[_Place]:
        if isinstance(node, Seq):
            yield _Place(number, Step(Action.CHANGE, Level.SECTION, path[:-1], path[-1:]), node)
        elif isinstance(node, Map):
            for name, (_, value) in node.fields.items():
                yield from below(number, (*path, name), value)

    for number, step in enumerate(steps):
        if step.action == action and step.level is Level.SECTION:
            yield from below(number, step.path, step.old or step.new)


def _ops(steps: Sequence[Step], action: str, lists: dict[str, _Place]) -> dict[str, list[_Place]]:
    found: dict[str, list[_Place]] = {}
    for number, step in enumerate(steps):
        if step.action == action and step.level is Level.OP and len(step.names) == 1 and (node := step.old or step.new):
            found.setdefault(step.names[0], []).append(_Place(number, step, node))
    for number, at, node in lists.values():
        for name, (slot, *_) in slots(node, None).items():
            found.setdefault(name, []).append(
                _Place(number, Step(Action.CHANGE, Level.OP, at.path, (name,)), slot.value)
            )
    return found


def _carried(addition: Step, origin: _Place, destination: _Place, planner: Planner, source: Geometry) -> Step:
    """The addition, with the user's own version of what moves in place of upstream's."""
    assert addition.new
    at_origin = planner.find(origin.at)
    found = at_origin or planner.find(destination.at)  # there already, as when a patch is applied again
    if not found and origin.at.level is Level.OP and planner.has_place_for(origin.at):
        planner.attention.append((0, f"you removed '{origin.at.path[-1]}', but upstream moved it, so it is back"))
    if len({slot.identity for slot in found}) != 1 or not planner.has_place_for(addition):
        return addition
    mine = found[0]
    holder = Map([(Scalar(origin.at.path[-1]), mine.value)]) if mine.key else Seq([mine.value])
    inner = Planner(holder, planner.maker, planner.prefer, prefix=origin.at.path[:-1])
    if at_origin and isinstance(mine.parent, Seq | Map):
        source.annotate(mine.parent, mine.value)
    old, new = mine._replace(value=origin.node), mine._replace(value=destination.node)
    at = replace(origin.at, action=Action.CHANGE, old=None, new=None, key=mine.key)
    upstreams = steps_between(at, old, new, planner.maker)
    merged = copy.copy(inner.plan(upstreams).result(mine.value))
    planner.conflicts += inner.conflicts
    if at_origin:
        planner.carried.add(origin.at.path)
        _keep_remarks(merged, mine.value, origin.node, destination.node)
        planner.draft.travelling.update(comments_of(merged))
    elif destination.node is addition.new:
        return replace(addition, action=Action.CHANGE, old=mine.value, new=merged)
    if isinstance(merged, Scalar) and isinstance(destination.node, Scalar) and merged.text == destination.node.text:
        merged.style = destination.node.style  # as a new name, it may have been quoted
    swap = Draft()
    swap.replace(addition.new, destination.node, merged)
    return replace(addition, new=swap.result(addition.new))


def _keep_remarks(merged: Node, mine: Node, old: Node, new: Node) -> None:
    """The comment beside it is the user's if they changed it. What stands above it may be a heading, and stays."""
    own, was, now = (node.remarks or Remarks() for node in (mine, old, new))
    merged.remarks = now._replace(beside=own.beside) if own.beside.strip() != was.beside.strip() else now
