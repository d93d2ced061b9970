"""What opdiff knows about releases, op lists and the differences between them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from opdiff.errors import OpdiffError
from opdiff.tree import Map, Node, Scalar

Keys = tuple[str, ...]
UNPLACED = "(op out of sight)"  # the field under which a text diff's lines stand when their op is unknown
BASE, ROOT = MARKERS = ("__BASE__", "__ROOT__")


@dataclass(frozen=True, slots=True)
class Release:
    """The chosen files of one source. `single` is set when the source was one file and not a tree."""

    origin: str
    files: Mapping[str, bytes] = field(repr=False)
    name: str | None = None
    version: str | None = None
    single: bool = False
    unreadable: Mapping[str, OpdiffError] = field(default_factory=dict)
    profile: str | None = None

    @property
    def paths(self) -> set[str]:
        return {*self.files, *self.unreadable}

    @property
    def label(self) -> str:
        return f"{self.name} {self.version}" if self.name and self.version else self.origin

    def locate(self, path: str) -> str:
        """How a message names one of the files."""
        return self.origin if self.single else f"{self.origin.rstrip('/')}/{path}"


class Document(NamedTuple):
    """A parsed file. `root` maps "1", "2", ... to its documents; `text` is its source less any BOM."""

    text: str
    format: str
    root: Map
    bom: bool = False
    has_aliases: bool = False
    literal_spans: tuple[tuple[int, int], ...] = ()  # where a "#" is text and starts no comment
    unread_code: tuple[tuple[str, int, str], ...] = ()  # list name, line, and the statement that changes it
    classes_with_code: frozenset[int] = frozenset()  # the offsets of those that hold more than literals


class Entry(NamedTuple):
    """One mention of an op. `label` is the scalar that spells its name; `value` holds its attributes."""

    name: str
    line: int
    label: Scalar | None
    value: Node | None = None
    id_field: str | None = None


class Section(NamedTuple):
    name: str
    path: Keys  # the document's number, then the keys down to the section
    line: int
    node: Node
    entries: dict[str, list[Entry]]
    graph: bool = False
    reduced: bool = False  # a graph that leaves out the ops with no dependencies

    @property
    def ops(self) -> list[str]:
        return [name for name in self.entries if not (self.graph and name in MARKERS)]


class Leaf(NamedTuple):
    json: str
    line: int


class OpList(NamedTuple):
    document: Document
    sections: dict[str, Section]
    settings: dict[Keys, Leaf]


@dataclass(frozen=True, slots=True)
class Change:
    """One difference. `absent` names the side that lacks the field, which tells that apart from a null."""

    kind: str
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


@dataclass(frozen=True, slots=True)
class Note:
    kind: str
    message: str


@dataclass(frozen=True, slots=True)
class FileDiff:
    path: str
    old_path: str | None
    status: Literal["changed", "cosmetic", "added", "removed", "unreadable"]
    changes: tuple[Change, ...] = ()
    notes: tuple[Note, ...] = ()
    error: OpdiffError | None = None
    reason: str | None = None
    moved: bool = False


@dataclass(frozen=True, slots=True)
class Diff:
    """`undoes` is the version whose changes this release takes back; it is set within a history."""

    old: Release
    new: Release
    files: tuple[FileDiff, ...]
    undoes: str | None = None

    @property
    def errors(self) -> tuple[OpdiffError, ...]:
        return tuple(file.error for file in self.files if file.error)

    @property
    def differs(self) -> bool:
        """Whether more than form changed."""
        return any(file.status != "cosmetic" or file.moved for file in self.files)

    def changes(self) -> Iterator[tuple[FileDiff, Change]]:
        return ((file, change) for file in self.files for change in file.changes)


@dataclass(frozen=True, slots=True)
class Finding:
    """`waived` holds the reason of the waiver that made this finding a note."""

    rule: str
    level: str
    path: str
    line: int
    message: str
    section: str | None = None
    op: str | None = None
    waived: str | None = None


@dataclass(frozen=True, slots=True)
class Changelog:
    """The differences between releases in a row, oldest first."""

    diffs: tuple[Diff, ...]

    @property
    def errors(self) -> tuple[OpdiffError, ...]:
        return tuple({str(error): error for diff in self.diffs for error in diff.errors}.values())


@dataclass(frozen=True, slots=True)
class Listing:
    """`files` maps each path to its sections, and each section to its distinct ops in file order."""

    release: Release
    files: dict[str, dict[str, list[str]]]
    settings: dict[str, dict[Keys, Any]]
    unreadable: dict[str, OpdiffError]

    @property
    def errors(self) -> tuple[OpdiffError, ...]:
        return tuple(self.unreadable.values())
