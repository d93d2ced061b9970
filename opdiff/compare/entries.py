"""One section against its other version: which ops came and went, and how the others changed."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import NamedTuple

from opdiff.compare.deep import differing_paths
from opdiff.compare.matching import renames_made
from opdiff.model import MARKERS, Change, Entry, Keys, Leaf, OpList, Section
from opdiff.shapes.records import attributes, dependencies
from opdiff.tree import Node, canonical

Leaves = dict[Keys, Leaf]


class Side(NamedTuple):
    oplist: OpList
    section: Section

    def source(self, entries: list[Entry]) -> list[tuple[int, str]]:
        """Each value's text, with its column: indentation is part of what YAML means."""
        text = self.oplist.document.text
        values = [entry.value or entry.label for entry in entries]
        return [(_column(text, node), text[node.start : node.end]) if node else (0, "") for node in values]


def _column(text: str, node: Node) -> int:
    return node.start - text.rfind("\n", 0, node.start) if node.style == "block" else 0


class SectionDiff(NamedTuple):
    removed: list[str]
    added: list[str]
    changes: list[Change]


class _Comparison(NamedTuple):
    op: str
    old: Leaves
    new: Leaves
    line: int


def compare_section(old: Side, new: Side, renames: Mapping[str, str]) -> SectionDiff:
    before, after = old.section.entries, new.section.entries
    if before.keys() == after.keys() and _only_names(old.section) and _only_names(new.section):
        return SectionDiff([], [], [])
    renames = renames_made(renames, before, after)
    changes = [Change("renamed", after[b][0].line, new.section.name, b, old_op=a) for a, b in renames.items()]
    before = {renames.get(name, name): entries for name, entries in before.items()} if renames else before
    graph = old.section.graph or new.section.graph
    reduced = old.section.reduced or new.section.reduced
    # In a reduced graph, and for markers, a missing key only means that there are no dependencies.
    implied = before.keys() | after.keys() if reduced else {*MARKERS} if graph else set()
    comparisons: list[_Comparison] = []
    trust_text = _same_text_means_same_data(old, new)
    for name in {**after, **before}:
        first, second = before.get(name, []), after.get(name, [])
        if not ((first and second) or name in implied):
            continue
        if len(first) == len(second) == 1 and first[0].value is None and second[0].value is None:
            continue
        if not (trust_text and first and old.source(first) == new.source(second)):
            if graph:
                changes += _edges(name, new.section.name, first, second, renames)
            if first and second:
                comparisons += _comparisons(name, first, second, graph)
    gone = {name: True for name in before if name not in after and name not in implied}
    come = {name: True for name in after if name not in before and name not in implied}
    names, changed = _deep_changes(gone, come, comparisons, new.section.name)
    return SectionDiff([n for n in gone if n in names], [n for n in come if n in names], changes + changed)


def _only_names(section: Section) -> bool:
    return not any(entry.value for entries in section.entries.values() for entry in entries)


def compare_entries(op: str, old: Side, new: Side) -> list[Change]:
    """How an op that moved between sections changed on the way."""
    first, second = old.section.entries[op], new.section.entries[op]
    graph = old.section.graph or new.section.graph
    edges = _edges(op, new.section.name, first, second, {}) if graph else []
    return edges + _deep_changes({}, {}, _comparisons(op, first, second, graph), new.section.name)[1]


def compare_settings(old: Leaves, new: Leaves) -> list[Change]:
    changes = _deep_changes({}, {}, [_Comparison("", old, new, 0)], "")[1]
    return [Change("setting_changed", c.line, field=c.field, old=c.old, new=c.new, absent=c.absent) for c in changes]


def _same_text_means_same_data(old: Side, new: Side) -> bool:
    """Not so with aliases, or in formats and fragments that keep no spans."""
    first, second = old.oplist.document, new.oplist.document
    spanned = first.format == second.format and first.format in ("yaml", "json", "python")
    whole = old.section.node.end > 0 and new.section.node.end > 0
    return spanned and whole and not (first.has_aliases or second.has_aliases or "%TAG" in first.text)


def _edges(op: str, section: str, old: list[Entry], new: list[Entry], renames: Mapping[str, str]) -> list[Change]:
    before = {renames.get(name, name): line for entry in old for name, line in dependencies(entry).items()}
    after = {name: line for entry in new for name, line in dependencies(entry).items()}
    return [
        Change(kind, line, section, op, dependency=name)
        for kind, these, those in (("dependency_removed", before, after), ("dependency_added", after, before))
        for name, line in these.items()
        if name not in those
    ]


