"""Reading files within the limits, and writing them so that each is whole, old or new."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath

from opdiff import limits
from opdiff.errors import OpdiffError


@contextmanager
def blaming(file: object) -> Iterator[None]:
    """Turn the system's errors into ours, and name `file` in those of ours that name none."""
    try:
        yield
    except OpdiffError as error:
        raise error.within(str(file)) from None
    except OSError as error:
        raise OpdiffError(error.strerror or str(error), str(file)) from None


def read_bytes(path: Path) -> bytes:
    with blaming(path), path.open("rb") as stream:
        data = stream.read(limits.FILE_BYTES + 1)
    limits.check_size(len(data), str(path))
    return data


def decode(data: bytes) -> str:
    """UTF-8 text, without its BOM."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise OpdiffError("not UTF-8 text; save the file as UTF-8", line=line) from None


def read_text(path: Path) -> str:
    with blaming(path):
        return decode(read_bytes(path))


def newline_of(text: str) -> str:
    """The line ending that most of the text uses."""
    return "\r\n" if 2 * text.count("\r\n") > text.count("\n") else "\n"


def check_relative(path: str) -> None:
    """Refuse a name that could lead out of the folder it is joined to, on any platform."""
    parts = path.replace("\\", "/").split("/")
    if {"", ".", "..", ".git"} & {part.lower() for part in parts} or PureWindowsPath(path).drive or "\0" in path:
        raise OpdiffError("not a plain relative path: it could lead outside the target", path)


def inside(root: Path, path: str) -> Path:
    """`root / path`, once it is sure that neither the name nor a link on the way leaves `root`."""
    check_relative(path)
    if not Path(os.path.realpath(root / path)).is_relative_to(os.path.realpath(root)):
        raise OpdiffError(f"a symbolic link leads outside {root}", path)
    return root / path


def write_new(path: Path, data: bytes) -> None:
    """Create a file and see it onto the disk."""
    with path.open("xb") as stream:
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())


def write(path: Path, data: bytes) -> None:
    if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
        with blaming(path):
            path.write_bytes(data)
    else:
        write_all({path: data})


def write_all(contents: Mapping[Path, bytes | None], modes_from: Mapping[Path, Path] | None = None) -> None:
    """Write every file, or delete it for None. All are prepared before any is replaced; links and modes stay."""
    prepared: dict[Path, Path] = {}
    new_folders: list[Path] = []
    try:
        for path, data in contents.items():
            if data is not None:
                with blaming(path):
                    real = Path(os.path.realpath(path))
                    if real.is_dir():
                        raise OpdiffError("is a folder")
                    new_folders += [folder for folder in reversed(real.parents) if not folder.exists()]
                    real.parent.mkdir(parents=True, exist_ok=True)
                    draft = real.with_name(f".opdiff-{os.urandom(6).hex()}.tmp")
                    prepared[draft] = real
                    write_new(draft, data)
                    _copy_permissions((modes_from or {}).get(path, real), draft)
        for draft, real in prepared.items():
            with blaming(real):
                draft.replace(real)
    except BaseException:
        for draft in prepared:
            with suppress(OSError):
                draft.unlink()
        for folder in reversed(new_folders):
            with suppress(OSError):
                folder.rmdir()
        raise
    for path, data in contents.items():
        if data is None:
            with blaming(path):
                path.unlink()


def _copy_permissions(model: Path, draft: Path) -> None:
    if model.exists():
        status = model.stat()
        if hasattr(os, "chown"):
            with suppress(PermissionError):  # only root may give a file away
                os.chown(draft, status.st_uid, status.st_gid)
        draft.chmod(stat.S_IMODE(status.st_mode))
