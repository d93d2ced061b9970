"""The interface of a dialect, and the conventions that hold where no other dialect is recognised."""

from __future__ import annotations

from enum import Enum, auto

from opdiff.model import Entry
from opdiff.shapes.records import DEPENDENCY_FIELDS

DISPATCH = "dispatch"


class Meaning(Enum):
    """How the value of a field is compared and merged."""

    PLAIN = auto()  # a list's order counts, and a mapping's does not
    SET = auto()  # a list whose order means nothing, where a lone text is a list of one
    BACK_ENDS = auto()  # a mapping in which a key such as `CPU, CUDA` stands for each back end
    ORDERED = auto()  # a mapping whose order counts


class Dialect:
    """What the fields of one family of op lists mean."""

    name = "generic"

    def recognises(self, entry: Entry) -> bool:
        """Whether an entry's fields show that its list is in this dialect."""
        return False

    def meaning(self, field: str) -> Meaning:
        """How the value under a key is compared, at any depth."""
        if field == "tags" or field in DEPENDENCY_FIELDS:
            return Meaning.SET
        if field == DISPATCH:
            return Meaning.BACK_ENDS
        return Meaning.PLAIN


def back_ends(key: str) -> list[str]:
    """The back ends that a key such as `CPU, CUDA` stands for."""
    return [part.strip() for part in key.split(",") if part.strip()] or [key]
