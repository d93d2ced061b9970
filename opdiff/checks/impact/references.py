"""What the names in a Python module refer to, as far as its imports and simple aliases tell. Nothing is run."""

from __future__ import annotations

import ast
from typing import NamedTuple

from opdiff.model.names import NAMESPACES
from opdiff.read.dialects.spellings import METHOD
from opdiff.read.python.objects import Value
from opdiff.read.python.scopes import OWN, Binder, Meanings, Scope, ScopeWalker, attribute_of, module_of

_SELF = ("self", "cls")


class Reference(NamedTuple):
    """A dotted name in full, or `.name` for a method of some unknown value. `call` is set where it is called."""

    line: int
    path: str
    call: ast.Call | None = None
    only_binds: bool = False


class References(ScopeWalker):
    """The references and the strings of a module. Docstrings are no strings here."""

    def __init__(self, module: ast.Module) -> None:
        super().__init__(module)
        self.references: list[Reference] = []
        self.strings: list[tuple[int, str]] = []
        self._in_branch = False
        self._defined: set[str] = set()
        self.visit_all(module.body)
        self.visit_functions()

    def bind(self, name: str, node: Binder, meanings: Meanings = OWN, value: Value | Scope | None = None) -> None:
        """A branch may not be taken, so there a name also keeps what it meant before."""
        if self._in_branch and (earlier := self.scope.names.get(name)):
            meanings |= earlier.meanings
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            self._defined.add(name)
        super().bind(name, node, meanings, value)

    def _refer(self, node: ast.expr, call: ast.Call | None = None, *, only_binds: bool = False) -> Meanings:
        """Record what an expression refers to, or else look inside it."""
        line = node.end_lineno or node.lineno
        meanings = self.meanings(node)
        for path in sorted(meanings):
            self.references.append(Reference(line, path, call, only_binds))
        if call and isinstance(node, ast.Attribute) and self._has_unknown_receiver(node):
            self.references.append(Reference(line, _method_path(node), call))
        if meanings or isinstance(node, ast.Name):
            return meanings
        if not isinstance(node, ast.Attribute):
            self.visit(node)
            return meanings
        while isinstance(node, ast.Attribute):
            node = node.value
        self._refer(node)
        return meanings

    def _has_unknown_receiver(self, node: ast.Attribute) -> bool:
        """What is imported is known, and so is a method that the module defines itself."""
        receiver = node.value
        if isinstance(receiver, ast.Name) and receiver.id in _SELF:
            return node.attr not in self._defined
        if isinstance(receiver, ast.Name) and not self.scope.look_up(receiver.id):
            return receiver.id not in NAMESPACES
        return not self.meanings(receiver)

    def visit_Name(self, node: ast.Name) -> None:
        if isinstance(node.ctx, ast.Load):
            self._refer(node)
        else:
            self.bind(node.id, node)

    def visit_Attribute(self, node: ast.Attribute) -> None:
        self._refer(node if isinstance(node.ctx, ast.Load) else node.value)

    def visit_Call(self, node: ast.Call) -> None:
        if attribute_of(node) and self.meanings(node):
            self._refer(node)
            return
        self._refer(node.func, node)
        self.visit_all([*node.args, *node.keywords])

    def visit_Constant(self, node: ast.Constant) -> None:
        if isinstance(node.value, str):
            self.strings.append((node.lineno, node.value))

    def visit_JoinedStr(self, node: ast.JoinedStr) -> None:
        self.visit_all(part for part in node.values if isinstance(part, ast.FormattedValue))

    def visit_Expr(self, node: ast.Expr) -> None:
        if not isinstance(node.value, ast.Constant):
            self.visit(node.value)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        for alias in node.names:
            if alias.name != "*":
                self.references.append(Reference(alias.lineno, f"{module_of(node)}.{alias.name}", only_binds=True))
        super().visit_ImportFrom(node)

    def visit_Assign(self, node: ast.Assign) -> None:
        for target in node.targets[1:]:
            self._assign(target, node.value)
        self._assign(node.targets[0], node.value)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        self.visit(node.annotation)
        if node.value:
            self._assign(node.target, node.value)

    def visit_NamedExpr(self, node: ast.NamedExpr) -> None:
        self._assign(node.target, node.value)

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        if isinstance(target, ast.Name):
            self.bind(target.id, target, self._refer(value, only_binds=True))
        elif isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple) and len(target.elts) == len(value.elts):
            for part, part_value in zip(target.elts, value.elts, strict=True):
                self._assign(part, part_value)
        else:
            self.visit_all([value, target])

    def _visit_branches(self, node: ast.If | ast.Try | ast.Match) -> None:
        was_in_branch, self._in_branch = self._in_branch, True
        self.generic_visit(node)
        self._in_branch = was_in_branch

    visit_If = visit_Try = visit_Match = _visit_branches


def _method_path(node: ast.Attribute) -> str:
    """`.qr` for `x.qr`, and `.linalg.qr` for `x.linalg.qr`."""
    if isinstance(node.value, ast.Attribute):
        return f"{METHOD}{node.value.attr}.{node.attr}"
    return f"{METHOD}{node.attr}"
