"""Changing one member where it stands: its key, its value and the comment beside it."""

from __future__ import annotations

import re

from opdiff.edit.splice.geometry import Extent
from opdiff.edit.splice.scalars import is_plain_only_in_block
from opdiff.edit.splice.splicer import Splicer
from opdiff.tree import Node, Scalar, Seq, children, is_blank, needs_quotes_to_be_text

_ANCHOR = re.compile(r"\s*(?:!\S*\s+)?(&[^\s,\[\]{}]+)")
_UP_TO_LINE_END = re.compile(r"[ \t]*,?(?=[ \t]*\r?\n)")
_LONGEST_INLINE = 80


def edit_in_place(splicer: Splicer, member: Extent, value: Node | None, *, in_flow: bool) -> None:
    """Make the draft's changes to a member. `value` is its new value, if that is to be rewritten."""
    key = splicer.draft.key_of(member.key)
    if key and member.key and key is not member.key:
        splicer.put(member.key.start, member.key.end, splicer.emitter.key(key, in_flow, member.key.style))
    if value is not None:
        _write_value(splicer, member, value, in_flow)
    if member.value in splicer.draft.commented:
        _write_comment(splicer, member, splicer.draft.commented[member.value])


def anchor_of(splicer: Splicer, member: Extent) -> str:
    """The anchor of a member's value, which a new value keeps. It is empty if there is none."""
    value = member.value
    if not splicer.syntax.has_properties or value.alias_of is not None:
        return ""
    found = _ANCHOR.match(splicer.text, value.start, max(value.start, value.end))
    return found[1] if found else ""


def lift_comments(splicer: Splicer, member: Extent, comments: list[str], *, in_flow: bool) -> None:
    """Write comments from inside a value that is rewritten or deleted whole just above it."""
    source = splicer.source
    if not comments:
        return
    if in_flow and not source.starts_line(member.start):
        line_break = source.newline + source.indent(member.start)
        splicer.put(member.start, member.start, line_break.join(["", *comments, ""]))
    else:
        margin = source.margin(member.start)
        splicer.put_lines(source.line_start(member.start), [margin + comment for comment in comments])


def continuation_indent(splicer: Splicer, member: Extent) -> str:
    """The indentation for further lines of a value that starts on a member's line."""
    if splicer.syntax.is_indented:  # they must lie deeper than any key before them on the line
        return splicer.source.indent(member.start)
    return splicer.source.margin(member.start)


def _write_value(splicer: Splicer, member: Extent, value: Node, in_flow: bool) -> None:
    old = member.value
    start, end = _span_to_replace(splicer, member, value)
    value, comments = splicer.pass_on_comments(member, value, splicer.users_comments(start, end))
    text = _spelt(splicer, member, value, in_flow)
    if anchor := anchor_of(splicer, member):
        text = f"{anchor} {text}"
    if is_blank(old) and old.alias_of is None:
        lacks_colon = member.key is not None and member.head == member.key.end
        splicer.put(member.head, member.end, f": {text}" if lacks_colon else f" {text}")
    else:
        lift_comments(splicer, member, comments, in_flow=in_flow)
        splicer.put(start, end, text or "null")


def _span_to_replace(splicer: Splicer, member: Extent, value: Node) -> tuple[int, int]:
    """The call around `OrderedDict({...})` stays, unless the new value is empty, is a call or is of another kind."""
    old = member.value
    wrapper = splicer.source.document.wrappers.get(old)
    if wrapper and old in splicer.draft.replaced:
        is_call = isinstance(value, Seq) and value.python_type == "frozenset"
        if is_call or not children(value) or type(value) is not type(old):
            return wrapper
    return old.start, min(old.end, member.end)


def _spelt(splicer: Splicer, member: Extent, value: Node, in_flow: bool) -> str:
    source, emitter = splicer.source, splicer.emitter
    if isinstance(value, Scalar):
        return emitter.scalar(value, in_flow, _kept_quote(member.value, value))
    inline = emitter.inline(value)
    is_long = splicer.syntax.spreads and source.starts_line(member.start) and len(inline) > _LONGEST_INLINE
    if is_long or emitter.needs_lines(value):
        return source.newline.join(emitter.spread(value, continuation_indent(splicer, member)))
    return inline


def _kept_quote(old: Node, new: Scalar) -> str | None:
    """Quotes that the user chose stay, unless upstream writes the new value without any."""
    is_chosen = isinstance(old, Scalar) and old.style in ("'", '"') and not needs_quotes_to_be_text(old.text)
    if is_chosen and (new.style or is_plain_only_in_block(new.text)):
        return old.style
    return None


def _write_comment(splicer: Splicer, member: Extent, comment: str) -> None:
    source = splicer.source
    offset = source.end_of_own_line(member)
    if present := source.beside(member):
        splicer.put(*present.span(1), comment)
    elif offset is not None and (rest := _UP_TO_LINE_END.match(splicer.text, offset)):
        splicer.put(rest.end(), rest.end(), comment, last=True)  # after any comma that is being added
    elif comment:
        splicer.report_unplaced(comment, member)
