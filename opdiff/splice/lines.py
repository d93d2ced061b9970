"""Line-by-line differences: unified hunks, and conflict markers."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import Any

from rapidfuzz.distance import Indel, Levenshtein

from opdiff.splice.outcome import FileEdit

_CONTEXT = 3


def _lines(data: bytes | None) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", (data or b"").decode())


def _opcodes(old: list[str], new: list[str]) -> list[Any]:
    """A shortest edit. difflib's own is neither shortest nor quick on files whose lines repeat."""
    numbers: dict[str, int] = {}
    a, b = ([numbers.setdefault(line, len(numbers)) for line in lines] for lines in (old, new))
    metric = Indel if len(a) * len(b) < 10**9 else Levenshtein  # the second needs only linear memory
    merged: list[tuple[str, int, int, int, int]] = []
    for tag, i1, i2, j1, j2 in metric.opcodes(a, b).as_list():
        if tag != "equal" and merged and merged[-1][0] != "equal":
            tag, (_, i1, _, j1, _) = "replace", merged.pop()
        merged.append((tag, i1, i2, j1, j2))
    return merged


class _Grouper(SequenceMatcher[str]):
    def __init__(self, opcodes: list[Any]) -> None:
        super().__init__()
        self._given = opcodes

    def get_opcodes(self) -> list[Any]:
        return self._given


def _hunk_lines(old: list[str], new: list[str]) -> Iterator[str]:
    for group in _Grouper(_opcodes(old, new)).get_grouped_opcodes(_CONTEXT):
        spans = (group[0][1], group[-1][2]), (group[0][3], group[-1][4])
        yield "@@ -{} +{} @@\n".format(*(f"{start + (end > start)},{end - start}" for start, end in spans))
        for tag, i1, i2, j1, j2 in group:
            for sign, lines in ((" ", old[i1:i2]),) if tag == "equal" else (("-", old[i1:i2]), ("+", new[j1:j2])):
                yield from (sign + line + "\n\\ No newline at end of file\n" * (line[-1] != "\n") for line in lines)


def unified(edits: Iterable[FileEdit]) -> list[dict[str, Any]]:
    """What the unified template needs. git's own headers are used only where plain ones cannot say it.

    git reads a path under its own header from the top of the repository, and a plain one from the current folder.
    """
    described = [
        {
            "old": _header_name("a/", edit.old_path or edit.path),
            "new": _header_name("b/", edit.path),
            "renamed": edit.old_path and [_header_name("", edit.old_path), _header_name("", edit.path)],
            "added": edit.before is None,
            "removed": edit.after is None,
            "hunks": "".join(_hunk_lines(_lines(edit.before), _lines(edit.after))),
        }
        for edit in edits
        if edit.alters
    ]
    needs_git = any(file["renamed"] or not file["hunks"] for file in described)
    return [{**file, "git": needs_git} for file in described]


def _header_name(prefix: str, path: str) -> str:
    return json.dumps(prefix + path, ensure_ascii=False) if re.search(r'[\s"\\]', path) else prefix + path


def with_markers(ours: bytes, theirs: bytes, newline: str, size: int) -> bytes:
    """Two results that differ only in their conflicts, as one file with ordinary markers around each."""
    mine, other = (
        [line if line.endswith("\n") else line + newline for line in _lines(data)] for data in (ours, theirs)
    )
    lines = []
    for tag, i1, i2, j1, j2 in _opcodes(mine, other):
        start, middle, end = (marker + newline for marker in ("<" * size + " ours", "=" * size, ">" * size + " theirs"))
        lines += mine[i1:i2] if tag == "equal" else [start, *mine[i1:i2], middle, *other[j1:j2], end]
    return "".join(lines).encode()
