"""The differences between two releases."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal, NamedTuple

from opdiff.errors import OpdiffError
from opdiff.model.location import Location, Side
from opdiff.model.oplist import Guess, Keys, OpList, Section
from opdiff.model.release import Release
from opdiff.model.signature import Difference
from opdiff.model.support import Capability


class ChangeKind(StrEnum):
    """What happened. Each kind equals the text that JSON gives it."""

    ADDED = "added"
    REMOVED = "removed"
    MOVED = "moved"
    RENAMED = "renamed"
    CHANGED = "changed"
    DEPENDENCY_ADDED = "dependency_added"
    DEPENDENCY_REMOVED = "dependency_removed"
    SECTION_ADDED = "section_added"
    SECTION_REMOVED = "section_removed"
    SECTION_RENAMED = "section_renamed"
    SETTING_CHANGED = "setting_changed"

    def __repr__(self) -> str:
        return repr(self.value)


class Aspect(StrEnum):
    """What a change outside the ops is about. All of these have the kind `setting_changed`."""

    VALUE = "value"
    CODE = "code"  # code that bears on a list and is not run
    SHAPE = "shape"  # a list became a table, or the reverse
    UNPLACED = "unplaced"  # lines of a text diff whose op is out of sight


@dataclass(frozen=True, slots=True)
class Change:
    """One difference.

    `absent` names the side that lacks the field, which tells that apart from a null. `side` is the side whose file
    `line` is in. `old_path` is set when an op moved here from another file of the same list.

    The last four fields hold the gate's verdict, whatever the configured levels and waivers. An op's `differences`
    are on the first of its changes that touch its signature, and what it `lost` is on the first that can take from its
    support. `in_deny_list` says that the section lists what may not be used.
    """

    kind: str  # a ChangeKind, or the text that equals one
    line: int
    section: str = ""
    op: str | None = None
    old_section: str | None = None
    old_op: str | None = None
    field: Keys = ()
    old: Any = None
    new: Any = None
    absent: Literal["old", "new"] | None = None
    dependency: str | None = None
    hint: str | None = None
    reason: str | None = None
    old_path: str | None = None
    side: Side = dataclasses.field(default="new", compare=False, repr=False)
    aspect: Aspect = dataclasses.field(default=Aspect.VALUE, compare=False, repr=False)
    breaking: bool = dataclasses.field(default=False, compare=False, repr=False)
    in_deny_list: bool = dataclasses.field(default=False, compare=False, repr=False)
    differences: tuple[Difference, ...] = dataclasses.field(default=(), compare=False, repr=False)
    lost: tuple[Capability, ...] = dataclasses.field(default=(), compare=False, repr=False)

    @property
    def only_changes_file(self) -> bool:
        """Whether an op went to another file of its list and stayed in its section."""
        return self.old_path is not None and self.old_section == self.section


@dataclass(frozen=True, slots=True)
class Note:
    """A difference of form."""

    kind: str
    message: str


class Sides(NamedTuple):
    """The two op lists behind a file's changes, for looking an op up as it was and as it is.

    A change names its op and section as the new side does. `old_sections` maps the name of each section that lives on
    to its old name, and `origins` the (section, op) of each moved or renamed op to the old pair.
    """

    old: OpList
    new: OpList
    old_sections: Mapping[str, str]
    origins: Mapping[tuple[str, str], tuple[str, str]]

    def origin(self, section: str, op: str) -> tuple[Section | None, str]:
        """The old section in which to look for an op, and its name there."""
        if (section, op) in self.origins:
            old_section, old_op = self.origins[section, op]
            return self.old.sections[old_section], old_op
        if section in self.old_sections:
            return self.old.sections[self.old_sections[section]], op
        return self.old.sections.get(section), op


@dataclass(frozen=True, slots=True)
class FileDiff:
    """What happened to one file.

    `title` is what its op list is called, if that has a name. `shares_list` is set when the list spans files and
    exists on both sides: this file's coming or going then says nothing of the ops, and only its changes count.
    """

    path: str
    old_path: str | None
    status: Literal["changed", "cosmetic", "added", "removed", "unreadable"]
    changes: tuple[Change, ...] = ()
    notes: tuple[Note, ...] = ()
    error: OpdiffError | None = None
    reason: str | None = None
    moved: bool = False
    title: str | None = None
    shares_list: bool = False
    guesses: tuple[Guess, ...] = dataclasses.field(default=(), compare=False, repr=False)
    sides: Sides | None = dataclasses.field(default=None, compare=False, repr=False)

    def locate(self, change: Change) -> Location:
        """The file and line that hold a change's entry."""
        if change.side == "old":
            return Location("old", self.old_path or self.path, change.line)
        return Location("new", self.path, change.line)


@dataclass(frozen=True, slots=True)
class Diff:
    """What changed between two releases. Within a history, `undoes` is the version that this release takes back."""

    old: Release
    new: Release
    files: tuple[FileDiff, ...]
    undoes: str | None = None

    @property
    def errors(self) -> tuple[OpdiffError, ...]:
        """Why each unreadable file is so."""
        return tuple(file.error for file in self.files if file.error)

    @property
    def differs(self) -> bool:
        """Whether more than form changed."""
        return any(file.status != "cosmetic" or file.moved for file in self.files)

    def changes(self) -> Iterator[tuple[FileDiff, Change]]:
        """Every change, with its file."""
        for file in self.files:
            for change in file.changes:
                yield file, change


@dataclass(frozen=True, slots=True)
class Changelog:
    """The differences between releases in a row, oldest first."""

    diffs: tuple[Diff, ...]

    @property
    def errors(self) -> tuple[OpdiffError, ...]:
        """The distinct errors of all the diffs."""
        distinct = {str(error): error for diff in self.diffs for error in diff.errors}
        return tuple(distinct.values())
