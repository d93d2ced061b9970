"""The template variables `groups`, `counts` and `totals`, which follow the diff file by file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import structs

from opdiff.model import MARKERS, Aspect, ChangeKind, Diff, FileDiff
from opdiff.report.facts import Event, Fact, ListDiff, because, section_label
from opdiff.report.grouping import grouped
from opdiff.report.lines import Line, lines_of, tallied
from opdiff.report.markup import Phrase, count, phrase

_FIELD_KINDS = (ChangeKind.CHANGED, ChangeKind.DEPENDENCY_ADDED, ChangeKind.DEPENDENCY_REMOVED)
_TITLES = {
    ChangeKind.REMOVED: "Removed",
    ChangeKind.SECTION_REMOVED: "Removed",
    ChangeKind.ADDED: "Added",
    ChangeKind.SECTION_ADDED: "Added",
}


class Item(NamedTuple):
    """A line of the report. `phrase` is all of it, `body` all but the section, and `lead` all before the `names`."""

    kind: str
    section: str
    names: tuple[str, ...]
    phrase: Phrase
    body: Phrase
    lead: Phrase
    text: Phrase
    more: int
    line: int
    op: str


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
    """The report's lines, for each file by itself."""
    outlines: dict[str, list[FileOutline]] = {"Removed": [], "Added": [], "Changed": []}
    for file in diff.files:
        by_title = grouped(_facts_of(file, verbose), lambda fact: _TITLES.get(fact.kind, "Changed"))
        for title, files in outlines.items():
            items = [_item(line, verbose) for line in lines_of(by_title.get(title, []), verbose)]
            if (note := _note(file, title)) or items:
                files.append(FileOutline(file.path, note, items))
    return [Group(title, files) for title, files in outlines.items() if files]


def _facts_of(file: FileDiff, verbose: bool) -> list[Fact]:
    """The facts that become items. A file's own move is its note, and a deprecation has no heading here."""
    only_names = file.status in ("added", "removed") and not (verbose or file.shares_list)
    facts = []
    for fact in ListDiff((), verbose, [file]).facts:
        is_file_move = fact.kind is ChangeKind.MOVED and not fact.op
        if is_file_move or fact.event is Event.REFILED or (only_names and fact.kind not in _TITLES):
            continue
        if fact.event is Event.DEPRECATED:
            fact = structs.replace(fact, label=("deprecated",))
        facts.append(fact)
    if verbose and file.status == "changed":
        return [*_sections_with_ops(file, facts), *facts]
    return facts


def _sections_with_ops(file: FileDiff, facts: list[Fact]) -> Iterator[Fact]:
    """The report tells a section that came or went with its ops. Here it has an item of its own too."""
    told = {fact.section for fact in facts if not fact.op and fact.kind in _TITLES}
    for change in file.sections:
        if change.kind in _TITLES and change.section not in told:
            label = section_label(change)
            yield Fact(Event.CHANGED, change.section, "", file.path, change.line, change.kind, label=label)


def _item(line: Line, verbose: bool) -> Item:
    """Where the ops stand amid the words, or each has a line of its own, they are part of the text."""
    first, names, text = line.facts[0], tuple(sorted(line.names)), line.lead
    body = structs.replace(line, section="").phrase
    if line.tail or (verbose and first.kind is not ChangeKind.MOVED):
        names, text = (), body
    return Item(
        kind=first.kind.value,
        section=line.section,
        names=names,
        phrase=line.phrase,
        body=body,
        lead=line.opening if names else line.phrase,
        text=text,
        more=len(line.ops) - len(line.names),
        line=first.line,
        op=first.op if verbose else "",
    )


def _note(file: FileDiff, title: str) -> Phrase:
    if title == "Changed" and file.moved:
        return phrase("moved from {}", file.old_path)
    if file.status != title.lower() or title == "Changed":
        return ()
    words = ["new file" if file.status == "added" else "file removed"]
    ops = sum(change.kind == file.status for change in file.ops)
    for number, noun in ((ops, "op"), (len(file.settings), "setting")):
        if number:
            words.append(count(number, noun))
    return (", ".join(words), *because(file.reason))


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
