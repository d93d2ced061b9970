"""What names a list item, and what else it says."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence

from opdiff.model import Entry, Keys, Leaf
from opdiff.tree import EXPRESSION, TAG_FIELD, Map, Node, Scalar, Seq, canonical, is_blank, is_empty, kind

ID_FIELDS = ("func", "op", "name", "api_name", "op_name", "operator", "backward_op", "function", "id")
DEPENDENCY_FIELDS = ("depends", "depends_on", "deps", "dependencies")
TAGS, DISPATCH = "tags", "dispatch"

_SIGNATURE = re.compile(r"([\w.:]+)\(.*\)(?: *->.*)?")


def choose_id_field(lists: Sequence[Seq]) -> str | None:
    """The field that all records have and that best tells them apart; None leaves each record to ID_FIELDS."""
    sides = [records for seq in lists if (records := [item for item in seq.items if isinstance(item, Map)])]
    if not sides:
        return None
    everyone = [record for records in sides for record in records]
    shared = [name for name in everyone[0].fields if all(isinstance(r.get(name), Scalar) for r in everyone)]

    def distinct(name: str) -> int:
        return sum(len({canonical(record.fields[name][1]) for record in records}) for records in sides)

    def is_text(name: str) -> bool:
        return all(kind(record.fields[name][1]) == "text" for record in everyone)

    if known := [name for name in shared if name in ID_FIELDS]:
        return known[0] if len(known) == 1 else max(known, key=lambda name: (is_text(name), distinct(name)))
    if all(any(name in record.fields for name in ID_FIELDS) for record in everyone):
        return None
    if all(len(records) == 1 and len(records[0].fields) == 1 for records in sides):
        return None  # `- add: kernel` is a name with a value
    best = max(filter(is_text, shared), key=distinct, default="")
    return best if best and distinct(best) * 10 >= len(everyone) * 9 else None


def scalar_name(node: Scalar) -> str:
    return f"{node.tag} {node.text}" if node.tag and node.tag != EXPRESSION else node.text


def entry_of(item: Node, id_field: str | None) -> Entry:
    """An item that nothing names is named by its whole content, so that it is still compared."""
    if isinstance(item, Scalar):
        if "(" in item.text and not item.tag and (signature := _SIGNATURE.fullmatch(item.text)):
            return Entry(signature[1], item.line, item, item)
        return Entry(scalar_name(item) if item.tag else item.text, item.line, item)
    if isinstance(item, Map):
        for field in (id_field, *ID_FIELDS) if id_field else ID_FIELDS:
            pair = item.fields.get(field)
            if pair and isinstance(label := pair[1], Scalar) and label.text:
                line = item.line if item.alias_of else label.line
                return Entry(label.text.partition("(")[0].strip() or label.text, line, label, item, field)
        if len(item.fields) == 1 and not item.tag:
            [(key, value)] = item.fields.values()
            return Entry(key.text, item.line, key, value)
    return Entry(canonical(item), item.line, None)


def is_unordered(field: str | None) -> bool:
    return field == TAGS or field in DEPENDENCY_FIELDS


def set_members(node: Node) -> list[Node]:
    """The members of an unordered attribute, where a lone string stands for a list of one."""
    members = node.items if isinstance(node, Seq) else [] if is_empty(node) else [node]
    return [member for member in members if not is_blank(member)]


def back_ends(key: str) -> list[str]:
    """A dispatch key such as `CPU, CUDA` stands for each back end in it."""
    return [part.strip() for part in key.split(",") if part.strip()] or [key]


def dependencies(entry: Entry) -> dict[str, int]:
    """What a graph node depends on, each with its line."""
    value = entry.value
    lists = [value.get(field) for field in DEPENDENCY_FIELDS] if isinstance(value, Map) else [value]
    found: dict[str, int] = {}
    for member in (member for node in lists if node is not None for member in set_members(node)):
        found.setdefault(entry_of(member, "name").name, member.line)
    return found


def attributes(entry: Entry, in_graph: bool) -> dict[Keys, Leaf]:
    """Every leaf value or list of an entry, other than its name and its dependencies."""
    leaves: dict[Keys, Leaf] = {}
    value = entry.value
    if isinstance(value, Map) and value.fields:
        flatten(value, (), entry.line, leaves)
        if entry.id_field and entry.label and scalar_name(entry.label) == entry.name:
            del leaves[entry.id_field,]
        for field in DEPENDENCY_FIELDS if in_graph else ():
            if (node := value.get(field)) and not isinstance(node, Map):
                del leaves[field,]
                _dependency_details(node, field, leaves)
    elif value is not None and in_graph:
        _dependency_details(value, DEPENDENCY_FIELDS[0], leaves)
    elif value is not None:
        flatten(value, (), entry.line, leaves)
    return leaves


def _dependency_details(node: Node, field: str, leaves: dict[Keys, Leaf]) -> None:
    for member in set_members(node):
        if isinstance(member, Map) and (len(member.fields) > 1 or "name" not in member.fields):
            entry = entry_of(member, "name")
            leaves.update({(field, entry.name, *keys): leaf for keys, leaf in attributes(entry, False).items()})


def flatten(node: Node, keys: Keys, line: int, leaves: dict[Keys, Leaf]) -> None:
    field = keys[-1] if keys else None
    if isinstance(node, Map) and node.fields:
        if node.tag:
            leaves[*keys, TAG_FIELD] = Leaf(json.dumps(node.tag), line)
        for name, (key, value) in node.fields.items():
            for part in back_ends(name) if field == DISPATCH else (name,):
                path = (*keys, part)
                while path in leaves:  # a back end that is listed twice must not hide its first kernel
                    path = (*keys, f"{path[-1]} (again)")
                flatten(value, path, key.line, leaves)
    elif is_unordered(field) and not (node.tag or is_empty(node)):
        leaves[keys] = Leaf(f"[{', '.join(sorted({canonical(member) for member in set_members(node)}))}]", line)
    else:
        leaves[keys] = Leaf(canonical(node), line)
