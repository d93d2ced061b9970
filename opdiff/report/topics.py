"""A release's lines under the headings of Keep a Changelog, list by list, with what breaks first."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from enum import Enum, auto
from itertools import groupby

from msgspec import Struct, structs

from opdiff.model import ChangeKind
from opdiff.model.marks import says_yes
from opdiff.report.facts.fact import Concern, Effect, Fact, grouped
from opdiff.report.facts.lists import ListDiff, because
from opdiff.report.lines import MOST_NAMED, Line, lines_of
from opdiff.report.markup import Code, Phrase, count, joined

_OWN_BLOCK = 3  # lines of one section that put its name in their heading
_HEADINGS = {
    Effect.REMOVED: "Removed",
    Effect.DENIED: "Removed",
    Effect.DEPRECATED: "Deprecated",
    Effect.ADDED: "Added",
    Effect.UNSUPPORTED: "Added",
    Effect.ALLOWED: "Added",
}
_ORDER = ("Removed", "Deprecated", "Added", "Changed")
WHOLE_LIST = ("ops", "operators")  # names of a section that say nothing of which ops it holds
_NEEDS_NO_SECTION = (ChangeKind.ADDED, ChangeKind.REMOVED, ChangeKind.CHANGED)
_ONLY_COUNTED = (Effect.SETTING, Effect.REFILED)  # in a brief report


class Depth(Enum):
    """How much a report tells."""

    BRIEF = auto()
    HTML = auto()  # as brief, but every fact is there to be unfolded
    VERBOSE = auto()


class ListBlock(Struct, frozen=True):
    """Some lines about one list. `note` is set if the whole list came or went, and `title` may be empty."""

    title: Phrase
    note: Phrase
    lines: list[Line]

    @property
    def heading(self) -> Phrase:
        """The title and the note."""
        return joined([part for part in (self.title, self.note) if part], ": ")


class Topic(Struct, frozen=True):
    """All that stands under Removed, Deprecated, Added or Changed."""

    title: str
    blocks: list[ListBlock]

    @property
    def lines(self) -> list[Line]:
        """The lines of all its blocks."""
        return [line for block in self.blocks for line in block.lines]


def topics_of(lists: Sequence[ListDiff], depth: Depth) -> list[Topic]:
    """Return the topics that have any lines. One with a breaking change comes before one without."""
    with_ops_first = sorted(lists, key=lambda oplist: not any(fact.op for fact in oplist.facts))
    facts = {oplist: _facts_to_show(oplist, depth) for oplist in with_ops_first}
    if depth is Depth.BRIEF and len(facts) > 1:
        facts = _without_repeats(facts)
    placed: dict[str, list[tuple[ListDiff, Line]]] = {title: [] for title in _ORDER}
    for oplist, own in facts.items():
        for line in _lines(oplist, own, depth):
            placed[_HEADINGS.get(line.effect, "Changed")].append((oplist, line))
    topics = [Topic(title, list(_blocks(lines, depth))) for title, lines in placed.items() if lines]
    return sorted(topics, key=lambda topic: not any(line.breaking for line in topic.lines))


def _facts_to_show(oplist: ListDiff, depth: Depth) -> list[Fact]:
    facts = oplist.facts
    holds_no_op = all(fact.effect is Effect.SETTING for fact in facts)
    if oplist.status != "changed" and holds_no_op and not (oplist.for_users or (facts and depth is Depth.BRIEF)):
        facts = [_file_without_ops(oplist), *facts]
    if depth is Depth.BRIEF:
        return [fact for fact in facts if fact.effect not in _ONLY_COUNTED]
    return facts


def _file_without_ops(oplist: ListDiff) -> Fact:
    path = oplist.files[0].path
    if oplist.status == "added":
        return Fact(Effect.ADDED, ChangeKind.ADDED, "", "", path, 1, text=("new file, with no ops",))
    text = ("file removed, with no ops", *because(oplist.reason))
    return Fact(Effect.REMOVED, ChangeKind.REMOVED, "", "", path, 1, text=text)


def _without_repeats(facts: dict[ListDiff, list[Fact]]) -> dict[ListDiff, list[Fact]]:
    """Return the facts, with those that several lists share said once, under the titles of them all."""
    lists_by_fact: dict[Hashable, dict[ListDiff, Phrase]] = {}
    for oplist, own in facts.items():
        for fact in filter(_can_repeat, own if oplist.status == "changed" else ()):
            remarks = lists_by_fact.setdefault(_repeat_key(fact), {})
            if fact.remark in ((), next(iter(remarks.values()), fact.remark)):  # it adds nothing to the first
                remarks[oplist] = fact.remark
    by_lists: dict[tuple[ListDiff, ...], list[Fact]] = {}
    for oplist, own in facts.items():
        by_lists[oplist,] = []
        for fact in own:
            alike = tuple(lists_by_fact.get(_repeat_key(fact), ()))
            if oplist not in alike:
                by_lists[oplist,].append(fact)
            elif oplist is alike[0]:
                by_lists.setdefault(alike, []).append(fact)
    return {_as_one(lists): own for lists, own in by_lists.items()}


def _as_one(lists: Sequence[ListDiff]) -> ListDiff:
    if len(lists) == 1:
        return lists[0]
    *titles, last = (oplist.title or ("the top folder",) for oplist in lists)
    files = [file for oplist in lists for file in oplist.files]
    return ListDiff(files, (*joined(titles, ", "), " and ", *last), verbose=False, for_users=lists[0].for_users)


def _can_repeat(fact: Fact) -> bool:
    """Return whether other lists can share a fact. An op's details are each list's own, even if they change alike."""
    return bool(fact.op) and not (fact.is_within_op and fact.concern is Concern.DETAIL)


def _repeat_key(fact: Fact) -> Hashable:
    return (
        fact.effect,
        fact.section,
        fact.section_title,
        fact.op,
        fact.breaking,
        fact.wording,
        fact.aliases,
        fact.commits,
    )


def _lines(oplist: ListDiff, facts: list[Fact], depth: Depth) -> list[Line]:
    if depth is Depth.HTML:
        with_op, without_op = [fact for fact in facts if fact.op], [fact for fact in facts if not fact.op]
        return lines_of(with_op, verbose=False) + lines_of(without_op, verbose=True)
    if depth is Depth.BRIEF and _is_only_counted(oplist):
        return list(_counted_lines(facts, oplist.for_users))
    lines = lines_of(facts, verbose=depth is Depth.VERBOSE)
    if oplist.for_users:
        lines = [_without_plain_section(line, oplist) for line in lines]
    return sorted(lines, key=lambda line: line.effect is Effect.UNSUPPORTED)


def _without_plain_section(line: Line, oplist: ListDiff) -> Line:
    """Return a line without a section such as `supported`, which only confuses under "Removed".

    Nor does `operators` add anything to the title of a list in which no other section changed.
    """
    is_whole_list = line.section in WHOLE_LIST and oplist.files[0].title and _changed_in_one_section(oplist)
    is_plain = (says_yes(line.section) or is_whole_list) and line.facts[0].kind in _NEEDS_NO_SECTION
    return structs.replace(line, section="") if is_plain else line


def _changed_in_one_section(oplist: ListDiff) -> bool:
    return len({fact.section for fact in oplist.facts if fact.op}) == 1


def _is_only_counted(oplist: ListDiff) -> bool:
    return oplist.status != "changed" and sum(bool(fact.op) for fact in oplist.facts) > MOST_NAMED


def _counted_lines(facts: list[Fact], for_users: bool) -> Iterator[Line]:
    with_op = [fact for fact in facts if fact.op]
    for alike in grouped(with_op, lambda fact: (fact.effect, fact.breaking, fact.text)).values():
        if len(alike) <= MOST_NAMED:
            yield from lines_of(alike, verbose=False)
            continue
        sections = len({fact.section for fact in alike})
        size = count(len({(fact.section, fact.op) for fact in alike}), "op")
        if sections > 1 and not for_users:
            size += f" in {sections} sections"
        text = alike[0].text
        remark = alike[0].remark if all(fact.remark == alike[0].remark for fact in alike) else ()
        yield Line(alike, "", lead=(size, " ", *text) if text else (size,), tail=remark, is_sample=True)


def _blocks(lines: list[tuple[ListDiff, Line]], depth: Depth) -> Iterator[ListBlock]:
    """Yield the blocks of one topic. The breaking lines of all lists come first, so a list can have two."""
    in_order = sorted(lines, key=lambda placed: not placed[1].breaking)
    for oplist, run in groupby(in_order, key=lambda placed: placed[0]):
        own = [line for _, line in run]
        block = ListBlock(oplist.title, _note(oplist, own), own)
        if depth is Depth.HTML or block.note:
            yield block
        else:
            yield from _split_by_section(block, oplist.for_users)


def _note(oplist: ListDiff, lines: list[Line]) -> Phrase:
    if oplist.status == "changed" or not any(fact.op for line in lines for fact in line.facts):
        return ()
    noun = "deny list" if all(line.effect in (Effect.DENIED, Effect.ALLOWED) for line in lines) else "list"
    if noun == "list" and oplist.for_users and oplist.files[0].title:
        if oplist.status == "added":
            return ()  # under "Added", the title says it all
        return ("removed altogether", *because(oplist.reason))
    return (f"new {noun}",) if oplist.status == "added" else (f"{noun} removed", *because(oplist.reason))


def _split_by_section(block: ListBlock, for_users: bool) -> Iterator[ListBlock]:
    """Yield a block in parts, so that a section with a title, or with many lines, is named once, above them."""
    short: list[Line] = []
    for (section, own_title), run in groupby(block.lines, key=lambda line: (line.section, line.section_title)):
        lines = list(run)
        if for_users and own_title:
            title: Phrase = (own_title,)
        elif section and len(lines) >= _OWN_BLOCK:
            title = joined([part for part in (block.title, (Code(section),)) if part], ", ")
        else:
            short += lines
            continue
        if short:
            yield structs.replace(block, lines=short)
            short = []
        yield structs.replace(block, title=title, lines=[structs.replace(line, section="") for line in lines])
    if short:
        yield structs.replace(block, lines=short)
