"""One change to an op or a setting, in words."""

from __future__ import annotations

import json
from os.path import commonprefix
from typing import Any, NamedTuple

from opdiff.dialects.base import DISPATCH
from opdiff.dialects.signatures import differences, split_at_commas
from opdiff.model import UNPLACED, Change
from opdiff.render.markup import Phrase, joined, phrase

_CLIP = 70


class Wording(NamedTuple):
    """`gist` leaves out the values, so that many ops can share it. A change of signature has none."""

    full: Phrase
    gist: Phrase | None


def describe(change: Change, verbose: bool) -> Wording:
    if change.dependency is not None:
        words = phrase(
            "gained dependency {}" if change.kind == "dependency_added" else "lost dependency {}", change.dependency
        )
        return Wording(words, words)
    if change.field == ("output",) and (results := _members(change, phrase("{}", "output"))):
        return Wording(results, None)
    if found := differences(change):
        return Wording(joined([phrase(d.wording, *d.values) for d in found], ", "), None)
    old, new = _values(change, verbose)
    verb = {"old": "gained", "new": "lost", None: "changed"}[change.absent]
    if not change.field:
        whole = f"{verb} the value {{}}" if change.absent else "is now {} (was {})"
        return Wording(
            phrase(whole, *([new, old] if not change.absent else [new if verb == "gained" else old])),
            (f"{verb} a value",),
        )
    is_dispatch = len(change.field) == 2 and change.field[0] == DISPATCH
    field = phrase("dispatch {}", change.field[1]) if is_dispatch else phrase("{}", ".".join(change.field))
    if is_dispatch and change.field[1].isidentifier():
        field = (f"dispatch {change.field[1]}",)
    gist = (f"{verb} ", *field)
    if change.absent:
        value = phrase(" ({})", new if verb == "gained" else old)
        return Wording(gist if is_dispatch and not verbose else (*gist, *value), gist)
    return Wording(_members(change, field) or (*field, *phrase(" is now {} (was {})", new, old)), gist)


def describe_setting(change: Change, verbose: bool) -> Phrase:
    old, new = _values(change, verbose)
    if change.field[:1] == (UNPLACED,):
        sides = [
            phrase(f"{verb} {{}}", text)
            for verb, text, side in (("lost", old, "old"), ("gained", new, "new"))
            if change.absent != side
        ]
        return (f"{change.field[-1]}, in an op that the diff does not name: ", *joined(sides, " and "))
    name = ".".join(change.field) or "(the whole file)"
    if change.absent:
        return (
            phrase("new setting {} ({})", name, new)
            if change.absent == "old"
            else phrase("setting {} removed (was {})", name, old)
        )
    return ("setting ", *(_members(change, phrase("{}", name)) or phrase("{} is now {} (was {})", name, new, old)))


def _members(change: Change, field: Phrase) -> Phrase | None:
    """A list, or a text with commas, that only gained or lost members, told by those."""
    if isinstance(change.old, str) and isinstance(change.new, str):
        old, new = split_at_commas(change.old), split_at_commas(change.new)
    elif isinstance(change.old, list) and isinstance(change.new, list):
        old, new = ([value_text(item) for item in side] for side in (change.old, change.new))
    else:
        return None
    gained, lost = [item for item in new if item not in old], [item for item in old if item not in new]
    if [item for item in old if item not in lost] != [item for item in new if item not in gained] or not (
        gained or lost
    ):
        return None
    if any(len(item) > _CLIP for item in gained + lost) or (isinstance(change.old, str) and lost == old):
        return None
    clauses = [
        (verb, *joined([phrase("{}", item) for item in items], ", "))
        for verb, items in (("gained ", gained), ("lost ", lost))
        if items
    ]
    return (*field, " ", *joined(clauses, " and "))


def value_text(value: Any, quote: bool = False) -> str:
    return value if isinstance(value, str) and value and not quote else json.dumps(value, ensure_ascii=False)


def _values(change: Change, verbose: bool) -> tuple[str, str]:
    """Long values are cut down to where they differ."""
    quote = not change.absent and type(change.old) is not type(change.new)
    old, new = value_text(change.old, quote), value_text(change.new, quote)
    if verbose or max(len(old), len(new)) <= _CLIP:
        return old, new
    skip = max(len(commonprefix([old, new])) - 20, 0)
    old, new = ("…" * bool(skip) + text[skip : skip + _CLIP] + "…" * (len(text) > skip + _CLIP) for text in (old, new))
    return old, new
