"""Splicing collections between brackets: flow YAML, JSON and Python literals."""

from __future__ import annotations

import re

from opdiff.splice.draft import Insertion
from opdiff.splice.geometry import Extent
from opdiff.splice.splicer import Splicer
from opdiff.tree import Map, Seq, children

_ENDS_LINE = re.compile(r"[ \t]*,?[ \t]*(?:#[^\n]*)?\r?\n")


def splice_flow(splicer: Splicer, node: Seq | Map) -> None:
    """Every member but the last needs a comma; the last has one if the collection was written that way."""
    source, draft = splicer.source, splicer.draft
    members, runs = source.members(node), draft.written_runs(node)
    survivors = [member for member in members if id(member.value) not in draft.deleted]
    remaining = total = len(survivors) + sum(map(len, runs.values()))
    if not total and not splicer.users_comments(node.start, node.end):
        inside = max(splicer.text.rfind(bracket, node.start, members[0].start) for bracket in "[{(") + 1
        splicer.put(inside, node.end - 1)
        return
    writer = _Writer(splicer, members)
    is_tuple = node.style == "("
    trailing = source.comma_after(members[-1]) is not None and not (
        is_tuple and len(members) == 1 and not writer.alone(members[0])
    )
    trailing = trailing or (is_tuple and total == 1)
    if run := runs.get(None):
        remaining -= len(run)
        writer.before(members[0], run, remaining > 0 or trailing, remaining > 0)
    for member in members:
        run = runs.get(id(member.value), [])
        kept = id(member.value) not in draft.deleted
        remaining -= kept + len(run)
        if kept:
            splicer.edit_in_place(member, splicer.new_value(member), in_flow=True)
            writer.keep(member, run, remaining > 0 or trailing)
        else:
            writer.delete(member, remaining > 0, any(other.start < member.start for other in survivors[:1]))
            if run:
                writer.before(member, run, remaining > 0 or trailing, remaining > 0)


class _Writer:
    def __init__(self, splicer: Splicer, members: list[Extent]) -> None:
        self.splicer, self.source, self.text = splicer, splicer.source, splicer.text
        self.quote = splicer.quote_style(members)
        tight = len(members) > 1 and self.text[members[0].end : members[1].start] == ","
        self.separator = "," if tight else ", "
        nested = [member for member in members[:20] if children(member.value)]
        self.spread = splicer.emitter.format != "yaml" and any("\n" in self.text[m.start : m.end] for m in nested)

    def alone(self, member: Extent) -> bool:
        return self.source.starts_line(member.start) and bool(_ENDS_LINE.match(self.text, member.end))

    def _lines(self, model: Extent, run: list[Insertion], comma: bool) -> list[str]:
        indent, emit = self.source.indent(model.start), self.splicer.emitter.flow_member
        return [
            line
            for count, (key, value) in enumerate(run, 1)
            for line in emit(key, value, indent, comma or count < len(run), self.spread, self.quote)
        ]

    def _inline(self, model: Extent, run: list[Insertion]) -> str:
        for _, value in run:
            for comment in (*value.remarks.above, value.remarks.beside) if value.remarks else ():
                if comment:
                    self.splicer.report_unplaced(comment, model)
        return self.separator.join(self.splicer.emitter.inline_member(key, value, self.quote) for key, value in run)

    def before(self, member: Extent, run: list[Insertion], comma: bool, more: bool) -> None:
        if self.alone(member):
            top = min([self.source.line_start(member.start), *self.source.above(member)])
            self.splicer.put_lines(top, self._lines(member, run, comma))
        else:
            self.splicer.put(
                member.start, member.start, self._inline(member, run) + (self.separator if more else "," * comma)
            )

    def keep(self, member: Extent, run: list[Insertion], comma: bool) -> None:
        """`comma` is whether one must follow the member and its run."""
        own_lines = run and self.alone(member)
        if own_lines:
            self.splicer.put_lines(self.source.next_line(member.end), self._lines(member, run, comma))
        elif run:
            self.splicer.put(member.end, member.end, self.separator + self._inline(member, run))
        present = self.source.comma_after(member)
        if present is None and (comma or own_lines):
            self.splicer.put(member.end, member.end, ",")
        elif present is not None and not (comma or own_lines):
            self.splicer.put(present, present + 1)

    def delete(self, member: Extent, more: bool, follows_survivor: bool) -> None:
        source, splicer = self.source, self.splicer
        comma = source.comma_after(member)
        if comma is not None:
            splicer.put(comma, comma + 1)
        if self.alone(member):
            splicer.delete_lines(member, source.line_start(member.start), source.next_line(member.end))
            return
        start, end = member.start, member.end
        if comma is not None and not self.text[end:comma].strip(" \t"):
            end = comma + 1
        if (more or not follows_survivor) and not _ENDS_LINE.match(self.text, member.end):
            while self.text[end] in " \t":
                end += 1
        elif follows_survivor and not source.starts_line(start):
            while self.text[start - 1] in " \t":
                start -= 1
        splicer.lift_comments(member, in_flow=True)
        splicer.put(start, end)
