"""Merging dispatch tables back end by back end, however each side groups them in keys such as `CPU, CUDA`."""

from __future__ import annotations

from opdiff.dialects.base import back_ends
from opdiff.splice.outcome import Prefer
from opdiff.tree import Map, Node, Pair, Scalar, canonical

Clash = tuple[str, Node | None, Node | None, Node | None]  # a back end, then base, ours and theirs


def merge_dispatch(base: Node | None, ours: Map, theirs: Map, prefer: Prefer) -> tuple[Map, list[Clash]]:
    sides = _kernels(base), _kernels(ours), _kernels(theirs)
    merged: dict[str, Node] = {}
    clashes: list[Clash] = []
    for name in {**sides[1], **sides[2]}:
        old, mine, new = (side.get(name) for side in sides)
        was, have, wanted = (node and canonical(node) for node in (old, mine, new))
        clash = have not in (was, wanted) and wanted != was
        if clash:
            clashes.append((name, old, mine, new))
        if winner := new if have == was != wanted or (clash and prefer == "theirs") else mine:
            merged[name] = winner
    groups: list[list[str]] = []
    for key in ours.fields:
        by_kernel: dict[str, list[str]] = {}
        for name in (name for name in back_ends(key) if name in merged):
            by_kernel.setdefault(canonical(merged[name]), []).append(name)
        groups += by_kernel.values()
    for key in theirs.fields:
        for name in (name for name in back_ends(key) if name in merged and name not in sides[1]):
            fitting = (
                g for g in groups if set(g) & set(back_ends(key)) and canonical(merged[g[0]]) == canonical(merged[name])
            )
            if group := next(fitting, None):
                group.append(name)
            else:
                groups.append([name])
    spelling = {tuple(back_ends(key)): key for key in ours.fields}
    pairs: list[Pair] = [(Scalar(spelling.get(tuple(g), ", ".join(g))), merged[g[0]]) for g in groups]
    return Map(pairs, ours.style), clashes


def _kernels(table: Node | None) -> dict[str, Node]:
    fields = table.fields if isinstance(table, Map) else {}
    return {name: value for key, (_, value) in fields.items() for name in back_ends(key)}
