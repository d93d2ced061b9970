"""Putting releases into someone's changelog. opdiff owns only what stands between its two markers."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from opdiff import files
from opdiff.errors import OpdiffError
from opdiff.report.headings import UNRELEASED, Contents, headings_of, rank

EMPTY = {"markdown": "# Changelog\n", "rst": "Changelog\n=========\n"}

_COMMENT = {"markdown": "<!-- {} -->", "rst": ".. {}"}
_MARKER = re.compile(r"^(?:<!--|\.\.) opdiff:(?P<word>begin|end) (?P<rest>[^\r\n]*?)(?: -->)?(?=\r?$)", re.M)
_BLANK_LINE = re.compile(r"(?:\r?\n){0,2}")


class Entry(NamedTuple):
    """One rendered release. Its heading is written once and is then the user's, to date or reword."""

    package: str | None
    version: str
    heading: str
    body: str

    @staticmethod
    def parse(text: str, package: str | None, version: str | None, format: str) -> Entry:
        """Part a template's output into heading and body. If it has no heading, a plain one is made."""
        version = version or UNRELEASED
        own = next(headings_of(text, format), None)
        if own and own.version and not text[: own.start].strip():
            return Entry(package, version, text[: own.end].strip(), text[own.end :].strip())
        if format == "markdown":
            return Entry(package, version, f"## [{version}]", text.strip())
        return Entry(package, version, f"{version}\n{'-' * max(len(version), 4)}", text.strip())

    @property
    def label(self) -> str:
        """How its markers name it."""
        return _label(self.package, self.version)

    def between_markers(self, format: str) -> str:
        """The body as it is written. The checksum shows later whether someone has edited it."""
        begin = _COMMENT[format].format(f"opdiff:begin {self.label}")
        end = _COMMENT[format].format(f"opdiff:end {self.label} {_checksum(self.body)}")
        return f"{begin}\n\n{self.body}\n\n{end}"


class _Written(NamedTuple):
    """What opdiff wrote earlier, with its markers. `end` is None if the closing marker is missing."""

    start: int
    end: int | None = None
    checksum: str = ""
    is_edited: bool = False


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


def update(text: str, entries: Iterable[Entry], format: str, force: bool) -> str:
    """The changelog with each entry in its place. The text is read a fixed number of times, however many they are."""
    by_label = {entry.label: entry for entry in entries}
    text = _with_released_markers(text, format)
    written = _written(text)
    for entry in by_label.values():
        if entry.label in written:
            _check_replaceable(text, entry.label, written[entry.label], force)
    text = _without_unreleased(text, [entry for entry in by_label.values() if entry.label not in written], written)
    written = _written(text)
    edits = []
    for label, entry in by_label.items():
        if label in written:
            start, end = written[label].start, written[label].end
            assert end is not None
            edits.append(_Edit(start, end, entry.between_markers(format)))
    edits += _insertions(text, [entry for entry in by_label.values() if entry.label not in written], format)
    return _edited(text, edits)


def _label(package: str | None, version: str) -> str:
    return f"{package} {version}" if package else version


def _checksum(body: str) -> str:
    return hashlib.sha256(" ".join(body.split()).encode()).hexdigest()[:8]


def _written(text: str) -> dict[str, _Written]:
    openings: dict[str, re.Match[str]] = {}
    written = {}
    for marker in _MARKER.finditer(text):
        if marker["word"] == "begin" and marker["rest"] not in openings:
            openings[marker["rest"]] = marker
            written[marker["rest"]] = _Written(marker.start())
        label, _, checksum = marker["rest"].rpartition(" ")
        if marker["word"] == "end" and label in openings and written[label].end is None:
            is_edited = checksum != _checksum(text[openings[label].end() : marker.start()])
            written[label] = _Written(openings[label].start(), marker.end(), checksum, is_edited)
    return written


def _with_released_markers(text: str, format: str) -> str:
    """Text that was written as unreleased belongs to a release once the user has put that release's heading over it."""
    contents = Contents(text, format)
    written = _written(text)
    edits = []
    for marker in _MARKER.finditer(text):
        label = marker["rest"] if marker["word"] == "begin" else marker["rest"].rpartition(" ")[0]
        package, _, version = label.rpartition(" ")
        if version != UNRELEASED or label not in written:
            continue
        released = contents.version_at(written[label].start) or UNRELEASED
        if released == UNRELEASED:
            continue
        if _label(package, released) in written:
            cause = f"opdiff's unreleased text stands under {released}, which has its own; delete one of them"
            raise OpdiffError(cause, line=text.count("\n", 0, marker.start()) + 1)
        edits.append(_Edit(marker.start("rest"), marker.start("rest") + len(label), _label(package, released)))
    return _edited(text, edits)


def _check_replaceable(text: str, label: str, earlier: _Written, force: bool) -> None:
    if earlier.end is None:
        cause = f"the marker that ends opdiff's text for {label} is missing"
    elif earlier.is_edited and not force:
        cause = f"opdiff's text for {label} was edited; move the edit outside the markers, or use --force"
    else:
        return
    raise OpdiffError(cause, line=text.count("\n", 0, earlier.start) + 1)


def _without_unreleased(text: str, entries: Sequence[Entry], written: dict[str, _Written]) -> str:
    """The same changes, written earlier as unreleased, now have a version."""
    edits = set()
    for entry in entries:
        stale = written.get(_label(entry.package, UNRELEASED))
        if stale and stale.end and not stale.is_edited and stale.checksum == _checksum(entry.body):
            gap = _BLANK_LINE.match(text, stale.end)
            assert gap
            edits.add(_Edit(stale.start, gap.end(), ""))
    return _edited(text, edits)


def _insertions(text: str, entries: Sequence[Entry], format: str) -> list[_Edit]:
    contents = Contents(text, format)
    in_order = sorted(entries, key=lambda entry: rank(entry.version), reverse=not contents.oldest_first)
    # Where two share an offset, the one that has a heading ends the release above, so it comes first.
    in_order.sort(key=lambda entry: not contents.has_heading(entry.version))
    headed = set()
    paragraphs: dict[int, list[str]] = {}
    for entry in in_order:
        here = paragraphs.setdefault(contents.place(entry.version), [])
        if not contents.has_heading(entry.version) and rank(entry.version) not in headed:
            headed.add(rank(entry.version))
            here.append(entry.heading)
        here.append(entry.between_markers(format))
    return [_insertion(text, offset, "\n\n".join(here)) for offset, here in paragraphs.items()]


def _insertion(text: str, offset: int, addition: str) -> _Edit:
    """With a blank line between it and its neighbours."""
    gap = "\n\n"
    if offset == 0 or text.endswith(("\n\n", "\n\r\n"), 0, offset):
        gap = ""
    elif text.endswith("\n", 0, offset):
        gap = "\n"
    ending = "\n" if offset == len(text) else "\n\n"
    return _Edit(offset, offset, gap + addition + ending)


def _edited(text: str, edits: Iterable[_Edit]) -> str:
    """The text with the edits made, in its own line endings."""
    newline = files.newline_of(text)
    pieces = []
    position = 0
    for edit in sorted(edits):
        pieces += [text[position : edit.start], edit.text.replace("\r\n", "\n").replace("\n", newline)]
        position = max(position, edit.end)
    return "".join([*pieces, text[position:]])
