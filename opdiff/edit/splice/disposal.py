"""Which comments go with the members that a draft takes out."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum

from opdiff.edit.splice.draft import Draft
from opdiff.edit.splice.geometry import Extent, Geometry, is_block
from opdiff.tree import Map, Seq


class _Tie(IntEnum):
    """How surely a comment belongs to a member. Of several with the same text, the surest go first."""

    INSIDE = 0
    ABOVE = 1
    HEADING = 2  # directly above, but it may head the members that follow too
    APART = 3


def comments_to_drop(source: Geometry, draft: Draft) -> set[int]:
    """The comments to delete: of each text, no more than the draft has as disposable."""
    if not draft.disposable or not source.comments:
        return set()
    allowed = draft.disposable.copy()
    dropped: set[int] = set()
    for _, comment in sorted(_candidates(source, draft)):
        text = source.comments[comment]
        if allowed[text] > 0 and comment not in dropped:
            allowed[text] -= 1
            dropped.add(comment)
    return dropped


def _candidates(source: Geometry, draft: Draft) -> Iterator[tuple[_Tie, int]]:
    for node, parent in draft.parents.items():
        if not (isinstance(parent, Seq | Map) and source.is_written(parent)):
            continue
        place = source.place(parent, node)
        if place is None:
            continue
        members = source.members(parent)
        member = members[place]
        beside = source.beside(member)
        if node in draft.deleted:
            following = members[place + 1] if place + 1 < len(members) else None
            yield from _around(source, draft, member, following)
        # A block's last line may end in a comment, which its last member has beside it.
        end = source.next_line(member.end) if is_block(parent) else member.end
        for comment in source.comments_between(member.start, max(end, beside.end() if beside else 0)):
            is_own = beside is not None and beside.start() <= comment < beside.end()
            if node in draft.deleted or not is_own:
                yield _Tie.INSIDE, comment


def _around(source: Geometry, draft: Draft, member: Extent, following: Extent | None) -> Iterator[tuple[_Tie, int]]:
    has_heir = following is not None and following.value not in draft.deleted and not source.above(following)
    directly_above = set(source.above(member))
    for comment in source.above(member, across_blanks=True):
        if comment not in directly_above:
            yield _Tie.APART, comment
        else:
            yield _Tie.HEADING if has_heir else _Tie.ABOVE, comment
    for comment in source.below(member):
        yield _Tie.INSIDE, comment
