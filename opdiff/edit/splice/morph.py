"""Turning one value into another with as few edits as will do."""

from __future__ import annotations

from collections import deque
from difflib import SequenceMatcher
from itertools import zip_longest

from opdiff.edit.splice.draft import Draft
from opdiff.tree import Map, Node, Pair, Seq, canonical, children, is_call


def morph(draft: Draft, parent: Node, old: Node, new: Node) -> None:
    """Draft the edits that give `old`, a member of `parent`, the data of `new`."""
    if canonical(old) == canonical(new):
        return
    both_filled = children(old) and children(new)
    if not (both_filled and morph_members(draft, old, new)):
        draft.replace(parent, old, new)


def morph_members(draft: Draft, old: Node, new: Node) -> bool:
    """The same by edits inside `old`. Returns whether the two are alike enough for that."""
    if old.tag != new.tag:
        return False
    if isinstance(old, Seq) and isinstance(new, Seq):
        _morph_list(draft, old, new)
        return True
    if isinstance(old, Map) and isinstance(new, Map) and not old.merged():
        _morph_mapping(draft, old, new)
        return True
    return False


def _morph_list(draft: Draft, old: Seq, new: Seq) -> None:
    matcher = SequenceMatcher(None, [canonical(item) for item in old.items], [canonical(item) for item in new.items])
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        after = old.items[end - 1] if end else None
        for mine, theirs in zip_longest(old.items[start:end], new.items[new_start:new_end]):
            if theirs is None:
                draft.delete(old, mine)
            elif mine is None:
                draft.insert(old, after, None, theirs)
            else:
                morph(draft, old, mine, theirs)


def _morph_mapping(draft: Draft, old: Map, new: Map) -> None:
    """A key that comes with the value of one that goes is the same key, respelt."""
    leaving: dict[str, deque[Pair]] = {}
    for name, (key, value) in old.fields.items():
        if name not in new.fields:
            leaving.setdefault(canonical(value), deque()).append((key, value))
    after: Node | None = None
    for name, (key, value) in new.fields.items():
        if name in old.fields:
            after = old.fields[name][1]
            morph(draft, old, after, value)
        elif not is_call(old) and (same_value := leaving.get(canonical(value))):
            old_key, after = same_value.popleft()
            draft.replace(old, old_key, key)
        else:
            draft.insert(old, after, key, value)
            after = value
    for pairs in leaving.values():
        for _, value in pairs:
            draft.delete(old, value)
