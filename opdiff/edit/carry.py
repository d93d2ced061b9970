"""When upstream moves an op or a list, the user's edits and comment go with it.

A move reaches the planner as a removal and an addition. The user's edits are merged into what is added.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from opdiff.compare.matching import pair_by_content
from opdiff.edit.outcome import Prefer
from opdiff.edit.planner import Planner
from opdiff.edit.source import Source
from opdiff.edit.steps import Slot, Step, identity, slots
from opdiff.model import Keys
from opdiff.tree import Map, Node, Remarks, Seq, children

_OTHER_SIDE: dict[Prefer, Prefer] = {"ours": "theirs", "theirs": "ours", None: None}


class _Place(NamedTuple):
    """Something that leaves or arrives, and the number of the step that holds it."""

    number: int
    at: Step
    node: Node


def carry_edits(steps: Sequence[Step], planner: Planner, source: Source) -> list[Step]:
    steps = list(steps)
    if not {"add", "remove"} <= {step.action for step in steps}:
        return steps
    lists = [{"\0".join(p.at.path): p for p in _lists(steps, action)} for action in ("remove", "add")]
    contents = [{name: slots(place.node, None).keys() for name, place in side.items()} for side in lists]
    links = [(lists[0][old], lists[1][new]) for old, new in pair_by_content(contents[0], contents[1]).items()]
    whole = {origin.at.path for origin, _ in links}
    left, entered = (_ops(steps, action, side) for action, side in zip(("remove", "add"), lists, strict=True))
    moves = [(found[0], entered[op][0]) for op, found in left.items() if len(found) == len(entered.get(op, ())) == 1]
    for origin, destination in moves:
        for slot in planner.find(origin.at)[:1]:
            _carry_comment(slot, origin.node, destination.node, planner, source)
    for origin, destination in links + [move for move in moves if move[0].at.section not in whole]:
        found = planner.find(origin.at)
        if len({identity(slot) for slot in found}) == 1 and identity(found[0]) != identity(
            found[0]._replace(value=origin.node)
        ):
            steps[destination.number] = _with_edits(steps[destination.number], origin, destination, found[0], planner)
    return steps


def _lists(steps: Sequence[Step], action: str) -> Iterator[_Place]:
    def below(number: int, path: Keys, node: Node | None) -> Iterator[_Place]:
        if isinstance(node, Seq):
            yield _Place(number, Step("change", "section", path[:-1], path[-1:]), node)
        elif isinstance(node, Map):
            for name, (_, value) in node.fields.items():
                yield from below(number, (*path, name), value)

    for number, step in enumerate(steps):
        if step.action == action and step.subject == "section":
            yield from below(number, step.path, step.old or step.new)


def _ops(steps: Sequence[Step], action: str, lists: dict[str, _Place]) -> dict[str, list[_Place]]:
    found: dict[str, list[_Place]] = {}
    for number, step in enumerate(steps):
        if step.action == action and step.subject == "op" and len(step.names) == 1 and (node := step.old or step.new):
            found.setdefault(step.names[0], []).append(_Place(number, step, node))
    for number, at, node in lists.values():
        for name, (slot, *_) in slots(node, None).items():
            found.setdefault(name, []).append(_Place(number, Step("change", "op", at.path, (name,)), slot.value))
    return found


def _carry_comment(slot: Slot, old: Node, new: Node, planner: Planner, source: Source) -> None:
    if not (source.comments and isinstance(slot.parent, Seq | Map) and id(slot.parent) in source.written):
        return
    source.annotate(slot.parent, slot.value)
    # A record's comment stands beside its first field.
    for mine, was, now in (
        (slot.value, old, new),
        *zip(*(children(n)[:1] for n in (slot.value, old, new)), strict=False),
    ):
        comment = (mine.remarks or Remarks()).beside
        if comment and comment.strip() != (was.remarks or Remarks()).beside.strip():
            now.remarks = (now.remarks or Remarks())._replace(beside=comment)
            planner.draft.travelling.add(comment.strip())


def _with_edits(addition: Step, origin: _Place, destination: _Place, mine: Slot, planner: Planner) -> Step:
    assert addition.new
    holder = Map([(addition.key, addition.new)]) if addition.key else Seq([addition.new])
    inner = Planner(holder, planner.finder, _OTHER_SIDE[planner.prefer], prefix=addition.path[:-1])
    at = replace(destination.at, action="change", old=None, new=None)
    draft = inner.plan(planner.finder.changes(at, mine._replace(value=origin.node), mine))
    planner.carried.add(origin.at.path)
    planner.conflicts += [
        replace(c, line=mine.value.line, ours=c.theirs, theirs=c.ours, settled=_OTHER_SIDE[c.settled])
        for c in inner.conflicts
    ]
    return replace(addition, new=draft.result(addition.new))
