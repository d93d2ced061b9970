"""How far two op lists cover each other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from opdiff.checks.offers import Offer
from opdiff.model.index import OpIndex
from opdiff.model.names import OpName, without_namespace, without_overload

Offers = Mapping[str, Sequence[Offer]]  # by the title of their section
_Name = tuple[str, str]  # as it is spelt, and its domain


@dataclass(frozen=True, slots=True)
class Coverage:
    """The ops that two lists share, as the first spells them, and those that only one of them has.

    `sections` maps each section of the list to how many of its ops the other has, and how many it holds.
    """

    list_name: str
    other_name: str
    both: tuple[str, ...]
    only_list: tuple[str, ...]
    only_other: tuple[str, ...]
    sections: dict[str, tuple[int, int]]


class _Side:
    """The usable ops of one of the two lists. With `namespaces`, those and all known ones are dropped."""

    def __init__(self, offers: Offers, namespaces: set[str] | None, *, drop_overload: bool) -> None:
        self._namespaces = namespaces
        self._drop_overload = drop_overload
        self._spellings: dict[OpName, str] = {}
        self.index: OpIndex[str] = OpIndex()
        self.sections: dict[str, set[_Name]] = {}
        for title, listed in offers.items():
            self.sections[title] = set()
            for offer in sorted(listed, key=lambda offer: (offer.is_generated, offer.name)):
                if offer.is_usable:
                    self._add(offer, title)
        self.ops: set[_Name] = set().union(*self.sections.values())

    def _add(self, offer: Offer, title: str) -> None:
        """Of several spellings of one op, the first stands for all."""
        name, domain = offer.name, offer.domain
        if self._namespaces is not None:
            name, domain = without_namespace(name), ""
            head, dot, rest = name.partition(".")
            if dot and head in self._namespaces:
                name = rest
        if self._drop_overload:
            name = without_overload(name)
        name = self._spellings.setdefault(OpName.parse(name), name)
        self.index.add(name, name, domain, offer.name_rule)
        if not offer.is_generated:
            self.sections[title].add((name, domain))

    def found_in(self, other: _Side) -> set[_Name]:
        """Those of this list's ops that the other has."""
        any_overload = not self.index.spells_overloads
        looked_up = {name for theirs, _ in other.ops for name in self.index.by_rule(theirs)}
        return {op for op in self.ops if op[0] in looked_up or other.index.find(*op, any_overload=any_overload)}

    def spelt(self, ops: set[_Name]) -> tuple[str, ...]:
        """A domain is named where the list has the same name in another."""
        domains = Counter(name for name, domain in self.ops if domain)
        return tuple(sorted({f"{domain}::{name}" if domain and domains[name] > 1 else name for name, domain in ops}))


def _unknown_namespaces(offers: Offers, others: Offers) -> set[str]:
    """`stablehlo.add` looks like `add.out`. It is told by what follows being an op, or by starting most names."""
    own, theirs = (
        [OpName.parse(offer.name) for listed in side.values() for offer in listed] for side in (offers, others)
    )
    ops = {name.name for name in (*own, *theirs) if not name.overload}
    heads = Counter(name.name for name in own if name.overload)
    found = {name.name for name in own if name.overload in ops}
    found.update(head for head, uses in heads.items() if uses > max(len(own) / 2, 1))
    return found - ops


def measure(
    names: tuple[str, str], offers: Offers, other_offers: Offers, *, drop_namespace: bool, drop_overload: bool
) -> Coverage:
    """Hold one list against another. `names` are what the two lists are called."""
    sides = []
    for own, other in ((offers, other_offers), (other_offers, offers)):
        namespaces = _unknown_namespaces(own, other) if drop_namespace else None
        sides.append(_Side(own, namespaces, drop_overload=drop_overload))
    ours, theirs = sides
    both = ours.found_in(theirs)
    return Coverage(
        list_name=names[0],
        other_name=names[1],
        both=ours.spelt(both),
        only_list=ours.spelt(ours.ops - both),
        only_other=theirs.spelt(theirs.ops - theirs.found_in(ours)),
        sections={title: (len(ops & both), len(ops)) for title, ops in ours.sections.items()},
    )
