"""Two versions of one file: sections that came, went or were renamed, and ops that moved between them."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from opdiff.compare.entries import Side, compare_entries, compare_section, compare_settings
from opdiff.compare.hints import rename_hints
from opdiff.compare.matching import pair_by_content
from opdiff.model import Change, OpList, Section
from opdiff.tree import kind


def pair_sections(old: OpList, new: OpList) -> dict[str, str]:
    """Each old section that lives on, to its new name."""
    kept = {
        name
        for name, section in old.sections.items()
        if name in new.sections and _same_place(section, new.sections[name])
    }
    gone = {name: section.entries.keys() for name, section in old.sections.items() if name not in kept}
    come = {name: section.entries.keys() for name, section in new.sections.items() if name not in kept}
    return {name: name for name in kept} | (pair_by_content(gone, come) if gone and come else {})


def _same_place(old: Section, new: Section) -> bool:
    """The key `a/b` and the nested keys `a`, `b` give one name to two places."""
    return not old.name or old.path[1:] == new.path[1:]


def compare_op_lists(old: OpList, new: OpList, renames: Callable[[str], Mapping[str, str]]) -> list[Change]:
    """`renames` gives the op renames that the user declared for a section."""
    pairs = pair_sections(old, new)
    changes: list[Change] = []
    left: dict[str, list[str]] = {}  # section to ops
    entered: dict[str, list[str]] = {}
    for name, section in old.sections.items():
        if name in pairs:
            successor = new.sections[pairs[name]]
            if name != successor.name or not _same_place(section, successor):
                changes.append(Change("section_renamed", successor.line, successor.name, old_section=name))
            declared = {**renames(name), **renames(successor.name)}
            left[name], entered[successor.name], inner = compare_section(
                Side(old, section), Side(new, successor), declared
            )
            changes += inner or _change_of_shape(section, successor)
        else:
            changes += [Change("section_removed", section.line, name)] if name else []
            left[name] = section.ops
            changes += _marker_edges(Side(old, section), Side(new, section._replace(entries={})))
    for name, section in new.sections.items():
        if name not in entered:
            changes += [Change("section_added", section.line, name)] if name else []
            entered[name] = section.ops
            changes += _marker_edges(Side(old, section._replace(entries={})), Side(new, section))
    return (
        _arrivals_and_departures(old, new, pairs, left, entered)
        + changes
        + compare_settings(old.settings, new.settings)
    )


def _change_of_shape(old: Section, new: Section) -> list[Change]:
    """`- add: kernel` and `add: kernel` say the same of the op, but a program cannot read one as the other."""
    before, after = kind(old.node), kind(new.node)
    if before == after or old.graph or not old.entries.keys() & new.entries.keys():
        return []
    return [Change("setting_changed", new.line, field=(*new.path[1:], "(shape)"), old=before, new=after)]


def _marker_edges(old: Side, new: Side) -> list[Change]:
    """A graph that holds nothing but markers has no ops to show for itself, so its edges speak."""
    if old.section.ops or new.section.ops or not old.section.graph:
        return []
    return compare_section(old, new, {}).changes


def _only_places(ops_by_section: Mapping[str, list[str]]) -> dict[str, str | None]:
    """Each op's section, or None if there are several."""
    places: dict[str, str | None] = {}
    for section, ops in ops_by_section.items():
        for op in ops:
            places[op] = None if op in places else section
    return places


def _arrivals_and_departures(
    old: OpList, new: OpList, pairs: Mapping[str, str], left: dict[str, list[str]], entered: dict[str, list[str]]
) -> list[Change]:
    origins, destinations = _only_places(left), _only_places(entered)
    moves = {op: origin for op, origin in origins.items() if origin is not None and destinations.get(op) is not None}
    changes = []
    for name, ops in left.items():
        successor = pairs.get(name)
        gone = [op for op in ops if op not in destinations]
        come = [op for op in entered[successor] if op not in origins] if gone and successor is not None else []
        hints = rename_hints(gone, come)
        entries, section = old.sections[name].entries, name if successor is None else successor
        changes += [
            Change("removed", entries[op][0].line, section, op, hint=hints.get(op)) for op in ops if op not in moves
        ]
    for name, ops in entered.items():
        entries = new.sections[name].entries
        for op in ops:
            if op in moves:
                changes.append(Change("moved", entries[op][0].line, name, op, old_section=moves[op]))
                changes += compare_entries(op, Side(old, old.sections[moves[op]]), Side(new, new.sections[name]))
            else:
                changes.append(Change("added", entries[op][0].line, name, op))
    return changes
