"""One module's file, visited with griffe."""

from __future__ import annotations

import ast
import logging
import re
from collections.abc import Iterator
from functools import cached_property
from importlib.util import decode_source
from pathlib import Path
from typing import Any

import griffe

from opdiff import limits
from opdiff.errors import OpdiffError
from opdiff.model import Deprecation
from opdiff.read.pyapi.deprecations import Function, last_name, of_message, text_in
from opdiff.read.python.source import parse_module

logging.getLogger("griffe").addHandler(logging.NullHandler())  # it logs each expression that it cannot take apart

Member = griffe.Object | griffe.Alias

_OPENING = 8  # the statements of a function that are kept, to be searched for a deprecation
_WRITES_NAMES = re.compile(r"globals\(\)|vars\(\)|locals\(\)\[|sys\.modules\[__name__\]")


class Module:
    """What one file binds.

    `stars` holds the line and module of each star import. `exports` holds the expressions that make up `__all__`, and
    is None without one. `retired` holds the names in a table of deprecations, each with the code for its value.
    """

    def __init__(self, name: str, path: str, data: bytes) -> None:
        self.name = name
        self.path = path
        self.exports: list[ast.expr] | None = None
        self.retired: dict[str, tuple[Deprecation, ast.expr]] = {}
        self._deleted: dict[str, int] = {}
        try:
            self.text = decode_source(data)
            self.scope = self._visit(parse_module(self.text))
        except RecursionError:
            raise limits.too_deep() from None
        except (SyntaxError, ValueError, LookupError) as error:
            raise OpdiffError(f"not valid Python: {error}") from None
        self.stars: list[tuple[int, str]] = []
        for bound, member in list(self.scope.members.items()):
            if isinstance(member, griffe.Alias) and bound.endswith("*"):
                self.stars.append((line_of(member), member.target_path))
            elif self._deleted.get(bound, 0) < line_of(member):
                continue
            del self.scope.members[bound]
        self.makes_names = "__getattr__" in self.scope.members or bool(_WRITES_NAMES.search(self.text))

    @cached_property
    def declared_global(self) -> set[str]:
        """The names that functions may bind for the module."""
        return set(re.findall(r"\w+", " ".join(re.findall(r" global ([\w, ]+)$", self.text, re.M))))

    def spells(self, name: str) -> bool:
        """Whether a name stands in the file as a string, from which code may bind it."""
        return f'"{name}"' in self.text or f"'{name}'" in self.text

    def _visit(self, tree: ast.Module) -> griffe.Module:
        parent = None
        *packages, own = self.name.split(".")
        for package in packages:  # relative imports count back through these
            parent = griffe.Module(package, filepath=Path(package, "__init__.py"), parent=parent)
        tree.body = list(self._straight(tree.body))
        visitor = griffe.Visitor(own, Path(self.path), "", griffe.Extensions(_KeepNodes()), parent)
        visitor.visit(tree)
        return visitor.current.module

    def _straight(self, body: list[ast.stmt]) -> Iterator[ast.stmt]:
        """The statements that bind names, without their branches. The likelier branch comes last, and so wins."""
        for statement in body:
            match statement:
                case ast.If() if last_name(statement.test) == "TYPE_CHECKING":
                    yield from self._straight([*statement.body, *statement.orelse])
                case ast.If() if "__main__" not in text_in(statement.test):
                    yield from self._straight([*statement.orelse, *statement.body])
                case ast.Try() | ast.TryStar():
                    fallbacks = [inner for handler in statement.handlers for inner in handler.body]
                    yield from self._straight([*fallbacks, *statement.body, *statement.orelse, *statement.finalbody])
                case ast.With() | ast.For() | ast.While():
                    yield from self._straight(statement.body)
                case ast.ClassDef():
                    statement.body = list(self._straight(statement.body))
                    yield statement
                case ast.FunctionDef() | ast.AsyncFunctionDef():
                    del statement.body[_OPENING:]
                    yield statement
                case ast.Assign(targets=[ast.Tuple(elts=targets) | ast.List(elts=targets)]):
                    yield ast.copy_location(ast.Assign(targets, statement.value), statement)
                case ast.Delete() if statement.col_offset == 0:
                    self._deleted |= dict.fromkeys(map(ast.unparse, statement.targets), statement.lineno)
                case ast.If():
                    continue
                case _:
                    self._note_tables(statement)
                    yield statement

    def _note_tables(self, statement: ast.stmt) -> None:
        """griffe passes over `__all__.extend`, and takes an `__all__` that it cannot read for an empty one."""
        match statement:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                if name == "__all__":
                    self.exports = [*(self.exports or ()), value]
                elif "deprecat" in name.lower() and isinstance(value, ast.Dict):
                    self._note_retired(value)
            case ast.AugAssign(ast.Name("__all__"), ast.Add(), value):
                self.exports = [*(self.exports or ()), value]
            case ast.Expr(ast.Call(ast.Attribute(ast.Name("__all__"), "extend" | "append"), [value])):
                self.exports = [*(self.exports or ()), value]

    def _note_retired(self, table: ast.Dict) -> None:
        """`{"name": ("advice", value)}`, from which a `__getattr__` serves the value, or raises if that is None."""
        for key, entry in zip(table.keys, table.values, strict=True):
            match key, entry:
                case ast.Constant(str(name)), ast.Tuple([advice, value]) if text_in(advice):
                    self.retired[name] = of_message(text_in(advice)), value


