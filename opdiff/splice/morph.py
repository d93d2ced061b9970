"""Turning one value into another with as few edits as will do."""

from __future__ import annotations

from difflib import SequenceMatcher
from itertools import zip_longest

from opdiff.splice.draft import Draft
from opdiff.tree import Map, Node, Seq, canonical, children


def morph(draft: Draft, parent: Node, old: Node, new: Node) -> None:
    if canonical(old) == canonical(new):
        return
    alike = children(old) and children(new) and old.tag == new.tag
    if alike and isinstance(old, Seq) and isinstance(new, Seq):
        _morph_list(draft, old, new)
    elif alike and isinstance(old, Map) and isinstance(new, Map) and not old.merged():
        _morph_mapping(draft, old, new)
    else:
        draft.replace(parent, old, new)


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
    leaving = {name: pair for name, pair in old.fields.items() if name not in new.fields}
    after: Node | None = None
    for name, (key, value) in new.fields.items():
        same_value = (other for other, (_, mine) in leaving.items() if canonical(mine) == canonical(value))
        if name in old.fields:
            after = old.fields[name][1]
            morph(draft, old, after, value)
        elif (respelt := next(same_value, None)) is not None:
            old_key, after = leaving.pop(respelt)
            draft.replace(old, old_key, key)
        else:
            draft.insert(old, after, key, value)
            after = value
    for _, value in leaving.values():
        draft.delete(old, value)
