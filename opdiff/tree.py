"""The tree that every format is parsed into: scalars, lists and mappings that know their place in the text."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterator
from functools import lru_cache
from json.encoder import encode_basestring as quoted
from typing import NamedTuple

from opdiff.errors import OpdiffError

EXPRESSION = "!expr"  # the tag of a Python expression that is kept as text
TAG_FIELD = "(tag)"


class Remarks(NamedTuple):
    """What stands around an entry in its file and travels with it."""

    above: tuple[str, ...] = ()
    beside: str = ""
    spaced: bool = False
    heading: str = ""  # the comment directly above, even if it is not the entry's own


class Node:
    """`start` and `end` are character offsets. Plain slotted classes: a large file has a million of these."""

    __slots__ = ("alias_of", "end", "line", "remarks", "start", "style", "tag")

    def __init__(self, style: str = "", line: int = 0, start: int = 0, end: int = 0) -> None:
        self.style = style
        self.line = line
        self.start = start
        self.end = end
        self.tag: str | None = None
        self.alias_of: Node | None = None
        self.remarks: Remarks | None = None


class Scalar(Node):
    """Styles: "" (plain YAML), a quote, "|", ">", or "json" when `text` is a JSON number, boolean or null."""

    __slots__ = ("text",)

    def __init__(self, text: str, style: str = "", line: int = 0, start: int = 0, end: int = 0) -> None:
        # Node.__init__ is spelt out: this is the hottest call in a diff.
        self.text = text
        self.style = style
        self.line = line
        self.start = start
        self.end = end
        self.tag = self.alias_of = self.remarks = None


class Seq(Node):
    """Styles: "block", "lines", the opening bracket, or "bare" for a Python tuple or `set()` that has none."""

    __slots__ = ("items", "python_type")

    def __init__(self, items: list[Node], style: str = "block", line: int = 0, start: int = 0, end: int = 0) -> None:
        Node.__init__(self, style, line, start, end)
        self.items = items
        self.python_type = "list"


Pair = tuple[Scalar, Node]


class Map(Node):
    """Styles: "block", "{", "module" (Python assignments), "stream" (a file's documents).

    `pairs` is what the text holds; `fields` is what it means once YAML merge keys are followed.
    """

    __slots__ = ("fields", "pairs")

    def __init__(self, pairs: list[Pair], style: str = "block", line: int = 0, start: int = 0, end: int = 0) -> None:
        Node.__init__(self, style, line, start, end)
        self.pairs = pairs
        self.fields = {pair[0].text: pair for pair in pairs}
        if len(self.fields) != len(pairs):
            _refuse_duplicate(pairs)
        if "<<" in self.fields and (inherited := self.merged()):
            del self.fields["<<"]
            for source in inherited:
                self.fields.update({name: pair for name, pair in source.fields.items() if name not in self.fields})

    def get(self, name: str) -> Node | None:
        pair = self.fields.get(name)
        return pair[1] if pair else None

    def merged(self) -> list[Map]:
        """The mappings that a `<<` key brings in, strongest first."""
        for key, value in self.pairs:
            if key.text == "<<" and not key.style:
                sources = value.items if isinstance(value, Seq) else [value]
                if all(isinstance(source, Map) for source in sources):
                    return [source for source in sources if isinstance(source, Map)]
        return []


def _refuse_duplicate(pairs: list[Pair]) -> None:
    seen: dict[str, int] = {}
    for key, _ in pairs:
        if key.text in seen:
            raise OpdiffError(f"duplicate key '{key.text}' (first on line {seen[key.text]})", line=key.line)
        seen[key.text] = key.line


def stream_of(documents: list[Node], end: int = 0) -> Map:
    """The root of a file: its documents by number. An empty file has one blank document, at its end."""
    documents = documents or [Scalar("", "", 1, end, end)]
    return Map([(Scalar(str(number), "", node.line), node) for number, node in enumerate(documents, 1)], "stream")


def children(node: Node) -> list[Node]:
    if isinstance(node, Map):
        return [value for _, value in node.pairs]
    return node.items if isinstance(node, Seq) else []


def collections(node: Node) -> Iterator[Seq | Map]:
    """Every list and mapping written at or below `node`, parents first. Aliases are not entered."""
    if isinstance(node, Seq | Map) and node.alias_of is None:
        yield node
        for child in children(node):
            if not isinstance(child, Scalar):
                yield from collections(child)


def like(model: Node, node: Node) -> Node:
    """`node`, given the tag and comments of `model`."""
    node.tag, node.remarks = model.tag, model.remarks
    return node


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
