"""What a caller wants from a source."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

DEFAULT_GLOBS = ("*.yaml", "*.yml")
DEFAULT_STORE = Path("snapshots")


def matches_any(name: str, globs: Iterable[str]) -> bool:
    return any(fnmatchcase(name, glob) for glob in globs)


class Selection(NamedTuple):
    """The files of a release that are to be read, and the profile that chose them."""

    paths: list[str]
    profile: str | None = None


class Request(NamedTuple):
    """Which files to read, and where to look for releases."""

    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    also: tuple[str, ...] = ()  # read beside the default choice
    store: Path = DEFAULT_STORE
    index_url: str | None = None
    platform: str | None = None
    offline: bool = False
    python: str | None = None

    def wants(self, path: str) -> bool:
        return matches_any(path, self.include or (*DEFAULT_GLOBS, *self.also)) and not matches_any(path, self.exclude)

    def select(self, package: str | None, paths: Collection[str], *, stored: bool = False) -> Selection:
        """Choose from all the files of one release. A snapshot's were chosen when it was `stored`, so all count."""
        request = self._replace(also=("*",)) if stored else self
        return Selection([path for path in paths if request.wants(path)])


def normalise(name: str) -> str:
    """PEP 503's form of a package name. packaging's own takes longer to import than a small diff takes to run."""
    return re.sub(r"[-_.]+", "-", name).lower()
