"""The one place that calls deepdiff."""

from collections.abc import Iterator, Mapping
from typing import Any


def differing_paths(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[list[str]]:
    """The keys down to each place where two nests of name-keyed dicts differ."""
    if old == new:
        return
    from deepdiff import DeepDiff

    # By default deepdiff skips names such as __and__, and reports dicts that share few keys as one change.
    tree = DeepDiff(old, new, view="tree", ignore_private_variables=False, threshold_to_diff_deeper=0)
    for levels in tree.values():
        for level in levels:
            yield level.path(output_format="list")
