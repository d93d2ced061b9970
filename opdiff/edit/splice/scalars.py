"""How each language spells a scalar."""

from __future__ import annotations

import copy
import json
import re

from opdiff.tree import EXPRESSION, Scalar, canonical, kind, needs_quotes_to_be_text

_PLAIN = re.compile(r"(?:[^\s\-?:,\[\]{}#&*!|>'\"%@`]|-(?=[\w.]))(?:[^\s:]|:(?=\S)| +(?=[^\s#]))*")
_NOT_IN_FLOW = re.compile(r"[,\[\]{}?]")
_PYTHON_WORDS = {"true": "True", "false": "False", "null": "None"}


def double_quoted(text: str) -> str:
    """A string that YAML and Python read alike, with nothing invisible left raw."""
    body = json.dumps(text, ensure_ascii=False)
    if body.isprintable():
        return body
    return "".join(map(_made_visible, body))


def _made_visible(character: str) -> str:
    if character.isprintable():
        return character
    if ord(character) < 0x10000:
        return f"\\u{ord(character):04x}"
    return f"\\U{ord(character):08x}"


def name_scalar(text: str) -> Scalar:
    """A scalar that is plain if PyYAML would read it as this text."""
    return Scalar(text, "'" if needs_quotes_to_be_text(text) else "")


def as_text(node: Scalar) -> Scalar:
    """The scalar, quoted if PyYAML would otherwise read it as something other than text."""
    if node.style or node.tag or not needs_quotes_to_be_text(node.text):
        return node
    node = copy.copy(node)
    node.style = "'"
    return node


def spell(text: str) -> str:
    """A text as YAML that may stand anywhere."""
    return yaml_scalar(name_scalar(text), in_flow=True, quote=None)


def is_plain_only_in_block(text: str) -> bool:
    """Whether YAML needs quotes for this text between brackets and nowhere else, as for `function, method`."""
    is_plain = text.isprintable() and _PLAIN.fullmatch(text) and not needs_quotes_to_be_text(text)
    return bool(is_plain and _NOT_IN_FLOW.search(text))


def yaml_scalar(node: Scalar, in_flow: bool, quote: str | None) -> str:
    """A scalar in its own style, or in that of `quote`, where that keeps its meaning."""
    text, style = node.text, node.style
    if style == "json":
        return re.sub(r"^(-?\d+)e", r"\1.0e", text)  # YAML 1.1 needs the point
    if not style and not node.tag and needs_quotes_to_be_text(text):
        return "null" if in_flow and not text else text
    if quote or (quote == "" and not needs_quotes_to_be_text(text)):
        style = quote
    tag = f"{node.tag} " if node.tag else ""
    if text.isprintable():
        if not style and _PLAIN.fullmatch(text) and not (in_flow and _NOT_IN_FLOW.search(text)):
            return tag + text
        if style == "'":
            return tag + "'" + text.replace("'", "''") + "'"
    return tag + double_quoted(text)


def yaml_literal_block(node: Scalar) -> list[str] | None:
    """A multi-line text as the header and lines of a `|` block, where that needs no special indicator."""
    if node.style not in ("|", ">") or node.tag or kind(node) != "text":
        return None
    lines = node.text.removesuffix("\n").split("\n")
    if not (all(line.isprintable() for line in lines) and lines[0][:1].strip() and lines[-1].strip()):
        return None
    header = "|" if node.text.endswith("\n") else "|-"
    return [header, *lines]


def json_scalar(node: Scalar, in_flow: bool, quote: str | None) -> str:
    """JSON has one way to write each value."""
    return canonical(node)


def json_key(node: Scalar, in_flow: bool, quote: str | None) -> str:
    """Every key in JSON is a string."""
    return json.dumps(node.text, ensure_ascii=False)


def python_scalar(node: Scalar, in_flow: bool, quote: str | None) -> str:
    """A constant, or the text of an expression. Single quotes are used only where they need no escapes."""
    if node.tag == EXPRESSION:
        return node.text
    if kind(node) != "text":
        value = canonical(node)
        return _PYTHON_WORDS.get(value, value)
    if quote == "'" and node.text.isprintable() and not re.search(r"['\\]", node.text):
        return f"'{node.text}'"
    return double_quoted(node.text)


def bare_name(node: Scalar, in_flow: bool, quote: str | None) -> str:
    """A list of names has no quoting."""
    return node.text
