"""A collection's members by name."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

from opdiff.shapes.records import entry_of, scalar_name
from opdiff.tree import Map, Node, Scalar, Seq, canonical, children, is_blank


class Slot(NamedTuple):
    """A named member. `parent` holds it in the text, which under a merge key is not the mapping that was asked."""

    parent: Node
    key: Scalar | None
    value: Node


Slots = dict[str, list[Slot]]


def slots(node: Node | None, id_field: str | None) -> dict[str, list[Slot]]:
    """A collection's members by name."""
    found: dict[str, list[Slot]] = {}
    if isinstance(node, Seq):
        for item in node.items:
            if not is_blank(item):
                found.setdefault(entry_of(item, id_field).name, []).append(Slot(node, None, item))
    elif isinstance(node, Map):
        sources = node.merged()
        for key, value in node.pairs:
            if not (sources and key.text == "<<"):
                found[key.text] = [Slot(node, key, value)]
        for source in sources:
            found |= {name: more for name, more in slots(source, None).items() if name not in found}
    return found


def signature_of(item: Node, id_field: str | None) -> str:
    """The whole text that names a list's item."""
    label = entry_of(item, id_field).label
    return label.text if label else ""


def identity(slot: Slot) -> str:
    """A name in a list is its text, however it is quoted."""
    return scalar_name(slot.value) if slot.key is None and isinstance(slot.value, Scalar) else canonical(slot.value)


def contents(node: Node) -> set[Hashable]:
    """The names in a section, or in all the sections of a group."""
    found: set[Hashable] = set(slots(node, None))
    return found.union(
        *(contents(child) for child in children(node) if isinstance(node, Map) and isinstance(child, Seq))
    )
