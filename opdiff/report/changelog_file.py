"""Putting releases into someone's changelog. opdiff owns only what stands between its two markers."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import structs

from opdiff import files
from opdiff.errors import OpdiffError
from opdiff.model.changelog import Changelog
from opdiff.report.headings import UNRELEASED, Contents, headings_of, rank
from opdiff.report.options import RenderOptions
from opdiff.report.release_links import with_links
from opdiff.report.results import CHANGELOG

EMPTY = {"markdown": "# Changelog\n", "rst": "Changelog\n=========\n"}

_COMMENT = {"markdown": "<!-- {} -->", "rst": ".. {}"}
_MARKER = re.compile(r"^(?:<!--|\.\.) opdiff:(?P<word>begin|end) (?P<rest>[^\r\n]*?)(?: -->)?(?=\r?$)", re.M)
_BLANK_LINE = re.compile(r"(?:\r?\n){0,2}")


class ReleaseNotes(NamedTuple):
    """One rendered release. Its heading is written once and is then the user's, to date or reword.

    An entry with a `topic` is only the part that goes under the user's own heading of that name.
    """

    package: str | None
    version: str
    heading: str
    body: str
    topic: str = ""

    @staticmethod
    def parse(text: str, package: str | None, version: str | None, format: str) -> ReleaseNotes:
        """Return the entry for a template's output. If that has no heading, a plain one is made."""
        version = version or UNRELEASED
        own = next(iter(headings_of(text, format)), None)
        if own and own.version and not text[: own.start].strip():
            return ReleaseNotes(package, version, text[: own.end].strip(), text[own.end :].strip())
        if format == "markdown":
            return ReleaseNotes(package, version, f"## [{version}]", text.strip())
        return ReleaseNotes(package, version, f"{version}\n{'-' * max(len(version), 4)}", text.strip())

    @property
    def label(self) -> str:
        """The name in its markers."""
        return f"{_label(self.package, self.version)}/{self.topic}".removesuffix("/")

    def split(self, format: str, topics: Collection[str], in_bold: Collection[str] = ()) -> list[ReleaseNotes]:
        """Return the entry less these topics, and then each of them. The headings `in_bold` become mere labels."""
        headings = headings_of(self.body, format)
        starts = [*(heading.start for heading in headings), len(self.body)]
        rest = self.body[: starts[0]]
        parts: dict[str, str] = {}
        for heading, end in zip(headings, starts[1:], strict=True):
            if heading.topic in topics:
                parts[heading.topic] = parts.get(heading.topic, "") + self.body[heading.end : end]
            elif heading.topic in in_bold:
                rest += f"**{heading.title}**{self.body[heading.end : end]}"
            else:
                rest += self.body[heading.start : end]
        return [self._replace(body=body.strip(), topic=topic) for topic, body in {"": rest, **parts}.items()]

    def between_markers(self, format: str) -> str:
        """Return the body between its markers. The checksum shows later whether someone has edited it."""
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


def with_releases(text: str, changelog: Changelog, format: str, options: RenderOptions, *, force: bool) -> str:
    """Return the text of a changelog file with each release in its place. `force` overwrites edited text."""
    text = text or EMPTY[format]
    options = structs.replace(options, fragment=True, marks=Contents(text, format).marks)
    entries = []
    for diff in changelog.diffs:
        date = options.date if diff is changelog.diffs[-1] else None
        rendered = CHANGELOG.render(Changelog((diff,)), format, structs.replace(options, date=date))
        entries.append(ReleaseNotes.parse(rendered, diff.new.name, diff.new.version, format))
    return update(text, entries, format, force)


def update(text: str, entries: Iterable[ReleaseNotes], format: str, force: bool) -> str:
    """Return the text with each entry in its place. It is parsed a fixed number of times, however many they are."""
    by_label = {entry.label: entry for entry in entries}
    text = _with_released_markers(text, format)
    written = _written(text)
    for label, earlier in written.items():
        if label in by_label or _release_of(label) in by_label:  # a version may hold a slash
            _check_replaceable(text, label, earlier, force)
    text = _without_unreleased(text, [entry for entry in by_label.values() if entry.label not in written], format)
    written = _written(text)
    contents = Contents(text, format)
    parts = {part.label: (part, offset) for part, offset in _placed(by_label.values(), contents, written, format)}
    edits = []
    for label, earlier in written.items():
        if label in parts:
            assert earlier.end
            edits.append(_Edit(earlier.start, earlier.end, parts[label][0].between_markers(format)))
        elif _release_of(label) in by_label:
            edits.append(_removal(text, earlier))
    edits += _insertions(text, [placed for label, placed in parts.items() if label not in written], contents, format)
    text = _edited(text, edits)
    if format == "markdown":
        text = with_links(text, [entry.version for entry in by_label.values()])
    return text


def with_block(text: str, label: str, body: str) -> str:
    """Return a Markdown page with `body` between the markers of that label, or at its end if it has none."""
    block = ReleaseNotes(None, label, "", body.strip()).between_markers("markdown")
    earlier = _written(text).get(label)
    if earlier is None:
        return _edited(text, [_insertion(text, len(text), block)])
    _check_replaceable(text, label, earlier, force=True)
    assert earlier.end
    return _edited(text, [_Edit(earlier.start, earlier.end, block)])


