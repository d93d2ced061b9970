"""Keeping an edit from reaching other keys through a YAML alias.

An alias stays if its anchor ends up holding what the alias should hold. Otherwise it is written out in full.
"""

from __future__ import annotations

from collections.abc import Iterator

from opdiff.splice.draft import Draft
from opdiff.tree import Map, Node, Seq, canonical, children


def detach_aliases(root: Map, draft: Draft) -> list[int]:
    """Returns the lines of the aliases that had to be written out."""
    surviving = list(_surviving(root, draft))
    anchors = {id(node) for _, node in surviving}
    hosts = {id(source): node for _, node in surviving if isinstance(node, Map) for source in node.merged()}
    lines = []
    for parent, node in surviving:
        if node.alias_of is not None and id(node) not in draft.replaced:
            wanted, offered = draft.result(node), draft.result(node.alias_of)
            host = hosts.get(id(node))
            fits = _merge_fits(host, wanted, offered, draft) if host else canonical(wanted) == canonical(offered)
            if not (id(node.alias_of) in anchors and fits):
                draft.replace(parent, node, wanted)
                lines.append(node.line)
    return lines


def _surviving(parent: Node, draft: Draft) -> Iterator[tuple[Node, Node]]:
    """Each value that will still be written, with its parent. A replaced value keeps its anchor."""
    for node in children(parent):
        if id(node) not in draft.deleted:
            yield parent, node
            if isinstance(node, Seq | Map) and node.alias_of is None and id(node) not in draft.replaced:
                yield from _surviving(node, draft)


def _merge_fits(host: Map, wanted: Node, offered: Node, draft: Draft) -> bool:
    """Under `<<`, the host can override what it must not inherit, and need not add what it will."""
    if not (isinstance(wanted, Map) and isinstance(offered, Map)):
        return False
    runs = draft.runs.get(id(host), {})
    own = {key.text for key, value in host.pairs if id(value) not in draft.deleted}
    added = {key.text for run in runs.values() for key, _ in run if key}
    wanted_data, offered_data = (
        {name: canonical(value) for name, (_, value) in side.fields.items() if name not in own | added}
        for side in (wanted, offered)
    )
    if offered_data.keys() - wanted_data.keys():
        return False
    merge_value = next(value for key, value in host.pairs if key.text == "<<")
    intended = draft.result(host)
    for name in (name for name, data in wanted_data.items() if data != offered_data.get(name)):
        assert isinstance(intended, Map)
        draft.insert(host, merge_value, *intended.fields[name])
    if len(host.merged()) == 1:
        inherited = {(name, canonical(value)) for name, (_, value) in offered.fields.items()}
        redundant = [i for run in runs.values() for i in run if i.key and (i.key.text, canonical(i.value)) in inherited]
        draft.unwritten.update((id(host), id(insertion.value)) for insertion in redundant)
    return True
