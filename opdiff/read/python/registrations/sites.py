"""The places in a Python file at which an op may be registered: decorators, calls, and what is put in variables."""

from __future__ import annotations

import ast
from collections import ChainMap
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from opdiff.read.python.registrations.names import Value, Variables, dotted, is_collection, items_of, resolved

Kind = Literal["decorator", "call", "variable"]
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef

_ADDS_ONE = ("append", "add", "setdefault")
_ADDS_MANY = ("extend", "update")
_TAKES_AWAY = ("remove", "discard", "pop", "clear", "difference_update", "intersection_update")
_MOST_TURNS = 20_000  # of all the loops of one file that are followed item by item


class Site(NamedTuple):
    """A decorator, a call, or something done to a variable. `mark` is the dotted name of that decorator, and so on.

    For a variable, `node` is the collection that is put in it, unless `is_opaque` says that the effect is unknown.
    """

    kind: Kind
    mark: str
    node: ast.expr | ast.stmt
    variables: Variables
    condition: str | None
    definition: Definition | None = None  # what is decorated, unless the decorator is called like a function
    is_opaque: bool = False


class _Place(NamedTuple):
    """What is known where a statement stands."""

    variables: ChainMap[str, Value | None]
    function: str | None = None


def class_attributes(definition: Definition | None) -> Iterator[tuple[str, ast.expr]]:
    """What the body of a class assigns to plain names."""
    for statement in definition.body if isinstance(definition, ast.ClassDef) else ():
        if isinstance(statement, ast.Assign):
            for target in statement.targets:
                if isinstance(target, ast.Name):
                    yield target.id, statement.value
        elif isinstance(statement, ast.AnnAssign) and isinstance(statement.target, ast.Name) and statement.value:
            yield statement.target.id, statement.value


