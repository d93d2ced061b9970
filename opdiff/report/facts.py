"""What a diff says of each op list, as facts about single ops. Files matter only where a list is one file."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, assert_never

from opdiff.model import Aspect, Change, ChangeKind, Diff, FileDiff
from opdiff.read.dialects.ops import Op, revision_of
from opdiff.report.markup import Code, Phrase, phrase
from opdiff.report.revisions import tell
from opdiff.report.wording import Clause, Comparison, dependency_clause, describe_setting


class Event(StrEnum):
    """What a fact means to a reader. The values are the words of a headline."""

    REMOVED = "removed"
    DENIED = "denied"
    ADDED = "added"
    UNSUPPORTED = "listed as unsupported"
    ALLOWED = "no longer denied"
    MOVED = "moved"
    RENAMED = "renamed"
    CHANGED = "changed"
    DEPENDENCIES = "dependencies"
    SETTING = "settings"
    REFILED = "refiled"  # an op that only went to another file of its list


class Fact(NamedTuple):
    """One statement. `op` is empty if it is about a section, a file or a setting, and then `label` says all.

    `label` stands before the names of the ops that share it, and `remark` after. A changed op has a `clause`.
    """

    event: Event
    section: str
    op: str
    path: str
    change: Change
    breaking: bool = False
    label: Phrase = ()
    remark: Phrase = ()
    clause: Clause | None = None
    comparison: Comparison | None = None


@dataclass(eq=False)
class ListDiff:
    """The files of one op list that differ. `title` is empty where it would only be a scratch file's name."""

    title: Phrase
    verbose: bool
    files: list[FileDiff] = field(default_factory=list)

    @cached_property
    def status(self) -> str:
        """Whether the whole list was `added` or `removed`, or only `changed`."""
        statuses = {file.status for file in self.files}
        if statuses in ({"added"}, {"removed"}) and not any(file.shares_list for file in self.files):
            return statuses.pop()
        return "changed"

    @property
    def reason(self) -> str | None:
        """The waiver's reason for removing the list."""
        return self.files[0].reason

    @cached_property
    def facts(self) -> list[Fact]:
        """All that there is to say of the list."""
        return list(_Teller(self).facts())


def lists_of(diff: Diff, verbose: bool) -> list[ListDiff]:
    """The lists that differ, in the order of their paths."""
    lists: dict[tuple[str | None, str], ListDiff] = {}
    for file in diff.files:
        key = file.title, file.path if file.title is None else ""
        if key not in lists:
            lists[key] = ListDiff(_title(file, diff), verbose)
        lists[key].files.append(file)
    return list(lists.values())


def _title(file: FileDiff, diff: Diff) -> Phrase:
    if file.title is None:
        return () if diff.new.single else (Code(file.path),)
    if not file.title:
        return ()
    is_folder = "/" in file.title and file.path.startswith(f"{file.title}/")
    return (Code(file.title) if is_folder else file.title,)


def because(reason: str | None) -> Phrase:
    """A waiver's reason, to follow what it excuses."""
    return (f" ({reason})",) if reason else ()


def possibly_renamed(hint: str | None) -> Phrase:
    """A similar spelling, to follow the name of a removed op."""
    return phrase(" (possibly renamed to {})", hint) if hint else ()


def moved_from(section: str | None) -> Phrase:
    """Where an op was before it changed section."""
    return phrase("moved here from {}", section) if section else ("moved here from the top level",)


