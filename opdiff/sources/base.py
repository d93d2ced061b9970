"""The interface that every source of files implements."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Self

from msgspec import Struct

from opdiff import limits
from opdiff.errors import OpdiffError
from opdiff.model import Release
from opdiff.model.modules import Members, Modules
from opdiff.sources.request import Request, normalise


class Identity(Struct, frozen=True):
    """The package and version of a release, each None where the source does not say."""

    name: str | None = None
    version: str | None = None


class ReleaseSource(ABC):
    """One release where it is kept: it lists its members, and reads them on demand.

    A subclass implements `members` and `read`, and is registered in `opdiff.sources`. Callers use `load`, in a
    `with` block.

    `origin` names the source in messages. `single` marks one file that was named outright, which is read whatever
    the request selects. `stored` marks a snapshot, whose files were chosen when it was made. Whoever opens a
    source sets `reopen`, which gives it anew when its release is asked for a Python module later on.
    """

    single = False
    stored = False
    path_in_repository: str | None = None
    reopen: Callable[[], Members] | None = None

    def __init__(self, origin: str) -> None:
        self.origin = origin

    @abstractmethod
    def members(self) -> Collection[str]:
        """The path of every file, with forward slashes, in the order in which they are cheapest to read."""

    @abstractmethod
    def read(self, path: str) -> bytes:
        """The bytes of one member. Raises OpdiffError if it is damaged, or larger than the limit for a file."""

    def identity(self) -> Identity:
        """Which release this is. By default the package metadata among the members says."""
        found = [path for path in self.members() if is_metadata(path)]
        if len(found) != 1:
            return Identity()
        try:
            return parse_metadata(self.read(found[0]))
        except OpdiffError as error:
            raise error.within(self._locate(found[0])) from None

    def unread_submodules(self) -> Mapping[str, str]:
        """The commit of each git submodule that is not checked out, by its path."""
        return {}

    def prefetch(self, paths: Sequence[str]) -> None:  # noqa: B027 - most sources have nothing to do
        """Learn which members are about to be read, so as to fetch them together."""

    def close(self) -> None:  # noqa: B027 - likewise
        """Let go of whatever is held open."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def modules(self) -> Modules:
        """The Python modules among the members."""
        return Modules(self.members(), self.reopen)

    def load(self, request: Request) -> Release:
        """Read the members that the request selects. One that fails is listed as unreadable and hides no other."""
        identity = self.identity()
        name, version = identity.name, identity.version
        members = self.members()
        if self.single:
            return Release(self.origin, self._read_single(members), name, version, single=True)
        selection = request.select(name, members, stored=self.stored)
        selected = set(selection.paths)
        files, unreadable = self.read_each([path for path in members if path in selected])
        modules = self.modules()
        if files:
            modules.fetch_from(self, request.modules_among(modules.paths, selection.profile))
        release = Release(self.origin, files, name, version, unreadable=unreadable, modules=modules)
        if release.is_probe:  # a profile describes the package's own files
            return release
        return replace(
            release,
            profile=selection.profile,
            unread_submodules=self.unread_submodules(),
            path_in_repository=self.path_in_repository,
        )

    def read_each(self, paths: Sequence[str]) -> tuple[dict[str, bytes], dict[str, OpdiffError]]:
        """The bytes of the members that could be read, and the error of each that could not."""
        self.prefetch(paths)
        files: dict[str, bytes] = {}
        unreadable: dict[str, OpdiffError] = {}
        total = 0
        for path in paths:
            try:
                files[path] = self.read(path)
                total += len(files[path])
            except OpdiffError as error:
                unreadable[path] = error.within(self._locate(path))
            check_total_size(total, self.origin)
        return files, unreadable

    def _read_single(self, members: Collection[str]) -> dict[str, bytes]:
        files, unreadable = self.read_each(list(members))
        for error in unreadable.values():
            raise error
        return files

    def _locate(self, path: str) -> str:
        if self.single:
            return self.origin
        return f"{self.origin.rstrip('/')}/{path}"


def check_total_size(total: int, origin: str) -> None:
    """Refuse a release whose chosen files are too large to hold together."""
    if total > limits.RELEASE_BYTES:
        raise OpdiffError(f"its files exceed the limit of {limits.RELEASE_BYTES // limits.MIB} MiB together", origin)


def is_metadata(path: str) -> bool:
    """Whether a member is the core metadata of a wheel or an sdist."""
    return path == "PKG-INFO" or (path.endswith(".dist-info/METADATA") and path.count("/") == 1)


def parse_metadata(metadata: bytes) -> Identity:
    """The name and version in a package's core metadata."""
    header = re.split(r"\r?\n\r?\n", metadata.decode(errors="replace"), maxsplit=1)[0]
    name = _header_field(header, "Name")
    return Identity(name and normalise(name), _header_field(header, "Version"))


def _header_field(header: str, field: str) -> str | None:
    match = re.search(rf"^{field}: *(\S+)", header, re.MULTILINE | re.IGNORECASE)
    return match[1] if match else None
