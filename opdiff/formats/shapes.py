"""Which parts of a tree are sections, tables, graphs and settings. All sides are judged together, so they agree.

A wrong guess costs only wording: whatever the role, every value is still compared.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from opdiff.config import Reading
from opdiff.formats.records import DEPENDENCY_FIELDS, choose_id_field
from opdiff.model import MARKERS, Document, Keys
from opdiff.tree import Map, Node, Scalar, Seq, canonical, is_empty, kind

MapRole = Literal["group", "table", "graph", "setting"]


class Role(NamedTuple):
    """What the mappings and the lists at one path are. A "group" holds sections and settings."""

    map: MapRole = "group"
    list_of_ops: bool = False
    id_field: str | None = None
    list_is_graph: bool = False
    null_is_section: bool = False
    has_members: bool = False  # on some side; they then tell the difference from an empty side


Layout = dict[Keys, Role]

_MANY = 12  # more keys than an op has attributes
_HOLDS_OPS = re.compile(
    r"(?:^|[\W_])(?:ops|operators|operations|apis|functions|funcs|kernels|layers|map|mappings?|table|aliases|renames"
    r"|tolerances|thresholds|overrides|(?:white|black|allow|deny|skip|op_|api_)list|(?:un)?supported)$"
    r"|^(?:cpu|gpu|cuda|npu|xpu|tpu|xla|aten|torch|tensor|functional)$",
    re.I,
)
_HOLDS_SETTINGS = re.compile(r"(?:^|[\W_])(?:options|settings|config|meta|metadata|defaults|params|info|env)$", re.I)
_HOLDS_GRAPH = re.compile(r"(?:^|_)(?:deps|dependencies|graph)$", re.I)
_ATTRIBUTE = re.compile(
    r"tags|d?types|inputs?|outputs?|args|params?|shapes?|dispatch|variants|[ar]tol|" + "|".join(DEPENDENCY_FIELDS)
)
_DTYPE = re.compile(r"(?:\w+\.)?(?:b?float|fp|bf|u?int)\d+")


def decide(documents: Sequence[Document], reading: Reading) -> Layout:
    layout: Layout = {}
    for number, roots in _gather([document.root for document in documents]).items():
        _visit((number,), roots, reading, layout)
    return layout


def names_a_list_of_ops(key: str) -> bool:
    return bool(_HOLDS_OPS.search(key))


def _gather(maps: Sequence[Map]) -> dict[str, list[Node]]:
    """Each key's values on all sides."""
    values: dict[str, list[Node]] = {}
    for mapping in maps:
        for name, (_, value) in mapping.fields.items():
            values.setdefault(name, []).append(value)
    return values


def _maps(nodes: Sequence[Node]) -> list[Map]:
    return [node for node in nodes if isinstance(node, Map) and node.fields]


def _visit(path: Keys, nodes: list[Node], reading: Reading, layout: Layout) -> None:
    if reading.shape == "settings":
        layout[path] = Role("setting")
        return
    maps = _maps(nodes)
    items = [item for node in nodes if isinstance(node, Seq) for item in node.items]
    records = [item for item in items if isinstance(item, Map)]
    fields = _gather(maps)
    map_role = _map_role(path, maps, fields, reading.shape) if maps else "group"
    list_of_ops = reading.shape == "lists" or not _all_numbers(items)
    layout[path] = Role(
        map_role,
        list_of_ops,
        reading.key or choose_id_field([node for node in nodes if isinstance(node, Seq)]),
        any(field in record.fields for record in records for field in DEPENDENCY_FIELDS),
        map_role in ("table", "graph") if maps else list_of_ops and all(_may_hold_ops(node) for node in nodes),
        bool(maps),
    )
    if map_role == "group":
        for name, values in fields.items():
            _visit((*path, name), values, reading, layout)


def _may_hold_ops(node: Node) -> bool:
    return not isinstance(node, Scalar) or is_empty(node)


def _all_numbers(items: list[Node]) -> bool:
    """Numbers are values, not names, unless reading them as numbers would lose something, as with 1.10."""
    return bool(items) and all(
        _all_numbers(item.items) if isinstance(item, Seq) else _is_number(item) for item in items
    )


