"""Wheels, zips and tar archives, read in memory and never unpacked."""

from __future__ import annotations

import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable
from functools import partial
from typing import IO

from opdiff import limits
from opdiff.errors import OpdiffError
from opdiff.model import Release
from opdiff.sources.base import Member, gather, identity, is_metadata
from opdiff.sources.request import Request

# RuntimeError is an encrypted member or an unknown compression method.
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


def read_archive(stream: IO[bytes], origin: str, request: Request) -> Release:
    return release_of(open_members(stream, origin), origin, request)


def open_members(stream: IO[bytes], origin: str) -> list[Member]:
    if not origin.lower().endswith((".whl", ".zip")):
        return _checked(_tar_members(stream, origin), origin)
    try:
        return zip_members(zipfile.ZipFile(stream), origin)
    except _DAMAGE as error:
        raise OpdiffError(f"not a zip archive, or a damaged one ({error})", origin) from None


def zip_members(archive: zipfile.ZipFile, origin: str) -> list[Member]:
    members = (
        Member(info.filename, info.file_size, partial(_read, partial(archive.open, info), _DAMAGE))
        for info in archive.infolist()
        if not info.filename.endswith("/")
    )
    return _checked(members, origin)


def release_of(members: list[Member], origin: str, request: Request) -> Release:
    metadata = [member for member in members if is_metadata(member.path)]
    name, version = identity(metadata[0].read()) if len(metadata) == 1 else (None, None)
    return gather(origin, (member for member in members if request.wants(member.path)), name, version)


def _tar_members(stream: IO[bytes], origin: str) -> Iterable[Member]:
    import tarfile

    damage = (tarfile.TarError, KeyError, OSError, *_DAMAGE)  # KeyError is a link to nowhere
    try:
        archive = tarfile.open(fileobj=stream)  # noqa: SIM115 - it lives as long as the caller's stream
        for count, info in enumerate(archive):
            if count > limits.ARCHIVE_MEMBERS:
                raise _too_many(origin)
            if info.offset_data + info.size > limits.TAR_BYTES:
                raise OpdiffError(f"expands past the limit of {limits.TAR_BYTES // limits.MIB} MiB", origin)
            if not info.isdir():
                yield Member(info.name, info.size, partial(_read, partial(archive.extractfile, info), damage))
    except damage as error:
        raise OpdiffError(
            f"not a tar archive, or a damaged one ({str(error).splitlines()[0].rstrip(':')})", origin
        ) from None


def _read(opener: Callable[[], IO[bytes] | None], damage: tuple[type[Exception], ...]) -> bytes:
    try:
        stream = opener()
        if stream is None:
            raise OpdiffError("not a regular file")
        with stream:
            data = stream.read(limits.FILE_BYTES + 1)
    except damage as error:
        raise OpdiffError(f"damaged in the archive ({error})") from None
    limits.check_size(len(data), "")
    return data


def _too_many(origin: str) -> OpdiffError:
    return OpdiffError(f"holds more than the limit of {limits.ARCHIVE_MEMBERS:,} members", origin)


def _checked(members: Iterable[Member], origin: str) -> list[Member]:
    by_path: dict[str, Member] = {}
    for member in members:
        path = "/".join(part for part in member.path.replace("\\", "/").split("/") if part != ".")
        if path in by_path:
            raise OpdiffError(f"holds {path} twice, so its content is ambiguous", origin)
        if not path.startswith("__MACOSX/"):
            by_path[path] = member
        if len(by_path) > limits.ARCHIVE_MEMBERS:
            raise _too_many(origin)
    wrapper = "" if origin.lower().endswith(".whl") else _wrapper(by_path)
    return [Member(path.removeprefix(wrapper), size, read) for path, (_, size, read) in by_path.items()]


def _wrapper(by_path: dict[str, Member]) -> str:
    """An sdist wraps everything in `name-version/`, which would make each file look moved."""
    tops = {path.partition("/")[0] for path in by_path}
    top = tops.pop() if len(tops) == 1 else ""
    return f"{top}/" if top and (f"{top}/PKG-INFO" in by_path or re.search(r"-v?\d", top)) else ""