class SiteFinder:
    """Walks a module in the order of its text, keeping track of constants, loops over literals and conditions.

    `wanted` says which kinds and marks to report. `with_calls` is off where no call is wanted, which saves most of
    the work.
    """

    def __init__(self, wanted: Callable[[Kind, str], bool], *, with_calls: bool) -> None:
        self.wanted = wanted
        self.with_calls = with_calls
        self.imported_as: dict[str, str] = {}
        self.turns = 0
        self.sites: list[Site] = []

    def find(self, module: ast.Module) -> list[Site]:
        """Every wanted site."""
        self._block(module.body, _Place(ChainMap()))
        return self.sites

    def _block(self, body: Sequence[ast.AST], place: _Place) -> None:
        for statement in body:
            if isinstance(statement, Definition):
                self._definition(statement, place)
            elif isinstance(statement, ast.If):
                self._branches(statement, place)
            elif isinstance(statement, ast.For):
                self._loop(statement, place)
            elif isinstance(statement, ast.ImportFrom):
                self.imported_as.update({name.asname: name.name for name in statement.names if name.asname})
            elif isinstance(statement, ast.Assign | ast.AnnAssign | ast.AugAssign):
                self._assignment(statement, place)
            elif isinstance(statement, ast.Return) and statement.value:
                self._return(statement.value, place)
            elif isinstance(statement, ast.Delete):
                self._deletion(statement, place)
            elif isinstance(statement, ast.Expr):
                self._method_call(statement.value, place)
                self._decoration_by_call(statement.value, place)
                self._calls(statement.value, place)
            elif isinstance(statement, ast.expr):
                self._calls(statement, place)
            else:
                self._block(list(ast.iter_child_nodes(statement)), place)

    def _definition(self, definition: Definition, place: _Place) -> None:
        for decorator in definition.decorator_list:
            self._report("decorator", getattr(decorator, "func", decorator), decorator, place, definition=definition)
        inner = place._replace(variables=place.variables.new_child())
        if isinstance(definition, ast.ClassDef):
            self._members(definition, place)
        else:
            parameters = (node.arg for node in ast.iter_child_nodes(definition.args) if isinstance(node, ast.arg))
            inner.variables.update(dict.fromkeys(parameters))
            inner = inner._replace(function=definition.name)
        self._block(definition.body, inner)

    def _members(self, definition: ast.ClassDef, place: _Place) -> None:
        """A class such as an enum holds the names that its body assigns."""
        if not self.wanted("variable", definition.name):
            return
        names: list[ast.expr] = []
        for name, value in class_attributes(definition):
            if not name.startswith("_"):
                names.append(ast.copy_location(ast.Constant(name), value))
        self._report("variable", ast.Name(definition.name), ast.copy_location(ast.List(names), definition), place)

    def _return(self, value: ast.expr, place: _Place) -> None:
        """A function holds the table that it returns."""
        if place.function:
            self._report("variable", ast.Name(place.function), value, place)
        self._calls(value, place)

    def _branches(self, statement: ast.If, place: _Place) -> None:
        taken = self._branch(statement.body, statement.test, place)
        not_taken = self._branch(statement.orelse, ast.UnaryOp(ast.Not(), statement.test), place)
        for name, value in (taken | not_taken).items():
            depends_on_the_branch = name in place.variables or (name in taken and name in not_taken)
            place.variables[name] = None if depends_on_the_branch else value

    def _branch(self, body: list[ast.stmt], test: ast.expr, place: _Place) -> dict[str, Value | None]:
        """Walk what is run only if `test` holds. Returns the variables that it sets."""
        first = len(self.sites)
        assigned: dict[str, Value | None] = {}
        self._block(body, place._replace(variables=place.variables.new_child(assigned)))
        for index, site in enumerate(self.sites[first:], first):
            condition = " and ".join(filter(None, [ast.unparse(test), site.condition]))
            self.sites[index] = site._replace(condition=condition)
        return assigned

    def _loop(self, loop: ast.For, place: _Place) -> None:
        items = items_of(Value(loop.iter, _seen_by(loop.iter, place)))
        if items and self.turns + len(items) <= _MOST_TURNS:
            self.turns += len(items)
            for item in items:
                _bind(loop.target, item, place.variables)
                self._block(loop.body, place)
        else:
            _bind(loop.target, None, place.variables)
            self._block(loop.body, place)
        self._block(loop.orelse, place)

    def _assignment(self, statement: ast.Assign | ast.AnnAssign | ast.AugAssign, place: _Place) -> None:
        if statement.value is None:
            return
        self._decoration_by_call(statement.value, place)
        self._calls(statement.value, place)
        targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
        for target in targets:
            if isinstance(target, ast.Subscript):
                self._report("variable", target.value, _list_of(target.slice), place)
                _forget(target.value, place)
            elif isinstance(statement, ast.AugAssign):
                adds = isinstance(statement.op, ast.Add | ast.BitOr)
                self._report("variable", target, statement.value if adds else statement, place, is_opaque=not adds)
                _forget(target, place)
            else:
                value = Value(statement.value, _seen_by(statement.value, place))
                # A function's own variable may share its name with a table by chance.
                if not (place.function and isinstance(target, ast.Name)) or is_collection(value):
                    self._report("variable", target, statement.value, place)
                _bind(target, value, place.variables)

    def _deletion(self, statement: ast.Delete, place: _Place) -> None:
        for target in statement.targets:
            if isinstance(target, ast.Subscript):
                self._report("variable", target.value, statement, place, is_opaque=True)
                _forget(target.value, place)

    def _method_call(self, call: ast.expr, place: _Place) -> None:
        if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute)):
            return
        owner, method = call.func.value, call.func.attr
        if method in _ADDS_ONE and call.args:
            self._report("variable", owner, _list_of(call.args[0]), place)
        elif method in _ADDS_MANY and len(call.args) == 1 and not call.keywords:
            self._report("variable", owner, call.args[0], place)
        elif method in (*_ADDS_MANY, *_TAKES_AWAY, "insert"):
            self._report("variable", owner, call, place, is_opaque=True)
        else:
            return
        _forget(owner, place)

    def _decoration_by_call(self, call: ast.expr, place: _Place) -> None:
        """`register("add")(function)` and `register(function)` do what the decorator does."""
        if isinstance(call, ast.Call):
            decorator = call.func if isinstance(call.func, ast.Call) else call
            self._report("decorator", decorator.func, decorator, place)

    def _calls(self, expression: ast.expr, place: _Place) -> None:
        if not self.with_calls:
            return
        for node in ast.walk(expression):  # outer nodes come first
            if isinstance(node, ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp | ast.Lambda):
                place = place._replace(variables=place.variables.new_child(dict.fromkeys(_names_bound_in(node))))
            elif isinstance(node, ast.Call):
                self._report("call", node.func, node, place)

    def _report(
        self,
        kind: Kind,
        marker: ast.expr,
        node: ast.expr | ast.stmt,
        place: _Place,
        *,
        definition: Definition | None = None,
        is_opaque: bool = False,
    ) -> None:
        mark = dotted(marker)
        if mark and kind != "variable" and not self.wanted(kind, mark):
            mark = self.imported_as.get(mark) or dotted(resolved(Value(marker, place.variables)).node)
        if mark and self.wanted(kind, mark):
            variables = _seen_by(node, place)
            for _, value in class_attributes(definition):
                variables |= _seen_by(value, place)
            self.sites.append(Site(kind, mark, node, variables, None, definition, is_opaque))


def _seen_by(node: ast.AST, place: _Place) -> dict[str, Value | None]:
    """The variables that a piece of code uses, as they are now."""
    if isinstance(node, ast.Constant):
        return {}
    used = (part.id for part in ast.walk(node) if isinstance(part, ast.Name))
    return {name: place.variables[name] for name in used if name in place.variables}


def _bind(target: ast.expr, value: Value | None, variables: ChainMap[str, Value | None]) -> None:
    if isinstance(target, ast.Name):
        variables[target.id] = value
    elif isinstance(target, ast.Starred):
        _bind(target.value, None, variables)
    elif isinstance(target, ast.Tuple | ast.List):
        items = value and items_of(resolved(value))
        for index, part in enumerate(target.elts):
            _bind(part, items[index] if items and len(items) == len(target.elts) else None, variables)


def _forget(target: ast.expr, place: _Place) -> None:
    """A collection that has been changed is no longer what its literal says."""
    if isinstance(target, ast.Name):
        place.variables[target.id] = None


def _names_bound_in(node: ast.expr) -> Iterator[str]:
    for part in ast.walk(node):
        if isinstance(part, ast.arg):
            yield part.arg
        elif isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
            yield part.id


def _list_of(item: ast.expr) -> ast.expr:
    return ast.copy_location(ast.List([item]), item)
