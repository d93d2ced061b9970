"""Facts gathered into the lines of a report, with what many ops share said once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct, structs

from opdiff.model import MARKERS, Diff
from opdiff.model.commits import Commit
from opdiff.report.facts import Event, Fact
from opdiff.report.grouping import alphabetical, grouped
from opdiff.report.markup import Code, Phrase, code_list, count, joined, linked
from opdiff.report.wording import Clause, Subject

_SAME_CHANGE = 3  # ops with one and the same clause that make a line of their own
_SAME_GIST = 10  # likewise where only the values differ
_FEW_WORDINGS = 3  # so few differing values are still worth telling apart
_NAMED_FIRST = 3  # up to so many ops are named before what happened to them
ALL_NAMED = 24
_ALL_NAMED_FOR_A_DETAIL = 12
_EXAMPLES = 3
_MOST_COMMITS = 10


class Line(Struct, frozen=True):
    """One line of a report: its section, its `lead`, the `names` of its ops and its `tail`.

    `label` is the lead without a number of ops. If `is_sample` is set, only a few of the ops are named.
    """

    facts: Sequence[Fact]
    section: str
    label: Phrase = ()
    lead: Phrase = ()
    tail: Phrase = ()
    is_sample: bool = False

    @property
    def event(self) -> Event:
        """What happened."""
        return self.facts[0].event

    @property
    def breaking(self) -> bool:
        """The gate's verdict."""
        return self.facts[0].breaking

    @property
    def place(self) -> str:
        """The file and line of the first fact."""
        return f"{self.facts[0].path}:{max(self.facts[0].line, 1)}"

    @property
    def ops(self) -> list[str]:
        """Every op that the line is about, sorted."""
        return sorted({op for fact in self.facts for op in (fact.op, *fact.aliases) if op}, key=alphabetical)

    @property
    def names(self) -> list[str]:
        """The ops to name. Short public names make the best examples."""
        ops = sorted({fact.op for fact in self.facts if fact.op}, key=alphabetical)
        if not self.is_sample:
            return ops
        return sorted(ops, key=lambda op: (op.startswith("_"), "." in op))[:_EXAMPLES]

    @property
    def opening(self) -> Phrase:
        """What stands before the names."""
        if self.section:
            return joined([part for part in ((Code(self.section),), self.lead) if part], ": ")
        return self.lead

    @property
    def phrase(self) -> Phrase:
        """The whole line."""
        by_op = grouped(self.facts, lambda fact: fact.op)
        shown = self.names
        by_commits = {}
        if any(fact.commits for fact in self.facts):
            by_commits = grouped(shown, lambda op: frozenset(commits_of(by_op[op])))
        if self.is_sample or len(by_commits) < 2:
            names = joined([named(by_op[op][0]) for op in shown], ", ")
            ending = (*self.tail, *credit(self.facts))
        else:
            runs = []
            for ops in by_commits.values():
                runs.append((*joined([named(by_op[op][0]) for op in ops], ", "), *credit(by_op[ops[0]])))
            names, ending = joined(runs, "; "), self.tail
        parts = [part for part in (self.opening, names) if part]
        return (*joined(parts, ", such as " if self.is_sample else ": "), *ending)


def named(fact: Fact) -> Phrase:
    """An op's name, with its link and the aliases that came or went with it."""
    name = linked(Code(fact.op), fact.link)
    if fact.alias_of:
        return (name, " (alias of ", Code(fact.alias_of), ")", *fact.also_in)
    if not fact.aliases:
        return (name, *fact.also_in)
    noun = "alias" if len(fact.aliases) == 1 else "aliases"
    return (name, f" ({noun} ", *code_list(fact.aliases), ")", *fact.also_in)


def commits_of(facts: Sequence[Fact]) -> list[Commit]:
    """The distinct commits behind some facts."""
    return list(dict.fromkeys(commit for fact in facts for commit in fact.commits))


def credit(facts: Sequence[Fact]) -> Phrase:
    """The commits behind some facts, to follow what is said of them."""
    commits = commits_of(facts)
    if not commits:
        return ()
    if len(commits) > _MOST_COMMITS:
        return (f" ({len(commits)} commits)",)
    return (" (", *joined([(linked(commit.label, commit.url),) for commit in commits], ", "), ")")


def lines_of(facts: Sequence[Fact], verbose: bool) -> list[Line]:
    """The lines for some facts of one list, section by section. With `verbose`, each op has its own."""
    lines: list[Line] = []
    for in_section in grouped(facts, lambda fact: fact.section).values():
        for alike in grouped(in_section, lambda fact: (fact.event, fact.breaking, bool(fact.clause))).values():
            if alike[0].clause is None:
                lines += _named_lines(alike, verbose)
            elif verbose:
                lines += map(_clause_line, grouped(alike, lambda fact: fact.op).values())
            else:
                lines += _rolled_up(alike)
    return lines


