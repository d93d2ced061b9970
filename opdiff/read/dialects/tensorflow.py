"""TensorFlow's op definitions, and the lists of what the TensorFlow.js converter reads of each op."""

from __future__ import annotations

from opdiff.model import Argument, Deprecation, Entry, Section, Severity, Signature, Support
from opdiff.model.op import ANY_VALUE, Category, Feature, Names
from opdiff.read.dialects import rows
from opdiff.read.dialects.base import Dialect, Meaning
from opdiff.read.dialects.calls import CallRules
from opdiff.read.dialects.python_names import PythonNames
from opdiff.read.dialects.values import at, items_of, pairs_of, says_yes, text_of
from opdiff.tree import Node


class GraphRules(CallRules):
    """A fixed type may become an attribute that defaults to it. `T:DT_FLOAT` spells such a type."""

    renamed_result = Severity.BREAKS  # a saved function refers to results by name

    def accepts(self, wider: str, narrower: str) -> bool:
        """This goes both ways, since a graph that does not set the attribute keeps its types."""
        first, _, first_default = wider.partition(":")
        second, _, second_default = narrower.partition(":")
        return first in (second, second_default) or second == first_default


class TensorFlow(Dialect):
    """`{input_arg: {x: {type_attr: T}}, output_arg: {...}, attr: {T: {type: type}}}`."""

    name = "tensorflow"
    deprecation_fields = frozenset({"deprecation"})
    rules = GraphRules()
    python = PythonNames(functions={"": ("tensorflow.raw_ops.{op}", "tensorflow.compat.v1.raw_ops.{op}")})
    signature_fields = frozenset({"input_arg", "output_arg", "attr"})
    support_fields = frozenset({"attr", "inputs", "attrs"})

    def recognises(self, entry: Entry) -> bool:
        return any(at(entry.value, field) for field in ("input_arg", "output_arg", "tfOpName"))

    def meaning(self, field: str) -> Meaning:
        if field in ("input_arg", "output_arg"):
            return Meaning.ORDERED
        return super().meaning(field)

    def signature(self, entry: Entry) -> Signature | None:
        if at(entry.value, "tfOpName"):
            return None
        attributes = pairs_of(at(entry.value, "attr"))
        arguments = _tensors(at(entry.value, "input_arg"), attributes)
        for name, fields in attributes.items():
            arguments.append(Argument(name, text_of(at(fields, "type")), _default(fields), keyword_only=True))
        return Signature(entry.name, tuple(arguments), tuple(_tensors(at(entry.value, "output_arg"), attributes)))

    def support(self, entry: Entry, section: Section) -> Support:
        attributes = pairs_of(at(entry.value, "attr")).items()
        return rows.combined(None, (), {(name,): _allowed(fields) for name, fields in attributes if _is_type(fields)})

    def deprecation(self, entry: Entry) -> Deprecation | None:
        notice = at(entry.value, "deprecation")
        if notice is None:
            return None
        version = text_of(at(notice, "version"))
        return Deprecation(text_of(at(notice, "explanation")), f"GraphDef version {version}" if version else None)

    def features(self, entry: Entry, section: Section) -> dict[Feature, Names]:
        if at(entry.value, "tfOpName"):
            return _converted(entry.value)
        attributes = pairs_of(at(entry.value, "attr")).items()
        return {Feature(Category.OTHER, name): _allowed(fields) for name, fields in attributes if not _is_type(fields)}


def _is_type(attribute: Node) -> bool:
    return text_of(at(attribute, "type")) in ("type", "list(type)")


def _tensors(mapping: Node | None, attributes: dict[str, Node]) -> list[Argument]:
    tensors = []
    for name, fields in pairs_of(mapping).items():
        type = text_of(at(fields, "type") or at(fields, "type_attr") or at(fields, "type_list_attr"))
        prefix = "ref " if says_yes(at(fields, "is_ref")) else ""
        if count := at(fields, "number_attr"):
            prefix += f"{text_of(count)}*"
        if default := _default(attributes.get(type)):
            type = f"{type}:{prefix}{default}"
        tensors.append(Argument(name, prefix + type))
    return tensors


def _default(attribute: Node | None) -> str | None:
    """A default is a message with one field, whose name only repeats the type."""
    message = at(attribute, "default_value")
    if message is None:
        return None
    for value in pairs_of(message).values():
        items = items_of(value)
        return text_of(items[0] if len(items) == 1 else value) or '""'
    return "{}"


def _allowed(attribute: Node) -> Names:
    lists = pairs_of(at(attribute, "allowed_values", "list"))
    return frozenset(text_of(item) for values in lists.values() for item in items_of(values)) or ANY_VALUE


def _converted(value: Node | None) -> dict[Feature, Names]:
    """The inputs, by position, and the attributes that the converter reads. Its own names for them are private."""
    features = {}
    for field, key in (("inputs", "start"), ("attrs", "tfName")):
        read = [item for item in items_of(at(value, field)) if not says_yes(at(item, "notSupported"))]
        features[Feature(Category.OTHER, field)] = frozenset(
            text_of(at(item, key) or at(item, "name")) for item in read
        )
    return features
