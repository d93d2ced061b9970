"""Facts gathered into the lines of a report, with what many ops share said once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct, structs

from opdiff.model import MARKERS, ChangeKind, FileDiff
from opdiff.model.commits import Commit
from opdiff.report.facts.fact import Comparison, Concern, Effect, Fact, grouped
from opdiff.report.facts.fields import describe_setting
from opdiff.report.facts.ops import definition_facts, dependency_text
from opdiff.report.markup import Code, Phrase, code_list, count, joined, linked

if TYPE_CHECKING:
    from opdiff.compare.history import Event

MOST_NAMED = 100  # ops that a line names; of more it gives examples
_MOST_NAMED_IF_INTERNAL = 12
_EXAMPLES = 3
_MOST_NAMED_FIRST = 3  # ops that are named before what happened to them
_SAME_WORDING = 3  # ops with one and the same change that get a line of their own
_SAME_GIST = 10  # likewise where only the values differ
_FEW_WORDINGS = 3  # so few differing values are still worth telling apart
_MOST_COMMITS = 10


class Line(Struct, frozen=True):
    """Facts that are said together: first the section, then the lead, the names of the ops, and the tail."""

    facts: Sequence[Fact]
    section: str
    label: Phrase = ()  # the lead without its number of ops
    lead: Phrase = ()
    tail: Phrase = ()
    is_sample: bool = False  # whether only a few of the ops are named

    @property
    def effect(self) -> Effect:
        """What happened."""
        return self.facts[0].effect

    @property
    def breaking(self) -> bool:
        """Whether it breaks users of the ops."""
        return self.facts[0].breaking

    @property
    def breaks_saved_models(self) -> bool:
        """Whether it breaks only the models that were saved with the ops."""
        return any(fact.breaks_saved_models for fact in self.facts)

    @property
    def mark(self) -> str:
        """The warning that stands before it, if any."""
        if self.breaking:
            return "Breaking"
        return "Export saved models again" if self.breaks_saved_models else ""

    @property
    def section_title(self) -> str | None:
        """The title of the sections of its ops, if they all have the same."""
        titles = {fact.section_title for fact in self.facts}
        return titles.pop() if len(titles) == 1 else None

    @property
    def place(self) -> str:
        """The file and line of the first fact."""
        return f"{self.facts[0].path}:{max(self.facts[0].line, 1)}"

    @property
    def ops(self) -> list[str]:
        """Every op that the line is about, aliases included, sorted."""
        return sorted({op for fact in self.facts for op in (fact.op, *fact.aliases) if op}, key=alphabetical)

    @property
    def names(self) -> list[str]:
        """The ops to name. Short public names make the best examples."""
        ops = sorted({fact.op for fact in self.facts if fact.op}, key=alphabetical)
        if not self.is_sample:
            return ops
        return sorted(ops, key=lambda op: (op.startswith("_"), "." in op))[:_EXAMPLES]

    @property
    def comparisons(self) -> list[Comparison]:
        """The distinct values that its words leave out."""
        return list(dict.fromkeys(comparison for fact in self.facts for comparison in fact.comparisons))

    @property
    def opening(self) -> Phrase:
        """What stands before the names."""
        section = (Code(self.section),) if self.section else ()
        return joined([part for part in (section, self.lead) if part], ": ")

    @property
    def credit(self) -> Phrase:
        """The commits behind it, in brackets."""
        return _credit(self.facts)

    @property
    def text(self) -> Phrase:
        """The whole line, less its commits."""
        by_op = grouped(self.facts, lambda fact: fact.op)
        return self._around(joined([_name(by_op[op][0]) for op in self.names], ", "))

    @property
    def phrase(self) -> Phrase:
        """The whole line. If its ops have different commits, each run of names is followed by its own."""
        if not self.is_sample and any(fact.commits for fact in self.facts):
            by_op = grouped(self.facts, lambda fact: fact.op)
            runs = []
            for ops in grouped(self.names, lambda op: frozenset(_commits(by_op[op]))).values():
                runs.append((*joined([_name(by_op[op][0]) for op in ops], ", "), *_credit(by_op[ops[0]])))
            if len(runs) > 1:
                return self._around(joined(runs, "; "))
        return (*self.text, *self.credit)

    def _around(self, names: Phrase) -> Phrase:
        parts = [part for part in (self.opening, names) if part]
        return (*joined(parts, ", such as " if self.is_sample else ": "), *self.tail)


def alphabetical(name: str) -> tuple[str, str]:
    """Return a sort key that keeps `Add` beside `add`."""
    return name.casefold(), name


def _name(fact: Fact) -> Phrase:
    """Return an op's name, with its link and the aliases that came or went with it."""
    name = linked(Code(fact.op), fact.link)
    if fact.alias_of:
        return (name, " (alias of ", Code(fact.alias_of), ")")
    if not fact.aliases:
        return (name,)
    noun = "alias" if len(fact.aliases) == 1 else "aliases"
    return (name, f" ({noun} ", *code_list(fact.aliases), ")")


