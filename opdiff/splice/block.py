"""Splicing collections whose members own whole lines: block YAML, lists of names, Python modules."""

from __future__ import annotations

import copy
import re

from opdiff.errors import OpdiffError
from opdiff.splice.draft import Insertion
from opdiff.splice.emit import holds_comments
from opdiff.splice.geometry import Extent, is_block
from opdiff.splice.splicer import Splicer
from opdiff.tree import Map, Node, Remarks, Scalar, Seq, children, is_blank


def splice_block(splicer: Splicer, node: Seq | Map, owner: Extent) -> None:
    """`owner` is the member whose value `node` is."""
    source, draft = splicer.source, splicer.draft
    members, runs = source.members(node), draft.written_runs(node)
    survivors = [member for member in members if id(member.value) not in draft.deleted]
    if not survivors and not runs and node.style == "block":
        _write_empty(splicer, node, owner)
    is_class = node.style == "module" and owner.key is not None
    if is_class and not survivors and not runs and node.start not in source.document.classes_with_code:
        splicer.put_lines(source.line_start(members[0].start), [source.indent(members[0].start) + "pass"])
    if not members:
        end = source.next_line(owner.end) if is_class else len(splicer.text)
        body = re.search(r"\n([ \t]+)[^\s#]", splicer.text[owner.start : owner.end]) if is_class else None
        indent = body[1] if body else ""
        splicer.put_lines(end, [line for pair in runs.get(None, ()) for line in splicer.emitter.member(*pair, indent)])
        return
    writer = _RunWriter(splicer, node, members)
    first = members[0]
    takes_over = None in runs and id(first.value) in draft.deleted and not source.starts_line(first.start)
    if None in runs:
        writer.before(first, runs[None], takes_over)
    for place, member in enumerate(members):
        if member is first and takes_over:
            splicer.delete_lines(member, member.start, source.next_line(member.end))
        elif id(member.value) in draft.deleted:
            leading = not survivors or member.start < survivors[0].start
            _delete(splicer, member, [] if id(member.value) in runs else members[place + 1 : place + 2], leading)
        else:
            _edit(splicer, member)
        if id(member.value) in runs:
            writer.after(member, runs[id(member.value)])


class _RunWriter:
    """Writes insertions as the collection writes its other members."""

    def __init__(self, splicer: Splicer, node: Seq | Map, members: list[Extent]) -> None:
        self.splicer, self.source = splicer, splicer.source
        self.indent = self.source.indent(members[0].start)
        self.quote = splicer.quote_style(members)
        self.spaced = self.source.mostly_spaced(members) if len(members) > 1 else None
        gap = splicer.text[members[0].start : self.source.first_start(members[0])]
        self.dash = gap if isinstance(node, Seq) and gap.rstrip(" ") == "-" and len(gap) > 1 else "- "

    def _lines(self, key: Scalar | None, value: Node) -> tuple[list[str], list[str]]:
        """The blank line that sets a member off, if the collection has those, and the member's own lines."""
        upstream_spaced = bool(value.remarks and value.remarks.spaced and children(value))
        spaced = upstream_spaced if self.spaced is None else self.spaced
        if self.source.habits.flow_lists and _fits_one_line(value):
            value = _restyled(value, "[")
        return [""] * spaced, self.splicer.emitter.member(key, value, self.indent, self.quote, self.dash)

    def before(self, first: Extent, run: list[Insertion], takes_over: bool) -> None:
        lines = [line for gap, own in (self._lines(*insertion) for insertion in run) for line in own + gap]
        source = self.source
        if source.starts_line(first.start):
            above = source.above(first)
            is_header = above and (not self.indent and not source.text[: above[0]].strip("-\r\n "))
            is_heading = above and source.comment_on_line(above[-1]) == (run[0].value.remarks or Remarks()).heading
            own = bool((run[0].value.remarks or Remarks()).above)
            self.splicer.put_lines(
                above[0] if above and not (is_header or (is_heading and not own)) else source.line_start(first.start),
                lines,
            )
        else:  # it shares its line with a dash
            lines[0] = lines[0].lstrip()
            self.splicer.put(
                first.start,
                first.start,
                "".join(line + source.newline for line in lines) + self.indent * (not takes_over),
            )

    def after(self, member: Extent, run: list[Insertion]) -> None:
        source = self.source
        offset = source.next_line(member.end)
        while (
            children(member.value)
            and source.comment_on_line(offset)
            and source.text[offset + len(self.indent)] in " \t"
        ):
            offset = source.next_line(offset)  # comments indented under the member are the member's
        self.splicer.put_lines(offset, [line for gap, own in (self._lines(*i) for i in run) for line in gap + own])


