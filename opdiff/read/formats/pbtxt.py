"""TensorFlow's op definitions in protobuf text: `ops.pbtxt`, and the `api_def` files."""

from dataclasses import replace

from opdiff.config import ReadOptions
from opdiff.errors import OpdiffError
from opdiff.model import Catalogue
from opdiff.read.formats.catalogue import CatalogueBuilder
from opdiff.read.formats.prototext import Message, Parser, Value

_API_DEF_NAME = "graph_op_name"
# What the schema says, which a text file does not: these become mappings by name, and these lists.
_NAMED_FIELDS = {"input_arg", "output_arg", "attr", "in_arg", "out_arg"}
_REPEATED_FIELDS = {"arg_order", "args", "attr", "control_output", "dim", "endpoint", "handle_data"}
_FLOAT_FIELDS = {"f", "float_val", "double_val"}


def read(text: str, options: ReadOptions) -> Catalogue:
    """Each `op { ... }` of a file, with its other fields as attributes."""
    parser = Parser(text)
    top = parser.parse().fields
    if top and "op" not in top:
        raise OpdiffError(f"no 'op {{ ... }}' in this protobuf text; its fields are: {', '.join(list(top)[:10])}")
    ops = [_as_message(value, "op", None) for value in top.pop("op", [])]
    # An api_def mentions only the arguments that it documents or renames, so it is no signature.
    is_api_def = any(_API_DEF_NAME in op.fields for op in ops)
    builder = CatalogueBuilder(text, "pbtxt", dialect="generic" if is_api_def else "tensorflow")
    for op in ops:
        name = _take_name(op, _API_DEF_NAME if _API_DEF_NAME in op.fields else "name", "op")
        builder.add(name, op.line, attributes=_attributes(op))
    for field, values in top.items():
        builder.set(field, _field_data(field, values, parent=""), 1)
    return replace(builder.build(has_comments=True), literal_spans=tuple(parser.literal_spans))


def _as_message(value: Value, field: str, line: int | None) -> Message:
    if not isinstance(value, Message):
        raise OpdiffError(f"expected '{field} {{ ... }}', found '{field}: {value}'", line=line)
    return value


def _take_name(message: Message, name_field: str, field: str) -> str:
    names = message.fields.pop(name_field, [])
    if len(names) != 1 or not isinstance(names[0], str) or not names[0]:
        raise OpdiffError(f"this {field} needs exactly one '{name_field}', as text", line=message.line)
    return names[0]


def _attributes(op: Message) -> dict[str, object]:
    attributes: dict[str, object] = {}
    for field, values in op.fields.items():
        if field in _NAMED_FIELDS:
            attributes[field] = _by_name(field, values, op.line)
        else:
            attributes[field] = _field_data(field, values, parent="op")
    return attributes


def _by_name(field: str, values: list[Value], line: int) -> dict[str, object]:
    named: dict[str, object] = {}
    for value in values:
        message = _as_message(value, field, line)
        name = _take_name(message, "name", field)
        if name in named:
            raise OpdiffError(f"duplicate {field} '{name}'", line=message.line)
        named[name] = _data(field, message)
    return named


def _field_data(field: str, values: list[Value], parent: str) -> object:
    is_repeated = parent == "list" or field in _REPEATED_FIELDS or field.endswith("_val")
    if is_repeated or len(values) != 1:
        return [_data(field, value) for value in values]
    return _data(field, values[0])


def _data(field: str, value: Value) -> object:
    if isinstance(value, Message):
        return {name: _field_data(name, values, parent=field) for name, values in value.fields.items() if values}
    if field in _FLOAT_FIELDS and isinstance(value, int):
        return float(value)
    return value
