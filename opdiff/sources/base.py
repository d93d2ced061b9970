"""The reading of files that all sources share."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from opdiff import limits
from opdiff.errors import OpdiffError
from opdiff.model import Release
from opdiff.sources.request import normalise


class Member(NamedTuple):
    """A file that has not been read yet. `size` is what its container claims."""

    path: str
    size: int
    read: Callable[[], bytes]


def gather(origin: str, members: Iterable[Member], name: str | None = None, version: str | None = None) -> Release:
    """Read the members. One that fails is listed as unreadable and hides no other."""
    files: dict[str, bytes] = {}
    unreadable: dict[str, OpdiffError] = {}
    total = 0
    for member in members:
        location = f"{origin.rstrip('/')}/{member.path}"
        try:
            limits.check_size(member.size, location)
            files[member.path] = member.read()
            total += len(files[member.path])
        except OpdiffError as error:
            unreadable[member.path] = error.within(location)
        if total > limits.RELEASE_BYTES:
            raise OpdiffError(
                f"its files exceed the limit of {limits.RELEASE_BYTES // limits.MIB} MiB together", origin
            )
    return Release(origin, files, name, version, unreadable=unreadable)


def is_metadata(path: str) -> bool:
    return bool(re.fullmatch(r"[^/]+\.dist-info/METADATA|PKG-INFO", path))


def identity(metadata: bytes) -> tuple[str | None, str | None]:
    """The name and version in a package's core metadata."""
    header = re.split(r"\r?\n\r?\n", metadata.decode(errors="replace"), maxsplit=1)[0]
    name, version = (re.search(rf"^{field}: *(\S+)", header, re.M | re.I) for field in ("Name", "Version"))
    return normalise(name[1]) if name else None, version[1] if version else None
