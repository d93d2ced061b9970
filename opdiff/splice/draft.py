"""Edits to a target's tree, recorded before any text is touched. They also define what the result must mean."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from opdiff.tree import Map, Node, Scalar, Seq, children, like


class Insertion(NamedTuple):
    key: Scalar | None
    value: Node


class Draft:
    """Nodes are known by identity. Each method takes the parent, which marks it for the splicer."""

    def __init__(self) -> None:
        self.touched: set[int] = set()
        self.deleted: set[int] = set()
        self.replaced: dict[int, Node] = {}
        self.commented: dict[int, str] = {}
        self.runs: dict[int, dict[int | None, list[Insertion]]] = {}  # parent, then the member that each run follows
        self.disposable: Counter[str] = Counter()  # upstream's own comments on what it removed
        self.travelling: set[str] = set()  # the user's comments that arrive elsewhere with their op
        self.unwritten: set[tuple[int, int]] = set()  # insertions that arrive through a merge key anyway
        self._run_of: dict[tuple[int, int], list[Insertion]] = {}

    def is_touched(self, node: Node) -> bool:
        """Whether any member of `node` is inserted, deleted, replaced or commented."""
        return id(node) in self.touched

    def insert(self, parent: Node, after: Node | None, key: Scalar | None, value: Node) -> None:
        """`after` is a member, an earlier insertion, or None for the front. `parent` may be an empty value."""
        self.touched.add(id(parent))
        run = self._run_of.get((id(parent), id(after)))
        if run is None:
            run = self.runs.setdefault(id(parent), {}).setdefault(id(after) if after else None, [])
        run.append(Insertion(key, value))
        self._run_of[id(parent), id(value)] = run

    def delete(self, parent: Node, value: Node) -> None:
        self.touched.add(id(parent))
        self.deleted.add(id(value))

    def replace(self, parent: Node, node: Node, replacement: Node) -> None:
        """`node` is a value or a key."""
        self.touched.add(id(parent))
        self.replaced[id(node)] = replacement

    def comment(self, parent: Node, value: Node, text: str) -> None:
        self.touched.add(id(parent))
        self.commented[id(value)] = text

    def written_runs(self, parent: Node) -> dict[int | None, list[Insertion]]:
        runs = self.runs.get(id(parent), {})
        kept = {a: [i for i in run if (id(parent), id(i.value)) not in self.unwritten] for a, run in runs.items()}
        return {after: run for after, run in kept.items() if run}

    def key_of(self, key: Scalar | None) -> Scalar | None:
        replacement = self.replaced.get(id(key))
        return replacement if isinstance(replacement, Scalar) else key

    def result(self, node: Node) -> Node:
        """The node as it should be once the edits are made."""
        if id(node) in self.replaced:
            return self.replaced[id(node)]
        runs = self.runs.get(id(node), {})
        if isinstance(node, Scalar) and not runs:
            return node
        members = list(runs.get(None, ()))
        for key, value in node.pairs if isinstance(node, Map) else ((None, item) for item in children(node)):
            if id(value) not in self.deleted:
                members.append(Insertion(self.key_of(key), self.result(value)))
            members += runs.get(id(value), ())
        keyed = members[0].key is not None if members else isinstance(node, Map)
        style = node.style if isinstance(node, Map if keyed else Seq) else "{" if keyed else "["
        if keyed:
            return like(node, Map([(key, value) for key, value in members if key], style))
        items = Seq([value for _, value in members], style)
        if isinstance(node, Seq):  # within `frozenset(...)` only the brackets are rewritten
            items.python_type = {"(": "tuple", "{": "set", "[": "list"}.get(style, node.python_type)
        return like(node, items)