def _commits(facts: Sequence[Fact]) -> list[Commit]:
    return list(dict.fromkeys(commit for fact in facts for commit in fact.commits))


def _credit(facts: Sequence[Fact]) -> Phrase:
    commits = _commits(facts)
    if not commits:
        return ()
    if len(commits) > _MOST_COMMITS:
        return (f" ({len(commits)} commits)",)
    return (" (", *joined([(linked(commit.label, commit.url),) for commit in commits], ", "), ")")


def lines_of(facts: Sequence[Fact], verbose: bool) -> list[Line]:
    """Return the lines for some facts of one list, section by section. With `verbose`, each op has its own."""
    lines: list[Line] = []
    for in_section in grouped(
        sorted(facts, key=lambda fact: bool(fact.section or not fact.op)), lambda fact: fact.section
    ).values():
        for alike in grouped(in_section, lambda fact: (fact.effect, fact.breaking, fact.is_within_op)).values():
            if not alike[0].is_within_op:
                lines += _membership_lines(alike, verbose)
            elif verbose:
                lines += map(_change_line, grouped(alike, lambda fact: fact.op).values())
            else:
                lines += _shared_change_lines(alike)
    return lines


def _membership_lines(facts: list[Fact], verbose: bool) -> Iterator[Line]:
    """Yield the lines for ops that came, went or moved, and for the facts about no op."""
    unplaced = [fact for fact in facts if fact.is_unplaced]
    if len(unplaced) > _SAME_GIST and not verbose:
        label = (f"{len(unplaced):,} edits to ops that the diff does not name",)
        yield Line(unplaced, "", label, lead=label)
        facts = [fact for fact in facts if not fact.is_unplaced]
    groups = grouped(
        sorted(facts, key=lambda fact: bool(fact.alias_of)),
        lambda fact: (fact.text, fact.remark, bool(fact.alias_of), fact.op if verbose else bool(fact.op)),
    )
    for alike in sorted(groups.values(), key=lambda alike: (bool(alike[0].remark), bool(alike[0].text))):
        first = alike[0]
        yield Line(alike, first.section, first.text, lead=first.text, tail=first.remark)


def _shared_change_lines(facts: list[Fact]) -> list[Line]:
    """Return a line for each change that several ops share, and lines for what is left of each op."""
    if not facts[0].breaking:
        facts = _with_gists(_with_gists(facts))  # a gist can have a gist
    shared: dict[Hashable, list[Fact]] = {}  # one line names all the members that the same ops gained or lost
    rest = [fact for fact in facts if fact.op in MARKERS]
    for alike in grouped((fact for fact in facts if fact.op not in MARKERS), lambda fact: fact.wording).values():
        ops = frozenset(fact.op for fact in alike)
        if len(ops) >= _SAME_WORDING:
            shared.setdefault((alike[0].concern, alike[0].text, ops), []).extend(alike)
        else:
            rest += alike
    lines = list(map(_change_line, shared.values()))
    by_op = grouped(rest, lambda fact: fact.op).values()
    for alike_ops in grouped(by_op, lambda own: (_joined_words(own), own[0].op in MARKERS)).values():
        lines.append(_change_line([fact for own in alike_ops for fact in own]))
    return sorted(lines, key=_importance)


