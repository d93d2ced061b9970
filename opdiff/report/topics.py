"""A release's news under the headings of Keep a Changelog, list by list, with what breaks first."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from enum import Enum, auto
from itertools import groupby

from msgspec import Struct, structs

from opdiff.model import ChangeKind
from opdiff.report.facts import Event, Fact, ListDiff, because
from opdiff.report.grouping import grouped
from opdiff.report.lines import ALL_NAMED, Line, lines_of
from opdiff.report.markup import Code, Phrase, count, joined
from opdiff.report.wording import Subject

_LISTED = 40  # ops of a new or removed list that are named and not just counted
_OWN_BLOCK = 3  # lines of one section that put its name in their heading
_HEADINGS = {
    Event.REMOVED: "Removed",
    Event.DENIED: "Removed",
    Event.DEPRECATED: "Deprecated",
    Event.ADDED: "Added",
    Event.UNSUPPORTED: "Added",
    Event.ALLOWED: "Added",
}
_ORDER = ("Removed", "Deprecated", "Added", "Changed")
_ASIDES = (Event.SETTING, Event.REFILED)


class Depth(Enum):
    """How much a report tells."""

    BRIEF = auto()
    PAGE = auto()  # rolled up, but every fact is there to be unfolded
    VERBOSE = auto()


class Block(Struct, frozen=True):
    """Some lines about one list. `note` is set if the whole list came or went, and `title` may be empty."""

    title: Phrase
    note: Phrase
    lines: list[Line]
    oplist: ListDiff

    @property
    def heading(self) -> Phrase:
        """The title and the note."""
        return joined([part for part in (self.title, self.note) if part], ": ")


class Topic(Struct, frozen=True):
    """All that stands under Removed, Deprecated, Added or Changed."""

    title: str
    blocks: list[Block]

    @property
    def breaking(self) -> bool:
        """Whether any of its lines breaks."""
        return any(line.breaking for block in self.blocks for line in block.lines)


def topics_of(lists: Sequence[ListDiff], depth: Depth) -> list[Topic]:
    """The headings that have something under them. One with a breaking change comes before one without."""
    with_ops_first = sorted(lists, key=lambda oplist: not any(fact.op for fact in oplist.facts))
    facts = {oplist: _news(oplist, depth) for oplist in with_ops_first}
    if depth is Depth.BRIEF:
        facts |= _without_repeats({oplist: facts[oplist] for oplist in lists if oplist.status == "changed"})
    placed: dict[str, list[tuple[ListDiff, Line]]] = {title: [] for title in _ORDER}
    for oplist, own in facts.items():
        for line in _lines(oplist, own, depth):
            placed[_HEADINGS.get(line.event, "Changed")].append((oplist, line))
    topics = [Topic(title, list(_blocks(lines, depth))) for title, lines in placed.items() if lines]
    return sorted(topics, key=lambda topic: not topic.breaking)


def _news(oplist: ListDiff, depth: Depth) -> list[Fact]:
    facts = oplist.facts
    holds_no_op = all(fact.event is Event.SETTING for fact in facts)
    if oplist.status != "changed" and holds_no_op and not (oplist.ops_only or (facts and depth is Depth.BRIEF)):
        facts = [_file_without_ops(oplist), *facts]
    if depth is Depth.BRIEF:
        return [fact for fact in facts if fact.event not in _ASIDES]
    return facts


def _file_without_ops(oplist: ListDiff) -> Fact:
    path = oplist.files[0].path
    if oplist.status == "added":
        return Fact(Event.ADDED, "", "", path, 1, ChangeKind.ADDED, label=("new file, with no ops",))
    label = ("file removed, with no ops", *because(oplist.reason))
    return Fact(Event.REMOVED, "", "", path, 1, ChangeKind.REMOVED, label=label)


def _without_repeats(facts: dict[ListDiff, list[Fact]]) -> dict[ListDiff, list[Fact]]:
    """What several lists say of an op is told under the first of them, which names the others."""
    if len(facts) < 2:
        return facts
    sayers: dict[Hashable, dict[ListDiff, Phrase]] = {}
    for oplist, own in facts.items():
        for fact in filter(_can_repeat, own):
            remarks = sayers.setdefault(_statement(fact), {})
            if fact.remark in ((), next(iter(remarks.values()), fact.remark)):  # it adds nothing to the first
                remarks[oplist] = fact.remark
    kept: dict[ListDiff, list[Fact]] = {}
    for oplist, own in facts.items():
        kept[oplist] = []
        for fact in own:
            alike = list(sayers.get(_statement(fact), ()))
            if oplist not in alike:
                kept[oplist].append(fact)
            elif oplist is alike[0]:
                kept[oplist].append(_also_in(fact, alike[1:]))
    return kept


def _can_repeat(fact: Fact) -> bool:
    """Other fields are each list's own business, even if they change alike."""
    return bool(fact.op) and (fact.clause is None or fact.clause.subject is not Subject.DETAIL)


