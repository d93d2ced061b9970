"""Finding the waivers of a finding without trying them all."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from opdiff.config import Waiver
from opdiff.model import Finding

_LITERAL_START = re.compile(r"(?:[^*?\[]|\[[*?\[]\])*")
_ESCAPED = re.compile(r"\[(.)\]")

_Key = tuple[str, str, str]  # a file's name, the start of a section's, and the start of an op's


class WaiverIndex:
    """Waivers, filed under the literal text that their file, section and op must start with."""

    def __init__(self, waivers: Iterable[Waiver]) -> None:
        self._filed: dict[_Key, list[Waiver]] = {}
        self._order: dict[Waiver, int] = {}
        for waiver in waivers:
            key = _file_key(waiver), _literal_start(waiver.scope.section), _literal_start(waiver.op)
            self._filed.setdefault(key, []).append(waiver)
            self._order.setdefault(waiver, len(self._order))
        self._lengths = {(len(section), len(op)) for _, section, op in self._filed}

    def covering(self, finding: Finding) -> list[Waiver]:
        """The waivers that are about a finding, in the order in which they are written."""
        found = set()
        for key in self._keys(finding):
            for waiver in self._filed.get(key, ()):
                if waiver.covers(finding.rule, finding.path, finding.section, finding.op, finding.details):
                    found.add(waiver)
        return sorted(found, key=self._order.__getitem__)

    def _keys(self, finding: Finding) -> Iterator[_Key]:
        section, op = finding.section or "", finding.op or ""
        for file in {"", finding.path, PurePosixPath(finding.path).name}:
            for section_length, op_length in self._lengths:
                yield file, section[:section_length], op[:op_length]


def _literal_start(glob: str | None) -> str:
    start = _LITERAL_START.match(glob or "")
    assert start
    return _ESCAPED.sub(r"\1", start[0])


def _file_key(waiver: Waiver) -> str:
    """A `path` also matches the tail of a longer path, so only its last part is certain."""
    if waiver.file:
        return waiver.file
    path = waiver.scope.path or ""
    name = path.rpartition("/")[2]
    if "[" in path or _literal_start(name) != name:
        return ""
    return name
