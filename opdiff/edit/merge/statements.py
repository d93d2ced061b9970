"""What a merge must know of the Python statements that the tree of a file's literals leaves out."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from opdiff.model import Tree
from opdiff.read.python.source import Source


def bound_names(tree: Tree) -> set[str]:
    """The names that a module and its classes give a value, in whatever way. A class's are spelt `Class/NAME`."""
    if not tree.is_code:
        return set()
    return set(_bound_below(Source(tree.text).module, ""))


def class_headings(tree: Tree) -> set[tuple[str, ...]]:
    """Each class's name, with its decorators and bases. A merge of literals brings neither, nor an empty class."""
    if not tree.is_code:
        return set()
    return set(_headings_in(Source(tree.text).module.body, ""))


def _bound_below(node: ast.AST, prefix: str) -> Iterator[str]:
    match node:
        case ast.Name(ctx=ast.Store()):
            yield prefix + node.id
        case ast.alias():
            yield prefix + (node.asname or node.name.partition(".")[0])
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            yield prefix + node.name
        case ast.ClassDef():
            yield prefix + node.name
            for statement in node.body:
                yield from _bound_below(statement, f"{prefix}{node.name}/")
        case ast.comprehension() | ast.AnnAssign(value=None):
            pass  # the first keeps its variables to itself, and the second only declares a name
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _bound_below(child, prefix)


def _headings_in(body: list[ast.stmt], prefix: str) -> Iterator[tuple[str, ...]]:
    for statement in body:
        if isinstance(statement, ast.ClassDef):
            parts = (*statement.decorator_list, *statement.bases, *statement.keywords)
            yield (prefix + statement.name, *map(ast.unparse, parts))
            yield from _headings_in(statement.body, f"{prefix}{statement.name}/")
