"""How far two op lists cover each other."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from opdiff.model import Section
from opdiff.shapes.records import dependencies
from opdiff.shapes.vocabulary import split_namespace


@dataclass(frozen=True, slots=True)
class Coverage:
    """`sections` maps each section of the list to how many of its ops the other has, and how many it holds."""

    list_name: str
    other_name: str
    both: tuple[str, ...]
    only_list: tuple[str, ...]
    only_other: tuple[str, ...]
    sections: dict[str, tuple[int, int]]


def ops_named(section: Section) -> set[str]:
    """A reduced graph has no key for an op without dependencies, so there every mention counts."""
    needed = (
        (dependencies(entry) for entries in section.entries.values() for entry in entries) if section.reduced else ()
    )
    return set(section.ops).union(*needed)


def measure(
    names: tuple[str, str], sections: Mapping[str, set[str]], other: set[str], drop_namespace: bool, drop_overload: bool
) -> Coverage:
    def simplified(ops: Iterable[str]) -> set[str]:
        return {
            ("" if drop_namespace else namespace) + (name.partition(".")[0] if drop_overload else name)
            for namespace, name in map(split_namespace, ops)
        }

    theirs = simplified(other)
    by_section = {name: simplified(ops) for name, ops in sections.items()}
    ours: set[str] = set().union(*by_section.values())
    both, only_list, only_other = (tuple(sorted(ops)) for ops in (ours & theirs, ours - theirs, theirs - ours))
    counts = {name: (len(ops & theirs), len(ops)) for name, ops in by_section.items()}
    return Coverage(*names, both, only_list, only_other, counts)
