"""An op list: sections of entries, and the settings beside them."""

from __future__ import annotations

from collections.abc import Mapping

from msgspec import Struct

from opdiff.model.deprecation import Deprecation
from opdiff.model.documents import Document
from opdiff.model.names import NameRule
from opdiff.model.onnx import OnnxOp
from opdiff.model.signature import Signature
from opdiff.model.support import Support
from opdiff.tree import Node, Scalar

Keys = tuple[str, ...]

BASE, ROOT = MARKERS = ("__BASE__", "__ROOT__")  # nodes of a dependency graph that are not ops
UNPLACED = "(op out of sight)"  # the field under which a text diff's lines stand when their op is unknown
CONDITION = "(condition)"  # the field that holds the condition under which an op is listed


class Entry(Struct, frozen=True):
    """One place where a list names an op. An op can have several, such as one for each overload."""

    name: str
    line: int
    label: Scalar | None  # the scalar in which the name is written
    value: Node | None = None  # the attributes
    id_field: str | None = None  # the field of a record that holds the label
    item: Node | None = None  # the whole item, if the entry stands in a list
    condition: str | None = None  # the code that decides whether the op is listed
    path: str | None = None  # the file, if the list spans several
    support: Support | None = None  # from a format that reads rows itself, as a table does
    onnx: OnnxOp | None = None  # from a probe of onnx or ONNX Runtime
    signature: Signature | None = None  # from the release's Python code
    deprecation: Deprecation | None = None  # from the release's Python code
    defined_at: tuple[str, int] | None = None  # the file and line of the function or class, from that code too
    alias_of: str | None = None  # the op of the same section that this is only another name for
    is_respelling: bool = False  # whether its registration also has it with other punctuation, as `a::b` for `a.b`


class Section(Struct, frozen=True):
    """A named group of ops. `entries` holds all the entries of each, in file order."""

    name: str
    path: Keys  # the document's number, then the keys down to the section
    line: int
    node: Node | None  # None if the section is not part of one tree
    entries: dict[str, list[Entry]]
    graph: bool = False
    reduced: bool = False  # a graph that leaves out the ops with no dependencies
    id_field: str | None = None
    dialect: str = "generic"
    domain: str = ""  # the ONNX domain or the like that is part of the names of its ops
    file: str | None = None  # the first file that holds it, if the list spans several
    notices: Mapping[str, Deprecation] = {}  # what Python code says, also of ops that are gone
    name_rule: NameRule | None = None

    @property
    def is_parsed_as_ops(self) -> bool:
        """Whether its format picked the ops out, as from code or a table, so that they are not part of a tree."""
        return self.node is None and self.file is None

    @property
    def ops(self) -> list[str]:
        """The distinct ops, in file order."""
        if not self.graph:
            return list(self.entries)
        return [name for name in self.entries if name not in MARKERS]


class Leaf(Struct, frozen=True):
    """A value as canonical JSON text. A setting's `path` is its place in the tree, from the document's number."""

    json: str
    line: int
    path: Keys = ()


class Guess(Struct, frozen=True):
    """How one part of a tree was understood, and by which rule. A `weak` guess is one for the user to settle."""

    keys: Keys
    line: int
    holds_ops: bool
    outcome: str
    rule: str
    reason: str
    weak: bool


class OpList(Struct, frozen=True, eq=False):
    """The ops and settings of one file, or the ops of the files that form one list.

    `code` holds, by the name of the list that it affects, the code that was not run. A list that spans files has no
    `document`, and its documents by path in `parts`.
    """

    document: Document | None = None
    sections: dict[str, Section] = {}
    settings: dict[Keys, Leaf] = {}
    code: dict[str, Leaf] = {}
    guesses: tuple[Guess, ...] = ()
    parts: dict[str, Document] = {}

    def document_of(self, entry: Entry) -> Document | None:
        """Return the file in which an entry is written."""
        return self.document if entry.path is None else self.parts[entry.path]

    @property
    def op_count(self) -> int:
        """How many ops there are, counting an op once for each section that lists it."""
        return sum(len(section.ops) for section in self.sections.values())
