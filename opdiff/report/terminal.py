"""A diff as a terminal shows it. This has no template, since importing Jinja takes longer than a small diff."""

from __future__ import annotations

from collections.abc import Iterator

from opdiff.report import markup
from opdiff.report.lines import Line
from opdiff.report.markup import plain
from opdiff.report.release import ReleaseVariables
from opdiff.report.topics import Topic

_SIGN_AND_COLOUR = {
    "Removed": ("-", "red"),
    "Deprecated": ("!", "yellow"),
    "Added": ("+", "green"),
    "Changed": ("~", "yellow"),
}
_NAMES_FOR_COLUMNS = 4


class Terminal:
    """Lays a diff out for one width, with or without colour."""

    def __init__(self, *, verbose: bool, color: bool, width: int) -> None:
        self._verbose = verbose
        self._color = color
        self._width = width

    def show(self, release: ReleaseVariables) -> str:
        """The whole text, with an empty line between its paragraphs."""
        paragraphs = [self._heading(release), self._unreadable(release), *map(self._topic, release.topics)]
        if self._verbose and release.notes:
            paragraphs.append(self._notes(release))
        else:
            paragraphs.append(self._asides(release))
        return "\n\n".join(filter(None, map("\n".join, paragraphs))) + "\n"

    def _heading(self, release: ReleaseVariables) -> Iterator[str]:
        new = release.new
        if release.previous and release.version and release.old.startswith(f"{release.name} "):
            new = release.version
        yield self._paint(plain(f"{release.old} → {new}"), "bold")
        yield self._fill(release.headline)
        if release.scope:
            yield self._paint(self._fill(plain(release.scope)), "dim")

    def _unreadable(self, release: ReleaseVariables) -> Iterator[str]:
        if release.unreadable:
            yield self._paint("Unreadable", "red")
        for error in release.unreadable:
            yield f"  {plain(error)}"

    def _topic(self, topic: Topic) -> Iterator[str]:
        sign, colour = _SIGN_AND_COLOUR[topic.title]
        yield self._paint(self._paint(topic.title, colour), "bold")
        for block in topic.blocks:
            indent = 2
            if block.heading:
                yield "  " + self._paint(self._fill(plain(block.heading), indent), "cyan")
                indent = 4
            for line in block.lines:
                yield f"{' ' * indent}{self._paint(sign, colour)} {self._line(line, indent + 2, colour)}"

    def _line(self, line: Line, indent: int, colour: str) -> str:
        """Names that do not fit on the line go below it, in columns."""
        mark = "Breaking: " if line.breaking else ""
        text = mark + plain(line.phrase)
        if self._verbose:
            return f"{text}  {self._paint(plain(line.place), 'dim')}"
        names = line.names
        if indent + markup.width(text) <= self._width or len(names) < _NAMES_FOR_COLUMNS or line.tail:
            return self._fill(text, indent)
        if line.lead:
            opening = plain(line.opening)
        elif line.section:
            opening = f"{plain(line.opening)} ({len(names)})"
        else:
            opening = markup.count(len(names), "op")
        columns = markup.columns(names, indent + 2, self._width)
        return f"{self._fill(mark + opening, indent)}:\n{self._paint(columns, colour)}"

    def _notes(self, release: ReleaseVariables) -> Iterator[str]:
        yield self._paint("Notes", "bold")
        for file in release.notes:
            messages = "; ".join(note.message for note in file.notes)
            yield f"  {self._paint(plain(file.path), 'cyan')}: {plain(messages)}"

    def _asides(self, release: ReleaseVariables) -> Iterator[str]:
        if release.settings:
            yield self._fill(plain(release.settings))
        if release.refiled:
            yield self._paint(f"{markup.count(release.refiled, 'op')} only moved between the files of a list.", "dim")
        for aside in release.asides:
            yield self._paint(self._fill(aside.sentence), "dim")

    def _fill(self, text: str, indent: int = 0) -> str:
        return markup.fill(text, indent, self._width)

    def _paint(self, text: str, colour: str) -> str:
        return markup.painted(text, colour) if self._color else text
