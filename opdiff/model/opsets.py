"""Ranges of opsets."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

_OPEN = 10**9  # the end of a range that has none
_RANGE = re.compile(r"\[? *(\d{1,8}) *(?:(\+)|(?:,|-|\u2013|\.\.) *(\d{1,8}))? *\]?")


class Opsets(NamedTuple):
    """A range of opsets, with both ends included."""

    first: int
    last: int = _OPEN

    @staticmethod
    def parse(text: str) -> Opsets | None:
        """Read `13`, `13+`, `6-12` or `[6, 12]`."""
        found = _RANGE.fullmatch(text.strip())
        if not found:
            return None
        if found[2]:
            return Opsets(int(found[1]))
        return Opsets(int(found[1]), int(found[3] or found[1]))

    def without(self, others: Iterable[Opsets]) -> Iterator[Opsets]:
        """The parts of this range that none of the others covers."""
        first = self.first
        for other in sorted(others):
            if first < other.first and first <= self.last:
                yield Opsets(first, min(other.first - 1, self.last))
            first = max(first, other.last + 1)
        if first <= self.last:
            yield Opsets(first, self.last)

    def __str__(self) -> str:
        if self.last == _OPEN:
            return f"{self.first}+"
        if self.first == self.last:
            return str(self.first)
        return f"{self.first}-{self.last}"


def outside(ranges: Iterable[Opsets], others: Collection[Opsets]) -> frozenset[Opsets]:
    """The parts of some ranges that none of the others covers."""
    return frozenset(part for whole in ranges for part in whole.without(others))


def fused(ranges: Iterable[Opsets]) -> list[Opsets]:
    """The same opsets in order, with ranges that touch or overlap as one."""
    result: list[Opsets] = []
    for following in sorted(ranges):
        if result and following.first <= result[-1].last + 1:
            result[-1] = Opsets(result[-1].first, max(result[-1].last, following.last))
        else:
            result.append(following)
    return result