def _statement(fact: Fact) -> Hashable:
    return fact.event, fact.section, fact.op, fact.breaking, fact.label, fact.clause, fact.aliases, fact.commits


def _also_in(fact: Fact, others: list[ListDiff]) -> Fact:
    if not others:
        return fact
    also = (" (also in ", *joined([other.title or ("the top folder",) for other in others], ", "), ")")
    if fact.remark:
        return structs.replace(fact, also_in=also)
    if fact.clause is None:
        return structs.replace(fact, remark=also)
    return structs.replace(
        fact, clause=structs.replace(fact.clause, text=(*fact.clause.words, *also), member=None, gist=None)
    )


def _lines(oplist: ListDiff, facts: list[Fact], depth: Depth) -> list[Line]:
    if depth is Depth.PAGE:
        with_op, without_op = [fact for fact in facts if fact.op], [fact for fact in facts if not fact.op]
        return lines_of(with_op, verbose=False) + lines_of(without_op, verbose=True)
    if depth is Depth.BRIEF and _is_only_counted(oplist):
        return list(_counted_lines(facts))
    return sorted(lines_of(facts, verbose=depth is Depth.VERBOSE), key=lambda line: line.event is Event.UNSUPPORTED)


def _is_only_counted(oplist: ListDiff) -> bool:
    return oplist.status != "changed" and sum(bool(fact.op) for fact in oplist.facts) > _LISTED


def _counted_lines(facts: list[Fact]) -> Iterator[Line]:
    with_op = [fact for fact in facts if fact.op]
    for alike in grouped(with_op, lambda fact: (fact.event, fact.breaking, fact.label)).values():
        if len(alike) <= ALL_NAMED:
            yield from lines_of(alike, verbose=False)
            continue
        sections = len({fact.section for fact in alike})
        size = count(len({(fact.section, fact.op) for fact in alike}), "op")
        if sections > 1:
            size += f" in {sections} sections"
        label = alike[0].label
        yield Line(alike, "", lead=(size, " ", *label) if label else (size,), is_sample=True)


def _blocks(lines: list[tuple[ListDiff, Line]], depth: Depth) -> Iterator[Block]:
    """The breaking lines of all lists come first, so a list can have two blocks."""
    in_order = sorted(lines, key=lambda placed: not placed[1].breaking)
    for oplist, run in groupby(in_order, key=lambda placed: placed[0]):
        block = Block(oplist.title, (), [line for _, line in run], oplist)
        if any(fact.op for line in block.lines for fact in line.facts):
            block = structs.replace(block, note=_note(block))
        if depth is Depth.PAGE or block.note:
            yield block
        else:
            yield from _split_by_section(block)


def _note(block: Block) -> Phrase:
    denies = all(line.event in (Event.DENIED, Event.ALLOWED) for line in block.lines)
    noun = "deny list" if denies else "list"
    if block.oplist.status == "added":
        return (f"new {noun}",)
    if block.oplist.status == "removed":
        return (f"{noun} removed", *because(block.oplist.reason))
    return ()


def _split_by_section(block: Block) -> Iterator[Block]:
    """A section with many lines is named once, above them."""
    short: list[Line] = []
    for section, run in groupby(block.lines, key=lambda line: line.section):
        lines = list(run)
        if not section or len(lines) < _OWN_BLOCK:
            short += lines
            continue
        if short:
            yield structs.replace(block, lines=short)
            short = []
        title = joined([part for part in (block.title, (Code(section),)) if part], ", ")
        yield structs.replace(block, title=title, lines=[structs.replace(line, section="") for line in lines])
    if short:
        yield structs.replace(block, lines=short)