def _comparisons(op: str, old: list[Entry], new: list[Entry], graph: bool) -> list[_Comparison]:
    """Pair off the records that share a name. One that is left over is reported whole."""
    if len(old) == len(new) == 1:
        return [_comparison(op, old[0], new[0], graph)]
    before, after = ({_identity(entry, graph): entry for entry in entries} for entries in (old, new))
    gone = [entry for identity, entry in before.items() if identity not in after]
    come = [entry for identity, entry in after.items() if identity not in before]
    by_label = {entry.label.text: entry for entry in gone if entry.label}
    pairs = [(by_label.pop(e.label.text), e) for e in come if e.label and e.label.text in by_label]
    paired = {id(entry) for pair in pairs for entry in pair}
    gone, come = ([entry for entry in entries if id(entry) not in paired] for entries in (gone, come))
    pairs += zip(gone, come, strict=False)
    return [
        *(_comparison(op, first, second, graph) for first, second in pairs),
        *(_Comparison(op, _whole(entry), {}, entry.line) for entry in gone[len(come) :]),
        *(_Comparison(op, {}, _whole(entry), entry.line) for entry in come[len(gone) :]),
    ]


def _texts(leaves: Leaves) -> frozenset[tuple[Keys, str]]:
    return frozenset((keys, leaf.json) for keys, leaf in leaves.items())


def _identity(entry: Entry, graph: bool) -> tuple[object, ...]:
    return entry.id_field, _texts(attributes(entry, graph))


def _whole(entry: Entry) -> Leaves:
    return {(): Leaf(canonical(entry.value) if entry.value else json.dumps(entry.name), entry.line)}


def _comparison(op: str, old: Entry, new: Entry, graph: bool) -> _Comparison:
    before, after = attributes(old, graph), attributes(new, graph)
    # The identifying field is an attribute when only one side's holds a signature, or when nothing else would show.
    only_form = old.id_field != new.id_field and not graph and _texts(before) == _texts(after)
    swapped = old.id_field and new.id_field and old.id_field != new.id_field
    for entry, leaves, other in ((old, before, after), (new, after, before)):
        if entry.id_field and entry.label and (only_form or swapped or (entry.id_field,) in other):
            leaves.setdefault((entry.id_field,), Leaf(canonical(entry.label), entry.line))
    if old.name != new.name and old.id_field and (leaf := before.get((old.id_field,))) and leaf.json[0] == '"':
        renamed = json.loads(leaf.json).replace(old.name, new.name, 1)
        before[old.id_field,] = Leaf(json.dumps(renamed, ensure_ascii=False), leaf.line)
    return _Comparison(op, before, after, new.line)


def _deep_changes(
    gone: Mapping[str, object], come: Mapping[str, object], comparisons: list[_Comparison], section: str
) -> tuple[set[str], list[Change]]:
    """Hand deepdiff what is unequal in a section; returns the names on one side only, and the changed leaves."""
    old: dict[str, str] = {}
    new: dict[str, str] = {}
    places: list[tuple[_Comparison, Keys]] = []
    for comparison in comparisons:
        for keys in {**comparison.new, **comparison.old}:
            first, second = comparison.old.get(keys), comparison.new.get(keys)
            if not (first and second and first.json == second.json):
                for side, leaf in ((old, first), (new, second)):
                    if leaf:
                        side[str(len(places))] = leaf.json
                places.append((comparison, keys))
    paths = list(differing_paths({"ops": gone, "leaves": old}, {"ops": come, "leaves": new}))
    changes = []
    for comparison, keys in (places[number] for number in sorted(int(key) for part, key in paths if part == "leaves")):
        first, second = comparison.old.get(keys), comparison.new.get(keys)
        line = second.line if second else comparison.line or comparison.old[keys].line
        values = (json.loads(leaf.json) if leaf else None for leaf in (first, second))
        changes.append(
            Change(
                "changed", line, section, comparison.op, field=keys, old=next(values), new=next(values),
                absent="old" if first is None else "new" if second is None else None,
            )
        )  # fmt: skip
    return {key for part, key in paths if part == "ops"}, changes
