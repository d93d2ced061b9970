"""A diff arranged for reading: totals, then removals, additions and changes by file, with mass changes rolled up."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from pathlib import PurePath
from typing import Any, NamedTuple, TypeVar

from opdiff.dialects.base import DISPATCH
from opdiff.model import MARKERS, UNPLACED, Change, Diff, FileDiff
from opdiff.render.documents import change_fields
from opdiff.render.markup import Code, Phrase, count, joined, phrase
from opdiff.render.wording import describe, describe_setting

Key = TypeVar("Key", bound=Hashable)

_LISTED = 40  # ops of a new or removed file that are named and not just counted
_SAME_CHANGE = 3  # ops with one and the same change that make a roll-up
_SAME_GIST = 10  # likewise where only the values differ
_ROLLED_NAMES = 12


class Item(NamedTuple):
    """One line of a report: some words, then the ops that they are about, of which `more` go unnamed."""

    kind: str
    section: str
    text: Phrase = ()
    names: tuple[str, ...] = ()
    more: int = 0
    line: int = 0
    op: str = ""  # set where an item is a single change

    @property
    def lead(self) -> Phrase:
        return joined([part for part in ((Code(self.section),) * bool(self.section), self.text) if part], ": ")

    @property
    def body(self) -> Phrase:
        names = joined([(Code(name),) for name in self.names], ", ")
        names = (*names, f" and {self.more:,} more") if names and self.more else names
        return joined([part for part in (self.text, names) if part], ": ")

    @property
    def phrase(self) -> Phrase:
        return (Code(self.section), ": ", *self.body) if self.section else self.body


class FileOutline(NamedTuple):
    path: str
    note: Phrase
    items: list[Item]


class Group(NamedTuple):
    title: str
    files: list[FileOutline]


def outline(diff: Diff, verbose: bool) -> dict[str, Any]:
    """The template variables of one release."""
    if diff.new.single:  # where a loose file happens to lie is not worth publishing
        files = (replace(f, path=PurePath(f.path).name) if os.path.isabs(f.path) else f for f in diff.files)
        diff = replace(diff, files=tuple(files))
    groups = [
        Group(title, outlines)
        for title, build in (("Removed", _removed), ("Added", _added), ("Changed", _changed))
        if (outlines := [built for file in diff.files if (built := build(file, verbose)).note or built.items])
    ]
    counts = _counts(diff)
    cosmetic = [file for file in diff.files if file.status == "cosmetic" and not file.moved]
    return {
        "name": diff.new.name or diff.old.name,
        "version": diff.new.version,
        "previous": diff.old.version,
        "old": diff.old.label,
        "new": diff.new.label,
        "counts": counts,
        "totals": _totals(diff, counts),
        "undoes": diff.undoes,
        "groups": groups,
        "cosmetic": cosmetic,
        "cosmetic_kinds": sorted({note.kind.replace("_", " ") for file in cosmetic for note in file.notes}),
        "notes": [file for file in diff.files if file.notes],
        "unreadable": [str(error) for error in diff.errors],
        "changes": [{"path": file.path, **change_fields(change)} for file, change in diff.changes()],
    }


def _counts(diff: Diff) -> dict[str, int]:
    kinds = Counter(change.kind for _, change in diff.changes())
    changed = {
        (file.path, c.section, c.op)
        for file, c in diff.changes()
        if (c.kind == "changed" or c.dependency is not None) and c.op not in MARKERS
    }
    return {kind: kinds[kind] for kind in ("removed", "added", "moved", "renamed")} | {"changed": len(changed)}


def _totals(diff: Diff, counts: dict[str, int]) -> str:
    kinds = Counter(
        UNPLACED if c.field[:1] == (UNPLACED,) else c.kind for f, c in diff.changes() if f.status == "changed"
    )
    statuses = Counter("moved" if file.moved else file.status for file in diff.files)
    tallies = {
        "op": counts,
        "section": {verb: kinds[f"section_{verb}"] for verb in ("removed", "added", "renamed")},
        "setting": {"changed": kinds["setting_changed"]},
        "edit": {"not placed": kinds[UNPLACED]},
        "file": {status: statuses[status] for status in ("removed", "added", "moved", "unreadable")},
    }
    clauses = []
    for noun, tally in tallies.items():
        found = [(verb, number) for verb, number in tally.items() if number]
        words = [f"{count(n, noun) if place == 0 else format(n, ',')} {verb}" for place, (verb, n) in enumerate(found)]
        clauses += [", ".join(words)] * bool(words)
    return "; ".join(clauses) or ("No op was added or removed" if diff.differs else "No op list changed")


def _by(changes: Iterable[Change], key: Callable[[Change], Key]) -> dict[Key, list[Change]]:
    groups: dict[Key, list[Change]] = {}
    for change in changes:
        groups.setdefault(key(change), []).append(change)
    return groups


def _of(file: FileDiff, *kinds: str) -> list[Change]:
    return [change for change in file.changes if change.kind in kinds]


def _ops(changes: Iterable[Change]) -> tuple[str, ...]:
    return tuple(sorted({change.op or "" for change in changes}))


def _because(reason: str | None) -> Phrase:
    return (f" ({reason})",) if reason else ()


def _removed(file: FileDiff, verbose: bool) -> FileOutline:
    return _came_or_went(file, "removed", verbose)


def _added(file: FileDiff, verbose: bool) -> FileOutline:
    return _came_or_went(file, "added", verbose)


def _came_or_went(file: FileDiff, kind: str, verbose: bool) -> FileOutline:
    whole_file = file.status == kind
    whole = {change.section: change for change in _of(file, f"section_{kind}")}
    ops = _of(file, kind)
    items = []
    by_section = _by(ops, lambda change: change.section)
    for section in {**by_section, **whole}:
        changes = by_section.get(section, [])
        reason = file.reason if whole_file else whole[section].reason if section in whole else None
        if section in whole and not whole_file:
            heading = (
                "new section" if kind == "added" else "section removed"
            ) + f", {count(len(changes), 'op')}" * bool(changes)
            lead: Phrase = (heading, *_because(reason))
        else:
            lead = ()
        if verbose:
            items += [Item(f"section_{kind}", section, lead, line=whole[section].line)] if lead else []
            items += [
                Item(kind, section, _one_op(change, None), line=change.line, op=change.op or "") for change in changes
            ]
        elif whole_file and len(ops) > _LISTED:
            items += [Item(kind, section, (count(len(changes), "op"),))] if section else []
        else:
            remarked = [c for c in changes if c.hint or c.reason not in (None, reason)]
            rest = [c for c in changes if not c.hint and c.reason in (None, reason)]
            items += [Item(kind, section, lead, _ops(rest))] if rest or lead else []
            for (hint, why), alike in _by(remarked, lambda change: (change.hint, change.reason)).items():
                names = joined([phrase("{}", op) for op in _ops(alike)], ", ")
                items.append(Item(kind, section, (*names, *_remark(hint, why if why != reason else None))))
    note: Phrase = ()
    if whole_file:
        contents = [
            count(n, noun) for noun, n in (("op", len(ops)), ("setting", len(_of(file, "setting_changed")))) if n
        ]
        note = (", ".join(["new file" if kind == "added" else "file removed", *contents]), *_because(file.reason))
    return FileOutline(file.path, note, items)


def _remark(hint: str | None, reason: str | None) -> Phrase:
    return (*(phrase(" (possibly renamed to {})", hint) if hint else ()), *_because(reason))


def _one_op(change: Change, text: Phrase | None) -> Phrase:
    return (Code(change.op), *((": ", *text) if text else _remark(change.hint, change.reason)))


def _changed(file: FileDiff, verbose: bool) -> FileOutline:
    if file.status in ("added", "removed") and not verbose:
        return FileOutline(file.path, (), [])
    items = [
        *(
            Item(c.kind, c.section, phrase("section renamed from {}", c.old_section), line=c.line)
            for c in _of(file, "section_renamed")
        ),
        *(
            Item(c.kind, c.section, phrase("{} renamed to {}", c.old_op, c.op), line=c.line, op=f"{c.old_op} {c.op}")
            for c in _of(file, "renamed")
        ),
    ]
    moves = _by(_of(file, "moved"), lambda change: (change.section, change.old_section, change.op if verbose else None))
    for (section, origin, op), changes in moves.items():
        text = phrase("moved here from {}", origin) if origin else ("moved here from the top level",)
        items.append(Item("moved", section, text, _ops(changes), line=changes[0].line, op=op or ""))
    for section, changes in _by(
        _of(file, "changed", "dependency_added", "dependency_removed"), lambda c: c.section
    ).items():
        if verbose:
            items += [
                Item(c.kind, section, _one_op(c, describe(c, True).full), line=c.line, op=c.op or "") for c in changes
            ]
        else:
            items += _rolled_up(section, changes)
    settings = _of(file, "setting_changed")
    unplaced = [change for change in settings if change.field[:1] == (UNPLACED,)]
    if len(unplaced) > _SAME_GIST and not verbose:
        settings = [change for change in settings if change.field[:1] != (UNPLACED,)]
        items.append(Item("setting_changed", "", (f"{len(unplaced):,} edits to ops that the diff does not name",)))
    items += [Item(c.kind, "", describe_setting(c, verbose), line=c.line) for c in settings]
    return FileOutline(file.path, phrase("moved from {}", file.old_path) if file.moved else (), items)


def _rolled_up(section: str, changes: list[Change]) -> Iterator[Item]:
    """Changed signatures first, then what many ops share, then the rest op by op."""
    worded = [(change, describe(change, False)) for change in changes]
    same_gist: dict[Phrase | None, list[Change]] = {}
    same_words: dict[Phrase, list[Change]] = {}
    for change, wording in (pair for pair in worded if pair[0].op not in MARKERS):
        same_gist.setdefault(wording.gist, []).append(change)
        same_words.setdefault(wording.full, []).append(change)
    signatures: dict[str | None, list[Phrase]] = {}
    rolled: dict[Phrase, list[Change]] = {}
    singles: dict[str | None, list[tuple[Change, Phrase]]] = {}
    for change, (full, gist) in worded:
        if change.op in MARKERS:
            singles.setdefault(change.op, []).append((change, full))
        elif gist and len(same_gist[gist]) >= _SAME_GIST and len(same_words[full]) < len(same_gist[gist]):
            rolled[gist] = same_gist[gist]
        elif len(same_words[full]) >= _SAME_CHANGE:
            rolled[full] = same_words[full]
        elif gist is None:
            signatures.setdefault(change.op, []).append(full)
        else:
            singles.setdefault(change.op, []).append((change, full))
    for op, phrases in signatures.items():
        yield Item("changed", section, (Code(op), ": ", *joined(phrases, "; ")))
    for words, alike in sorted(rolled.items(), key=lambda pair: -len(pair[1])):
        ops = _ops(alike)
        shown = ops if len(ops) <= _ROLLED_NAMES else ops[: _ROLLED_NAMES // 2]
        opening, closing = (" ", "") if words[0].startswith(("gained", "lost", "changed")) else (" (", ")")
        text = (count(len(ops), "op") + opening, *words, closing)
        yield Item("changed", section, text, shown, len(ops) - len(shown))
    for op, found in singles.items():
        yield Item("changed", section, (Code(op), ": ", *joined(_clauses(found), "; ")))


def _clauses(found: list[tuple[Change, Phrase]]) -> list[Phrase]:
    """An op's own changes, with its dependencies and back ends gathered into lists."""
    clauses = []
    lists: dict[str, list[Phrase]] = {}
    for change, words in found:
        if change.dependency is not None:
            verb = "now depends on " if change.kind == "dependency_added" else "no longer depends on "
            lists.setdefault(verb, []).append((Code(change.dependency),))
        elif change.absent and change.field[:-1] == (DISPATCH,) and change.field[1].isidentifier():
            lists.setdefault(f"{words[0]}dispatch ", []).append(change.field[1:])
        else:
            clauses.append(words)
    return clauses + [(verb, *joined(names, ", ")) for verb, names in lists.items()]
