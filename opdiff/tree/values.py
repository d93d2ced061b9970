"""What a node means as data."""

import json
import math
import re
from functools import lru_cache
from json.encoder import encode_basestring as quoted

from opdiff.tree.nodes import Map, Node, Scalar, Seq, children

TAG_FIELD = "(tag)"

# Values are typed as in YAML 1.1, because PyYAML is what these files' consumers read them with.
_WORDS = {
    spelling: value
    for value, words in (("true", "true yes on"), ("false", "false no off"), ("null", "null ~"))
    for word in words.split()
    for spelling in (word, word.title(), word.upper())
} | {"": "null"}
_INTEGER = re.compile(r"[-+]?(?:0b[01][01_]{0,99}|0x[\da-fA-F][\da-fA-F_]{0,99}|0[0-7_]{0,99}|[1-9][\d_]{0,99})", re.A)
_FLOAT = re.compile(r"(?:[-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)(?:[eE][-+]\d+)?", re.A)


@lru_cache(maxsize=4096)
def _resolve(text: str) -> str:
    digits = text.replace("_", "")
    if _INTEGER.fullmatch(text):
        return str(int(digits, 8 if re.fullmatch(r"[-+]?0\d+", digits) else 0))
    if _FLOAT.fullmatch(text) and math.isfinite(float(digits)):
        return repr(float(digits))
    return quoted(text)


def canonical(node: Node) -> str:
    """The node's data as JSON text with sorted keys. Unlike Python's values, 1, 1.0 and true stay distinct."""
    if isinstance(node, Scalar):
        text = node.text
        if node.tag:
            return quoted(f"{node.tag} {text}")
        if node.style:
            return text if node.style == "json" else quoted(text)
        return _WORDS.get(text) or (_resolve(text) if text[0] in "0123456789+-." else quoted(text))
    if isinstance(node, Seq):
        body = f"[{', '.join([canonical(item) for item in node.items])}]"
        return f'{{"(items)": {body}, "{TAG_FIELD}": {quoted(node.tag)}}}' if node.tag else body
    assert isinstance(node, Map)
    fields = [f"{quoted(name)}: {canonical(pair[1])}" for name, pair in node.fields.items()]
    if node.tag:
        fields.append(f'"{TAG_FIELD}": {quoted(node.tag)}')
    return f"{{{', '.join(sorted(fields))}}}"


def kind(node: Node) -> str:
    """One of map, list, text, number, bool and null."""
    if not isinstance(node, Scalar):
        return "map" if isinstance(node, Map) else "list"
    return {'"': "text", "n": "null", "t": "bool", "f": "bool"}.get(canonical(node)[0], "number")


def is_empty(node: Node) -> bool:
    return kind(node) == "null" if isinstance(node, Scalar) else not children(node)


def is_blank(node: Node) -> bool:
    """Whether nothing at all is written, as after a lone `-`."""
    return isinstance(node, Scalar) and not (node.text or node.style or node.tag)


_ALSO_TYPED = re.compile(
    r"[-+]?\.(?:inf|Inf|INF|nan|NaN|NAN)|\d{4}-\d\d?-\d\d?(?:[Tt ].*)?|[-+]?\d+(?::[0-5]?\d)+(?:\.\d*)?|=|<<"
)


def needs_quotes_to_be_text(text: str) -> bool:
    """Whether PyYAML reads `text`, unquoted, as something other than a string."""
    return kind(Scalar(text)) != "text" or bool(_ALSO_TYPED.fullmatch(text))


def from_data(value: object, line: int = 0) -> Node:
    if isinstance(value, dict):
        return Map([(Scalar(str(key), '"', line), from_data(item, line)) for key, item in value.items()], "{", line)
    if isinstance(value, list | tuple):
        return Seq([from_data(item, line) for item in value], "[", line)
    if isinstance(value, str) or (isinstance(value, float) and not math.isfinite(value)):
        return Scalar(str(value), '"', line)
    return Scalar(json.dumps(value), "json", line)
