"""Where bytes come from: the spellings of a source, and the `ReleaseSource` that each of them opens."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from opdiff.model import Release
from opdiff.sources.base import ReleaseSource
from opdiff.sources.path import open_path
from opdiff.sources.request import Request

Source = str | os.PathLike[str] | Release

NAME = r"[A-Za-z0-9](?:[A-Za-z0-9._-]*[A-Za-z0-9])?"


# Each opener imports its own module, so that a diff of two files does not pay for the others.
def _open_git(spelling: str, request: Request) -> ReleaseSource:
    from opdiff.sources.git import Revision

    return Revision(spelling)


def _open_installed(spelling: str, request: Request) -> ReleaseSource:
    from opdiff.sources.installed import Installed

    return Installed(spelling, request.python)


def _open_snapshot(spelling: str, request: Request) -> ReleaseSource:
    from opdiff.sources.snapshot import open_named

    return open_named(spelling, request.store)


def _open_path(spelling: str, request: Request) -> ReleaseSource:
    return open_path(spelling)


class _Kind(NamedTuple):
    """A kind of source: how it is spelt, and what opens it. One with no opener depends on the other sides."""

    pattern: str
    open: Callable[[str, Request], ReleaseSource] | None


# The first pattern that matches decides.
_KINDS = {
    "git": _Kind(r"git:.*", _open_git),
    "installed": _Kind(r"installed:.*", _open_installed),
    "snapshot": _Kind(rf"{NAME}@[^/\\]*", _open_snapshot),
    "index": _Kind(rf"{NAME}==[^/\\]*", None),
    "path": _Kind(r".*", _open_path),
}


def kind_of(source: Source) -> str:
    """The kind of source that a spelling names. A path that exists is always a path."""
    if isinstance(source, str) and not os.path.exists(source):
        for name, kind in _KINDS.items():
            if re.fullmatch(kind.pattern, source, re.DOTALL):
                return name
    return "path"


def read_all(sources: Sequence[Source], request: Request) -> list[Release]:
    """Read the sides of one command.

    Releases from an index are read last and together, so that they can match each other and the rest.
    """
    releases: dict[int, Release] = {}
    published: dict[int, str] = {}
    for place, source in enumerate(sources):
        if isinstance(source, Release):
            releases[place] = source
        elif opener := _KINDS[kind_of(source)].open:
            with opener(os.fspath(source), request) as opened:
                releases[place] = opened.load(request)
        else:
            published[place] = os.fspath(source)
    if published:
        from opdiff.sources.index import read_together

        releases |= read_together(published, releases, request)
    return [releases[place] for place in range(len(sources))]
