"""The one place that calls deepdiff."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from opdiff.model import Keys

Name = TypeVar("Name", bound=Hashable)
Values = Mapping[Keys, str]  # each field's value, as canonical JSON text


class Report(NamedTuple, Generic[Name]):
    """The names that only one side has, and for the others each differing field with its old and new value."""

    only_old: set[Name]
    only_new: set[Name]
    fields: dict[Name, dict[Keys, tuple[str | None, str | None]]]


def compare(old: Mapping[Name, Values], new: Mapping[Name, Values]) -> Report[Name]:
    """Compare two tables of the form {op: {field: value}}."""
    report: Report[Name] = Report(set(), set(), {})
    if old == new:
        return report
    from deepdiff import DeepDiff

    # By default deepdiff skips names such as __and__, and reports dicts that share few keys as one change.
    tree = DeepDiff(old, new, view="tree", ignore_private_variables=False, threshold_to_diff_deeper=0)
    for kind, levels in tree.items():
        for level in levels:
            name, *field = level.path(output_format="list")
            if field:
                report.fields.setdefault(name, {})[field[0]] = _value(level.t1), _value(level.t2)
            elif kind == "dictionary_item_removed":
                report.only_old.add(name)
            else:
                report.only_new.add(name)
    return report


def _value(reported: Any) -> str | None:
    """deepdiff has an object of its own for the side that lacks a field."""
    return reported if isinstance(reported, str) else None
