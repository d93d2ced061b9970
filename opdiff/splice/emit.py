"""Nodes as new text, in the target's format and habits."""

from __future__ import annotations

import copy
import json
import re

from opdiff.errors import OpdiffError
from opdiff.splice.geometry import Habits
from opdiff.tree import EXPRESSION, Map, Node, Remarks, Scalar, Seq, canonical, children, kind, needs_quotes_to_be_text

_PLAIN = re.compile(r"(?:[^\s\-?:,\[\]{}#&*!|>'\"%@`]|-(?=[\w.]))(?:[^\s:]|:(?=\S)| +(?=[^\s#]))*")
_NOT_IN_FLOW = re.compile(r"[,\[\]{}?]")
_PYTHON_WORDS = {"true": "True", "false": "False", "null": "None"}
_NO_REMARKS = Remarks()


def double_quoted(text: str) -> str:
    """A string that YAML and Python read alike, with nothing invisible left raw."""
    body = json.dumps(text, ensure_ascii=False)
    if body.isprintable():
        return body
    return "".join(
        c if c.isprintable() else f"\\u{ord(c):04x}" if ord(c) < 0x10000 else f"\\U{ord(c):08x}" for c in body
    )


def name_scalar(text: str) -> Scalar:
    """A scalar that is plain if PyYAML would read it as this text."""
    return Scalar(text, "'" if needs_quotes_to_be_text(text) else "")


def as_text(node: Scalar) -> Scalar:
    if node.style or node.tag or not needs_quotes_to_be_text(node.text):
        return node
    node = copy.copy(node)
    node.style = "'"
    return node


def spell(text: str) -> str:
    """A text as YAML that may stand anywhere."""
    return Emitter("yaml", Habits()).scalar(name_scalar(text), in_flow=True)


def holds_comments(node: Node) -> bool:
    return any(child.remarks and (child.remarks.above or child.remarks.beside) for child in children(node))


def pairs_of(node: Seq | Map) -> list[tuple[Scalar | None, Node]]:
    return list(node.fields.values()) if isinstance(node, Map) else [(None, item) for item in node.items]


