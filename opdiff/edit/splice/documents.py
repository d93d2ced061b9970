"""Splicing a whole file: its documents, and below them only the collections that lead to a change."""

from __future__ import annotations

from msgspec import structs

from opdiff.edit.splice.block import splice_block
from opdiff.edit.splice.flow import splice_flow
from opdiff.edit.splice.geometry import Extent, is_block
from opdiff.edit.splice.inplace import edit_in_place
from opdiff.edit.splice.rewrite import restyled
from opdiff.edit.splice.splicer import Splicer
from opdiff.edit.splice.syntax import Outline
from opdiff.tree import Map, Node, Seq, children, is_blank

_SEPARATOR = "---"


def splice_documents(splicer: Splicer) -> None:
    """Give the splicer every change that its draft calls for."""
    source, draft = splicer.source, splicer.draft
    root = source.document.root
    affected = _affected(splicer)
    for numbered in source.members(root):
        document = structs.replace(numbered, key=None)
        if document.value in draft.deleted:
            _delete_document(splicer, document)
        elif (value := splicer.new_value(document)) is not None:
            _rewrite_document(splicer, document, value)
        elif document.value in affected:
            _splice(splicer, document, affected)
    for run in draft.written_runs(root).values():
        for _, value in run:
            splicer.put_lines(len(splicer.text), [_SEPARATOR, *_document_lines(splicer, value)])


def _affected(splicer: Splicer) -> set[Node]:
    """The touched nodes, and the collections that hold them at any depth."""
    affected = set(splicer.draft.touched)
    for node in reversed(splicer.source.written):
        if not affected.isdisjoint(children(node)):
            affected.add(node)
    return affected


def _splice(splicer: Splicer, owner: Extent, affected: set[Node]) -> None:
    node, draft = owner.value, splicer.draft
    if not isinstance(node, Seq | Map) or node.alias_of is not None:
        return
    splicer.depth += 2  # the level between is for what a collection puts last
    changing = []
    for member in splicer.source.members(node):
        if member.value not in draft.deleted and (member.value in affected or member.value in draft.replaced):
            changing.append(member)
    edited_within = [member for member in changing if splicer.new_value(member) is None]
    if draft.is_touched(node) or len(edited_within) < len(changing):
        if is_block(node):
            splice_block(splicer, node, owner)
        else:
            splice_flow(splicer, node)
    for member in edited_within:
        _splice(splicer, member, affected)
    splicer.depth -= 2


def _document_lines(splicer: Splicer, value: Node) -> list[str]:
    emitter = splicer.emitter
    if splicer.syntax.outline is Outline.NONE:
        return emitter.spread(value, "")
    if isinstance(value, Seq | Map) and not value.tag and (not splicer.syntax.is_indented or emitter.as_block(value)):
        return emitter.block(value, "")
    return [emitter.inline(value, in_flow=False)]


def _delete_document(splicer: Splicer, document: Extent) -> None:
    source = splicer.source
    start = source.line_start(document.start)
    if start:
        previous = source.line_start(start - 1)
        if splicer.text[previous:start].strip() == _SEPARATOR:
            splicer.put(previous, start)
    splicer.delete_lines(document, start, source.next_line(document.end))


def _rewrite_document(splicer: Splicer, document: Extent, value: Node) -> None:
    source, old = splicer.source, document.value
    if is_blank(old):
        value = restyled(value, "block") if isinstance(value, Seq | Map) else value
        splicer.put_lines(len(splicer.text), _document_lines(splicer, value))
        return
    if not is_block(old) and not source.starts_line(document.start):
        edit_in_place(splicer, document, value, in_flow=False)
        return
    fills_up = old.style in ("[", "{") and old not in splicer.draft.replaced
    if fills_up or (is_block(old) and isinstance(old, Map) and isinstance(value, Map)):
        value = restyled(value, "block")
    start, end = source.line_start(document.start), source.next_line(document.end)
    value, left = splicer.pass_on_comments(document, value, splicer.users_comments(start, end))
    splicer.put_lines(start, [*_document_lines(splicer, value), *left])
    splicer.put(start, end)
