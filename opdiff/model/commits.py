"""The commits behind the changes of a release."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum, auto

from msgspec import Struct

from opdiff.model.oplist import Keys


class Commit(Struct, frozen=True):
    """A commit as release notes name it: by its pull request, as in `#12`, or else by its short hash."""

    label: str
    url: str | None = None


class Part(Enum):
    """A side of an op that a commit can change, beside its single fields and dependencies."""

    PLACE = auto()  # whether it is listed, where, and by which name
    SIGNATURE = auto()
    LOSS = auto()
    GAIN = auto()
    DEPRECATION = auto()


# By section, op and part, oldest first. A section's own change has no op, and a setting has neither.
Credits = Mapping[tuple[str, str, Part | Keys], tuple[Commit, ...]]