class Emitter:
    def __init__(self, format: str, habits: Habits) -> None:
        self.format = format
        self.habits = habits
        self.block_scalars = True

    def scalar(self, node: Scalar, in_flow: bool, quote: str | None = None) -> str:
        """`quote` is the style of the list that a name joins; it never changes what the scalar means."""
        if self.format == "yaml":
            return self._yaml_scalar(node, in_flow, quote)
        if self.format == "text":
            return node.text
        if node.tag == EXPRESSION and self.format == "python":
            return node.text
        value = canonical(node)
        if value[0] != '"':
            return _PYTHON_WORDS.get(value, value) if self.format == "python" else value
        if self.format == "json":
            return value
        single = (quote or self.habits.quote) == "'" and node.text.isprintable() and not re.search(r"['\\]", node.text)
        return f"'{node.text}'" if single else double_quoted(node.text)

    def _yaml_scalar(self, node: Scalar, in_flow: bool, quote: str | None) -> str:
        text, style = node.text, node.style
        tag = f"{node.tag} " if node.tag else ""
        if style == "json":
            return re.sub(r"^(-?\d+)e", r"\1.0e", text)  # YAML 1.1 needs the point
        if not style and not tag and (not text or needs_quotes_to_be_text(text)):
            return text or ("null" if in_flow else "")
        if quote is not None and (quote or not needs_quotes_to_be_text(text)):
            style = quote
        if text.isprintable():
            if not style and _PLAIN.fullmatch(text) and not (in_flow and _NOT_IN_FLOW.search(text)):
                return tag + text
            if style == "'":
                return tag + "'" + text.replace("'", "''") + "'"
        return tag + double_quoted(text)

    def key(self, key: Scalar, in_flow: bool, quote: str | None = None) -> str:
        return (
            json.dumps(key.text, ensure_ascii=False)
            if self.format == "json"
            else self.scalar(key, in_flow, quote) or '""'
        )

    def inline(self, node: Node, in_flow: bool = True, quote: str | None = None) -> str:
        """The node on one line."""
        if isinstance(node, Scalar):
            return self.scalar(node, in_flow, quote)
        assert isinstance(node, Seq | Map)
        if self.format == "text":
            raise OpdiffError("a list of names cannot hold the records or sections that this change brings")
        opening, closing = self.brackets(node)
        parts = [self.inline_member(key, value) for key, value in pairs_of(node)]
        return opening + ", ".join(parts) + "," * (opening == "(" and len(parts) == 1) + closing

    def inline_member(self, key: Scalar | None, value: Node, quote: str | None = None) -> str:
        return f"{self.key(key, True, quote)}: {self.inline(value)}" if key else self.inline(value, True, quote)

    def brackets(self, node: Seq | Map) -> tuple[str, str]:
        tag = f"{node.tag} " if node.tag and self.format == "yaml" else ""
        if isinstance(node, Map):
            return tag + "{", "}"
        if self.format == "python" and node.python_type == "tuple":
            return "(", ")"
        if self.format == "python" and node.python_type in ("set", "frozenset"):
            filled = ("{", "}") if node.python_type == "set" else ("frozenset({", "})")
            return filled if node.items else (f"{node.python_type}(", ")")
        return tag + "[", "]"

    def spread(self, node: Node, indent: str, quote: str | None = None) -> list[str]:
        """JSON or Python with a member a line. The first line has no indentation, and the last no comma."""
        if not isinstance(node, Seq | Map) or not children(node):
            return [self.inline(node, True, quote)]
        opening, closing = self.brackets(node)
        inner, pairs = indent + self.habits.flow_indent, pairs_of(node)
        lines = [opening]
        for count, (key, value) in enumerate(pairs, 1):
            lines += self.flow_member(key, value, inner, count < len(pairs) or self.format == "python", True)
        return [*lines, indent + closing]

    def flow_member(
        self, key: Scalar | None, value: Node, indent: str, comma: bool, spread: bool, quote: str | None = None
    ) -> list[str]:
        """A member on lines of its own between brackets."""
        remarks = _NO_REMARKS if self.format == "json" else value.remarks or _NO_REMARKS
        lines = (
            self.spread(value, indent, None if key else quote)
            if spread
            else [self.inline(value, True, None if key else quote)]
        )
        lines[0] = indent + (f"{self.key(key, True, quote)}: " if key else "") + lines[0]
        lines[-1] += "," * comma + self.beside(remarks)
        return [*(indent + comment for comment in remarks.above), *lines]

    def beside(self, remarks: Remarks) -> str:
        return "  " + remarks.beside if remarks.beside.startswith("#") else remarks.beside

    def member(
        self, key: Scalar | None, value: Node, indent: str, quote: str | None = None, dash: str = "- "
    ) -> list[str]:
        """A member of a collection that has no brackets: block YAML, a list of names, or a Python module."""
        remarks = value.remarks or _NO_REMARKS
        above, beside = [indent + comment for comment in remarks.above], self.beside(remarks)
        if self.format == "text":
            return [*above, indent + self.inline(value) + beside]
        if self.format == "python":
            return above + self._assignment(key, value, indent, beside)
        head = f"{indent}{self.key(key, False, quote)}{self.habits.colon} " if key else indent + dash
        if self.block_scalars and isinstance(value, Scalar) and (literal := _literal_lines(value)):
            inner = indent + self.habits.map_indent
            return [*above, head + literal[0] + beside, *(line and inner + line for line in literal[1:])]
        if not isinstance(value, Seq | Map) or not self.as_block(value):
            return [*above, (head + self.inline(value, False, None if key else quote)).rstrip() + beside]
        step = (
            " " * len(dash)
            if not key
            else self.habits.map_indent
            if isinstance(value, Map)
            else self.habits.list_indent
        )
        body = self.block(value, indent + step)
        if key or value.tag or beside or body[0].lstrip().startswith("#"):
            return [*above, (head + (value.tag or "")).rstrip() + beside, *body]
        return [*above, head + body[0].lstrip(), *body[1:]]

    def as_block(self, node: Seq | Map) -> bool:
        return node.style in ("block", "lines", "module") and bool(children(node))

    def block(self, node: Seq | Map, indent: str) -> list[str]:
        lines: list[str] = []
        for key, value in pairs_of(node):
            lines += [""] * bool(lines and value.remarks and value.remarks.spaced) + self.member(key, value, indent)
        return lines

    def _assignment(self, key: Scalar | None, value: Node, indent: str, beside: str) -> list[str]:
        if key is None or not key.text.isidentifier():
            raise OpdiffError("this change has no name to be assigned to in a Python file")
        if isinstance(value, Map) and value.style == "module":
            return [f"{indent}class {key.text}:", *self.block(value, indent + self.habits.flow_indent)]
        head, inline = f"{indent}{key.text} = ", self.inline(value)
        lines = self.spread(value, indent) if len(head + inline) > 88 or holds_comments(value) else [inline]
        lines[0] = head + lines[0]
        lines[-1] += beside
        return lines


def _literal_lines(node: Scalar) -> list[str] | None:
    """A multi-line text as a `|` block, where that needs no special indicator."""
    lines = node.text.removesuffix("\n").split("\n")
    simple = all(line.isprintable() for line in lines) and lines[0][:1].strip() and lines[-1].strip()
    if node.style in ("|", ">") and simple and not node.tag and kind(node) == "text":
        return ["|" if node.text.endswith("\n") else "|-", *lines]
    return None
