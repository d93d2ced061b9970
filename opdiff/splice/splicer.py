"""Pending changes to a text, and the changes to one member that block and flow collections share."""

from __future__ import annotations

import re

from opdiff.shapes.records import entry_of
from opdiff.splice.draft import Draft
from opdiff.splice.emit import Emitter, holds_comments
from opdiff.splice.geometry import Extent, Geometry, is_block
from opdiff.tree import Node, Scalar, Seq, children, is_blank, needs_quotes_to_be_text

_ANCHOR = re.compile(r"(?:!\S*\s+)?(&[^\s,\[\]{}]+)")


class Splicer:
    def __init__(self, source: Geometry, draft: Draft) -> None:
        self.source = source
        self.text = source.text
        self.draft = draft
        self.emitter = Emitter(source.document.format, source.habits)
        self.attention: list[tuple[int, str]] = []
        self._splices: list[tuple[int, int, int, int, str]] = []
        self.depth = 0

    def put(self, start: int, end: int, text: str = "") -> None:
        # At one offset, what closes an inner collection must come before what follows it in the outer.
        self._splices.append((start, end > start, -self.depth, end, text))

    def put_lines(self, offset: int, lines: list[str]) -> None:
        before = self.text[max(offset - 2, 0) : offset]
        newline = "\r\n" if before == "\r\n" else "\n" if before.endswith("\n") else self.source.newline
        self.put(offset, offset, "".join(line + newline for line in lines))

    def finish(self) -> str:
        pieces, done = [], 0
        for start, _, _, end, text in sorted(self._splices, key=lambda splice: splice[:3]):
            pieces += [self.text[done:start], text]  # deletions may overlap; the slice is then empty
            done = max(done, end)
        return "".join([*pieces, self.text[done:]])

    def delete_lines(self, member: Extent, start: int, end: int) -> None:
        """Delete the lines from `start` to `end`, but for the whole-line comments that upstream did not write."""
        source, disposable = self.source, self.draft.disposable
        for line in source.above(member):
            if (comment := source.comment_on_line(line)) in disposable:
                self.put(line, source.next_line(line))
            elif source.next_line(line) == source.line_start(member.start):
                self._report_stray(comment, "above", member)
        while start < end:
            stop = min(source.next_line(start), end)
            comment = source.comment_on_line(start) if source.comments and source.line_start(start) == start else None
            if comment is None or comment in disposable or comment in self.draft.travelling:
                self.put(start, stop)
                self.quote_comments(start, stop, member)
            else:
                self._report_stray(comment, "inside", member)
            start = stop

    def users_comments(self, start: int, end: int) -> list[str]:
        found = (self.source.comments.get(start + mark.start()) for mark in re.finditer("#", self.text[start:end]))
        return [comment for comment in found if comment and comment not in self.draft.disposable]

    def quote_comments(self, start: int, end: int, member: Extent) -> None:
        """Put the comments that are deleted with a member on record."""
        for comment in self.users_comments(start, end):
            if comment not in self.draft.travelling:
                self.attention.append((member.value.line, f"the comment '{comment}' went with '{self._name(member)}'"))

    def _name(self, member: Extent) -> str:
        return member.key.text if member.key else entry_of(member.value, None).name

    def _report_stray(self, comment: str | None, relation: str, member: Extent) -> None:
        message = (
            f"the comment '{comment}' stays; it stood {relation} '{self._name(member)}', which was taken out there"
        )
        self.attention.append((member.value.line, message))

    def report_unplaced(self, comment: str, member: Extent) -> None:
        self.attention.append((member.value.line, f"there was no place for the comment '{comment.strip()}'"))

    def quote_style(self, members: list[Extent]) -> str | None:
        """The quoting that a collection's names share, of those that have a choice."""
        labels = (member.key or member.value for member in members[:50])
        styles = {
            n.style for n in labels if isinstance(n, Scalar) and not needs_quotes_to_be_text(n.text) and not n.tag
        }
        return styles.pop() if len(styles) == 1 and styles <= {"", "'", '"'} else None

    def new_value(self, member: Extent) -> Node | None:
        """What a value must be rewritten as, if it cannot be edited from within."""
        value, draft = member.value, self.draft
        if id(value) in draft.replaced:
            return draft.replaced[id(value)]
        if value.alias_of is not None or id(value) not in draft.touched or value.style in ("lines", "module"):
            return None
        emptied = value.style == "{" and isinstance(value, Seq) and not children(draft.result(value))
        return draft.result(value) if emptied or value.style == "bare" or not children(value) else None

    def anchor_of(self, member: Extent) -> str:
        value = member.value
        found = _ANCHOR.match(self.text[value.start : value.end].lstrip()) if self.emitter.format == "yaml" else None
        return (
            f"{found[1]} " if found and (is_block(value) or value.end > value.start) and value.alias_of is None else ""
        )

    def edit_in_place(self, member: Extent, value: Node | None, in_flow: bool) -> None:
        """Change a member's key, its comment, and a value that stays on its line."""
        key, old = self.draft.key_of(member.key), member.value
        if key is not member.key and key and member.key:
            spelt = (
                key.text
                if not in_flow and self.emitter.format == "python"
                else self.emitter.key(key, in_flow, member.key.style)
            )
            self.put(member.key.start, member.key.end, spelt)
        if value is not None:
            text = self.anchor_of(member) + self._inline(member, value, in_flow)
            if is_blank(old) and old.alias_of is None:
                colon = ":" * (member.key is not None and member.head == member.key.end)
                self.put(member.head, member.end, f"{colon} {text}")
            else:
                self.lift_comments(member, in_flow)
                self.put(old.start, member.end, text or "null")
        if (comment := self.draft.commented.get(id(old))) is not None:
            self._set_comment(member, comment)

    def _inline(self, member: Extent, value: Node, in_flow: bool) -> str:
        old, source = member.value, self.source
        if isinstance(value, Scalar):
            quoted = isinstance(old, Scalar) and old.style in ("'", '"') and not needs_quotes_to_be_text(old.text)
            return self.emitter.scalar(value, in_flow, old.style if quoted and value.style else None)
        if (
            self.emitter.format in ("json", "python")
            and source.starts_line(member.start)
            and self._wants_spreading(value)
        ):
            return source.newline.join(self.emitter.spread(value, source.indent(member.start)))
        return self.emitter.inline(value)

    def _wants_spreading(self, value: Node) -> bool:
        return holds_comments(value) or len(self.emitter.inline(value)) > 80

    def lift_comments(self, member: Extent, in_flow: bool) -> None:
        """Comments inside a value that is rewritten or deleted whole move to just above it."""
        source = self.source
        if kept := self.users_comments(member.value.start, member.end):
            if in_flow and not source.starts_line(member.start):
                line_break = source.newline + source.indent(member.start)
                self.put(member.start, member.start, line_break.join(["", *kept, ""]))
            else:
                indent = re.sub(r"\S.*", "", source.lead(member.start))
                self.put_lines(source.line_start(member.start), [indent + comment for comment in kept])

    def _set_comment(self, member: Extent, comment: str) -> None:
        if present := self.source.beside(member):
            self.put(*present.span(1), comment)
        elif not is_block(member.value) and (
            rest := re.compile(r"[ \t]*,?(?=[ \t]*\r?\n)").match(self.text, member.end)
        ):
            self.depth -= 1  # after any comma that is being added
            self.put(rest.end(), rest.end(), comment)
            self.depth += 1
        elif comment:
            self.report_unplaced(comment, member)
