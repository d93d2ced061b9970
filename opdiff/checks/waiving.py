"""Finding the waivers of a finding without trying them all."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator

from msgspec import structs

from opdiff.checks.breaks import DISPATCH_REMOVED, SUPPORT_REMOVED
from opdiff.config import Waiver
from opdiff.model import DType, Row
from opdiff.model.capabilities import Capability
from opdiff.model.dtypes import ANY_DTYPE
from opdiff.model.findings import Finding
from opdiff.model.op import Category
from opdiff.model.opsets import ALL_OPSETS, Opsets, outside, parse_opsets

_LITERAL_START = re.compile(r"(?:[^*?\[]|\[[*?\[]\])*")
_ESCAPED = re.compile(r"\[(.)\]")

_DETAIL = re.compile(r"(?:dtype|opset|back end|other)(?: (?P<place>.+?))?: (?P<name>.+)")
_ALL_BUT = "back end: all but "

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
                if waiver.covers(
                    finding.rule, finding.path, finding.section, finding.op, finding.details
                ) or _names_the_same_losses(waiver, finding):
                    found.add(waiver)
        return sorted(found, key=self._order.__getitem__)

    def _keys(self, finding: Finding) -> Iterator[_Key]:
        section, op = finding.section or "", finding.op or ""
        for section_start, op_start in {(section[:first], op[:second]) for first, second in self._lengths}:
            for file in {"", finding.path, posixpath.basename(finding.path)}:
                yield file, section_start, op_start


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


def _names_the_same_losses(waiver: Waiver, finding: Finding) -> bool:
    """A loss can be put in several ways: a dtype has many spellings, and may be lost as a whole or place by place."""
    if not (finding.lost and waiver.details):
        return False
    about = finding.path, finding.section, finding.op
    without_details = structs.replace(waiver, details=None)
    if not any(without_details.covers(rule, *about) for rule in (DISPATCH_REMOVED, SUPPORT_REMOVED)):
        return False
    return all(_is_waived(capability, waiver.details) for capability in finding.lost)


def _is_waived(lost: Capability, details: frozenset[str]) -> bool:
    if details.issuperset(lost.details) or Category.SUPPORTED in details:
        return True
    if any(_names_it_as_text(detail, lost) for detail in details):
        return True
    if lost.all_but or not lost.rows:
        return False
    for detail in details if lost.category is Category.BACK_END else ():
        if detail.startswith(_ALL_BUT) and set(detail.removeprefix(_ALL_BUT).split(", ")).isdisjoint(lost.names):
            return True
    for row in lost.rows:
        excused = [opsets for detail in details for opsets in _excused_opsets(detail, row)]
        if outside([row.opsets or ALL_OPSETS], excused):
            return False
    return True


def _names_it_as_text(detail: str, lost: Capability) -> bool:
    """A stored waiver may hold `all` as if it were one dtype, and `>=7` as if it were no range."""
    if lost.category is Category.OPSET:
        return detail.startswith("other opsets: ")
    found = _DETAIL.fullmatch(detail)
    if not (found and lost.all_but and detail.startswith(lost.category)):
        return False
    return found["name"].lower() in ANY_DTYPE and lost.place in ("", found["place"])


def _excused_opsets(detail: str, row: Row) -> list[Opsets]:
    """The opsets in which a detail such as `dtype CPU, opset 7-9: half` excuses the loss of a row."""
    found = _DETAIL.fullmatch(detail)
    if not found:
        return []
    name, opsets = found["name"], [ALL_OPSETS]
    own_places = {str(row.back_end), *(row.parameter or "").split(", ")}
    for place in filter(None, (found["place"] or "").split(", ")):
        if place.startswith("opset "):
            opsets, _ = parse_opsets(place.removeprefix("opset "))
        elif place not in own_places:
            return []
    if detail.startswith("opset"):
        return parse_opsets(name)[0]
    if name == row.back_end or DType.parse(name) == row.dtype:
        return opsets
    return []