def _is_number(node: Node) -> bool:
    return isinstance(node, Scalar) and kind(node) == "number" and (canonical(node) == node.text or "e" in node.text)


def _kind_of(values: list[Node]) -> str:
    """What a key holds, by its first side that holds anything."""
    value = values[0]
    if isinstance(value, Scalar) and (found := kind(value)) != "null":
        return found
    value = next((value for value in values if not is_empty(value)), value)
    return "numbers" if isinstance(value, Seq) and _all_numbers(value.items) else kind(value)


def _map_role(path: Keys, maps: list[Map], fields: dict[str, list[Node]], shape: str | None) -> MapRole:
    key, top = path[-1] if len(path) > 1 else "", len(path) == 1
    if maps[0].style in ("module", "table"):
        return "table" if maps[0].style == "table" else "group"
    kinds = Counter(_kind_of(values) for values in fields.values())
    only_lists = "list" in kinds and kinds.keys() <= {"list", "null"}
    if shape == "graph" and only_lists:
        return "graph"
    if shape in ("table", "tables", "lists"):
        return "table" if shape == "table" or (shape == "tables" and not top) else "group"
    if only_lists and (_HOLDS_GRAPH.search(key) or any(marker in fields for marker in MARKERS)):
        return "graph"
    if "list" in kinds and kinds["list"] * 10 > kinds.total() - _MANY:
        return "group"
    if kinds.keys() == {"null"}:
        return "table" if not top and names_a_list_of_ops(key) else "group"
    if _HOLDS_SETTINGS.search(key):
        return "group"
    del kinds["null"]
    nested = {name: _gather(_maps(values)) for name, values in fields.items()} if "map" in kinds else {}
    if any(_has_name_lists(inner) for inner in nested.values()) and not _are_attributes(nested):
        return "group"
    if names_a_list_of_ops(key) or (len(fields) >= _MANY and kinds.most_common(1)[0][1] * 5 >= kinds.total() * 4):
        return "group" if nested and all(_is_wide(inner) for inner in nested.values()) else "table"
    if not nested:
        uniform = len(kinds) == 1 or kinds.keys() <= {"text", "number"}
        return "table" if (top and uniform) or kinds.keys() == {"text"} else "group"
    irregular = any(len({_kind_of(values) == "map" for values in inner.values()}) > 1 for inner in nested.values())
    if _are_attributes(nested) and kinds["map"] * 2 >= kinds.total() and (top or not irregular):
        return "group" if all(map(names_a_list_of_ops, nested)) else "table"
    if any(names_a_list_of_ops(name) or _is_table(inner) for name, inner in nested.items() if inner):
        return "group"
    hollow = all(is_empty(value) for inner in nested.values() for values in inner.values() for value in values)
    return "table" if top and kinds.keys() <= {"map", "text"} and not irregular and not hollow else "group"


def _has_name_lists(fields: dict[str, list[Node]]) -> bool:
    return any(
        _kind_of(values) == "list" or _has_name_lists(_gather(_maps(values)))
        for name, values in fields.items()
        if not _ATTRIBUTE.fullmatch(name)
    )


def _is_wide(fields: dict[str, list[Node]]) -> bool:
    return len(fields) >= _MANY * 2


def _is_table(fields: dict[str, list[Node]]) -> bool:
    if any(_DTYPE.fullmatch(name) or _ATTRIBUTE.fullmatch(name) for name in fields):
        return False
    return len(fields) >= _MANY or _are_attributes({name: _gather(_maps(values)) for name, values in fields.items()})


def _are_attributes(nested: dict[str, dict[str, list[Node]]]) -> bool:
    """Whether the keys one level down describe ops: they recur from op to op, and are not lists of ops themselves."""
    inners = [inner for inner in nested.values() if inner]
    uses = Counter(name for inner in inners for name in inner)
    if (
        not inners
        or any(map(_is_wide, inners))
        or any(names_a_list_of_ops(name) and _has_name_lists({name: inner[name]}) for inner in inners for name in inner)
    ):
        return False
    if all(
        _has_name_lists({name: values}) or _kind_of(values) == "null"
        for inner in inners
        for name, values in inner.items()
    ):
        return False
    recurring = sum(count for name, count in uses.items() if count > 1 or _ATTRIBUTE.fullmatch(name))
    return recurring * 2 > uses.total()
