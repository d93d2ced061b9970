"""The lines of a block as an HTML page shows them: folding bundles with one row for each op."""

from __future__ import annotations

import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from opdiff.model import MARKERS
from opdiff.report.facts import Event
from opdiff.report.grouping import alphabetical, grouped
from opdiff.report.lines import Line, credit, named
from opdiff.report.markup import Code, Phrase, code_list, count, joined
from opdiff.report.topics import Block, Topic
from opdiff.report.wording import Comparison

# The check box that shows each event. A loss is filed with the removals, whatever its cause.
_FILTERS = {
    Event.REMOVED: "removed",
    Event.DENIED: "removed",
    Event.DEPRECATED: "deprecated",
    Event.ADDED: "added",
    Event.UNSUPPORTED: "added",
    Event.ALLOWED: "added",
    Event.RENAMED: "renamed",
    Event.MOVED: "moved",
    Event.REFILED: "moved",
    Event.CHANGED: "changed",
    Event.DEPENDENCIES: "dependencies",
    Event.SETTING: "settings",
}
_OPEN_ROWS = 60
_NAMED_FILES = 3
_SEPARATOR = re.compile(r"([(),;] ?| -> )")


class Row(NamedTuple):
    """One op, or one fact about no op."""

    op: str
    text: Phrase
    place: str
    comparisons: list[Comparison]
    credit: Phrase

    @property
    def is_wide(self) -> bool:
        """Whether it is more than an op's name."""
        return not self.op or len(self.text) > 1 or bool(self.comparisons)


class Bundle(NamedTuple):
    """The rows of one section that share a label."""

    kind: str
    breaking: bool
    section: str
    label: Phrase
    noun: str  # what its rows are
    rows: list[Row]
    is_open: bool

    @property
    def heading(self) -> Phrase:
        """The section and the label, where there are any."""
        section = (Code(self.section),) if self.section else ()
        return joined([part for part in (section, self.label) if part], ": ")

    @property
    def only_names(self) -> bool:
        """Whether most rows are short enough to stand in columns."""
        return 2 * sum(row.is_wide for row in self.rows) < len(self.rows)


def new_ids() -> Callable[[str], str]:
    """A function that makes each id unique, by numbering it from its second use."""
    uses: Counter[str] = Counter()

    def unique(name: str) -> str:
        uses[name] += 1
        return name if uses[name] == 1 else f"{name}:{uses[name]}"

    return unique


def filters_of(releases: Iterable[list[Topic]]) -> list[str]:
    """The check boxes that a page needs for the topics of its releases."""
    events: set[Event] = set()
    for topics in releases:
        for topic in topics:
            events.update(line.event for block in topic.blocks for line in block.lines)
    return list(dict.fromkeys(name for event, name in _FILTERS.items() if event in events))


def bundles_of(block: Block) -> list[Bundle]:
    """What breaks starts unfolded; mass changes, settings and long runs of names start folded."""
    bundles = []
    for (event, breaking, section, label), lines in grouped(block.lines, _bundle_key).items():
        rows = sorted((row for line in lines for row in _rows(line)), key=lambda row: alphabetical(row.op))
        is_mass_change = bool(label) and lines[0].facts[0].clause is not None
        is_aside = event in (Event.SETTING, Event.REFILED)
        is_open = len(rows) <= _OPEN_ROWS and not (is_mass_change or is_aside)
        if breaking and not block.note:
            is_open = True
        bundles.append(Bundle(_FILTERS[event], breaking, section, label or (), _noun(lines[0]), rows, is_open))
    return bundles


def _bundle_key(line: Line) -> tuple[Event, bool, str, Phrase | None]:
    return line.event, line.breaking, line.section, line.label if line.ops else None


def _noun(line: Line) -> str:
    if line.ops:
        return "op"
    return "setting" if line.event is Event.SETTING else "change"


def _rows(line: Line) -> list[Row]:
    rows = []
    for op, facts in grouped(line.facts, lambda fact: fact.op).items():
        text = line.label
        if op:
            text = (*named(facts[0]), *line.tail)
        if left_out := [fact.in_full for fact in facts if fact.in_full]:
            text = (*text, "; " if line.tail else ": ", *joined(left_out, "; "))
        place = f"{facts[0].path}:{max(facts[0].line, 1)}"
        comparisons = dict.fromkeys(comparison for fact in facts for comparison in fact.comparisons)
        rows.append(Row(op, text, place, list(comparisons), credit(facts)))
    return rows


def files_of(block: Block) -> Phrase:
    """Where the rows of a list are written, unless its title says so already."""
    paths = sorted({fact.path for line in block.lines for fact in line.facts})
    if not block.title or list(block.title) == paths:
        return ()
    if len(paths) <= _NAMED_FILES:
        return code_list(paths)
    files = count(len(paths), "file")
    if folder := posixpath.commonpath([path.lstrip("/") for path in paths]):
        return (f"{files} in ", Code(folder))
    return (files,)


def rows_beside_ops(topics: list[Topic], ops: int) -> str:
    """Why a release has more rows than its headline has `ops`, if it has."""
    rows = [row for topic in topics for block in topic.blocks for bundle in bundles_of(block) for row in bundle.rows]
    about_no_op = sum(not row.op or row.op in MARKERS for row in rows)
    reasons = [f"one for each of {count(ops, 'op')}"]
    if further := len(rows) - about_no_op - ops:
        reasons.append(f"{further:,} more for ops that are in several lists or changed in several ways")
    if about_no_op:
        reasons.append(f"{about_no_op:,} for settings, sections and files")
    if len(reasons) == 1 or not ops:
        return ""
    return f"{count(len(rows), 'row')}: {', '.join(reasons[:-1])}, and {reasons[-1]}."


def pieces(text: str, other: str) -> list[tuple[str, bool]]:
    """A text in pieces, each with whether the other text lacks it."""
    shared = set(_SEPARATOR.split(other))
    return [
        (piece, piece not in shared and not _SEPARATOR.fullmatch(piece)) for piece in _SEPARATOR.split(text) if piece
    ]


TEMPLATE_FUNCTIONS = {
    function.__name__: function for function in (bundles_of, files_of, filters_of, new_ids, pieces, rows_beside_ops)
}
