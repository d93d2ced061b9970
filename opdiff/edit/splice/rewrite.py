"""Changing a member of a block, whose value may need lines of its own."""

from __future__ import annotations

import copy

from opdiff.edit.splice.emit import holds_comments
from opdiff.edit.splice.geometry import Extent, is_block
from opdiff.edit.splice.inplace import anchor_of, edit_in_place
from opdiff.edit.splice.splicer import Splicer
from opdiff.tree import Map, Node, Scalar, Seq, children, is_blank

_BLOCK_SCALARS = ("|", ">")


def edit_in_block(splicer: Splicer, member: Extent) -> None:
    """Make the draft's changes to a member that is not between brackets."""
    old, value = member.value, splicer.new_value(member)
    if value is None or not splicer.syntax.is_indented:
        edit_in_place(splicer, member, value, in_flow=False)
        return
    if old not in splicer.draft.replaced:  # an empty value fills up
        value = restyled(value, "[" if suits_brackets(splicer, value) else "block")
    elif is_block(old) and isinstance(old, Map) and isinstance(value, Map):
        value = restyled(value, "block")
    needs_lines = value.style in _BLOCK_SCALARS or (isinstance(value, Seq | Map) and splicer.emitter.as_block(value))
    if needs_lines or is_block(old) or old.style in _BLOCK_SCALARS or is_blank(value):
        _rewrite(splicer, member, value)
    else:
        edit_in_place(splicer, member, value, in_flow=False)


def suits_brackets(splicer: Splicer, node: Node) -> bool:
    """Whether a value is a list of scalars, in a document that writes its lists between brackets."""
    if not splicer.emitter.habits.flow_lists or not isinstance(node, Seq) or holds_comments(node):
        return False
    return all(isinstance(item, Scalar) for item in node.items)


def restyled(node: Node, style: str) -> Node:
    """A copy in another style."""
    node = copy.copy(node)
    node.style = style
    return node


def _rewrite(splicer: Splicer, member: Extent, value: Node) -> None:
    """Write a YAML member anew. Its comments stay beside it, on their keys inside it, or else below it."""
    source, draft = splicer.source, splicer.draft
    end = source.next_line(member.end)
    beside = source.beside(member)
    if beside:
        comments = splicer.users_comments(member.start, beside.start()) + splicer.users_comments(beside.end(), end)
    else:
        comments = splicer.users_comments(member.start, end)
    value, left = splicer.pass_on_comments(member, value, comments)
    value = copy.copy(value)
    value.remarks = None
    indent = source.indent(member.start)
    lines = splicer.emitter.member(draft.key_of(member.key), value, indent)
    if anchor := anchor_of(splicer, member):
        lines[:1] = _with_anchor(lines[0], anchor, member, value, indent)
    lines[0] += draft.commented.get(member.value, beside[1] if beside else "")
    lines += [indent + comment for comment in left]
    text = "".join(line + source.newline for line in lines)
    splicer.put(member.start, end, text[len(indent) :])


def _with_anchor(line: str, anchor: str, member: Extent, value: Node, indent: str) -> list[str]:
    """A member's first line with an anchor after its key or dash."""
    head_length = len(indent) + (member.head - member.start if member.key else 1)
    head, rest = line[:head_length], line[head_length:].strip()
    if rest and not member.key and children(value) and value.style == "block":
        return [f"{head} {anchor}", f"{indent}  {rest}"]  # on one line, it would be the anchor of the first key
    return [f"{head} {anchor} {rest}".rstrip()]