def _placed(
    entries: Iterable[ReleaseNotes], contents: Contents, written: dict[str, _Written], format: str
) -> Iterator[tuple[ReleaseNotes, int]]:
    """Yield the parts of each entry with their offsets. No heading that its release has is written again."""
    for entry in entries:
        end = contents.place(entry.version)
        headings = contents.headings_under(entry.version)
        users, other_packages = {}, set()
        for heading in reversed(headings):
            owner = next((label for label, own in written.items() if own.start < heading.start < (own.end or 0)), None)
            if owner is None:
                users[heading.topic] = heading
            elif _release_of(owner) != entry.label:
                other_packages.add(heading.topic)
        rest, *topics = entry.split(format, users, in_bold=other_packages)
        stops = [end, *map(contents.before, headings), *(own.start for own in written.values())]
        for topic in topics:
            yield topic, min(stop for stop in stops if stop >= users[topic.topic].end)
        if topics:  # the summary goes above the user's headings, or it would read as part of the last
            end = min(map(contents.before, users.values()))
        yield rest, end


def _release_of(label: str) -> str:
    """Return a label less its topic."""
    return re.sub(r"/[^/ ]*$", "", label)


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
        label = label or checksum  # a user who places the markers writes no checksum
        if marker["word"] == "end" and label in openings and written[label].end is None:
            is_edited = checksum != _checksum(text[openings[label].end() : marker.start()])
            written[label] = _Written(openings[label].start(), marker.end(), checksum, is_edited)
    return written


def _with_released_markers(text: str, format: str) -> str:
    """Return the text with unreleased markers renamed for the release whose heading the user has put over them."""
    contents = Contents(text, format)
    written = _written(text)
    edits = []
    for marker in _MARKER.finditer(text):
        label = marker["rest"] if marker["word"] == "begin" else marker["rest"].rpartition(" ")[0]
        package, _, version = _release_of(label).rpartition(" ")
        if version != UNRELEASED or label not in written:
            continue
        released = contents.version_at(written[label].start) or UNRELEASED
        if released == UNRELEASED:
            continue
        if _label(package, released) in written:
            cause = f"opdiff's unreleased text stands under {released}, which has its own; delete one of them"
            raise OpdiffError(cause, line=text.count("\n", 0, marker.start()) + 1)
        start = marker.start("rest")
        edits.append(_Edit(start, start + len(_release_of(label)), _label(package, released)))
    return _edited(text, edits)


def _check_replaceable(text: str, label: str, earlier: _Written, force: bool) -> None:
    if earlier.end is None:
        cause = f"the marker that ends opdiff's text for {label} is missing"
    elif earlier.is_edited and not force:
        cause = f"opdiff's text for {label} was edited; move the edit outside the markers, or use --force"
    else:
        return
    raise OpdiffError(cause, line=text.count("\n", 0, earlier.start) + 1)


def _without_unreleased(text: str, entries: Sequence[ReleaseNotes], format: str) -> str:
    """Return the text less what was written as unreleased, if one of the entries has the same changes."""
    unreleased = {label: own for label, own in _written(text).items() if _release_of(label).endswith(UNRELEASED)}
    edits: set[_Edit] = set()
    for entry in entries:
        draft = entry._replace(version=UNRELEASED)
        stale = {label: own for label, own in unreleased.items() if _release_of(label) == draft.label}
        parts = draft.split(format, [label.removeprefix(f"{draft.label}/") for label in stale])
        intact = {label: own.checksum for label, own in stale.items() if not own.is_edited}
        if intact == {part.label: _checksum(part.body) for part in parts} and len(intact) == len(stale):
            edits.update(_removal(text, own) for own in stale.values())
    return _edited(text, edits)


def _removal(text: str, earlier: _Written) -> _Edit:
    assert earlier.end
    gap = _BLANK_LINE.match(text, earlier.end)
    assert gap
    return _Edit(earlier.start, gap.end(), "")


def _insertions(text: str, placed: Sequence[tuple[ReleaseNotes, int]], contents: Contents, format: str) -> list[_Edit]:
    in_order = sorted(placed, key=lambda pair: rank(pair[0].version), reverse=not contents.oldest_first)
    # Where two share an offset, the one that has a heading ends the release above, so it comes first.
    in_order.sort(key=lambda pair: not contents.has_heading(pair[0].version))
    headed = set()
    paragraphs: dict[int, list[str]] = {}
    for entry, offset in in_order:
        here = paragraphs.setdefault(offset, [])
        if not contents.has_heading(entry.version) and rank(entry.version) not in headed:
            headed.add(rank(entry.version))
            here.append(entry.heading)
        here.append(entry.between_markers(format))
    return [_insertion(text, offset, "\n\n".join(here)) for offset, here in paragraphs.items()]


def _insertion(text: str, offset: int, addition: str) -> _Edit:
    """Return an edit that inserts a paragraph, with a blank line on either side."""
    gap = "\n\n"
    if offset == 0 or text.endswith(("\n\n", "\n\r\n"), 0, offset):
        gap = ""
    elif text.endswith("\n", 0, offset):
        gap = "\n"
    ending = "\n" if offset == len(text) else "\n\n"
    return _Edit(offset, offset, gap + addition + ending)


def _edited(text: str, edits: Iterable[_Edit]) -> str:
    """Return the text with the edits made, in its own line endings."""
    newline = files.newline_of(text)
    pieces = []
    position = 0
    for edit in sorted(edits):
        pieces += [text[position : edit.start], edit.text.replace("\r\n", "\n").replace("\n", newline)]
        position = max(position, edit.end)
    return "".join([*pieces, text[position:]])
