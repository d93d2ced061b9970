"""A place where a package may keep its ops, and the globs that name such a place."""

import glob
import posixpath
from collections.abc import Collection
from typing import NamedTuple

from opdiff.config import ReadOptions
from opdiff.sources.request import matches_any

_MOST_GLOBS = 4


def _folders(*names: str) -> tuple[str, ...]:
    return tuple(pattern for name in names for pattern in (f"{name}/*", f"*/{name}/*"))


VENDORED = _folders("third[_-]party", "3rdparty", "_vendor", "node_modules", "site-packages", "*.dist-info", ".[a-z]*")
ASIDE = (
    *_folders("test", "tests", "testing", "*_test_util", "testdata", "examples", "benchmarks", "build", "snapshots"),
    *("*_test.*", "test_*", "*/test_*"),
)


class Candidate(NamedTuple):
    """Names that may be ops. `globs` and `options` say how to read them, and `how` says so in words."""

    title: str
    how: str
    names: Collection[str]
    score: float
    globs: tuple[str, ...]
    options: ReadOptions
    unread: int = 0  # registrations whose names cannot be read


def is_aside(path: str) -> bool:
    """Whether a file is a test, an example or a copy, and so no part of what the package offers."""
    return matches_any(path, ASIDE)


def exactly(path: str) -> tuple[str, ...]:
    """The glob of one file."""
    return (glob.escape(path),)


def folders_of(paths: Collection[str]) -> tuple[str, ...]:
    """A few globs for these files and for those that later releases may add beside them."""
    places = {(posixpath.dirname(path), posixpath.splitext(path)[1]) for path in paths}
    while True:
        places = {place for place in places if not any(_is_below(place, other) for other in places)}
        deepest = max(_depth(folder) for folder, _ in places)
        if len(places) <= _MOST_GLOBS or not deepest:
            break
        places = {(posixpath.dirname(f) if _depth(f) == deepest else f, suffix) for f, suffix in places}
    return tuple(sorted(posixpath.join(glob.escape(folder), f"*{suffix}") for folder, suffix in places))


def _depth(folder: str) -> int:
    return len([part for part in folder.split("/") if part])


def _is_below(place: tuple[str, str], other: tuple[str, str]) -> bool:
    return place != other and place[1] == other[1] and (not other[0] or place[0].startswith(f"{other[0]}/"))