class _KeepNodes(griffe.Extension):
    """griffe's objects lack the bodies of functions, where deprecations are written."""

    def on_instance(self, *, node: ast.AST | griffe.ObjectNode, obj: griffe.Object, **kwargs: Any) -> None:
        obj.extra["opdiff"]["node"] = node


def node_of(member: griffe.Object) -> ast.stmt:
    """The statement that binds a member."""
    node: ast.stmt = member.extra["opdiff"]["node"]
    return node


def line_of(member: Member) -> int:
    """Where a name is bound."""
    if isinstance(member, griffe.Alias):
        return member.alias_lineno or 1
    return node_of(member).lineno


def member_of(scope: griffe.Object, name: str) -> Member | None:
    """What a module or class binds. A stub may have only the overloads of a function, and the last stands for all."""
    if name not in scope.members and (overloads := getattr(scope, "overloads", {}).get(name)):
        last: griffe.Function = overloads[-1]
        last.overloads = overloads
        return last
    return scope.members.get(name)


def headers_of(function: griffe.Function, name: str, *, is_bound: bool) -> tuple[str, ...]:
    """The ways to call a function. Overloads count where the implementation says nothing, or there is none."""
    parameters = list(function.parameters)[is_bound:]
    says_nothing = all(parameter.kind in _STARS for parameter in parameters)
    variants = [function]
    if function.overloads and (says_nothing or function in function.overloads):
        variants = function.overloads
    return tuple(dict.fromkeys(_header(variant, name, is_bound) for variant in variants))


_STARS = {griffe.ParameterKind.var_positional: "*", griffe.ParameterKind.var_keyword: "**"}


def _header(function: griffe.Function, name: str, is_bound: bool) -> str:
    parameters = list(function.parameters)
    if is_bound and parameters and parameters[0].kind not in _STARS:
        del parameters[0]
    parts = [_parameter(parameter) for parameter in parameters]
    kinds = [parameter.kind for parameter in parameters]
    if griffe.ParameterKind.keyword_only in kinds and griffe.ParameterKind.var_positional not in kinds:
        parts.insert(kinds.index(griffe.ParameterKind.keyword_only), "*")
    if positional_only := kinds.count(griffe.ParameterKind.positional_only):
        parts.insert(positional_only, "/")
    header = f"{name}({', '.join(parts)})"
    if function.returns and function.name not in ("__init__", "__new__"):
        return f"{header} -> {function.returns}"
    return header


def _parameter(parameter: griffe.Parameter) -> str:
    stars = _STARS.get(parameter.kind, "") if parameter.kind else ""
    text = stars + parameter.name
    if parameter.annotation:
        text += f": {parameter.annotation}"
    if parameter.default is None or stars:
        return text
    default = str(parameter.default)
    if default.startswith("lambda"):
        default = f"({default})"  # its commas would otherwise part arguments
    return f"{text} = {default}" if parameter.annotation else f"{text}={default}"


def forwarded_to(node: Function) -> tuple[ast.ImportFrom, str] | None:
    """The import and the name of the function that does all the work, if the body is just those two statements."""
    match node.body[-2:] if len(node.body) - bool(ast.get_docstring(node, False)) == 2 else []:
        case [ast.ImportFrom(names=[ast.alias(name, None)]) as source, ast.Return(ast.Call(ast.Name(called)))]:
            return (source, name) if name == called else None
    return None
