"""What opdiff knows about releases, op lists and the differences between them."""

from opdiff.model.changes import Aspect, Change, ChangeKind, Changelog, Diff, FileDiff, Note, Sides
from opdiff.model.documents import Catalogue, Document, Tree, UnreadCode
from opdiff.model.findings import Finding
from opdiff.model.location import Location, Side
from opdiff.model.names import OpName
from opdiff.model.oplist import (
    BASE,
    CONDITION,
    MARKERS,
    ROOT,
    UNPLACED,
    Entry,
    Guess,
    Keys,
    Leaf,
    OpList,
    Section,
)
from opdiff.model.release import Listing, Release
from opdiff.model.signature import Argument, Difference, DifferenceKind, Severity, Signature
from opdiff.model.support import Capability, Category, Support

__all__ = [
    "BASE",
    "CONDITION",
    "MARKERS",
    "ROOT",
    "UNPLACED",
    "Argument",
    "Aspect",
    "Capability",
    "Catalogue",
    "Category",
    "Change",
    "ChangeKind",
    "Changelog",
    "Diff",
    "Difference",
    "DifferenceKind",
    "Document",
    "Entry",
    "FileDiff",
    "Finding",
    "Guess",
    "Keys",
    "Leaf",
    "Listing",
    "Location",
    "Note",
    "OpList",
    "OpName",
    "Release",
    "Section",
    "Severity",
    "Side",
    "Sides",
    "Signature",
    "Support",
    "Tree",
    "UnreadCode",
]
