"""Dependency graphs, as PyTorch's selective builds use them."""

from __future__ import annotations

import logging
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise

from opdiff.errors import OpdiffError, did_you_mean
from opdiff.model import BASE, MARKERS, ROOT, OpList
from opdiff.shapes.records import dependencies

log = logging.getLogger("opdiff")


@dataclass(frozen=True, slots=True)
class Subgraph:
    """The answer to `why` or `dependents`: ops, and the edges (op, dependency) that join them."""

    ops: tuple[str, ...]
    edges: tuple[tuple[str, str], ...]
    is_path: bool


@dataclass(frozen=True, slots=True)
class Impact:
    """Each op that a build gains, with its path in the new graph, and each that it loses, with its old path.

    `causes` holds, for each of them, the edge of that path which the other graph lacks.
    """

    added: dict[str, tuple[str, ...]]
    removed: dict[str, tuple[str, ...]]
    causes: dict[str, tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Graph:
    origin: str
    edges: Mapping[str, tuple[str, ...]]

    def closure(self, roots: Iterable[str], *, train: bool = False) -> list[str]:
        """The roots and all that they reach, sorted. __BASE__ is always followed, and __ROOT__ for training."""
        return sorted(self._build(roots, train).keys() - {*MARKERS})

    def why(self, start: str, goal: str) -> Subgraph:
        """A shortest path, from `start` or else from __BASE__, which every build has. Empty if there is none."""
        start, goal = self._known(start), self._known(goal)
        for origin in (start, BASE):
            if goal in (parents := _search([origin], self.edges)):
                path = _path_to(goal, parents)
                return Subgraph(path, tuple(pairwise(path)), True)
        return Subgraph((), (), True)

    def dependents(self, op: str) -> Subgraph:
        """Every other op that reaches `op`."""
        op = self._known(op)
        users: dict[str, list[str]] = {}
        for name, needs in self.edges.items():
            for need in needs:
                users.setdefault(need, []).append(name)
        reached = _search([op], users).keys() - {*MARKERS}
        edges = sorted(
            (name, need) for need in reached for name in users.get(need, ()) if name in reached and name != need
        )
        return Subgraph(tuple(sorted(reached - {op})), tuple(edges), False)

    def impact(self, new: Graph, roots: Iterable[str], *, train: bool = False) -> Impact:
        """What a build of `roots` gains and loses when this graph gives way to `new`."""
        roots = list(roots)
        before, after = self._build(roots, train), new._build(roots, train)
        added = {op: _path_to(op, after) for op in sorted(after.keys() - before.keys())}
        removed = {op: _path_to(op, before) for op in sorted(before.keys() - after.keys())}
        causes = {
            op: next((a, b) for a, b in pairwise(path) if b not in other.edges.get(a, ()))
            for paths, other in ((added, self), (removed, new))
            for op, path in paths.items()
        }
        return Impact(added, removed, causes)

    def with_base(self, base_ops: Iterable[str]) -> Graph:
        base = tuple(dict.fromkeys((*self.edges.get(BASE, ()), *map(_without_overload, base_ops))))
        return Graph(self.origin, ({BASE: base} if base else {}) | {k: v for k, v in self.edges.items() if k != BASE})

    def reduced(self) -> Graph:
        """Without what cannot change a closure: base ops in other lists, self-edges, and entries left empty."""
        base = set(self.edges.get(BASE, ()))
        edges = {
            name: tuple(need for need in needs if need != name and (name == BASE or need not in base))
            for name, needs in self.with_base(()).edges.items()
        }
        return Graph(self.origin, {name: needs for name, needs in edges.items() if needs})

    def _names(self) -> set[str]:
        return {*self.edges, *(need for needs in self.edges.values() for need in needs)}

    def _known(self, op: str) -> str:
        names = self._names()
        name = op if op in names else _without_overload(op)
        if name not in names:
            raise OpdiffError(f"'{op}' is not in the graph{did_you_mean(name, list(names))}", self.origin)
        return name

    def _build(self, roots: Iterable[str], train: bool) -> dict[str, str | None]:
        cut = list(dict.fromkeys(map(_without_overload, roots)))
        for root in sorted(set(cut) - self._names()):
            log.warning("%s: '%s' is not in the graph; it is kept, with no dependencies", self.origin, root)
        return _search([*cut, BASE, *([ROOT] if train else [])], self.edges)


def graph_of(oplist: OpList, origin: str) -> Graph:
    sections = [section for section in oplist.sections.values() if section.graph]
    if not sections and (oplist.settings or any(section.entries for section in oplist.sections.values())):
        raise OpdiffError("not a dependency graph: expected records with `depends`, or a mapping of lists", origin)
    edges: dict[str, dict[str, int]] = {}
    for name, entries in (item for section in sections for item in section.entries.items()):
        for entry in entries:
            edges.setdefault(name, {}).update(dependencies(entry))
    return Graph(origin, {name: tuple(needs) for name, needs in edges.items()})


def _without_overload(op: str) -> str:
    return op.partition(".")[0]


def _search(starts: list[str], edges: Mapping[str, Iterable[str]]) -> dict[str, str | None]:
    """Breadth first: all that is reached, each with the op that it was first reached from."""
    parents: dict[str, str | None] = dict.fromkeys(starts)
    queue = deque(starts)
    while queue:
        name = queue.popleft()
        for need in edges.get(name, ()):
            if need not in parents:
                parents[need] = name
                queue.append(need)
    return parents


def _path_to(op: str, parents: Mapping[str, str | None]) -> tuple[str, ...]:
    path = [op]
    while (parent := parents[path[-1]]) is not None:
        path.append(parent)
    return tuple(reversed(path))
