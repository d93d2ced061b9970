"""Python source, read with `ast` and never executed: literal assignments of the module and of its classes."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator

from opdiff import limits
from opdiff.config import ReadOptions
from opdiff.errors import OpdiffError
from opdiff.formats.base import Format
from opdiff.formats.python.names import names_in_code
from opdiff.model import Tree, UnreadCode
from opdiff.tree import EXPRESSION, Map, Node, Pair, Scalar, Seq, children, from_data, stream_of

_WRAPPERS = {"list", "tuple", "set", "frozenset", "dict", "OrderedDict"}
_MUTATORS = {
    "append",
    "extend",
    "insert",
    "remove",
    "pop",
    "clear",
    "add",
    "discard",
    "update",
    "setdefault",
    "popitem",
}
_COLLECTIONS = (ast.List, ast.Tuple, ast.Set, ast.Dict, ast.ListComp, ast.SetComp, ast.DictComp)


def read(text: str, options: ReadOptions) -> Tree:
    try:
        with warnings.catch_warnings(action="ignore"):  # bad escapes are the file's own business
            module = ast.parse(text)
        builder = _Builder(text)
        root = builder.scope(module.body, "")
    except SyntaxError as error:
        raise OpdiffError(f"not valid Python: {error.msg}", line=error.lineno) from None
    except (RecursionError, MemoryError):
        raise limits.too_deep() from None
    strings = (node for node in ast.walk(module) if isinstance(node, ast.Constant) and "#" in str(node.value))
    spans = tuple(sorted(builder.span(node) for node in strings))
    return Tree(
        text=text,
        format="python",
        root=stream_of([root]),
        tight_comments=True,
        self_contained=True,
        other_code=tuple(_other_code(module.body)),
        literal_spans=spans,
        unread_code=tuple(UnreadCode(*found) for found in builder.unread),
        classes_with_code=frozenset(builder.classes_with_code),
        names_in_code=names_in_code(builder.code, builder.defined),
        holds_code=frozenset(builder.holds_code),
    )


def _other_code(body: list[ast.stmt]) -> Iterator[str]:
    """The statements other than the literal assignments that are read."""
    for statement in body:
        if isinstance(statement, ast.ClassDef):
            yield from _other_code(statement.body)
        elif not _literal_assignment(statement) and not isinstance(statement, ast.Pass):
            yield ast.dump(statement)


class _Builder:
    def __init__(self, text: str) -> None:
        self.text = text
        self.line_starts = [0, *(ending.end() for ending in re.finditer(r"\r\n?|\n", text)), len(text)]
        self.unread: list[tuple[str, int, str]] = []
        self.classes_with_code: set[int] = set()
        self.holds_code: set[Node] = set()
        self.code: list[tuple[str, ast.AST]] = []
        self.defined: list[str] = []

    def span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        return self._offset(node.lineno, node.col_offset), self._offset(node.end_lineno or 1, node.end_col_offset or 0)

    def _offset(self, line: int, utf8_column: int) -> int:
        start = self.line_starts[line - 1]
        if self.text.isascii():
            return start + utf8_column
        return start + len(self.text[start : start + utf8_column].encode()[:utf8_column].decode())

    def scope(self, body: list[ast.stmt], prefix: str) -> Map:
        pairs: dict[str, Pair] = {}
        others: list[ast.stmt] = []
        for statement in body:
            if isinstance(statement, ast.ClassDef):
                members = self.scope(statement.body, f"{prefix}{statement.name}/")
                self.code += [(prefix, part) for part in (*statement.bases, *statement.decorator_list)]
                members.line, (members.start, members.end) = statement.lineno, self.span(statement)
                key = Scalar(statement.name, '"', statement.lineno, members.start, members.start)
                pairs[statement.name] = key, members
                if statement.decorator_list or not all(map(_literal_assignment, statement.body)):
                    self.classes_with_code.add(members.start)
            elif assignment := _literal_assignment(statement):
                target, value = assignment
                if isinstance(statement, ast.Assign) and len(statement.targets) > 1:
                    self.code += [(prefix, name) for name in statement.targets]
                self.code += [(prefix, part) for part in ast.walk(value) if isinstance(part, ast.Name | ast.Attribute)]
                pairs.pop(target.id, None)  # as in Python, the last assignment wins
                key = Scalar(target.id, '"', target.lineno, *self.span(target))
                pairs[target.id] = key, self.value(value, prefix + target.id, 0)
            else:
                others.append(statement)
        lists = {
            name
            for name, (_, value) in pairs.items()
            if children(value) or isinstance(value, Seq) or value.style == "{"
        }
        self.defined += [prefix + name for name in pairs]
        for statement in others:
            self.code.append((prefix, statement))
            for name, code in _changes_to_lists(statement, lists):
                self.unread.append((prefix + name, code.lineno, ast.unparse(code)))
        return Map(list(pairs.values()), "module", 1, 0, len(self.text))

    def value(self, node: ast.expr, owner: str, depth: int) -> Node:
        if depth >= limits.NESTING:
            raise limits.too_deep(node.lineno)
        wrapper = getattr(getattr(node, "func", None), "id", "")
        node = _unwrap(node)
        start, end = self.span(node)
        if isinstance(node, ast.Dict):
            pairs = []
            for key, item in zip(node.keys, node.values, strict=True):
                if key is None:
                    self.unread.append((owner, item.lineno, f"**{ast.unparse(item)}"))
                else:
                    pairs.append((self.scalar(key), self.value(item, owner, depth + 1)))
            mapping = Map(pairs, "{", node.lineno, start, end)
            if len(pairs) < len(node.keys):
                self.holds_code.add(mapping)
            return mapping
        if isinstance(node, ast.List | ast.Tuple | ast.Set):
            self.unread += [(owner, e.lineno, ast.unparse(e)) for e in node.elts if isinstance(e, ast.Starred)]
            items = [self.value(e, owner, depth + 1) for e in node.elts if not isinstance(e, ast.Starred)]
            bare = bool(node.elts) and self.span(node.elts[0])[0] == start
            seq = Seq(items, "bare" if bare else self.text[start], node.lineno, start, end)
            seq.python_type = wrapper or type(node).__name__.lower()
            if len(items) < len(node.elts):
                self.holds_code.add(seq)
            return seq
        if isinstance(node, ast.Call) and _is_empty_call(node):
            seq = Seq([], "bare", node.lineno, start, end)
            seq.python_type = ast.unparse(node.func)
            return seq
        return self.scalar(node)

    def scalar(self, node: ast.expr) -> Scalar:
        start, end = self.span(node)
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            return Scalar(node.value, "'" if self.text[end - 1] == "'" else '"', node.lineno, start, end)
        if _is_constant(node):
            scalar = from_data(ast.literal_eval(node), node.lineno)
            assert isinstance(scalar, Scalar)
            scalar.start, scalar.end = start, end
            return scalar
        scalar = Scalar(ast.unparse(node), '"', node.lineno, start, end)
        scalar.tag = EXPRESSION
        return scalar


def _is_constant(node: ast.expr) -> bool:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return isinstance(node.operand, ast.Constant) and type(node.operand.value) in (int, float)
    return isinstance(node, ast.Constant) and isinstance(node.value, str | int | float | None)


def _is_wrapper(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", None) in _WRAPPERS and not node.keywords


def _is_empty_call(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and _is_wrapper(node) and not node.args and "ict" not in ast.unparse(node.func)


def _unwrap(node: ast.expr) -> ast.expr:
    """The literal inside `frozenset([...])` and its kin."""
    if isinstance(node, ast.Call) and _is_wrapper(node) and len(node.args) == 1:
        return node.args[0] if isinstance(node.args[0], _COLLECTIONS[:4]) or _is_empty_call(node.args[0]) else node
    return node


def _literal_assignment(statement: ast.stmt) -> tuple[ast.Name, ast.expr] | None:
    if not isinstance(statement, ast.Assign | ast.AnnAssign) or statement.value is None:
        return None
    target = statement.targets[0] if isinstance(statement, ast.Assign) else statement.target
    value = _unwrap(statement.value)
    literal = isinstance(value, _COLLECTIONS[:4]) or _is_constant(value) or _is_empty_call(value)
    return (target, statement.value) if literal and isinstance(target, ast.Name) else None


def _changes_to_lists(node: ast.AST, lists: set[str], function: str = "") -> Iterator[tuple[str, ast.stmt | ast.expr]]:
    """Each statement or call at or below `node` that builds or alters a list by running code."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        method = node.func.attr
        if (method in _MUTATORS or method.endswith("_update")) and (name := _root_name(node.func.value)) in lists:
            yield name, node
    elif isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign | ast.Delete):
        targets = node.targets if isinstance(node, ast.Assign | ast.Delete) else [node.target]
        value = None if isinstance(node, ast.Delete) else node.value
        builds = _is_list_of_names(value) if function else _builds_list(value, lists)
        for target in targets:
            if (name := _root_name(target)) in lists or builds:
                yield name or ast.unparse(target), node
    elif isinstance(node, ast.Return) and _is_list_of_names(node.value):
        yield f"{function}()", node
    function = node.name if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) else function
    for child in ast.iter_child_nodes(node):
        yield from _changes_to_lists(child, lists, function)


def _is_list_of_names(value: ast.expr | None) -> bool:
    items = getattr(value and _unwrap(value), "elts", ())
    return bool(items) and all(isinstance(item, ast.Constant) and isinstance(item.value, str) for item in items)


def _builds_list(value: ast.expr | None, lists: set[str]) -> bool:
    return value is not None and any(
        isinstance(part, _COLLECTIONS)
        or (isinstance(part, ast.Name) and part.id in lists | _WRAPPERS)
        or (isinstance(part, ast.Attribute) and part.attr in ("split", "splitlines"))
        for part in ast.walk(value)
    )


def _root_name(node: ast.expr) -> str:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


FORMAT = Format(
    name="python",
    read=read,
    read_for_editing=read,
    extensions=(".py", ".bzl"),
    clues=(r"^\w+(?: *:[^=\n]+)? *= *(?:\w+\()?[\[({]",),
)
