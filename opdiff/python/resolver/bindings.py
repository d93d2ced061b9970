"""The statement that binds each name of a module or a class, and how sure it is to run."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from typing import NamedTuple

from opdiff.model import Deprecation
from opdiff.python.deprecations import from_message, text_in
from opdiff.python.resolver.branches import Conditions
from opdiff.python.resolver.definition import ALWAYS, Branch, Presence
from opdiff.python.scopes import NO_PATHS, Binder, Binding, DottedPaths, Scope, ScopeWalker
from opdiff.python.syntax import FunctionNode, dotted, last_name
from opdiff.python.values import Value

_REMAKE_CLASSES = ("partial", "dataclass", "define", "s")


class DeprecatedAttribute(NamedTuple):
    """A row of a table such as `_deprecations = {"name": ("advice", value)}`, which a module's `__getattr__` serves.

    If the value is `None`, using the name raises an error.
    """

    deprecation: Deprecation
    value: ast.expr


class StarImport(NamedTuple):
    """Where a module has `from ... import *`."""

    line: int
    branch: Branch


def imported_path(binding: Binding | None) -> str:
    """Return the dotted name that an import binds a name to, or "" if no import binds it."""
    return next(iter(binding.paths), "") if binding else ""


def absolute_name(module: str | None, level: int, importer: str, *, is_package: bool) -> str:
    """Return the module that `importer` means in `from ..module import name`, where `level` counts the dots."""
    if not level:
        return str(module)
    parts = importer.split(".")
    package = parts[: max(len(parts) - level + is_package, 1)]
    return ".".join([*package, module] if module else package)


class BindingWalker(ScopeWalker):
    """Binds each name to the statement that most likely binds it. Every branch is walked, and the likelier last.

    `imports` has the line of each dotted name that is sure to be imported, and `branches` the branch of each binding
    that is not sure to be made.
    """

    def __init__(self, tree: ast.Module, name: str, path: str) -> None:
        super().__init__(tree)
        self.is_package = path.rpartition("/")[2].startswith("__init__.")
        self.imports: dict[str, int] = {}
        self.star_imports: dict[str, StarImport] = {}
        self.branches: dict[Binding, Branch] = {}
        self.deprecated_attributes: dict[str, DeprecatedAttribute] = {}
        self.redefined: dict[FunctionNode, FunctionNode] = {}  # the `def` whose name each later one takes
        self._name = name
        self._is_stub = path.endswith(".pyi")
        self._import: ast.stmt | None = None
        self._branch = ALWAYS

    def generic_visit(self, node: ast.AST) -> None:
        """Skip a node that has no method below."""

    def module_of(self, node: ast.ImportFrom) -> str:
        return absolute_name(node.module, node.level, self._name, is_package=self.is_package)

    def qualified_name(self, node: ast.expr) -> str:
        """Return a dotted name with its import written out, such as `typing.overload` for `t.overload`."""
        first, dot, rest = dotted(node).partition(".")
        return (imported_path(self.module.look_up(first)) or first) + dot + rest

    def members_of(self, node: ast.ClassDef) -> Scope:
        """Walk the body of a class, and return its names."""
        scope = self.module.inner(node)
        with self.inside(scope):
            self.visit_all(node.body)
        return scope

    def bind(self, name: str, node: Binder, paths: DottedPaths = NO_PATHS, value: Value | Scope | None = None) -> None:
        """`from . import name` in a package binds nothing new: it loads the submodule."""
        if f"{self._name}.{name}" in paths and self.scope is self.module:
            return
        branch = self._branch
        if branch is not ALWAYS and (earlier := self.scope.names.get(name)):
            before = self.branches.get(earlier, ALWAYS)
            if branch.presence > max(before.presence, Presence.ONE_OF_SEVERAL):
                return
            if before != branch and before.presence <= Presence.ONE_OF_SEVERAL:
                branch = branch._replace(presence=Presence.ONE_OF_SEVERAL)
        super().bind(name, self._import or node, paths, value)
        if branch is not ALWAYS:
            self.branches[self.scope.names[name]] = branch

    def _visit_import(self, node: ast.Import | ast.ImportFrom) -> None:
        self._import = node
        prefix = ""
        if isinstance(node, ast.Import):
            super().visit_Import(node)
        else:
            prefix = f"{self.module_of(node)}."
            if node.names[0].name != "*":
                super().visit_ImportFrom(node)
            elif prefix[:-1] != self._name:
                self.star_imports[prefix[:-1]] = StarImport(node.lineno, self._branch)
        if self._branch is ALWAYS and self.scope is self.module:
            self.imports |= {prefix + alias.name: node.lineno for alias in node.names}
        self._import = None

    visit_Import = visit_ImportFrom = _visit_import

    def visit_FunctionDef(self, node: FunctionNode) -> None:
        earlier = self.scope.names.get(node.name)
        if earlier and isinstance(earlier.node, FunctionNode):
            self.redefined[node] = earlier.node
        self.bind(node.name, node)

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        self.bind(node.name, node)

    def visit_Assign(self, node: ast.Assign) -> None:
        """`Class = decorate(Class)` is taken to give the class back, as a decorator of classes mostly does."""
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(decorate, [ast.Name(passed), *_])) if name == passed:
                earlier = self.scope.names.get(name)
                if earlier and isinstance(earlier.node, ast.ClassDef) and last_name(decorate) not in _REMAKE_CLASSES:
                    return
        for target in node.targets:
            for part in target.elts if isinstance(target, ast.Tuple | ast.List) else [target]:
                self._assign(part, node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        """A stub declares its variables without values. In a source, other code has to bind such a name."""
        if node.value or self._is_stub or self.scope is not self.module:
            self._assign(node.target, node)
        elif isinstance(node.target, ast.Name) and node.target.id not in self.scope.names:
            self._assign(node.target, node)
            self.branches[self.scope.names[node.target.id]] = Branch(Presence.CONDITIONAL, "other code assigns it")

    def visit_TypeAlias(self, node: ast.stmt) -> None:
        self.bind(node.name.id, node)  # type: ignore[attr-defined]  # Python 3.11 lacks the node

    def _assign(self, target: ast.expr, statement: ast.Assign | ast.AnnAssign) -> None:
        if not isinstance(target, ast.Name):
            return
        self.bind(target.id, statement)
        if isinstance(statement.value, ast.Dict) and "deprecat" in target.id.lower():
            self._read_deprecations(statement.value)

    def _read_deprecations(self, table: ast.Dict) -> None:
        for key, row in zip(table.keys, table.values, strict=True):
            match key, row:
                case ast.Constant(str(name)), ast.Tuple([advice, value]) if text_in(advice):
                    self.deprecated_attributes[name] = DeprecatedAttribute(from_message(text_in(advice)), value)

    def visit_Delete(self, node: ast.Delete) -> None:
        """A binding further down, in a branch that was walked earlier, outlives the `del`."""
        if self.scope is not self.module or self._branch.presence >= Presence.ELSEWHERE:
            return
        for name in map(dotted, node.targets):
            binding = self.scope.names.get(name)
            if binding and binding.node.lineno <= node.lineno:
                if self._branch in (ALWAYS, self.branches.get(binding)):
                    del self.scope.names[name]
                else:
                    self.branches[binding] = Branch(Presence.CONDITIONAL, f"not ({self._branch.condition})")

    # Branches

    def _visit_branch(self, statements: Iterable[ast.stmt], presence: Presence, condition: str) -> None:
        outer = self._branch
        self._branch = outer.then(Branch(presence, condition))
        self.visit_all(statements)
        self._branch = outer

    def _only_value(self, name: str) -> ast.expr | None:
        binding = self.module.look_up(name)
        if binding is None or self.branches.get(binding, ALWAYS).presence is Presence.ONE_OF_SEVERAL:
            return None
        match binding.node:
            case ast.Assign([ast.Name()], value) | ast.AnnAssign(value=value):
                return None if isinstance(value, ast.List | ast.Set) else value  # which may be filled later
        return None

    def visit_If(self, node: ast.If) -> None:
        test, body, orelse = node.test, node.body, node.orelse
        if isinstance(test, ast.UnaryOp) and last_name(test.operand) == "TYPE_CHECKING":
            test, body, orelse = test.operand, orelse, body
        if last_name(test) == "TYPE_CHECKING":
            if self._is_stub:  # all of which is for type checkers, so that the test only casts doubt on a name
                self._visit_branch(body, Presence.CONDITIONAL, "TYPE_CHECKING")
            else:
                self._visit_branch(body, Presence.TYPE_CHECKING, "TYPE_CHECKING")
                self.visit_all(orelse)
            return
        if "__main__" in text_in(test) or _ends_in_raise(body):
            self.visit_all(orelse)
            return
        truth = _ends_in_raise(orelse) or Conditions(self.qualified_name, self._only_value).truth_of(test)
        condition = ast.unparse(test)
        if truth is None:
            self._visit_branch(orelse, Presence.CONDITIONAL, f"not ({condition})")
            self._visit_branch(body, Presence.CONDITIONAL, condition)
        else:
            taken, other = (body, orelse) if truth else (orelse, body)
            self._visit_branch(other, Presence.ELSEWHERE, f"not ({condition})" if truth else condition)
            self.visit_all(taken)

    def visit_Try(self, node: ast.Try | ast.TryStar) -> None:
        """The body is taken to succeed, unless it imports or raises and a handler goes on without it."""
        fallbacks = [handler.body for handler in node.handlers if not _ends_in_raise(handler.body)]
        inner = (part for statement in node.body for part in ast.walk(statement))
        risk = next((part for part in inner if isinstance(part, ast.Import | ast.ImportFrom | ast.Raise)), None)
        attempt = f"`{ast.unparse(risk).partition(' import ')[0]}`" if risk and fallbacks else "a `try`"
        for fallback in fallbacks:
            self._visit_branch(fallback, Presence.CONDITIONAL, f"{attempt} fails")
        if risk and fallbacks:
            self._visit_branch([*node.body, *node.orelse], Presence.CONDITIONAL, f"{attempt} works")
        else:
            self.visit_all([*node.body, *node.orelse])
        self.visit_all(node.finalbody)

    visit_TryStar = visit_Try

    def visit_With(self, node: ast.With) -> None:
        if last_name(node.items[0].context_expr) == "suppress":
            self._visit_branch(node.body, Presence.CONDITIONAL, f"`{ast.unparse(node.body[0])}` works")
        else:
            self.visit_all(node.body)

    def _visit_loop(self, node: ast.For | ast.While) -> None:
        self.visit_all(node.body)

    visit_For = visit_While = _visit_loop


def _ends_in_raise(statements: list[ast.stmt]) -> bool:
    return bool(statements) and isinstance(statements[-1], ast.Raise)
