"""What names a list item, and what a graph's node depends on."""

from __future__ import annotations

import re
from collections.abc import Sequence

from opdiff.model import Entry
from opdiff.tree import EXPRESSION, Map, Node, Scalar, Seq, canonical, is_blank, is_empty, kind

ID_FIELDS = ("func", "op", "name", "api_name", "op_name", "operator", "backward_op", "function", "id")
DEPENDENCY_FIELDS = ("depends", "depends_on", "deps", "dependencies")

_SIGNATURE = re.compile(r"([\w.:]+)\(.*\)(?: *->.*)?")
_MOSTLY_DISTINCT = 0.9  # the share of records that a field of unknown name must tell apart to name them


def choose_id_field(lists: Sequence[Seq]) -> str | None:
    """The field that all records have and that best tells them apart. None leaves each record to ID_FIELDS."""
    sides = [[item for item in seq.items if isinstance(item, Map)] for seq in lists]
    sides = [records for records in sides if records]
    everyone = [record for records in sides for record in records]
    if not everyone:
        return None
    shared = [name for name in everyone[0].fields if all(isinstance(r.get(name), Scalar) for r in everyone)]

    def distinct(name: str) -> int:
        return sum(len({canonical(record.fields[name][1]) for record in records}) for records in sides)

    def is_text(name: str) -> bool:
        return all(kind(record.fields[name][1]) == "text" for record in everyone)

    known = [name for name in shared if name in ID_FIELDS]
    if len(known) == 1:
        return known[0]
    if known:
        return max(known, key=lambda name: (is_text(name), distinct(name)))
    if all(any(name in record.fields for name in ID_FIELDS) for record in everyone):
        return None
    if all(len(records) == 1 and len(records[0].fields) == 1 for records in sides):
        return None  # `- add: kernel` is a name with a value
    best = max(filter(is_text, shared), key=distinct, default=None)
    if best and distinct(best) >= len(everyone) * _MOSTLY_DISTINCT:
        return best
    return None


def scalar_name(node: Scalar) -> str:
    """A scalar as a name: its text, however it is quoted, after any tag."""
    if node.tag and node.tag != EXPRESSION:
        return f"{node.tag} {node.text}"
    return node.text


def entry_of(item: Node, id_field: str | None) -> Entry:
    """A list item as an entry. One that nothing names is named by its whole content, so that it is still compared."""
    if isinstance(item, Scalar):
        if item.tag:
            return Entry(scalar_name(item), item.line, item, None, None, item)
        if "(" in item.text and (signature := _SIGNATURE.fullmatch(item.text)):
            return Entry(signature[1], item.line, item, item, None, item)
        return Entry(item.text, item.line, item, None, None, item)
    if isinstance(item, Map):
        for field in (id_field, *ID_FIELDS) if id_field else ID_FIELDS:
            label = item.get(field)
            if isinstance(label, Scalar) and label.text:
                name = label.text.partition("(")[0].strip() or label.text
                return Entry(name, item.line if item.alias_of else label.line, label, item, field, item)
        if len(item.fields) == 1 and not item.tag:
            [(key, value)] = item.fields.values()
            return Entry(key.text, item.line, key, value, item=item)
    return Entry(canonical(item), item.line, None, item=item)


def set_members(node: Node) -> list[Node]:
    """The members of an unordered attribute, where a lone string stands for a list of one."""
    if isinstance(node, Seq):
        return [member for member in node.items if not is_blank(member)]
    return [] if is_empty(node) else [node]


def dependency_lists(entry: Entry) -> dict[str, Node]:
    """The values in which a graph's node names what it depends on, by field."""
    value = entry.value
    if isinstance(value, Map):
        return {field: value.fields[field][1] for field in DEPENDENCY_FIELDS if field in value.fields}
    return {} if value is None else {DEPENDENCY_FIELDS[0]: value}


def dependencies(entry: Entry) -> dict[str, int]:
    """What a graph's node depends on, each with its line."""
    found: dict[str, int] = {}
    for node in dependency_lists(entry).values():
        for member in set_members(node):
            found.setdefault(entry_of(member, "name").name, member.line)
    return found
