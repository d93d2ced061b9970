"""A Document, seen through a layout, as sections and settings."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence

from opdiff.config import ReadOptions
from opdiff.model import Document, Entry, Keys, Leaf, OpList, Section
from opdiff.shapes.layout import Layout, decide
from opdiff.shapes.records import entry_of, flatten
from opdiff.tree import TAG_FIELD, Map, Node, Seq, is_blank, is_empty


def op_lists(documents: Sequence[Document], reading: ReadOptions) -> list[OpList]:
    layout = decide(documents, reading)
    return [op_list(document, layout) for document in documents]


def op_list(document: Document, layout: Layout) -> OpList:
    result = OpList(document, {}, {})
    roots = {number: root for number, (_, root) in document.root.fields.items() if not is_blank(root)}
    if records := layout.get(()):
        entries = (entry_of(root, records.id_field) for root in roots.values() if not is_empty(root))
        _add_section(result, ("1",), 1, Seq(list(roots.values())), entries, records.list == "graph")
    for number, root in () if records else roots.items():
        _collect(root, (number,), root.line, layout, result)
    for name, line, code in document.unread_code:
        known = result.settings.get((name, "(code)"), Leaf("[]", line))
        result.settings[name, "(code)"] = Leaf(json.dumps([*json.loads(known.json), code]), known.line)
    return result


def _collect(node: Node, path: Keys, line: int, layout: Layout, result: OpList, id_field: str | None = None) -> None:
    role = layout[path]
    if isinstance(node, Seq) and role.list == "group":
        for item in node.items:
            entry = entry_of(item, None)
            _collect(item, (*path, entry.name), entry.line, layout, result, entry.id_field)
    elif isinstance(node, Seq) and role.list != "setting":
        entries = (entry_of(item, role.id_field) for item in node.items if not is_blank(item))
        _add_section(result, path, line, node, entries, role.list == "graph")
    elif isinstance(node, Map) and (node.style == "module" or (node.fields and role.map == "group")):
        for name, (key, value) in node.fields.items():
            if name != id_field or len(node.fields) == 1:
                _collect(value, (*path, name), key.line, layout, result)
    elif isinstance(node, Map) and node.fields and role.map != "setting":
        members = [Entry(name, key.line, key, value) for name, (key, value) in node.fields.items()]
        _add_section(result, path, line, node, (e for e in members if e.name not in role.settings), role.map == "graph")
        for name in sorted(role.settings & node.fields.keys()):
            _add_settings(result, (*path, name), node.fields[name][0].line, node.fields[name][1])
    elif is_empty(node) and role.null_is_section:
        _add_section(result, path, line, node, (), "graph" in (role.map, role.list))
    elif not (is_empty(node) and (len(path) == 1 or role.has_members)):
        _add_settings(result, path, line, node)
        return
    if node.tag:
        result.settings[*path[1:], TAG_FIELD] = Leaf(json.dumps(node.tag), line)


def _add_settings(result: OpList, path: Keys, line: int, node: Node) -> None:
    leaves: dict[Keys, Leaf] = {}
    flatten(node, path[1:], line, leaves)
    for keys, leaf in leaves.items():
        result.settings[(f"document {path[0]}", *keys) if keys in result.settings else keys] = leaf


def _add_section(result: OpList, path: Keys, line: int, node: Node, entries: Iterable[Entry], graph: bool) -> None:
    by_name: dict[str, list[Entry]] = {}
    for entry in entries:
        by_name.setdefault(entry.name, []).append(entry)
    reduced = graph and result.document.format == "python" and not isinstance(node, Seq)
    name = "" if reduced and "" not in result.sections else "/".join(path[1:])
    while name in result.sections:
        name = f"{name} (document {path[0]})".strip()
    result.sections[name] = Section(name, path, line, node, by_name, graph, reduced)
