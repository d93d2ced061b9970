"""Putting a release into someone's changelog. opdiff owns only what stands between its two markers."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator
from typing import NamedTuple

from opdiff import files
from opdiff.errors import OpdiffError
from opdiff.versions import parse_version

UNRELEASED = "Unreleased"

_VERSION = re.compile(
    r"(?<![\w.])v?(\d+(?:\.\w+)+(?:-(?:a|b|rc|alpha|beta|dev|post)\.?\d*)?(?:\+[\w.]+)?)"
    r"|^\[?v?(\d+)\]?(?: |$)|(unreleased)",
    re.I | re.A,
)
_DATE = re.compile(r"\b\d{4}[./-]\d\d?[./-]\d\d?\b")
_LABELS = re.compile(r"(?:^(?:\.\. _[^\n]*:|<a [^\n]*>)\s*\n)+\Z", re.M)
_FENCED = re.compile(r"^(```+|~~~+).*?^\1|<!--.*?-->", re.M | re.S)
_UNDERLINED = r"(?P<text>\S[^\r\n]*)\r?\n(?P<rule>[%s])(?P=rule){2,}[ \t]*(?=\r?$)"
_HEADINGS = {
    "markdown": re.compile(r"^(?P<mark>#{1,6}) +(?P<title>[^\r\n]+)|^" + _UNDERLINED % "=-", re.M),
    "rst": re.compile(r"^(?P<mark>[=~^*#+-]{3,}\r?\n)?" + _UNDERLINED % "=~^*#+-", re.M),
}
_COMMENT = {"markdown": "<!-- {} -->", "rst": ".. {}"}
_LINK_DEFINITIONS = re.compile(r"(?:^(?:\[[^\]\n]+\]:|\.\. _)[^\n]*\n\s*)+\Z", re.M)


class Heading(NamedTuple):
    start: int
    end: int
    level: str
    version: str | None
    leads: bool  # whether the version is the first thing in it


def _headings(text: str, format: str) -> Iterator[Heading]:
    visible = _FENCED.sub(lambda fence: re.sub(r"[^\n]", " ", fence[0]), text) if format == "markdown" else text
    for found in _HEADINGS[format].finditer(visible):
        title = found["text"] or found["title"]
        named = _VERSION.search(_DATE.sub("", title)) or _VERSION.search(title)
        words_before = len(re.findall(r"[\w-]*\w", named.string[: named.start()])) if named else 0
        version = (
            None
            if not named or words_before > 2 or title.lower().startswith("changelog")
            else (UNRELEASED if named[3] else named[1] or named[2])
        )
        if format == "rst":
            level = found["rule"] * (2 if found["mark"] else 1)  # doubled where it has an overline
        else:
            level = found["mark"] or {"=": "#", "-": "##"}[found["rule"]]
        yield Heading(
            found.start(),
            found.end(),
            level,
            version if version == UNRELEASED or parse_version(version) else None,
            not words_before,
        )


def release_level(text: str, format: str) -> tuple[str | None, str | None]:
    """How the file marks a release's heading, and the headings under that."""
    headings = list(_headings(text, format))
    first = next((place for place, heading in enumerate(headings) if heading.version), None)
    if first is None:
        return None, None
    used = {heading.level for heading in headings[: first + 1]}
    return headings[first].level, next((h.level for h in headings[first:] if h.level not in used), None)


def _checksum(body: str) -> str:
    return hashlib.sha256(" ".join(body.split()).encode()).hexdigest()[:8]


def update(text: str, entry: str, package: str | None, version: str | None, format: str, force: bool) -> str:
    """`entry` is one rendered release. Its heading is written once and is then the user's, to date or reword."""
    newline, version = files.newline_of(text), version or UNRELEASED
    own = next(_headings(entry, format), None)
    if own and own.version and not entry[: own.start].strip():
        heading, body = entry[: own.end].strip(), entry[own.end :].strip()
    else:
        heading, body = (
            f"## [{version}]" if format == "markdown" else f"{version}\n{'-' * max(len(version), 4)}",
            entry.strip(),
        )
    label = " ".join(filter(None, (package, version)))
    begin, end = (_COMMENT[format].format(f"opdiff:{word} {label}") for word in ("begin", "end"))
    sealed = _COMMENT[format].format(f"opdiff:end {label} {_checksum(body)}")
    block = f"{begin}\n\n{body}\n\n{sealed}".replace("\r\n", "\n").replace("\n", newline)
    if opening := re.search(rf"^{re.escape(begin)}(?=\r?$)", text, re.M):
        line = text.count("\n", 0, opening.start()) + 1
        closing = re.compile(rf"^{re.escape(end.removesuffix(' -->'))} (\w{{8}})(?: -->)?(?=\r?$)", re.M).search(
            text, opening.end()
        )
        if closing is None:
            raise OpdiffError(f"the marker that ends opdiff's text for {label} is missing", line=line)
        if closing[1] != _checksum(text[opening.end() : closing.start()]) and not force:
            raise OpdiffError(
                f"opdiff's text for {label} was edited; move the edit outside the markers, or use --force", line=line
            )
        return text[: opening.start()] + block + text[closing.end() :]
    text = _without_unreleased(text, package, _checksum(body), format)
    offset, has_heading = _place(text, version, format)
    if offset < len(text) and (labels := _LABELS.search(text, 0, offset)):
        offset = labels.start()  # they belong to the heading below
    before, after = text[:offset], text[offset:]
    gap = "" if not before or before.endswith(newline * 2) else newline if before.endswith("\n") else newline * 2
    lead = "" if has_heading else (heading + "\n\n").replace("\n", newline)
    return before + gap + lead + block + newline * (2 if after else 1) + after


def _without_unreleased(text: str, package: str | None, checksum: str, format: str) -> str:
    """The same changes, written earlier as unreleased, now have a version."""
    label = " ".join(filter(None, (package, UNRELEASED)))
    begin, end = (
        re.escape(_COMMENT[format].format(f"opdiff:{words}")) for words in (f"begin {label}", f"end {label} {checksum}")
    )
    stale = re.search(rf"^{begin}(.*?){end}(?:\r?\n){{0,2}}", text, re.M | re.S)
    return text[: stale.start()] + text[stale.end() :] if stale and _checksum(stale[1]) == checksum else text


def _place(text: str, version: str, format: str) -> tuple[int, bool]:
    """Where the release goes, and whether it has a heading there already."""
    headings = list(_headings(text, format))
    level = next((heading.level for heading in headings if heading.version), None)
    releases = [heading for heading in headings if heading.version and (heading.level == level or heading.leads)]
    links = _LINK_DEFINITIONS.search(text)
    end_of_text = links.start() if links else len(text)

    def rank(name: str | None) -> tuple[object, ...]:
        return (0, parsed) if (parsed := parse_version(name)) else (1,)

    def end_of(release: Heading) -> int:
        outer = {heading.level for heading in headings if heading.start <= releases[0].start}
        later = (h for h in headings if h.start > release.start and (h.level in outer or h in releases))
        return next((h.start for h in later), end_of_text)

    if same := [release for release in releases if rank(release.version) == rank(version)]:
        return end_of(same[0]), True
    oldest_first = len(releases) > 1 and rank(releases[0].version) < rank(releases[-1].version)
    following = (r.start for r in releases if (rank(r.version) > rank(version)) == oldest_first)
    return next(following, end_of(releases[-1]) if releases else end_of_text), False
