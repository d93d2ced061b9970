"""What the HTML report needs beside a release's lines: a row for each op, check boxes, and marked differences."""

from __future__ import annotations

import posixpath
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator

from opdiff.model import MARKERS
from opdiff.report.facts.fact import Effect, grouped
from opdiff.report.lines import Line, alphabetical
from opdiff.report.markup import Code, Phrase, code_list, count, joined
from opdiff.report.topics import ListBlock, Topic

# The check box that shows each effect. A loss is filed with the removals, whatever its cause.
_CHECK_BOXES = {
    Effect.REMOVED: "removed",
    Effect.DENIED: "removed",
    Effect.DEPRECATED: "deprecated",
    Effect.ADDED: "added",
    Effect.UNSUPPORTED: "added",
    Effect.ALLOWED: "added",
    Effect.RENAMED: "renamed",
    Effect.MOVED: "moved",
    Effect.REFILED: "moved",
    Effect.CHANGED: "changed",
    Effect.DEPENDENCIES: "dependencies",
    Effect.SETTING: "settings",
}
_MOST_NAMED_FILES = 3
_SEPARATOR = re.compile(r"([(),;] ?| -> )")


def check_box_of(line: Line) -> str:
    """Return the name of the check box that shows a line."""
    return _CHECK_BOXES[line.effect]


def check_boxes_of(releases: Iterable[list[Topic]]) -> list[str]:
    """Return the check boxes that a page needs for the topics of its releases."""
    effects = {line.effect for topics in releases for topic in topics for line in topic.lines}
    return list(dict.fromkeys(name for effect, name in _CHECK_BOXES.items() if effect in effects))


def bundles_of(block: ListBlock) -> Iterator[tuple[Line, list[Line]]]:
    """Yield the parts of a block that fold: a line that sums up a section's like changes, and a line for each op."""
    for lines in grouped(block.lines, _bundle_key).values():
        first = lines[0]
        summary = Line(first.facts, first.section, lead=first.label if first.facts[0].op else ())
        rows = [row for line in lines for row in _split_by_op(line)]
        yield summary, sorted(rows, key=lambda row: alphabetical(row.facts[0].op))


def _bundle_key(line: Line) -> Hashable:
    return line.effect, line.mark, line.section, line.label if line.facts[0].op else None


def _split_by_op(line: Line) -> Iterator[Line]:
    """Yield a line for each op, with the values that the shared line leaves out."""
    for op, facts in grouped(line.facts, lambda fact: fact.op).items():
        tail = line.tail
        if left_out := [fact.full_text for fact in facts if fact.full_text]:
            tail = (*tail, "; " if tail else ": ", *joined(left_out, "; "))
        yield Line(facts, "", lead=() if op else line.label, tail=tail)


def which_are_wide(rows: list[Line]) -> list[bool]:
    """Return for each row whether it is more than an op's name."""
    return [not row.facts[0].op or len(row.text) > 1 or bool(row.comparisons) for row in rows]


def files_of(block: ListBlock) -> Phrase:
    """Return the files that hold a block's ops, unless its title names them already."""
    paths = sorted({fact.path for line in block.lines for fact in line.facts})
    if not block.title or list(block.title) == paths:
        return ()
    if len(paths) <= _MOST_NAMED_FILES:
        return code_list(paths)
    files = count(len(paths), "file")
    if folder := posixpath.commonpath([path.lstrip("/") for path in paths]):
        return (f"{files} in ", Code(folder))
    return (files,)


def explain_row_count(topics: list[Topic], ops: int) -> str:
    """Return why a release has more rows than its headline has `ops`, if it has."""
    rows = [op for topic in topics for line in topic.lines for op in {fact.op for fact in line.facts}]
    about_no_op = sum(not op or op in MARKERS for op in rows)
    reasons = [f"one for each of {count(ops, 'op')}"]
    if further := len(rows) - about_no_op - ops:
        reasons.append(f"{further:,} more for ops that are in several lists or changed in several ways")
    if about_no_op:
        reasons.append(f"{about_no_op:,} for settings, sections and files")
    if len(reasons) == 1 or not ops:
        return ""
    return f"{count(len(rows), 'row')}: {', '.join(reasons[:-1])}, and {reasons[-1]}."


def pieces(text: str, other: str) -> list[tuple[str, bool]]:
    """Return a text in pieces, each with whether the other text lacks it, or has it in another order."""
    parts = [piece for piece in _SEPARATOR.split(text) if piece]
    own, others = _numbered(parts), _numbered(_SEPARATOR.split(other))
    shared = set(own.values()) & set(others.values())
    own_order, other_order = ([word for word in words.values() if word in shared] for words in (own, others))
    in_place = {word for word, counterpart in zip(own_order, other_order, strict=True) if word == counterpart}
    return [(piece, place in own and own[place] not in in_place) for place, piece in enumerate(parts)]


def _numbered(parts: list[str]) -> dict[int, tuple[str, int]]:
    """Return the parts that are no separators by their place, each with how often it has come so far."""
    seen: Counter[str] = Counter()
    words = {}
    for place, part in enumerate(parts):
        if part and not _SEPARATOR.fullmatch(part):
            seen[part] += 1
            words[place] = part, seen[part]
    return words


def id_maker() -> Callable[[str], str]:
    """Return a function that makes each id unique, by numbering it from its second use."""
    uses: Counter[str] = Counter()

    def unique(name: str) -> str:
        uses[name] += 1
        return name if uses[name] == 1 else f"{name}:{uses[name]}"

    return unique


_FUNCTIONS = bundles_of, check_box_of, check_boxes_of, explain_row_count, files_of, id_maker, pieces, which_are_wide
TEMPLATE_FUNCTIONS = {function.__name__: function for function in _FUNCTIONS}
