"""The template variables `groups`, `counts` and `totals`, which follow the diff file by file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from opdiff.model import MARKERS, Aspect, Change, ChangeKind, Diff, FileDiff
from opdiff.report.facts import Event, ListDiff, because, moved_from, possibly_renamed
from opdiff.report.grouping import grouped
from opdiff.report.lines import lines_of
from opdiff.report.markup import Code, Phrase, code_list, count, joined, phrase
from opdiff.report.wording import describe, describe_setting

_LISTED = 40  # ops of a new or removed file that are named and not just counted
_UNPLACED_EDITS = 10
_FIELD_KINDS = (ChangeKind.CHANGED, ChangeKind.DEPENDENCY_ADDED, ChangeKind.DEPENDENCY_REMOVED)
_CHANGED_EVENTS = (Event.CHANGED, Event.DEPENDENCIES)


class Item(NamedTuple):
    """Some words, then the ops that they are about, of which `more` go unnamed."""

    kind: str
    section: str
    text: Phrase = ()
    names: tuple[str, ...] = ()
    more: int = 0
    line: int = 0
    op: str = ""  # set where an item is a single change

    @property
    def lead(self) -> Phrase:
        """The section and the words."""
        if self.section and self.text:
            return (Code(self.section), ": ", *self.text)
        return (Code(self.section),) if self.section else self.text

    @property
    def body(self) -> Phrase:
        """The words and the ops."""
        names = code_list(self.names)
        if names and self.more:
            names = (*names, f" and {self.more:,} more")
        return joined([part for part in (self.text, names) if part], ": ")

    @property
    def phrase(self) -> Phrase:
        """The whole line."""
        if self.section:
            return (Code(self.section), ": ", *self.body)
        return self.body


class FileOutline(NamedTuple):
    """One file's part of a group."""

    path: str
    note: Phrase
    items: list[Item]


class Group(NamedTuple):
    """The files in which something was Removed, Added or Changed."""

    title: str
    files: list[FileOutline]


def groups_of(diff: Diff, verbose: bool) -> list[Group]:
    """The groups that are not empty."""
    outlines = {
        "Removed": [_came_or_went(file, "removed", verbose) for file in diff.files],
        "Added": [_came_or_went(file, "added", verbose) for file in diff.files],
        "Changed": [_changed(file, verbose) for file in diff.files],
    }
    groups = []
    for title, files in outlines.items():
        if told := [file for file in files if file.note or file.items]:
            groups.append(Group(title, told))
    return groups


def counts_of(diff: Diff) -> dict[str, int]:
    """The numbers of ops, counting an op once for each file and section that lists it."""
    kinds: Counter[str] = Counter()
    changed = set()
    for file, change in diff.changes():
        if change.kind in _FIELD_KINDS and change.op not in MARKERS:
            changed.add((file.path, change.section, change.op))
        elif not change.only_changes_file:
            kinds[change.kind] += 1
    return {kind: kinds[kind] for kind in ("removed", "added", "moved", "renamed")} | {"changed": len(changed)}


def totals_of(diff: Diff) -> str:
    """The counts as a sentence, with those of sections, settings and files."""
    changes = [change for file, change in diff.changes() if file.status == "changed"]
    unplaced = sum(change.aspect is Aspect.UNPLACED for change in changes)
    kinds = Counter(change.kind for change in changes)
    statuses = Counter("moved" if file.moved else file.status for file in diff.files)
    tallies = {
        "op": counts_of(diff),
        "section": {verb: kinds[f"section_{verb}"] for verb in ("removed", "added", "renamed")},
        "setting": {"changed": kinds[ChangeKind.SETTING_CHANGED] - unplaced},
        "edit": {"not placed": unplaced},
        "file": {status: statuses[status] for status in ("removed", "added", "moved", "unreadable")},
    }
    return tallied(tallies, diff)


def tallied(tallies: Mapping[str, Mapping[str, int]], diff: Diff) -> str:
    """A sentence such as "3 ops removed, 2 added; 1 file moved", from the numbers for each noun and verb."""
    clauses = []
    for noun, tally in tallies.items():
        words: list[str] = []
        for verb, number in tally.items():
            if number:
                words.append(f"{number:,} {verb}" if words else f"{count(number, noun)} {verb}")
        if words:
            clauses.append(", ".join(words))
    if clauses:
        return "; ".join(clauses)
    return "No op was added or removed" if diff.differs else "No op list changed"


def _of(file: FileDiff, *kinds: str) -> list[Change]:
    return [change for change in file.changes if change.kind in kinds]


def _ops(changes: Iterable[Change]) -> tuple[str, ...]:
    return tuple(sorted({change.op or "" for change in changes}))