def _importance(line: Line) -> tuple[bool, Concern, int, tuple[str, str]]:
    """Return a sort key: what breaks saved models, then each concern, and within one what most ops share."""
    ops = line.ops
    return not line.breaks_saved_models, min(fact.concern for fact in line.facts), -len(ops), alphabetical(ops[0])


def _with_gists(facts: list[Fact]) -> list[Fact]:
    """Return the facts, without their values where many ops changed alike but for those."""
    uses = Counter(fact.wording for fact in facts)
    rare = [fact for fact in facts if uses[fact.wording] < _SAME_GIST]
    too_varied = set()
    for gist, alike in grouped(rare, lambda fact: fact.gist and fact.gist.wording).items():
        wordings = {fact.wording for fact in alike}
        is_varied = len({fact.op for fact in alike}) >= _SAME_GIST and len(wordings) > _FEW_WORDINGS
        if gist and (is_varied or uses[gist] >= _SAME_GIST):
            too_varied |= wordings
    return [_gist_of(fact) if fact.wording in too_varied else fact for fact in facts]


def _gist_of(fact: Fact) -> Fact:
    if fact.gist is None:
        return fact
    return structs.replace(fact.gist, comparisons=fact.comparisons, full_text=fact.full_text or fact.words)


def _change_line(facts: list[Fact]) -> Line:
    """Return the line for ops that all changed in the same ways."""
    own = [fact for fact in facts if fact.op == facts[0].op]
    words = _joined_words(own)
    size = len({fact.op for fact in facts})
    is_predicate = all(fact.is_predicate for fact in own)
    has_several_subjects = not is_predicate and "; " in words  # and so cannot follow "in 12 ops"
    if size <= _MOST_NAMED_FIRST or (has_several_subjects and size <= MOST_NAMED):
        return Line(facts, facts[0].section, tail=(": ", *words))
    ops = count(size, "op")
    if is_predicate:
        lead = (f"{ops} ", *words)
    elif any(fact.concern is Concern.SIGNATURE for fact in own):
        lead = (f"in {ops}, ", *words)
    else:
        lead = (*words, f" in {ops}")
    most_named = _MOST_NAMED_IF_INTERNAL if all(fact.is_internal for fact in own) else MOST_NAMED
    names_every_op = any(fact.breaking or fact.names_every_op for fact in own)
    return Line(facts, facts[0].section, words, lead, is_sample=size > most_named and not names_every_op)


def _joined_words(facts: Sequence[Fact]) -> Phrase:
    """Return the words of one op's facts in a row, with those that differ only in their member said as one."""
    phrases = []
    for text, alike in grouped(sorted(facts, key=lambda fact: fact.concern), lambda fact: fact.text).items():
        members = sorted({fact.member for fact in alike if fact.member is not None})
        phrases.append((*text, *code_list(members)))
    return joined(phrases, "; ")


def describe_event(event: Event) -> Phrase:
    """Return the words of `log` for a changed dependency or setting, or for all that changed within an op."""
    change = event.change
    if change.dependency is not None:
        return (dependency_text(change.kind == ChangeKind.DEPENDENCY_ADDED), Code(change.dependency))
    if event.setting:
        return describe_setting(event.setting, verbose=False)
    assert event.revision
    facts = list(definition_facts(FileDiff(event.path, None, "changed"), event.revision, verbose=False))
    parts: list[Phrase] = [("deprecated", *fact.remark) for fact in facts if fact.effect is Effect.DEPRECATED]
    if changes := [fact for fact in facts if fact.is_within_op]:
        parts.append(_joined_words(changes))
    return joined(parts, "; ")
