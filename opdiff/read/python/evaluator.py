"""Following a module's statements in order, to learn what its names hold in the end."""

from __future__ import annotations

import ast
from collections.abc import MutableMapping

from opdiff.model import UnreadCode
from opdiff.read.python.conditions import Condition, both, branches
from opdiff.read.python.expressions import Evaluator
from opdiff.read.python.literals import assignment, is_constant
from opdiff.read.python.mutations import alter, altered_expression
from opdiff.read.python.objects import Binding, Budget, Collection, Member, Scope, one_of
from opdiff.read.python.source import Source
from opdiff.read.python.unread import Code, guarded
from opdiff.tree import Node, Scalar, kind

_MAIN_GUARD = "__name__ == '__main__'"


class Follower:
    """Follows what it can. Whatever it cannot follow is kept, so that no change to it goes unseen."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.budget = Budget(source.text)
        self.module = Scope("", Node("", 1, 0, len(source.text)))
        self.code: list[Code] = []
        self.expressions: list[tuple[str, ast.AST]] = []  # the code outside of statements, with its class's prefix
        self.unread: list[UnreadCode] = []
        self.class_headings: list[str] = []
        self.drawn_on: set[str] = set()  # the names whose collections went into others
        self.overwritten: list[Binding] = []  # the collections that lost their name to a later assignment
        self.only_literals = True

    def follow(self, body: list[ast.stmt], scope: Scope, condition: Condition = ()) -> None:
        """Follow statements that run in `scope` if `condition` holds."""
        for statement in body:
            if isinstance(statement, ast.Pass):
                continue
            if isinstance(statement, ast.ClassDef) and not condition:
                self._class(statement, scope)
            elif isinstance(statement, ast.If) and ast.unparse(statement.test) != _MAIN_GUARD:
                self._branch(statement, scope, condition)
            elif isinstance(statement, ast.Try):
                self._branch(statement, scope, condition)
                self.follow(statement.finalbody, scope, condition)
            elif not self._simple(statement, scope, condition):
                self.code.append(Code(statement, scope.prefix, condition))

    def _class(self, statement: ast.ClassDef, outer: Scope) -> None:
        place = Node("", statement.lineno, *self.source.span(statement))
        scope = Scope(f"{outer.prefix}{statement.name}/", place, self.module)
        heading = [*statement.decorator_list, *statement.bases, *statement.keywords]
        if heading:
            self.class_headings.append(f"{scope.prefix}({', '.join(map(ast.unparse, heading))})")
            self.expressions += [(outer.prefix, part) for part in heading]
        if any(_is_enum(base, outer) for base in statement.bases):
            scope.enum_members = Collection("list", place, self.budget)
        self.follow(statement.body, scope)
        if earlier := outer.names.get(statement.name):
            self.overwritten.append(earlier)
        outer.bind(self.source.class_name(statement), scope)

    def _branch(self, statement: ast.If | ast.Try, scope: Scope, condition: Condition) -> None:
        """Follow each way through a statement, and then join what they bound to each name."""
        if isinstance(statement, ast.If):
            self.expressions.append((scope.prefix, statement.test))
        layers: list[tuple[str, MutableMapping[str, Binding]]] = []
        outer = scope.names
        for term, body in branches(statement):
            scope.names = outer.new_child()
            self.follow(body, scope, both(condition, (term,)))
            layers.append((term, scope.names.maps[0]))
        scope.names = outer
        bound = {name: binding for _, layer in layers for name, binding in layer.items()}
        for name, binding in bound.items():
            joined = _join([(term, layer.get(name) or outer.get(name)) for term, layer in layers])
            if joined:
                scope.bind(binding.key, joined)
            else:
                text = guarded(ast.unparse(statement), condition)
                self.unread.append(UnreadCode(binding.name, statement.lineno, text))

    def _simple(self, statement: ast.stmt, scope: Scope, condition: Condition) -> bool:
        """Follow an assignment or a change in place. Returns whether it could."""
        evaluator = Evaluator(self.source, scope, self.budget)
        statement = _as_extension(statement, scope) or statement
        if assigned := assignment(statement):
            targets, value = assigned
            names = [scope.prefix + target.id for target in targets]
            is_followed = self._assign(targets, value, evaluator, condition)
        elif (target := altered_expression(statement)) and (collection := evaluator.existing(target)):
            names = [_name_of(target, scope)]
            is_followed = self._alter(statement, collection, evaluator, condition)
        else:
            return False
        if is_followed:
            self.drawn_on.update(evaluator.drawn_on)
            self.expressions += [(scope.prefix, expression) for expression in evaluator.code]
            for line, text in evaluator.unknown:
                self.unread += [UnreadCode(name, line, guarded(text, condition)) for name in names]
            if condition or evaluator.drawn_on or not assigned:
                self.only_literals = False
        return is_followed

    def _assign(self, targets: list[ast.Name], node: ast.expr, evaluator: Evaluator, condition: Condition) -> bool:
        scope = evaluator.scope
        if scope.enum_members and not any(target.id.startswith("_") for target in targets):
            members = [self._enum_member(target, node, evaluator) for target in targets]
            return scope.enum_members.take_in(members, condition)
        value: Scalar | Collection | None = evaluator.held(node)
        if is_constant(node) and not condition:
            value = evaluator.scalar(node)
        if value is None:
            return False
        if isinstance(value, Collection) and len(targets) > 1:
            value.is_shared = True
        for target in targets:
            earlier = scope.names.maps[0].get(target.id)
            if earlier and earlier.name not in evaluator.drawn_on:
                self.overwritten.append(earlier)
            scope.bind(self.source.name(target), value)
        return True

    def _enum_member(self, target: ast.Name, node: ast.expr, evaluator: Evaluator) -> Member:
        """A record of the member's name and value. `auto()` is no value."""
        record = evaluator.new("dict", target)
        record.append(Member(Scalar("name", '"', target.lineno), self.source.name(target)))
        if not (isinstance(node, ast.Call) and _last_name(node.func) == "auto"):
            record.append(Member(Scalar("value", '"', target.lineno), evaluator.value(node)))
        self.only_literals = False
        return Member(None, record)

    def _alter(self, statement: ast.stmt, collection: Collection, evaluator: Evaluator, condition: Condition) -> bool:
        is_immutable = collection.python_type in ("tuple", "frozenset")
        if not (is_immutable and isinstance(statement, ast.AugAssign)):
            return not collection.has_double and alter(statement, collection, evaluator, condition)
        # `+=` makes a new tuple, which whatever else holds the old one does not see.
        target = statement.target
        if not isinstance(target, ast.Name):
            return False
        if target.id in evaluator.scope.names and not collection.is_shared:
            return alter(statement, collection, evaluator, condition)
        joined = ast.copy_location(ast.BinOp(target, statement.op, statement.value), statement)
        return self._assign([target], joined, evaluator, condition)


