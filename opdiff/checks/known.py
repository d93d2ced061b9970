"""The ops that `lint --against` holds a list against."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from opdiff.checks.coverage import ops_named
from opdiff.model import Op, OpName, Section
from opdiff.model.names import NameIndex, respelt
from opdiff.read.dialects.spellings import spellings_of
from opdiff.read.ops import generated_overloads, read_op

_SHORTEST_MISSPELT = 4  # among shorter names, one letter tells `qr` from `or`
_LONGEST_MISSPELT = 100


class KnownOps:
    """The ops of some sections, with the overloads that are generated from them."""

    def __init__(self, sections: Iterable[Section]) -> None:
        self._ops: dict[str, list[Op]] = {}
        names: list[str] = []
        for section in sections:
            names += sorted(ops_named(section) | generated_overloads(section))
            for name in section.ops:
                self._ops.setdefault(name, []).append(read_op(section, name))
        self._index = NameIndex(names)

    def has(self, text: str, *, any_overload: bool) -> bool:
        """Whether a name means a known op. `any_overload` is for a name from a list that spells no overloads."""
        if self._index.find(text, any_overload=any_overload):
            return True
        return "." in text and bool(OpName.parse(text).namespace) and text in self._spellings

    def defining(self, text: str, *, any_overload: bool) -> list[Op]:
        """The ops that a name can mean, if they have a signature."""
        found = self._index.find(text, any_overload=any_overload)
        return [op for name in found for op in self._ops.get(name, ()) if op.signatures]

    def nearest(self, text: str) -> str | None:
        """Another overload of the op, or else one of an op whose name is a slip of the pen away."""
        candidates = self._index.find(text, any_overload=True)
        if not candidates:
            for slip in _slips(OpName.parse(text).name):
                candidates += self._by_slip.get(slip, ())
        if not candidates:
            return None
        from rapidfuzz import fuzz

        alike = [_spelt_like(candidate, text) for candidate in sorted(set(candidates))]
        return max(alike, key=lambda candidate: fuzz.ratio(text, candidate))

    @cached_property
    def _spellings(self) -> set[str]:
        return {spelling for ops in self._ops.values() for op in ops for spelling in spellings_of(op, None)}

    @cached_property
    def _by_slip(self) -> dict[str, list[str]]:
        """Two names that are one slip apart share a key here, so a search costs the same however many there are."""
        found: dict[str, list[str]] = {}
        for text in self._index.names:
            for slip in _slips(OpName.parse(text).name):
                found.setdefault(slip, []).append(text)
        return found


def _spelt_like(known: str, text: str) -> str:
    name = OpName.parse(known)
    if name.shares_namespace(OpName.parse(text)):
        return respelt(name, like=text)
    return known


def _slips(name: str) -> Iterator[str]:
    """A name without its case and underscores, and the same with each letter in turn left out."""
    plain = name.lower().replace("_", "")
    yield plain
    if _SHORTEST_MISSPELT <= len(plain) <= _LONGEST_MISSPELT:
        for place in range(len(plain)):
            yield plain[:place] + plain[place + 1 :]
