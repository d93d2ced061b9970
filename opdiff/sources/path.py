"""A file, a folder or standard input."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from opdiff import files, limits
from opdiff.errors import OpdiffError
from opdiff.model import Release
from opdiff.sources.base import Member, gather, identity
from opdiff.sources.request import Request

ARCHIVE_SUFFIXES = (".whl", ".zip", ".tar.gz", ".tgz", ".tar", ".tar.bz2", ".tar.xz")
_NEVER_ENTERED = {".git", ".hg", ".svn", ".tox"}


def read(spelling: str, request: Request) -> Release:
    if spelling == "-":
        data = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
        limits.check_size(len(data), "<stdin>")
        return Release("<stdin>", {"<stdin>": data}, single=True)
    path = Path(spelling)
    if os.path.isdir(path):
        return read_folder(path, request)
    if spelling.lower().endswith(ARCHIVE_SUFFIXES):
        from opdiff.sources.archive import read_archive

        with files.blaming(spelling), path.open("rb") as stream:
            return read_archive(stream, spelling, request)
    return Release(spelling, {path.as_posix(): files.read_bytes(path)}, single=True)


def read_folder(root: Path, request: Request) -> Release:
    members = (Member(name, 0, partial(_read_regular, root / name)) for name in _walk(root) if request.wants(name))
    metadata = [*root.glob("*.dist-info/METADATA"), *root.glob("PKG-INFO")]
    name, version = identity(files.read_bytes(metadata[0])) if len(metadata) == 1 else (None, None)
    return gather(str(root), members, name, version)


def _read_regular(path: Path) -> bytes:
    if path.exists() and not path.is_file():  # opening a pipe would wait for ever
        raise OpdiffError("not a regular file")
    return files.read_bytes(path)


def _walk(root: Path) -> Iterator[str]:
    def refuse(error: OSError) -> None:
        raise OpdiffError(error.strerror or str(error), error.filename)

    for folder, subfolders, names in os.walk(root, onerror=refuse):
        subfolders[:] = [
            name
            for name in sorted(subfolders)
            if name not in _NEVER_ENTERED and not os.path.exists(os.path.join(folder, name, "pyvenv.cfg"))
        ]
        prefix = Path(folder).relative_to(root).as_posix() + "/"
        yield from ((prefix + name).removeprefix("./") for name in sorted(names))