class _Teller:
    """Turns the changes of one list into facts."""

    def __init__(self, oplist: ListDiff) -> None:
        self.oplist = oplist
        self.whole_sections: dict[str, Change] = {}
        self.sections_with_ops: set[str] = set()
        self.changed: dict[tuple[str, str | None], tuple[FileDiff, list[Change]]] = {}
        for file in oplist.files:
            for change in file.changes:
                if change.kind in (ChangeKind.SECTION_ADDED, ChangeKind.SECTION_REMOVED):
                    self.whole_sections[change.section] = change
                elif change.kind in (ChangeKind.ADDED, ChangeKind.REMOVED):
                    self.sections_with_ops.add(change.section)
                elif change.kind == ChangeKind.CHANGED:
                    self.changed.setdefault((change.section, change.op), (file, []))[1].append(change)

    def facts(self) -> Iterator[Fact]:
        """The facts of each file in turn, and then those of the changed ops."""
        for file in self.oplist.files:
            if file.moved and not file.shares_list:
                yield self._file_move(file)
            for change in file.changes:
                if fact := self._fact(file, change):
                    yield fact
        for file, changes in self.changed.values():
            for told in tell(changes, revision_of(file, changes[0]), self.oplist.verbose):
                fact = _about(Event.CHANGED, file, told.change)
                yield fact._replace(breaking=told.breaking, clause=told.clause, comparison=told.comparison)

    def _file_move(self, file: FileDiff) -> Fact:
        label = phrase("moved from {}", file.old_path)
        if file.title is not None:
            label = phrase("the file is now {} (was {})", file.path, file.old_path)
        return Fact(Event.MOVED, "", "", file.path, Change(ChangeKind.MOVED, 1), label=label)

    def _fact(self, file: FileDiff, change: Change) -> Fact | None:
        kind = ChangeKind(change.kind)
        match kind:
            case ChangeKind.ADDED | ChangeKind.REMOVED:
                return self._coming_or_going(file, change)
            case ChangeKind.SECTION_ADDED | ChangeKind.SECTION_REMOVED:
                return self._empty_section(file, change)
            case ChangeKind.MOVED:
                return _move(file, change)
            case ChangeKind.RENAMED:
                return _about(Event.RENAMED, file, change, remark=phrase(" (renamed from {})", change.old_op))
            case ChangeKind.SECTION_RENAMED:
                return _about(Event.RENAMED, file, change, label=phrase("section renamed from {}", change.old_section))
            case ChangeKind.DEPENDENCY_ADDED | ChangeKind.DEPENDENCY_REMOVED:
                return _about(Event.DEPENDENCIES, file, change)._replace(clause=dependency_clause(change))
            case ChangeKind.SETTING_CHANGED:
                event = Event.SETTING if change.aspect is Aspect.VALUE else Event.CHANGED
                label = describe_setting(change, self.oplist.verbose or event is Event.SETTING)
                return _about(event, file, change, label=label)
            case ChangeKind.CHANGED:
                return None  # told op by op
            case _:
                assert_never(kind)

    def _coming_or_going(self, file: FileDiff, change: Change) -> Fact:
        came = change.kind == ChangeKind.ADDED
        event = _event(came, change)
        label: Phrase = ()
        known_reason = self.oplist.reason
        if event is Event.DENIED:
            label = ("now denied",)
        elif event is Event.ALLOWED:
            label = ("no longer denied",)
        elif came and _is_unsupported(file, change):
            event, label = Event.UNSUPPORTED, ("listed, but not supported",)
        elif self.oplist.status == "changed" and change.section in self.whole_sections:
            section_change = self.whole_sections[change.section]
            label = _section_label(section_change)
            known_reason = section_change.reason
        remark = possibly_renamed(change.hint)
        if change.reason != known_reason:
            remark += because(change.reason)
        return _about(event, file, change, label=label, remark=remark)

    def _empty_section(self, file: FileDiff, change: Change) -> Fact | None:
        """A section that came or went is told with its ops, if any of them did."""
        if change.section in self.sections_with_ops:
            return None
        event = _event(change.kind == ChangeKind.SECTION_ADDED, change)
        if change.in_deny_list:
            event = Event.CHANGED
        return _about(event, file, change, label=_section_label(change))


def _about(event: Event, file: FileDiff, change: Change, label: Phrase = (), remark: Phrase = ()) -> Fact:
    op = change.op or ""
    if change.op == "":
        op = '""'  # an empty name has to show, and must not pass for a fact that is about no op
    return Fact(event, change.section, op, file.locate(change).path, change, change.breaking, label, remark)


def _event(came: bool, change: Change) -> Event:
    if change.in_deny_list:
        return Event.DENIED if came else Event.ALLOWED
    return Event.ADDED if came else Event.REMOVED


def _section_label(change: Change) -> Phrase:
    if change.kind == ChangeKind.SECTION_ADDED:
        return ("new section",)
    return ("section removed", *because(change.reason))


def _move(file: FileDiff, change: Change) -> Fact:
    if change.only_changes_file:
        return _about(Event.REFILED, file, change, remark=phrase(" (moved here from {})", change.old_path))
    if change.in_deny_list and change.breaking:
        return _about(Event.DENIED, file, change, label=("now denied, ", *moved_from(change.old_section)))
    return _about(Event.MOVED, file, change, label=moved_from(change.old_section))


def _is_unsupported(file: FileDiff, addition: Change) -> bool:
    if file.sides is None or addition.op is None:
        return False
    return not Op(file.sides.new.sections[addition.section], addition.op).support.supported
