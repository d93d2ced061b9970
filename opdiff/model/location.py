"""Where something stands."""

from typing import Literal, NamedTuple

Side = Literal["old", "new"]


class Location(NamedTuple):
    """A line of a file, in the old or the new release."""

    side: Side
    path: str
    line: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"
