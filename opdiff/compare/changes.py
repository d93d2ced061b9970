"""The changes that an alignment shows."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from opdiff.compare.alignment import Alignment, SectionPair
from opdiff.compare.entries import EntryPair, FieldDifference
from opdiff.compare.hints import rename_hints
from opdiff.model import UNPLACED, Aspect, Change, ChangeKind, Entry, Keys, Leaf, Section, Side, Sides
from opdiff.read.shapes.records import DEPENDENCY_FIELDS, dependencies
from opdiff.tree import kind


class Placed(NamedTuple):
    """A change, and the file that holds its entry if the list spans several."""

    path: str | None
    change: Change


def changes_of(alignment: Alignment) -> list[Change]:
    """Removals first, then arrivals, then what changed in each section, then the settings."""
    return [placed.change for placed in placed_changes(alignment)]


def placed_changes(alignment: Alignment) -> Iterator[Placed]:
    """The same, each with its file."""
    yield from _removals(alignment)
    for pair in alignment.sections:
        yield from _arrivals(alignment, pair)
    for pair in alignment.sections:
        yield from _section_changes(pair)
    for difference in alignment.settings:
        aspect = Aspect.UNPLACED if difference.keys[:1] == (UNPLACED,) else Aspect.VALUE
        yield Placed(None, _setting_change(difference, difference.keys, aspect))
    for difference in alignment.code:
        yield Placed(None, _setting_change(difference, (*difference.keys, "(code)"), Aspect.CODE))


def sides_of(alignment: Alignment) -> Sides:
    """What is needed to look up the two versions of a changed op."""
    old_sections = {}
    origins = {(move.destination.name, op): (move.origin.name, op) for op, move in alignment.moves.items()}
    for pair in alignment.sections:
        if pair.old and pair.new:
            old_sections[pair.new.name] = pair.old.name
            origins.update({(pair.new.name, new): (pair.old.name, old) for old, new in pair.renamed.items()})
    return Sides(alignment.old, alignment.new, old_sections, origins)


def _removals(alignment: Alignment) -> Iterator[Placed]:
    left = {op for pair in alignment.sections for op in pair.gone}
    entered = {op for pair in alignment.sections for op in pair.come}
    for pair in alignment.sections:
        if pair.old is None:
            continue
        hints = rename_hints((op for op in pair.gone if op not in entered), (op for op in pair.come if op not in left))
        for op in pair.gone:
            if op not in alignment.moves:
                entry = pair.old.entries[op][0]
                change = Change(ChangeKind.REMOVED, entry.line, pair.name, op, hint=hints.get(op), side="old")
                yield Placed(entry.path, change)


def _arrivals(alignment: Alignment, pair: SectionPair) -> Iterator[Placed]:
    if pair.new is None:
        return
    for op in pair.come:
        entry = pair.new.entries[op][0]
        move = alignment.moves.get(op)
        if move is None:
            yield Placed(entry.path, Change(ChangeKind.ADDED, entry.line, pair.name, op))
            continue
        yield _move(op, move.origin, pair.new)
        for changed in move.changed:
            yield from _entry_changes(changed, move.origin, pair.new, {})


def _move(op: str, origin: Section, destination: Section) -> Placed:
    old_paths = [entry.path for entry in origin.entries[op]]
    new_paths = [entry.path for entry in destination.entries[op]]
    entry = next((entry for entry in destination.entries[op] if entry.path not in old_paths), None)
    old_path = next((path for path in old_paths if path not in new_paths), None)
    entry = entry or destination.entries[op][0]
    change = Change(ChangeKind.MOVED, entry.line, destination.name, op, old_section=origin.name, old_path=old_path)
    return Placed(entry.path, change)


def _section_changes(pair: SectionPair) -> Iterator[Placed]:
    old, new = pair.old, pair.new
    if old and new:
        yield from _kept_section_changes(pair, old, new)
    elif old and old.name:
        yield Placed(old.file, Change(ChangeKind.SECTION_REMOVED, old.line, old.name, side="old"))
    elif new and new.name:
        yield Placed(new.file, Change(ChangeKind.SECTION_ADDED, new.line, new.name))
    either = old or new
    assert either
    for changed in pair.changed:
        yield from _entry_changes(changed, old or either, new or either, pair.renamed)


def _kept_section_changes(pair: SectionPair, old: Section, new: Section) -> Iterator[Placed]:
    if pair.is_renamed:
        yield Placed(new.file, Change(ChangeKind.SECTION_RENAMED, new.line, new.name, old_section=old.name))
    for old_op, op in pair.renamed.items():
        entry = new.entries[op][0]
        yield Placed(entry.path, Change(ChangeKind.RENAMED, entry.line, new.name, op, old_op=old_op))
    if new.file is not None:
        for op, entries in new.entries.items():
            if op in old.entries and _changed_file(old.entries[op], entries):
                yield _move(op, old._replace(name=new.name), new)
    if pair.is_reshaped and not (pair.renamed or pair.changed):
        assert old.node and new.node
        field = (*new.path[1:], "(shape)")
        shapes: dict[str, Any] = {"old": kind(old.node), "new": kind(new.node)}
        yield Placed(new.file, Change(ChangeKind.SETTING_CHANGED, new.line, field=field, aspect=Aspect.SHAPE, **shapes))


def _changed_file(old: list[Entry], new: list[Entry]) -> bool:
    """Whether an op left one file and entered another."""
    before, after = {entry.path for entry in old}, {entry.path for entry in new}
    return bool(before - after and after - before)


def _entry_changes(pair: EntryPair, old: Section, new: Section, renamed: Mapping[str, str]) -> Iterator[Placed]:
    differences = pair.differences
    if old.graph or new.graph:
        edges = list(_edges(pair, new, renamed))
        yield from edges
        if edges or _edges_of(pair.old) != _edges_of(pair.new):
            differences = [difference for difference in differences if not _lists_dependencies(difference)]
    entry = pair.new or pair.old
    assert entry
    side: Side = "new" if pair.new else "old"
    for difference in differences:
        line = difference.new.line if difference.new else entry.line
        values = _values(difference)
        change = Change(ChangeKind.CHANGED, line, new.name, pair.op, field=difference.keys, side=side, **values)
        yield Placed(entry.path, change)


def _lists_dependencies(difference: FieldDifference) -> bool:
    return len(difference.keys) <= 1 and (not difference.keys or difference.keys[0] in DEPENDENCY_FIELDS)


def _edges_of(entry: Entry | None) -> set[str]:
    return set(dependencies(entry)) if entry else set()


def _edges(pair: EntryPair, new: Section, renamed: Mapping[str, str]) -> Iterator[Placed]:
    """The edges that came or went. One that only follows a declared rename did neither."""
    if not any(map(_lists_dependencies, pair.differences)):
        return
    before = {}
    if pair.old:
        before = {renamed.get(name, name): line for name, line in dependencies(pair.old).items()}
    after = dependencies(pair.new) if pair.new else {}
    for name, line in before.items():
        if name not in after and pair.old:
            change = Change(ChangeKind.DEPENDENCY_REMOVED, line, new.name, pair.op, dependency=name, side="old")
            yield Placed(pair.old.path, change)
    for name, line in after.items():
        if name not in before and pair.new:
            yield Placed(pair.new.path, Change(ChangeKind.DEPENDENCY_ADDED, line, new.name, pair.op, dependency=name))


def _setting_change(difference: FieldDifference, field: Keys, aspect: Aspect) -> Change:
    leaf = difference.new or difference.old
    assert leaf
    side: Side = "new" if difference.new else "old"
    return Change(ChangeKind.SETTING_CHANGED, leaf.line, field=field, side=side, aspect=aspect, **_values(difference))


def _values(difference: FieldDifference) -> dict[str, Any]:
    """The `old`, `new` and `absent` of a change."""
    absent: Literal["old", "new"] | None = None
    if difference.old is None:
        absent = "old"
    elif difference.new is None:
        absent = "new"
    return {"old": _data(difference.old), "new": _data(difference.new), "absent": absent}


def _data(leaf: Leaf | None) -> Any:
    return json.loads(leaf.json) if leaf else None