def _fits_one_line(node: Node) -> bool:
    return isinstance(node, Seq) and not holds_comments(node) and all(isinstance(item, Scalar) for item in node.items)


def _restyled(node: Node, style: str) -> Node:
    node = copy.copy(node)
    node.style = style
    return node


def _write_empty(splicer: Splicer, node: Seq | Map, owner: Extent) -> None:
    source, brackets = splicer.source, "[]" if isinstance(node, Seq) else "{}"
    first = source.members(node)[0]
    if owner.head > owner.start and source.starts_line(first.start):
        offset = source.after_properties(owner.head)
        splicer.put(offset, offset, f" {brackets}")
    elif source.starts_line(first.start):
        splicer.put_lines(source.line_start(first.start), [brackets])
    else:
        splicer.put(first.start, first.start, brackets)


def _delete(splicer: Splicer, member: Extent, following: list[Extent], leading: bool) -> None:
    source, text = splicer.source, splicer.text
    start, end = source.line_start(member.start), source.next_line(member.end)
    if splicer.emitter.format == "python" and (
        ";" in text[member.end : end].partition("#")[0] or not source.starts_line(member.start)
    ):
        raise OpdiffError(
            "this assignment shares its line with other code, so it cannot be removed", line=member.value.line
        )
    if source.starts_line(member.start):
        splicer.delete_lines(member, start, end)
        lonely = not source.above(member) or all(
            source.comment_on_line(a) in splicer.draft.disposable for a in source.above(member)
        )
        blank_follows = end < len(text) and not source.line_at(end).strip()
        if lonely and leading and blank_follows and children(member.value) and not source.spaced(member):
            splicer.put(end, source.next_line(end))
        elif lonely and source.spaced(member) and (blank_follows or end == len(text)):
            top = min([start, *source.above(member)])
            splicer.put(
                *((end, source.next_line(end)) if leading and blank_follows else (source.line_start(top - 1), top))
            )
        return
    # The member shares its line with a dash, which stays. The next member moves up to it if nothing is between.
    nearest = following[0] if following and id(following[0].value) not in splicer.draft.deleted else None
    if nearest and source.line_start(nearest.start) == end and "#" not in text[member.start : end]:
        splicer.put(member.start, nearest.start)
    else:
        line_end = member.start + len(text[member.start : source.next_line(member.start)].rstrip("\r\n"))
        splicer.put(member.start, line_end)
        splicer.quote_comments(member.start, line_end, member)
        splicer.delete_lines(member, source.next_line(member.start), end)


def _edit(splicer: Splicer, member: Extent) -> None:
    old, value = member.value, splicer.new_value(member)
    if value is None or splicer.emitter.format != "yaml":
        splicer.edit_in_place(member, value, in_flow=False)
        return
    if id(old) not in splicer.draft.replaced:  # an empty value fills up
        value = _restyled(value, "[" if splicer.source.habits.flow_lists and _fits_one_line(value) else "block")
    multi_line = value.style in ("|", ">") or (isinstance(value, Seq | Map) and splicer.emitter.as_block(value))
    if multi_line or is_block(old) or old.style in ("|", ">") or is_blank(value):
        _rewrite(splicer, member, value)
    else:
        splicer.edit_in_place(member, value, in_flow=False)


def _rewrite(splicer: Splicer, member: Extent, value: Node) -> None:
    """Write a YAML member anew. Its own comment stays beside it, and others inside it stay below."""
    source = splicer.source
    beside = source.beside(member)
    value = copy.copy(value)
    value.remarks = None
    indent = source.indent(member.start)
    lines = splicer.emitter.member(splicer.draft.key_of(member.key), value, indent)
    if anchor := splicer.anchor_of(member):
        head = len(indent) + (member.head - member.start if member.key else 1)
        rest = lines[0][head:].strip()
        compact = rest and not member.key and children(value) and value.style == "block"
        lines[:1] = (
            [f"{lines[0][:head]} {anchor.strip()}", f"{indent}  {rest}"]
            if compact
            else [f"{lines[0][:head]} {anchor}{rest}".rstrip()]
        )
    lines[0] += splicer.draft.commented.get(id(member.value), beside[1] if beside else "")
    end = source.next_line(member.end)
    kept = [
        comment for comment in splicer.users_comments(member.start, end) if not beside or comment != beside[1].strip()
    ]
    lines += [indent + comment for comment in kept]
    splicer.put(member.start, end, "".join(line + source.newline for line in lines)[len(indent) :])