def _came_or_went(file: FileDiff, kind: str, verbose: bool) -> FileOutline:
    is_whole_file = file.status == kind
    whole_sections = {change.section: change for change in _of(file, f"section_{kind}")}
    ops = _of(file, kind)
    by_section = grouped(ops, lambda change: change.section)
    items: list[Item] = []
    for section in {**by_section, **whole_sections}:
        changes = by_section.get(section, [])
        lead: Phrase = ()
        reason = file.reason if is_whole_file else None
        if section in whole_sections and not is_whole_file:
            reason = whole_sections[section].reason
            lead = (_with_contents(kind, "section", ops=len(changes)), *because(reason))
        if verbose:
            if lead:
                items.append(Item(f"section_{kind}", section, lead, line=whole_sections[section].line))
            for change in changes:
                items.append(_single(change, (*possibly_renamed(change.hint), *because(change.reason))))
        elif not is_whole_file or len(ops) <= _LISTED:
            items += _named(Item(kind, section, lead), changes, reason)
        elif section:
            items.append(Item(kind, section, (count(len(changes), "op"),)))
    if not is_whole_file:
        return FileOutline(file.path, (), items)
    settings = len(_of(file, ChangeKind.SETTING_CHANGED))
    return FileOutline(file.path, (_with_contents(kind, "file", len(ops), settings), *because(file.reason)), items)


def _with_contents(kind: str, noun: str, ops: int, settings: int = 0) -> str:
    words = [f"new {noun}" if kind == "added" else f"{noun} removed"]
    if ops:
        words.append(count(ops, "op"))
    if settings:
        words.append(count(settings, "setting"))
    return ", ".join(words)


def _named(plain: Item, changes: list[Change], known_reason: str | None) -> Iterator[Item]:
    """One item for the ops of which there is no more to say, and one for each remark."""

    def remark(change: Change) -> Phrase:
        reason = None if change.reason == known_reason else change.reason
        return (*possibly_renamed(change.hint), *because(reason))

    by_remark = grouped(changes, remark)
    rest = by_remark.pop((), [])
    if rest or plain.text:
        yield plain._replace(names=_ops(rest))
    for words, alike in by_remark.items():
        yield plain._replace(text=(*code_list(_ops(alike)), *words))


def _single(change: Change, words: Phrase) -> Item:
    return Item(change.kind, change.section, (Code(change.op), *words), line=change.line, op=change.op or "")


def _changed(file: FileDiff, verbose: bool) -> FileOutline:
    if file.status in ("added", "removed") and not (verbose or file.shares_list):
        return FileOutline(file.path, (), [])
    items = [*_renames(file), *_moves(file, verbose), *_changed_ops(file, verbose), *_settings(file, verbose)]
    return FileOutline(file.path, phrase("moved from {}", file.old_path) if file.moved else (), items)


def _renames(file: FileDiff) -> Iterator[Item]:
    for change in _of(file, ChangeKind.SECTION_RENAMED):
        yield Item(change.kind, change.section, phrase("section renamed from {}", change.old_section), line=change.line)
    for change in _of(file, ChangeKind.RENAMED):
        words = phrase("{} renamed to {}", change.old_op, change.op)
        yield Item(change.kind, change.section, words, line=change.line, op=f"{change.old_op} {change.op}")


def _moves(file: FileDiff, verbose: bool) -> Iterator[Item]:
    moves = [change for change in _of(file, ChangeKind.MOVED) if not change.only_changes_file]
    alike = grouped(moves, lambda change: (change.section, change.old_section, change.op if verbose else None))
    for (section, origin, op), changes in alike.items():
        yield Item("moved", section, moved_from(origin), _ops(changes), line=changes[0].line, op=op or "")


def _changed_ops(file: FileDiff, verbose: bool) -> Iterator[Item]:
    if verbose:
        for change in _of(file, *_FIELD_KINDS):
            yield _single(change, (": ", *describe(change, verbose=True)))
        return
    facts = ListDiff((), verbose=False, files=[file]).facts
    for line in lines_of([fact for fact in facts if fact.op and fact.event in _CHANGED_EVENTS], verbose=False):
        if line.lead:
            yield Item("changed", line.section, line.lead, tuple(line.names), more=len(line.ops) - len(line.names))
        else:
            yield Item("changed", line.section, (*code_list(line.names), *line.tail))


def _settings(file: FileDiff, verbose: bool) -> Iterator[Item]:
    settings = _of(file, ChangeKind.SETTING_CHANGED)
    unplaced = sum(change.aspect is Aspect.UNPLACED for change in settings)
    if unplaced > _UNPLACED_EDITS and not verbose:
        settings = [change for change in settings if change.aspect is not Aspect.UNPLACED]
        yield Item("setting_changed", "", (f"{unplaced:,} edits to ops that the diff does not name",))
    for change in settings:
        yield Item(change.kind, "", describe_setting(change, verbose), line=change.line)
