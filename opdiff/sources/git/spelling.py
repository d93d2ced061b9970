"""The parts of `git:REV:PATH`."""

from __future__ import annotations

import re
from typing import NamedTuple

PREVIOUS = "previous"


class GitSpelling(NamedTuple):
    """A revision, and the path within it, which is empty for the whole tree."""

    revision: str
    path: str = ""

    @classmethod
    def parse(cls, spelling: str) -> GitSpelling:
        """Split as git does: `:/text` and `:FILE` are whole revisions, and a colon in braces separates nothing."""
        text = spelling.removeprefix("git:")
        match = re.fullmatch(r"((?:\{[^}]*\}|[^:{])+):(.*)", text, re.DOTALL)
        if match:
            return cls(match[1], match[2])
        return cls(text)

    @property
    def is_range(self) -> bool:
        """Whether it is `A..B`. No name of a branch or a tag has two dots, though a search such as `:/text` may."""
        return bool(re.match(r"[^:{]*\.\.", self.revision))

    def __str__(self) -> str:
        if self.path:
            return f"git:{self.revision}:{self.path}"
        return f"git:{self.revision}"