def _named_lines(facts: list[Fact], verbose: bool) -> Iterator[Line]:
    """Ops that came, went or moved, and the facts that are about no op."""
    unplaced = [fact for fact in facts if fact.is_unplaced]
    if len(unplaced) > _SAME_GIST and not verbose:
        label = (f"{len(unplaced):,} edits to ops that the diff does not name",)
        yield Line(unplaced, "", label, lead=label)
        facts = [fact for fact in facts if not fact.is_unplaced]
    groups = grouped(
        sorted(facts, key=lambda fact: bool(fact.alias_of)),
        lambda fact: (fact.label, fact.remark, bool(fact.alias_of), fact.op if verbose else bool(fact.op)),
    )
    for alike in sorted(groups.values(), key=lambda alike: (bool(alike[0].remark), bool(alike[0].label))):
        first = alike[0]
        yield Line(alike, first.section, first.label, lead=first.label, tail=first.remark)


def _rolled_up(facts: list[Fact]) -> list[Line]:
    """Signatures come first, and within each subject what most ops share."""
    if not facts[0].breaking:
        facts = _with_gists(facts)
    lines = []
    rest = [fact for fact in facts if fact.op in MARKERS]
    for alike in grouped((fact for fact in facts if fact.op not in MARKERS), _clause).values():
        if len({fact.op for fact in alike}) >= _SAME_CHANGE:
            lines.append(_clause_line(alike))
        else:
            rest += alike
    by_op = grouped(rest, lambda fact: fact.op).values()
    for alike_ops in grouped(by_op, lambda own: (clauses_in_a_row(own), own[0].op in MARKERS)).values():
        lines.append(_clause_line([fact for own in alike_ops for fact in own]))
    return sorted(lines, key=_importance)


def _importance(line: Line) -> tuple[Subject, int, tuple[str, str]]:
    ops = line.ops
    return min(_clause(fact).subject for fact in line.facts), -len(ops), alphabetical(ops[0])


def _with_gists(facts: list[Fact]) -> list[Fact]:
    """Where many ops changed alike but for the values, the values are left out."""
    uses = Counter(map(_clause, facts))
    rare = [fact for fact in facts if _clause(fact).gist and uses[_clause(fact)] < _SAME_GIST]
    summed_up = set()
    for gist, alike in grouped(rare, lambda fact: _clause(fact).gist).items():
        wordings = set(map(_clause, alike))
        is_varied = len({fact.op for fact in alike}) >= _SAME_GIST and len(wordings) > _FEW_WORDINGS
        if is_varied or (gist is not None and uses[gist] >= _SAME_GIST):
            summed_up |= wordings
    return [_summed_up(fact) if fact.clause in summed_up else fact for fact in facts]


def _summed_up(fact: Fact) -> Fact:
    return structs.replace(fact, clause=_clause(fact).gist, in_full=_clause(fact).words)


def _clause_line(facts: list[Fact]) -> Line:
    """A line for ops that all have the same clauses."""
    own = [fact for fact in facts if fact.op == facts[0].op]
    words = clauses_in_a_row(own)
    line = Line(facts, facts[0].section)
    clauses = list(map(_clause, own))
    are_predicates = all(clause.is_predicate for clause in clauses)
    names_all = line.breaking or any(clause.names_all for clause in clauses)
    size = len(line.ops)
    if size <= _NAMED_FIRST:
        return structs.replace(line, tail=(": ", *words))
    ops = count(size, "op")
    if are_predicates:
        lead = (f"{ops} ", *words)
    elif any(clause.subject is Subject.SIGNATURE for clause in clauses):
        lead = (f"in {ops}, ", *words)
    else:
        lead = (*words, f" in {ops}")
    is_detail = all(clause.subject is Subject.DETAIL for clause in clauses)
    most_named = _ALL_NAMED_FOR_A_DETAIL if is_detail else ALL_NAMED
    return structs.replace(line, label=words, lead=lead, is_sample=size > most_named and not names_all)


def clauses_in_a_row(facts: Sequence[Fact]) -> Phrase:
    """One op's clauses in a row, with those that differ only in a member said as one."""
    clauses = sorted(dict.fromkeys(map(_clause, facts)), key=lambda clause: clause.subject)
    phrases = []
    for text, alike in grouped(clauses, lambda clause: clause.text).items():
        members = sorted(clause.member for clause in alike if clause.member is not None)
        phrases.append((*text, *code_list(members)))
    return joined(phrases, "; ")


def _clause(fact: Fact) -> Clause:
    assert fact.clause
    return fact.clause


def tallied(tallies: Mapping[str, Mapping[str, int]], diff: Diff) -> str:
    """A sentence such as "3 ops removed, 2 added; 1 file moved", from the numbers for each noun and verb."""
    clauses = []
    for noun, tally in tallies.items():
        words: list[str] = []
        for verb, number in tally.items():
            if number:
                words.append(f"{number:,} {verb}" if words else f"{count(number, noun)} {verb}")
        if words:
            clauses.append(", ".join(words))
    if clauses:
        return "; ".join(clauses)
    return "No op was added or removed" if diff.differs else "No op list changed"
