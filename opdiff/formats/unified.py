"""A unified diff, from git or a web viewer, split into files and hunks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from unidiff.errors import UnidiffParseError
from unidiff.patch import PatchSet

from opdiff.errors import OpdiffError

_VERSION = r"v?(\d[\w.+!]*?)(?:(?:__|-)\S*)?"
_TITLE = re.compile(
    rf"^\s*(?:([A-Za-z][\w.-]*)[ @-]+)?{_VERSION} *(?:→|->|=>|\.\.\.?| to ) *(?:\1[ @-]+)?{_VERSION}\s*$", re.M
)
_PATH_LINE = re.compile(r"([\w.][\w./@+-]*\.\w+)(?: +(?:CHANGED|ADDED|RENAMED|DELETED|REMOVED))?\s*")


class Row(NamedTuple):
    number: int
    text: str
    changed: bool


class Hunk(NamedTuple):
    sides: tuple[list[Row], list[Row]]
    header: str
    at_top: bool


class DiffedFile(NamedTuple):
    old_path: str | None
    new_path: str | None
    hunks: list[Hunk]
    from_git: bool
    renamed: bool


def title(text: str) -> tuple[str | None, str | None, str | None]:
    """The package and its two versions, where a line above the first hunk gives them."""
    found = _TITLE.search(re.split(r"(?m)^(?:@@ |diff |--- )", text, maxsplit=1)[0])
    return (found[1], found[2], found[3]) if found else (None, None, None)


def split(text: str, fallback_path: str) -> list[DiffedFile]:
    try:
        patched = PatchSet(_with_file_headers(text, fallback_path))
    except UnidiffParseError as error:
        raise OpdiffError(f"not a whole unified diff: {str(error).strip()}") from None
    from_git = bool(re.search(r"^diff --git ", text, re.M))
    return [
        DiffedFile(
            *_paths(file.source_file, file.target_file),
            [_hunk(hunk) for hunk in file],
            from_git,
            "\nrename from " in str(file.patch_info),
        )
        for file in patched
        if not file.is_binary_file
    ]


def _with_file_headers(text: str, path: str) -> Iterator[str]:
    """Web viewers print a bare path where git prints --- and +++."""
    needs_header = True
    for line in re.findall(r"[^\n]*\n", text if text.endswith("\n") else text + "\n"):
        if line.startswith("@@ ") and needs_header:
            yield from (f"--- a/{path}\n", f"+++ b/{path}\n")
        if line.startswith(("@@ ", "+++ ")):
            needs_header = False
        elif bare := _PATH_LINE.fullmatch(line):
            path, needs_header = bare[1], True
        is_content = line[0] in " +-" and not line.startswith(("--- ", "+++ "))
        yield line if is_content else line.rstrip("\r\n") + "\n"


def _paths(*names: str) -> tuple[str | None, str | None]:
    def clean(name: str) -> str | None:
        if name.startswith('"'):  # git quotes and escapes names that are not ASCII
            name = name.strip('"').encode().decode("unicode_escape").encode("latin-1").decode(errors="replace")
        return None if name == "/dev/null" else re.sub(r"^[abciow12]/", "", name)

    return clean(names[0]), clean(names[1])


def _hunk(hunk: Any) -> Hunk:
    old = [Row(line.source_line_no, line.value, line.is_removed) for line in hunk if line.source_line_no]
    new = [Row(line.target_line_no, line.value, line.is_added) for line in hunk if line.target_line_no]
    at_top = hunk.source_start <= (1 if hunk.source_length else 0)
    return Hunk((old, new), hunk.section_header.strip(), at_top)
