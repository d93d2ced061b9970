"""What an edit did, or would do."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from opdiff import files
from opdiff.errors import OpdiffError

Prefer = Literal["ours", "theirs"] | None


@dataclass(frozen=True, slots=True)
class Conflict:
    """The three values are JSON text, or None where a side has no such entry. `settled` is the side that won."""

    line: int
    where: str
    base: str | None
    ours: str | None
    theirs: str | None
    settled: Prefer = None


@dataclass(frozen=True, slots=True)
class FileEdit:
    """`before` is None for a new file and `after` for a deleted one. `arrived` and `kept` hold (what, name) pairs."""

    path: str
    before: bytes | None = field(repr=False)
    after: bytes | None = field(repr=False)
    old_path: str | None = None
    arrived: tuple[tuple[str, str], ...] = ()
    kept: tuple[tuple[str, str], ...] = ()
    attention: tuple[tuple[int, str], ...] = ()
    conflicts: tuple[Conflict, ...] = ()

    @property
    def alters(self) -> bool:
        return self.before != self.after or self.old_path is not None


@dataclass(frozen=True, slots=True)
class Edit:
    """Nothing on disk changes until `write` is called. `root` is None when the target is a single file."""

    root: Path | None
    files: tuple[FileEdit, ...]

    @property
    def conflicts(self) -> list[Conflict]:
        """Those that are not settled."""
        return [conflict for file in self.files for conflict in file.conflicts if not conflict.settled]

    def write(self) -> None:
        if self.conflicts:
            raise OpdiffError("there are conflicts, so nothing was written")
        contents: dict[Path, bytes | None] = {}
        moves = {}
        for file in (file for file in self.files if file.alters):
            place, origin = self._place(file.path), self._place(file.old_path or file.path)
            if (files.read_bytes(origin) if origin.exists() else None) != file.before:
                raise OpdiffError("changed since it was read, so nothing was written", str(origin))
            contents.setdefault(origin, None)
            contents[place], moves[place] = file.after, origin
        files.write_all(contents, moves)

    def _place(self, path: str) -> Path:
        return files.inside(self.root, path) if self.root else Path(path)
