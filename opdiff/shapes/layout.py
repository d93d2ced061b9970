"""Which parts of a tree are sections, tables, graphs and settings. All sides are judged together, so they agree.

Whatever role a part is given, every value in it is still compared.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from opdiff.config import ReadOptions
from opdiff.model import MARKERS, Document, Keys
from opdiff.shapes import vocabulary as words
from opdiff.shapes.records import DEPENDENCY_FIELDS, choose_id_field, entry_of
from opdiff.tree import Map, Node, Scalar, Seq, canonical, children, is_empty, kind

MapRole = Literal["group", "table", "graph", "setting"]
ListRole = Literal["group", "ops", "graph", "setting"]
Fields = dict[str, list[Node]]  # each key's values on all sides


class Role(NamedTuple):
    """What the mappings and the lists at one path are. A "group" holds sections and settings."""

    map: MapRole = "group"
    list: ListRole = "ops"
    id_field: str | None = None
    null_is_section: bool = False
    has_members: bool = False  # on some side; they then tell the difference from an empty side
    settings: frozenset[str] = frozenset()  # the keys of a table that are not ops


Layout = dict[Keys, Role]  # the path () is present when each document of the file is one record

_MANY = 12  # more keys than an op has attributes


def decide(documents: Sequence[Document], reading: ReadOptions) -> Layout:
    streams = [Seq([root for root in children(d.root) if not is_empty(root)]) for d in documents]
    if not reading.shape and any(len(stream.items) > 1 for stream in streams) and _are_records(streams, reading):
        return {(): _list_roles(streams, reading)}
    layout: Layout = {}
    for number, roots in _gather([document.root for document in documents]).items():
        _visit((number,), roots, reading, layout)
    return layout


def _are_records(streams: list[Seq], reading: ReadOptions) -> bool:
    roots = [root for stream in streams for root in stream.items]
    named = all(entry_of(root, reading.key).id_field for root in roots)
    return named and not _has_name_lists(_gather(_maps(roots)))


def _gather(maps: Sequence[Map]) -> Fields:
    values: Fields = {}
    for mapping in maps:
        for name, (_, value) in mapping.fields.items():
            values.setdefault(name, []).append(value)
    return values


def _maps(nodes: Sequence[Node]) -> list[Map]:
    return [node for node in nodes if isinstance(node, Map) and node.fields]


def _visit(path: Keys, nodes: list[Node], reading: ReadOptions, layout: Layout) -> None:
    if reading.shape == "settings":
        layout[path] = Role("setting", "setting")
        return
    maps, lists = _maps(nodes), [node for node in nodes if isinstance(node, Seq)]
    fields = _gather(maps)
    role = _list_roles(lists, reading)
    if maps:
        map_role = _map_role(path, maps, fields, reading.shape)
        role = role._replace(map=map_role, null_is_section=map_role in ("table", "graph"), has_members=True)
    elif role.list == "group":
        role = role._replace(has_members=True)
    elif role.list != "setting" and all(is_empty(node) or not isinstance(node, Scalar) for node in nodes):
        key = path[-1]
        hollow_settings = words.holds_settings(key) and not lists
        role = role._replace(null_is_section=not hollow_settings, map="graph" if words.holds_a_graph(key) else "group")
    if role.map == "table" and not reading.shape:
        role = role._replace(settings=_settings_among(fields))
    layout[path] = role
    below = fields if role.map == "group" else {}
    for item in (item for seq in lists if role.list == "group" for item in seq.items):
        below.setdefault(entry_of(item, None).name, []).append(item)
    for name, values in below.items():
        _visit((*path, name), values, reading, layout)


def _list_roles(lists: list[Seq], reading: ReadOptions) -> Role:
    items = [item for seq in lists for item in seq.items]
    records = [item for item in items if isinstance(item, Map)]
    if reading.shape != "lists" and _all_numbers(items):
        return Role(list="setting")
    if records and not reading.key and _hold_lists_of_ops(lists, records):
        return Role(list="group")
    is_graph = any(field in record.fields for record in records for field in DEPENDENCY_FIELDS)
    return Role(list="graph" if is_graph else "ops", id_field=reading.key or choose_id_field(lists))


def _hold_lists_of_ops(lists: list[Seq], records: list[Map]) -> bool:
    """As in `- {name: cpu, ops: [add]}`, where the records are back ends and not ops."""
    keys = [key for key in {key for record in records for key in record.fields} if words.names_a_list_of_ops(key)]
    if not any(isinstance(record.get(key), Seq) for key in keys for record in records):
        return False
    entries = [[entry_of(item, None) for item in seq.items] for seq in lists]
    return all(len({entry.name for entry in side if entry.id_field}) == len(side) for side in entries)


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


def _settings_among(fields: Fields) -> frozenset[str]:
    """`version: 1` beside ops that all have attributes."""
    scalars = [name for name, values in fields.items() if all(isinstance(value, Scalar) for value in values)]
    return frozenset(scalars if len(scalars) < len(fields) and all(map(words.is_setting, scalars)) else ())


def _map_role(path: Keys, maps: list[Map], fields: Fields, shape: str | None) -> MapRole:
    key, top = path[-1] if len(path) > 1 else "", len(path) == 1
    if maps[0].style in ("module", "table"):
        return "table" if maps[0].style == "table" else "group"
    kinds = Counter(_kind_of(values) for values in fields.values())
    only_lists = "list" in kinds and kinds.keys() <= {"list", "null"}
    if shape == "graph" and only_lists:
        return "graph"
    if shape in ("table", "tables", "lists"):
        return "table" if shape == "table" or (shape == "tables" and not top) else "group"
    if only_lists and (words.holds_a_graph(key) or any(marker in fields for marker in MARKERS)):
        return "graph"
    if "list" in kinds and kinds["list"] * 10 > kinds.total() - _MANY:
        return "table" if only_lists and words.holds_ops(key) and _list_dtypes_of_ops(fields) else "group"
    if words.holds_settings(key) or all(map(words.is_setting, fields)):
        return "group"
    if kinds.keys() == {"null"}:
        return "table" if not top and words.holds_ops(key) else "group"
    del kinds["null"]
    is_table = _nested_is_table(key, top, fields, kinds) if "map" in kinds else _flat_is_table(key, top, fields, kinds)
    return "table" if is_table else "group"


def _list_dtypes_of_ops(fields: Fields) -> bool:
    items = [item for values in fields.values() for value in values for item in children(value)]
    return bool(items) and all(isinstance(item, Scalar) and words.is_dtype(item.text) for item in items)


def _is_large_and_uniform(kinds: Counter[str]) -> bool:
    return kinds.total() >= _MANY and kinds.most_common(1)[0][1] * 5 >= kinds.total() * 4


def _flat_is_table(key: str, top: bool, fields: Fields, kinds: Counter[str]) -> bool:
    if words.holds_ops(key) or _is_large_and_uniform(kinds) or words.look_like_ops(fields):
        return True
    return kinds.keys() == {"text"} or (top and (len(kinds) == 1 or kinds.keys() <= {"text", "number"}))


def _nested_is_table(key: str, top: bool, fields: Fields, kinds: Counter[str]) -> bool:
    """Whether the keys of a mapping of mappings are ops, or the ops are further down."""
    nested = {name: inner for name, values in fields.items() if (inner := _gather(_maps(values)))}
    ops_below = sum(words.look_like_ops(inner) or _lists_ops(inner) for inner in nested.values())
    if ops_below * 2 >= len(nested) > 0:
        return False
    if words.look_like_ops([name for name in fields if not words.is_setting(name)]):
        return True
    attributes_below = _are_attributes(nested)
    if any(map(_has_name_lists, nested.values())) and not attributes_below:
        return False
    if words.holds_ops(key) or _is_large_and_uniform(kinds):
        return not (nested and all(map(_is_wide, nested.values())))
    irregular = any(len({_kind_of(values) == "map" for values in inner.values()}) > 1 for inner in nested.values())
    if attributes_below and kinds["map"] * 2 >= kinds.total() and (top or not irregular):
        return not all(map(words.holds_ops, nested))
    if any(words.holds_ops(name) or _is_table(inner) for name, inner in nested.items()):
        return False
    hollow = all(is_empty(value) for inner in nested.values() for values in inner.values() for value in values)
    described = any(map(words.is_attribute, (name for inner in nested.values() for name in inner)))
    return top and kinds.keys() <= {"map", "text"} and (described or not irregular) and not hollow


def _lists_ops(fields: Fields) -> bool:
    """Whether one of the keys holds what is evidently a list of ops."""
    return any(
        words.names_a_list_of_ops(name) or words.look_like_ops([i.text for i in value.items if isinstance(i, Scalar)])
        for name, values in fields.items()
        for value in values
        if isinstance(value, Seq) and not words.is_attribute(name)
    )


def _has_name_lists(fields: Fields) -> bool:
    return any(
        _kind_of(values) == "list" or _has_name_lists(_gather(_maps(values)))
        for name, values in fields.items()
        if not words.is_attribute(name)
    )


def _is_wide(fields: Fields) -> bool:
    return len(fields) >= _MANY * 2


def _is_table(fields: Fields) -> bool:
    if any(map(words.is_attribute, fields)):
        return False
    nested = {name: inner for name, values in fields.items() if (inner := _gather(_maps(values)))}
    return len(fields) >= _MANY or _are_attributes(nested)


def _are_attributes(nested: dict[str, Fields]) -> bool:
    """Whether the keys one level down describe ops: they recur from op to op, and are not all lists of names."""
    members = [{name: values} for inner in nested.values() for name, values in inner.items()]
    if any(map(_is_wide, nested.values())) or all(map(_is_empty_or_lists, members)):
        return False
    uses = Counter(name for inner in nested.values() for name in inner)
    recurring = sum(count for name, count in uses.items() if count > 1 or words.is_attribute(name))
    return recurring * 2 > uses.total()


def _is_empty_or_lists(fields: Fields) -> bool:
    return _has_name_lists(fields) or all(_kind_of(values) == "null" for values in fields.values())
