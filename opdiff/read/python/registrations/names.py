"""The names that a Python expression stands for, as far as that can be told without running it."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping
from typing import NamedTuple

_COLLECTORS = {"list", "tuple", "set", "frozenset", "sorted", "dict", "OrderedDict"}
_MOST_STEPS = 100_000  # constants that refer to each other many times over would otherwise take for ever
_DEEPEST_SUM = 8  # likewise

# What each variable holds: an expression, with the variables as they were then; None if only running would tell.
Variables = Mapping[str, "Value | None"]


class Value(NamedTuple):
    """An expression, and the variables that it sees."""

    node: ast.expr
    variables: Variables


class Name(NamedTuple):
    """A name at the line where it is written. If it cannot be read, `text` is the code that would give it."""

    text: str
    line: int
    is_read: bool = True
    is_string: bool = False  # written in quotes, and not as `torch.add`
    is_variable: bool = False  # a bare `add_p`, whose value is unknown, but which may itself be what the op is called


def dotted(node: ast.expr) -> str | None:
    """`a.b.c` as text, or None for any other kind of expression."""
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    if not isinstance(node, ast.Name):
        return None
    return ".".join([node.id, *reversed(parts)])


def resolved(value: Value) -> Value:
    """The expression behind a variable, and the collection inside `list(...)` and its kin."""
    while True:
        node, variables = value
        if isinstance(node, ast.Name) and (held := variables.get(node.id)):
            value = held
        elif isinstance(node, ast.Call) and _is_collector(node) and len(node.args) == 1 and not node.keywords:
            value = Value(node.args[0], variables)
        else:
            return value


def _is_collector(call: ast.Call) -> bool:
    return (dotted(call.func) or "").rpartition(".")[2] in _COLLECTORS


def items_of(value: Value) -> list[Value] | None:
    """What a loop over a literal collection would give, or None if it is no such thing."""
    node, variables = resolved(value)
    if isinstance(node, ast.List | ast.Tuple | ast.Set) and not any(isinstance(e, ast.Starred) for e in node.elts):
        return [Value(item, variables) for item in node.elts]
    if isinstance(node, ast.Dict) and all(node.keys):
        return [Value(key, variables) for key in node.keys if key]
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "items":
        table, variables = resolved(Value(node.func.value, variables))
        if isinstance(table, ast.Dict) and all(table.keys):
            pairs = zip(table.keys, table.values, strict=True)
            return [Value(ast.copy_location(ast.Tuple([key, item]), key), variables) for key, item in pairs if key]
    return None


def names_in(value: Value, *, pairs: bool = False) -> Iterator[Name]:
    """Every name in an expression. With `pairs`, an item such as `("add", fn)` gives its first part alone."""
    pending = [(value, False)]
    for _ in range(_MOST_STEPS):
        if not pending:
            return
        current, is_item = pending.pop()
        node = resolved(current).node
        parts = _parts(resolved(current))
        if parts is None:
            yield _single_name(current)
        elif pairs and is_item and isinstance(node, ast.Tuple | ast.List):
            pending += [(part, False) for part in parts[:1]]
        else:
            pending += [(part, _holds_items(node)) for part in reversed(parts)]
    yield _unread(value.node)


def _holds_items(node: ast.expr) -> bool:
    return isinstance(node, ast.List | ast.Tuple | ast.Set)


def _parts(value: Value) -> list[Value] | None:
    """The expressions that a collection is made of, or None if this is no collection."""
    node, variables = value
    if isinstance(node, ast.List | ast.Tuple | ast.Set):
        return [Value(item, variables) for item in node.elts]
    if isinstance(node, ast.Dict):
        keys = zip(node.keys, node.values, strict=True)
        return [Value(key or ast.copy_location(ast.Starred(item), item), variables) for key, item in keys]
    if isinstance(node, ast.Constant) and node.value is None:
        return []
    if isinstance(node, ast.Call) and is_collection(value):
        return [Value(ast.copy_location(ast.Constant(keyword.arg), keyword), {}) for keyword in node.keywords]
    if isinstance(node, ast.Starred):
        return _spread(Value(node.value, variables))
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.BitOr) and text_of(value) is None:
        sides = [node.left, node.right]
        if any(is_collection(Value(side, variables)) for side in sides):
            return [Value(ast.copy_location(ast.Starred(side), side), variables) for side in sides]
    return None


def is_collection(value: Value, depth: int = 0) -> bool:
    """Whether an expression is a literal collection, or a sum that has one."""
    node, variables = resolved(value)
    if isinstance(node, ast.BinOp):
        sides = (node.right, node.left) if depth < _DEEPEST_SUM else ()
        return any(is_collection(Value(side, variables), depth + 1) for side in sides)
    if isinstance(node, ast.Call):
        return _is_collector(node) and not node.args and all(keyword.arg for keyword in node.keywords)
    return isinstance(node, ast.List | ast.Tuple | ast.Set | ast.Dict)


def _spread(value: Value) -> list[Value] | None:
    if is_collection(value) or _parts(resolved(value)) == [] or text_of(value):
        return [value]
    return None


def _single_name(written: Value) -> Name:
    value = resolved(written)
    if text := text_of(value):
        return Name(text, value.node.lineno, is_string=True)
    if (reference := _reference(value)) and "." in reference:
        return Name(reference, written.node.lineno)
    if _is_module_variable(written):
        variable = value.node if isinstance(value.node, ast.Name) else written.node
        return Name(ast.unparse(variable), written.node.lineno, is_read=False, is_variable=True)
    return _unread(written.node)


def _is_module_variable(written: Value) -> bool:
    """Whether it is a bare name that is imported, defined or assigned, and so no parameter and no loop's variable."""
    if not isinstance(written.node, ast.Name):
        return False
    return written.variables.get(written.node.id, written) is not None


def _unread(node: ast.expr) -> Name:
    return Name(ast.unparse(node), node.lineno, is_read=False)


def _reference(value: Value) -> str | None:
    """A name such as `torch.ops.aten.add`, with a shorthand such as `aten = torch.ops.aten` written out."""
    name = dotted(value.node)
    if name is None:
        return None
    first, dot, rest = name.partition(".")
    if first not in value.variables:
        return name
    held = value.variables[first]
    if held and (start := _reference(held)):
        return start + dot + rest
    return None


def text_of(value: Value, depth: int = 0) -> str | None:
    """The string that an expression gives, if it is made of literals alone."""
    node, variables = resolved(value)
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return node.value
    if isinstance(node, ast.JoinedStr):
        pieces = node.values
    elif isinstance(node, ast.FormattedValue) and node.conversion == -1 and not node.format_spec:
        pieces = [node.value]
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        pieces = [node.left, node.right]
    else:
        return None
    text = ""
    for piece in pieces:
        part = text_of(Value(piece, variables), depth + 1) if depth < _DEEPEST_SUM else None
        if part is None:
            return None
        text += part
    return text
