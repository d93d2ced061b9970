"""A draft as new bytes, which are parsed again and held against the draft before anyone sees them."""

from __future__ import annotations

import re
from contextlib import suppress

from opdiff import formats
from opdiff.config import ReadOptions
from opdiff.errors import OpdiffError
from opdiff.model import Tree
from opdiff.splice.aliases import detach_aliases
from opdiff.splice.block import splice_block
from opdiff.splice.draft import Draft
from opdiff.splice.flow import splice_flow
from opdiff.splice.geometry import Extent, Geometry, is_block
from opdiff.splice.splicer import Splicer
from opdiff.tree import Map, Node, Scalar, Seq, canonical, is_blank


def encode(document: Tree, text: str) -> bytes:
    return text.encode("utf-8-sig" if document.bom else "utf-8")


def commit(source: Geometry, draft: Draft) -> tuple[bytes, list[tuple[int, str]]]:
    """The edited file, and the lines of the old one that someone should look at."""
    document = source.document
    if not draft.touched:
        return encode(document, document.text), []
    intended = _data(draft.result(document.root))
    opened = detach_aliases(document.root, draft) if document.has_aliases else []
    notes = [(line, "an alias was written out in full, since it and its anchor now differ") for line in opened]
    for block_scalars in (True, False):  # a new `|` block can swallow a deeply indented comment below it
        splicer = Splicer(source, draft)
        splicer.emitter.block_scalars = block_scalars
        _splice_documents(splicer, document.root)
        text = splicer.finish()
        # A missing final newline stays missing, unless a block scalar at the end needs it.
        for candidate in (re.sub(r"\r?\n\Z", "", text), text) if source.padded else (text,):
            with suppress(OpdiffError, UnicodeEncodeError):
                data = encode(document, candidate)
                if _data(formats.parse_for_editing(data, "", ReadOptions(document.format)).root) == intended:
                    return data, notes + splicer.attention
    raise OpdiffError(
        "the edited text would not mean what was intended, so nothing was written; edit this file by hand"
    )


def _data(root: Node) -> list[str]:
    assert isinstance(root, Map)
    return [canonical(value) for _, value in root.pairs if not is_blank(value)]


def _splice_documents(splicer: Splicer, root: Map) -> None:
    source, draft = splicer.source, splicer.draft
    for member in source.members(root):
        member = member._replace(key=None)
        if id(member.value) in draft.deleted:
            _rewrite_document(splicer, member, None)
        elif (value := splicer.new_value(member)) is not None:
            _rewrite_document(splicer, member, value)
        else:
            _splice(splicer, member)
    for run in draft.written_runs(root).values():
        for _, value in run:
            splicer.put_lines(len(splicer.text), ["---", *_document_lines(splicer, value)])


def _document_lines(splicer: Splicer, value: Node) -> list[str]:
    emitter = splicer.emitter
    if emitter.format == "json":
        return emitter.spread(value, "")
    if isinstance(value, Seq | Map) and not value.tag and (emitter.format != "yaml" or emitter.as_block(value)):
        return emitter.block(value, "")
    return [emitter.inline(value, False)]


def _rewrite_document(splicer: Splicer, member: Extent, value: Node | None) -> None:
    source = splicer.source
    if value is not None and is_blank(member.value):
        value.style = value.style if isinstance(value, Scalar) else "block"
        splicer.put_lines(len(splicer.text), _document_lines(splicer, value))
    elif value is not None and not is_block(member.value) and not source.starts_line(member.start):
        splicer.edit_in_place(member, value, in_flow=False)
    else:
        if value is not None and member.value.style in ("[", "{") and id(member.value) not in splicer.draft.replaced:
            value.style = "block"  # a list that was emptied earlier fills up again
        start = source.line_start(member.start)
        if value is None and start and source.line_at(start - 1).strip() == "---":
            splicer.put(source.line_start(start - 1), start)
        splicer.put_lines(start, [] if value is None else _document_lines(splicer, value))
        splicer.delete_lines(member, start, source.next_line(member.end))


def _splice(splicer: Splicer, owner: Extent) -> None:
    node, draft = owner.value, splicer.draft
    if not isinstance(node, Seq | Map) or node.alias_of is not None:
        return
    splicer.depth += 2
    members = [member for member in splicer.source.members(node) if id(member.value) not in draft.deleted]
    rewritten = {id(member.value) for member in members if splicer.new_value(member)}
    if id(node) in draft.touched or rewritten:
        if is_block(node):
            splice_block(splicer, node, owner)
        else:
            splice_flow(splicer, node)
    for member in members:
        if id(member.value) not in rewritten:
            _splice(splicer, member)
    splicer.depth -= 2
