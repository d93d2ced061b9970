"""How far two op lists cover each other."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from opdiff.model import Section
from opdiff.model.names import NameIndex, OpName, without_namespace, without_overload
from opdiff.read.ops import generated_overloads
from opdiff.read.shapes.records import dependencies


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


def ops_named(section: Section) -> set[str]:
    """A section's ops. A reduced graph has no key for an op without dependencies, so there every mention counts."""
    names = set(section.ops)
    if section.reduced:
        for entries in section.entries.values():
            for entry in entries:
                names.update(dependencies(entry))
    return names


class _Side:
    """One of the two lists. `generated` holds the overloads that exist without being listed."""

    def __init__(self, sections: Mapping[str, Section], *, drop_namespace: bool, drop_overload: bool) -> None:
        self._drop_namespace = drop_namespace
        self._drop_overload = drop_overload
        self._spellings: dict[OpName, str] = {}
        self.sections = {title: self._simplified(ops_named(section)) for title, section in sections.items()}
        self.ops: set[str] = set().union(*self.sections.values())
        generated = self._simplified(set().union(*map(generated_overloads, sections.values())))
        self.index = NameIndex(self.ops | generated)

    def _simplified(self, names: Iterable[str]) -> set[str]:
        """The names less what is to be dropped. Of several spellings of one op, the first stands for all."""
        simplified = set()
        for name in sorted(names):
            if self._drop_overload:
                name = without_overload(name)
            if self._drop_namespace:
                name = without_namespace(name)
            simplified.add(self._spellings.setdefault(OpName.parse(name), name))
        return simplified

    def found_in(self, other: _Side) -> set[str]:
        """Those of this list's ops that the other has."""
        any_overload = not self.index.spells_overloads
        return {name for name in self.ops if other.index.find(name, any_overload=any_overload)}


def measure(
    names: tuple[str, str],
    sections: Mapping[str, Section],
    other_sections: Mapping[str, Section],
    *,
    drop_namespace: bool,
    drop_overload: bool,
) -> Coverage:
    """Hold one list's sections, by title, against another's. `names` are what the two lists are called."""
    ours = _Side(sections, drop_namespace=drop_namespace, drop_overload=drop_overload)
    theirs = _Side(other_sections, drop_namespace=drop_namespace, drop_overload=drop_overload)
    both = ours.found_in(theirs)
    return Coverage(
        list_name=names[0],
        other_name=names[1],
        both=tuple(sorted(both)),
        only_list=tuple(sorted(ours.ops - both)),
        only_other=tuple(sorted(theirs.ops - theirs.found_in(ours))),
        sections={title: (len(ops & both), len(ops)) for title, ops in ours.sections.items()},
    )