def _as_extension(statement: ast.stmt, scope: Scope) -> ast.AugAssign | None:
    """`A = A + B` as `A += B`, where nothing else holds A. That spares a copy of A for each such line."""
    match statement:
        case ast.Assign(targets=[ast.Name() as target], value=ast.BinOp(left=ast.Name() as left) as value):
            binding = scope.names.get(target.id)
            is_own = binding and isinstance(binding.value, Collection) and not binding.value.is_shared
            if is_own and left.id == target.id:
                return ast.copy_location(ast.AugAssign(target, value.op, value.right), statement)
    return None


def _join(alternatives: list[tuple[str, Binding | None]]) -> Collection | None:
    """What a name holds after several branches. None, like no value at all, stands for no members."""
    collections: list[tuple[str, Collection | None]] = []
    for term, binding in alternatives:
        if binding is None or (isinstance(binding.value, Scalar) and kind(binding.value) == "null"):
            collections.append((term, None))
        elif isinstance(binding.value, Collection):
            collections.append((term, binding.value))
        else:
            return None
    return one_of(collections)


def _last_name(node: ast.expr) -> str:
    """The `Enum` of `Enum` and of `enum.Enum`."""
    return ast.unparse(node).rpartition(".")[2]


def _is_enum(base: ast.expr, scope: Scope) -> bool:
    if isinstance(base, ast.Name) and (binding := scope.look_up(base.id)) and isinstance(binding.value, Scope):
        return binding.value.enum_members is not None
    return _last_name(base).endswith("Enum") or _last_name(base) in ("Flag", "IntFlag")


def _name_of(target: ast.expr, scope: Scope) -> str:
    """The name of the collection that `A`, `Class.A` or `A["key"]` is or lies in."""
    while isinstance(target, ast.Subscript):
        target = target.value
    first, *rest = ast.unparse(target).split(".")
    binding = scope.look_up(first)
    assert binding
    return "/".join([binding.name, *rest])
