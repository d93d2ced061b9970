"""What the names in a Python module refer to, as far as its imports and simple aliases tell. Nothing is run."""

from __future__ import annotations

import ast
from collections import ChainMap, deque
from collections.abc import Iterable
from typing import NamedTuple

from opdiff.model.names import NAMESPACES
from opdiff.read.dialects.spellings import METHOD

# The dotted names that a variable may stand for. A value of the program's own has none.
Meanings = frozenset[str]
Scope = ChainMap[str, Meanings]

_OWN: Meanings = frozenset()
_STARRED = "*"  # the key under which a scope holds the modules from which it imports everything
_SELF = ("self", "cls")
_Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


class Reference(NamedTuple):
    """A dotted name in full, or `.name` for a method of some unknown value. `call` is set where it is called."""

    line: int
    path: str
    call: ast.Call | None = None
    only_binds: bool = False


class References(ast.NodeVisitor):
    """The references and the strings of a module. Docstrings are no strings here.

    Statements are taken in order. A function's body comes last, since it sees all that the code around it binds.
    """

    def __init__(self, module: ast.Module) -> None:
        self.references: list[Reference] = []
        self.strings: list[tuple[int, str]] = []
        self._scope: Scope = ChainMap()
        self._scope_around_class: Scope | None = None
        self._in_branch = False
        self._functions: deque[tuple[_Function, Scope]] = deque()
        self._defined: set[str] = set()
        self._visit_all(module.body)
        while self._functions:
            self._visit_body(*self._functions.popleft())

    def _visit_all(self, nodes: Iterable[ast.AST | None]) -> None:
        for node in nodes:
            if node is not None:
                self.visit(node)

    def _bind(self, name: str, meanings: Meanings = _OWN) -> None:
        """A branch may not be taken, so there a name also keeps what it meant before."""
        if self._in_branch:
            meanings |= self._scope.maps[0].get(name, _OWN)
        self._scope[name] = meanings

    def _meanings(self, node: ast.expr) -> Meanings:
        """What an expression stands for. A name that is never bound is taken as it is, or from a `*` import."""
        if isinstance(node, ast.Name):
            if node.id in self._scope:
                return self._scope[node.id]
            return frozenset({node.id, *(f"{module}.{node.id}" for module in self._scope.get(_STARRED, ()))})
        if attribute := _attribute_of(node):
            owner, name = attribute
            return frozenset(f"{path}.{name}" for path in self._meanings(owner))
        if module := _module_imported_by(node):
            return frozenset({module})
        return _OWN

    def _refer(self, node: ast.expr, call: ast.Call | None = None, *, only_binds: bool = False) -> Meanings:
        """Record what an expression refers to, or else look inside it."""
        line = node.end_lineno or node.lineno
        meanings = self._meanings(node)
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
        if isinstance(receiver, ast.Name) and receiver.id not in self._scope:
            return receiver.id not in NAMESPACES
        return not self._meanings(receiver)

    def visit_Name(self, node: ast.Name) -> None:
        if isinstance(node.ctx, ast.Load):
            self._refer(node)
        else:
            self._bind(node.id)

    def visit_Attribute(self, node: ast.Attribute) -> None:
        self._refer(node if isinstance(node.ctx, ast.Load) else node.value)

    def visit_Call(self, node: ast.Call) -> None:
        if _attribute_of(node) and self._meanings(node):
            self._refer(node)
            return
        self._refer(node.func, node)
        self._visit_all([*node.args, *node.keywords])

    def visit_Constant(self, node: ast.Constant) -> None:
        if isinstance(node.value, str):
            self.strings.append((node.lineno, node.value))

    def visit_JoinedStr(self, node: ast.JoinedStr) -> None:
        self._visit_all(part for part in node.values if isinstance(part, ast.FormattedValue))

    def visit_Expr(self, node: ast.Expr) -> None:
        if not isinstance(node.value, ast.Constant):
            self.visit(node.value)

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            package = alias.name.partition(".")[0]
            self._bind(alias.asname or package, frozenset({alias.name if alias.asname else package}))

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        # A relative module gets a name that no package has, so that `from .torch import qr` is not torch's.
        module = f"<relative>.{node.module}" if node.level else str(node.module)
        for alias in node.names:
            if alias.name == _STARRED:
                self._scope[_STARRED] = self._scope.get(_STARRED, _OWN) | {module}
            else:
                path = f"{module}.{alias.name}"
                self.references.append(Reference(alias.lineno, path, only_binds=True))
                self._bind(alias.asname or alias.name, frozenset({path}))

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
            self._bind(target.id, self._refer(value, only_binds=True))
        elif isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple) and len(target.elts) == len(value.elts):
            for part, part_value in zip(target.elts, value.elts, strict=True):
                self._assign(part, part_value)
        else:
            self._visit_all([value, target])

    def _visit_branches(self, node: ast.If | ast.Try | ast.Match) -> None:
        was_in_branch, self._in_branch = self._in_branch, True
        self.generic_visit(node)
        self._in_branch = was_in_branch

    visit_If = visit_Try = visit_Match = _visit_branches

    def _visit_capture(self, node: ast.ExceptHandler | ast.MatchAs | ast.MatchStar) -> None:
        if node.name:
            self._bind(node.name)
        self.generic_visit(node)

    visit_ExceptHandler = visit_MatchAs = visit_MatchStar = _visit_capture

    def _visit_comprehension(self, node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp) -> None:
        outer, self._scope = self._scope, self._scope.new_child()
        for loop in node.generators:
            self._visit_all([loop.iter, loop.target, *loop.ifs])
        self._visit_all([node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt])
        self._scope = outer

    visit_ListComp = visit_SetComp = visit_DictComp = visit_GeneratorExp = _visit_comprehension

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        self._visit_all([*node.decorator_list, *node.bases, *node.keywords])
        outer, around = self._scope, self._scope_around_class
        self._scope, self._scope_around_class = outer.new_child(), outer if around is None else around
        self._visit_all(node.body)
        self._scope, self._scope_around_class = outer, around
        self._bind(node.name)

    def _visit_function(self, node: _Function) -> None:
        """A method does not see the names that its class binds."""
        self._visit_all([*node.args.defaults, *node.args.kw_defaults])
        around = self._scope_around_class
        self._functions.append((node, self._scope if around is None else around))
        if not isinstance(node, ast.Lambda):
            self._visit_all(node.decorator_list)
            self._defined.add(node.name)
            self._bind(node.name)

    visit_FunctionDef = visit_AsyncFunctionDef = visit_Lambda = _visit_function

    def _visit_body(self, function: _Function, outer: Scope) -> None:
        taken = function.args
        parameters = [*taken.posonlyargs, *taken.args, taken.vararg, *taken.kwonlyargs, taken.kwarg]
        self._scope = outer.new_child({parameter.arg: _OWN for parameter in parameters if parameter})
        self._visit_all([function.body] if isinstance(function, ast.Lambda) else function.body)


def _attribute_of(node: ast.expr) -> tuple[ast.expr, str] | None:
    """The owner and the name in `owner.name` or `getattr(owner, "name")`."""
    match node:
        case ast.Attribute(value=owner, attr=name):
            return owner, name
        case ast.Call(func=ast.Name(id="getattr"), args=[owner, ast.Constant(value=str(name))]):
            return owner, name
    return None


def _module_imported_by(node: ast.expr) -> str | None:
    """The module that `pytest.importorskip("torch")` or `importlib.import_module("torch")` returns."""
    match node:
        case ast.Call(
            func=ast.Name(id=function) | ast.Attribute(attr=function), args=[ast.Constant(value=str(module)), *_]
        ) if function in ("importorskip", "import_module") and not module.startswith("."):
            return module
    return None


def _method_path(node: ast.Attribute) -> str:
    """`.qr` for `x.qr`, and `.linalg.qr` for `x.linalg.qr`."""
    if isinstance(node.value, ast.Attribute):
        return f"{METHOD}{node.value.attr}.{node.attr}"
    return f"{METHOD}{node.attr}"
