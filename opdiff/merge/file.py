"""One file: upstream's steps found, and made in the user's copy."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from opdiff import formats
from opdiff.compare.alignment import align
from opdiff.compare.changes import changes_of
from opdiff.config import Config, ReadOptions
from opdiff.errors import OpdiffError
from opdiff.formats.comments import comments
from opdiff.formats.detect import format_by_extension
from opdiff.merge.carry import carry_edits
from opdiff.merge.finder import steps_of
from opdiff.merge.planner import Planner
from opdiff.merge.steps import Action, Level, Step
from opdiff.merge.values import StepMaker
from opdiff.model import Change, Tree
from opdiff.reading.oplist import in_layout, op_lists
from opdiff.shapes.layout import Layout, decide
from opdiff.splice.commit import commit, encode
from opdiff.splice.geometry import Geometry
from opdiff.splice.outcome import FileEdit, Prefer
from opdiff.tree import Node

COMMENT_LEFT_BEHIND = "did not arrive: it is not on an entry that changed"
CODE_LEFT_BEHIND = "upstream also changed code outside the literal lists; merge that by hand"


class Upstream(NamedTuple):
    """The steps between two versions of a file. A patch has only the steps."""

    steps: Sequence[Step]
    layout: Layout | None = None
    base: Node | None = None
    root: Node | None = None


def find_steps(old: Tree, new: Tree, paths: Sequence[str], reading: ReadOptions, config: Config) -> Upstream:
    layout = decide([old, new], reading, lone_records=False)
    if () in layout:
        raise OpdiffError("a file with one op in each YAML document can be compared but not edited")

    before, after = in_layout([old, new], layout, reading)
    alignment = align(before, after, partial(config.renames.within, paths))
    found = steps_of(alignment, old.root, new.root, StepMaker(layout, (Geometry(old), Geometry(new))))

    # A list that turns into an expression, or back, is not gone or new: that is a change to code.
    def is_computed(step: Step) -> bool:
        lacking = {"add": old, "remove": new}.get(step.action)
        return lacking is not None and any(name == "/".join(step.path[1:]) for name, *_ in lacking.unread_code)

    steps = [step for step in found if not is_computed(step)]
    return Upstream(steps, layout, old.root, new.root)


def make_steps(upstream: Upstream, target: Tree, path: str, prefer: Prefer) -> FileEdit:
    source = Geometry(target)
    planner = Planner(
        target.root,
        StepMaker(upstream.layout or {}),
        prefer,
        source=source,
        base=upstream.base,
        upstream=upstream.root,
    )
    draft = planner.plan(carry_edits(upstream.steps, planner, source))
    before = encode(target, target.text)
    if any(not conflict.settled for conflict in planner.conflicts):
        return FileEdit(path, before, before, conflicts=tuple(planner.conflicts))
    after, attention = commit(source, draft)
    text = after.decode()
    if stranded := {c for c in draft.travelling if text.count(c) < target.text.count(c)}:  # they found no new place
        draft.travelling -= stranded
        after, attention = commit(source, draft)
    attention += planner.attention
    arrived = tuple(dict.fromkeys(map(_describe_step, planner.done)))
    return FileEdit(path, before, after, None, arrived, (), tuple(sorted(set(attention))), tuple(planner.conflicts))


def merge(
    old: Tree,
    new: Tree,
    ours: bytes,
    paths: Sequence[str],
    reading: ReadOptions,
    config: Config,
    prefer: Prefer,
) -> FileEdit:
    """Merge three ways. `paths` are the target's and then upstream's names for the file."""
    if ours == encode(old, old.text):
        arrived = _describe_changes(old, new, reading, config, paths[-1])
        return FileEdit(paths[0], ours, encode(new, new.text), arrived=arrived)
    target = formats.parse_for_editing(ours, paths[0], target_reading(reading, paths[0], old.format))
    edit = make_steps(find_steps(old, new, paths, reading, config), target, paths[0], prefer)
    left_behind = (
        () if any(not conflict.settled for conflict in edit.conflicts) else _left_behind(old, new, edit.after or b"")
    )
    if any(conflict.settled == "theirs" for conflict in edit.conflicts):
        result = formats.parse_for_editing(edit.after or b"", paths[0], reading._replace(format=target.format))
        kept = _describe_changes(new, result, reading, Config(), paths[0])
    else:
        kept = _describe_changes(old, target, reading, Config(), paths[0])
    return replace(edit, kept=kept, attention=edit.attention + left_behind)


def target_reading(reading: ReadOptions, path: str, upstream_format: str) -> ReadOptions:
    """A copy whose name says nothing is in upstream's format."""
    return reading if reading.format or format_by_extension(path) else reading._replace(format=upstream_format)


def _left_behind(old: Tree, new: Tree, result: bytes) -> tuple[tuple[int, str], ...]:
    """Upstream's changes that are not changes to the lists, and so do not arrive."""
    notes = []
    text = result.decode()
    written = Counter(comment for _, comment in comments(new)) - Counter(comment for _, comment in comments(old))
    present = {line[line.index("#") :].rstrip() for line in text.splitlines() if "#" in line} if written else set()
    if missing := [comment for comment in written if comment not in present]:
        more = f" and {len(missing) - 1} more" if missing[1:] else ""
        notes.append((0, f"upstream's comment '{missing[0]}'{more} {COMMENT_LEFT_BEHIND}"))
    if old.other_code != new.other_code:
        merged = formats.parse_for_editing(result, "", ReadOptions(new.format))
        if merged.other_code != new.other_code:
            notes.append((0, CODE_LEFT_BEHIND))
    return tuple(notes)


_PAST = {"add": "added", "remove": "removed", "change": "changed", "rename": "renamed", "overloads": "changed"}


def _describe_step(step: Step) -> tuple[str, str]:
    if step.level is Level.OP:
        name = f"{step.names[0]} -> {step.new_name}" if step.action is Action.RENAME else step.names[0]
        return f"op {_PAST[step.action] if len(step.names) == 1 else 'changed'}", _qualified(step.section[1:], name)
    name = "/".join(step.path[1:]) or f"document {step.path[0]}"
    return f"{step.level} {_PAST[step.action]}", f"{name} -> {step.new_name}" if step.action is Action.RENAME else name


def _qualified(section: Iterable[str], name: str) -> str:
    return "/".join(part for part in (*section, name) if part)


def _describe_changes(
    old: Tree, new: Tree, reading: ReadOptions, config: Config, path: str
) -> tuple[tuple[str, str], ...]:
    before, after = op_lists([old, new], reading)
    changes = changes_of(align(before, after, partial(config.renames.within, [path])))
    whole = {change.section for change in changes if change.kind in ("section_added", "section_removed")}
    return tuple(dict.fromkeys(_describe_change(c) for c in changes if not (c.op and c.section in whole)))


def _describe_change(change: Change) -> tuple[str, str]:
    if change.op is None:
        return change.kind.replace("_", " "), change.section or "/".join(change.field)
    return f"op {'changed' if change.dependency else change.kind}", _qualified([change.section], change.op)
