"""The one place that calls deepdiff."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import Generic, TypeVar

from msgspec import Struct

from opdiff.model import Keys

Name = TypeVar("Name", bound=Hashable)
Values = Mapping[Keys, str]  # each field's value, as canonical JSON text


class Report(Struct, Generic[Name], frozen=True):
    """The names that only one side has, and for the others each differing field with its old and new value."""

    only_old: set[Name]
    only_new: set[Name]
    fields: dict[Name, dict[Keys, tuple[str | None, str | None]]]


def compare(old: Mapping[Name, Values], new: Mapping[Name, Values]) -> Report[Name]:
    """Compare two tables of the form {op: {field: value}}."""
    report: Report[Name] = Report(set(), set(), {})
    before, after = _cells(old, new), _cells(new, old)
    if before == after:
        return report
    from deepdiff import DeepDiff

    # deepdiff spells out the path of each difference, which takes half as long if the key is a short text.
    cells = {str(number): cell for number, cell in enumerate({**before, **after})}
    first, second = ({key: side[cell] for key, cell in cells.items() if cell in side} for side in (before, after))
    # By default it reports dicts that share few keys as one change.
    tree = DeepDiff(first, second, view="tree", ignore_private_variables=False, threshold_to_diff_deeper=0)
    for levels in tree.values():
        for level in levels:
            cell = cells[(level.up.t1_child_rel or level.up.t2_child_rel).param]
            name, field = cell
            if field is not None:
                report.fields.setdefault(name, {})[field] = before.get(cell), after.get(cell)
            elif cell in before:
                report.only_old.add(name)
            else:
                report.only_new.add(name)
    return report


def _cells(table: Mapping[Name, Values], other: Mapping[Name, Values]) -> dict[tuple[Name, Keys | None], str]:
    """A table as one flat mapping, less what the other has too, since deepdiff takes time for each level and value.

    A name that the other lacks has one cell, with no field.
    """
    cells: dict[tuple[Name, Keys | None], str] = {}
    for name, values in table.items():
        if name not in other:
            cells[name, None] = ""
            continue
        others = other[name]
        for field, value in values.items():
            if others.get(field) != value:
                cells[name, field] = value
    return cells
