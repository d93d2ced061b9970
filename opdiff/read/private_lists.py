"""Leaving out the private lists of a Python file that only feed its other lists."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import structs

from opdiff.model import Document, Tree
from opdiff.tree import Map, Node, stream_of


def without_helpers(versions: Sequence[Document]) -> list[Document]:
    """A helper may come and go freely, unless some version has it as a list in its own right."""
    trees = [version for version in versions if isinstance(version, Tree)]
    result = []
    for version in versions:
        if isinstance(version, Tree) and version.helpers:
            hidden = {name for name in version.helpers if not any(_stands_alone(name, tree) for tree in trees)}
            [(_, module)] = version.root.pairs
            version = structs.replace(version, root=stream_of([_pruned(module, hidden, prefix="")]))
        result.append(version)
    return result


def _stands_alone(name: str, tree: Tree) -> bool:
    node: Node | None = tree.root.pairs[0][1]
    for key in name.split("/"):
        if not isinstance(node, Map):
            return False
        node = node.get(key)
    return node is not None and name not in tree.helpers


def _pruned(node: Node, hidden: set[str], prefix: str) -> Node:
    """A module or a class without these names, and any other value as it is."""
    if not (isinstance(node, Map) and node.style == "module"):
        return node
    pairs = []
    for key, value in node.pairs:
        name = prefix + key.text
        if name not in hidden:
            pairs.append((key, _pruned(value, hidden, f"{name}/")))
    return Map(pairs, node.style, node.line, node.start, node.end)
