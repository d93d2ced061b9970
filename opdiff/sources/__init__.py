"""Where bytes come from: the spellings of a source, and the `ReleaseSource` that each of them opens."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from msgspec import Struct

from opdiff import files
from opdiff.model import Release
from opdiff.sources.base import ReleaseSource
from opdiff.sources.path import open_path
from opdiff.sources.request import PACKAGE_NAME, Request

if TYPE_CHECKING:
    from opdiff.sources.git.tagging import Tagging

Source = str | os.PathLike[str] | Release


# Each opener imports its own module, so that a diff of two files does not pay for the others.
def _open_git(spelling: str, request: Request) -> ReleaseSource:
    from opdiff.sources.git.revision import Revision

    return Revision(spelling)


def _open_installed(spelling: str, request: Request) -> ReleaseSource:
    from opdiff.sources.installed import Installed

    return Installed(spelling, request.python)


def _open_probe(spelling: str, request: Request) -> ReleaseSource:
    from opdiff.sources.probe import Probe

    return Probe(spelling, request.python)


def _open_snapshot(spelling: str, request: Request) -> ReleaseSource:
    from opdiff.sources.snapshot import open_named

    return open_named(spelling, request.store)


def _open_path(spelling: str, request: Request) -> ReleaseSource:
    return open_path(spelling)


class _Kind(Struct, frozen=True):
    """A kind of source: how it is spelt, and what opens it. One with no opener depends on the other sides."""

    pattern: str
    open: Callable[[str, Request], ReleaseSource] | None


# The first pattern that matches decides.
_KINDS = {
    "git": _Kind(r"git:.*", _open_git),
    "installed": _Kind(r"installed:.*", _open_installed),
    "probe": _Kind(r"probe:.*", _open_probe),
    "snapshot": _Kind(rf"{PACKAGE_NAME}@[^/\\]*", _open_snapshot),
    "index": _Kind(rf"{PACKAGE_NAME}==[^/\\]*", None),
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
    """Read the sides of one command. Those that depend on other sides, such as `git:previous`, are read last."""
    sides = _Sides(sources, request)
    sides.read_independent()
    sides.take_versions_from_tags()
    sides.read_published()
    sides.read_previous_tags()
    return [sides.releases[place] for place in range(len(sources))]


class _Sides:
    """The sources of one command, and the releases read so far, by their place in the command."""

    def __init__(self, sources: Sequence[Source], request: Request) -> None:
        self.releases: dict[int, Release] = {}
        self._request = request
        self._spellings: dict[int, str] = {}
        self._kinds: dict[int, str] = {}
        self._previous_tags: dict[int, str] = {}
        for place, source in enumerate(sources):
            if isinstance(source, Release):
                self.releases[place] = source
                continue
            spelling, kind = os.fspath(source), kind_of(source)
            if kind == "git" and re.fullmatch(r"git:previous(:.*)?", spelling, re.DOTALL):
                self._previous_tags[place] = spelling
            else:
                self._spellings[place], self._kinds[place] = spelling, kind

    def _of_kind(self, kind: str) -> dict[int, str]:
        return {place: spelling for place, spelling in self._spellings.items() if self._kinds[place] == kind}

    @cached_property
    def _tagging(self) -> Tagging:
        from opdiff.sources.git.tagging import Tagging

        return Tagging(self._of_kind("git").values())

    def _read(self, place: int) -> None:
        if opener := _KINDS[self._kinds[place]].open:
            open_source = partial(opener, self._spellings[place], self._request)
            with open_source() as source:
                source.reopen = open_source
                self.releases[place] = source.load(self._request)

    def _set_version(self, place: int, version: str | None) -> None:
        self.releases[place] = replace(self.releases[place], version=version)

    def read_independent(self) -> None:
        for place in self._spellings:
            self._read(place)

    def take_versions_from_tags(self) -> None:
        """A part of a work tree counts only beside a revision: `old/` and `new/` are not both the tagged release."""
        for place, spelling in self._of_kind("git").items():
            self._set_version(place, self._tagging.version_of_revision(spelling))
        beside_revision = self._of_kind("git") or self._previous_tags
        for place, spelling in self._of_kind("path").items():
            release = self.releases[place]
            if release.version is None and (beside_revision or os.path.exists(os.path.join(spelling, ".git"))):
                self._set_version(place, self._tagging.version_of_path(release))

    def read_published(self) -> None:
        """Releases from an index are read together, so that their wheels can match each other and the rest."""
        if published := self._of_kind("index"):
            from opdiff.sources.index import read_together

            self.releases |= read_together(published, self.releases, self._request)

    def read_previous_tags(self) -> None:
        """Each counts back from the side after it, or else from the one before."""
        for place, spelling in reversed(self._previous_tags.items()):
            other = place + 1 if place + 1 in self.releases else place - 1
            with files.blaming(spelling):
                tag = self._tagging.previous(spelling, self.releases.get(other), self._kinds.get(other))
            self._spellings[place], self._kinds[place] = tag, "git"
            self._read(place)
            self._set_version(place, self._tagging.version_of_revision(tag))
