"""The values of the Python expressions that build collections from literals and from each other."""

from __future__ import annotations

import ast

from opdiff.read.python.conditions import Condition, both, outcomes
from opdiff.read.python.literals import MAPPING_TYPES, SEQUENCE_TYPES, called_name, is_constant, unwrap
from opdiff.read.python.objects import Binding, Budget, Collection, Member, Scope, one_of
from opdiff.read.python.source import Source
from opdiff.read.python.unread import guarded
from opdiff.tree import EXPRESSION, Map, Node, Scalar

JOINED_BY: dict[type[ast.operator], tuple[str, ...]] = {
    ast.Add: ("list", "tuple"),
    ast.BitOr: ("set", "frozenset", "dict"),
}


class Evaluator:
    """Evaluates the expressions of one statement, and keeps note of what they draw on and what stays unknown."""

    def __init__(self, source: Source, scope: Scope, budget: Budget) -> None:
        self.source = source
        self.scope = scope
        self.budget = budget
        self.drawn_on: list[str] = []  # the names of the collections that were read
        self.unknown: list[tuple[int, str]] = []  # the line and text of each part whose members cannot be told
        self.code: list[ast.expr] = []  # those parts, and the expressions that were kept as text

    def value(self, node: ast.expr) -> Scalar | Collection:
        """A collection if the expression can be followed to one, and otherwise a constant or the expression's text."""
        if not is_constant(node) and (collection := self.held(node)):
            return collection
        return self.scalar(node)

    def scalar(self, node: ast.expr) -> Scalar:
        """A constant, or an expression's text."""
        scalar = self.source.scalar(node)
        if scalar.tag == EXPRESSION:
            self.code.append(node)
        return scalar

    def held(self, node: ast.expr) -> Collection | None:
        """A collection that a name or another collection is about to hold."""
        collection = self.collection(node)
        if collection and isinstance(node, ast.Name | ast.Attribute | ast.Subscript):
            collection.is_shared = True
        return collection

    def collection(self, node: ast.expr) -> Collection | None:
        """The collection that an expression gives, if that can be told."""
        match node:
            case ast.List() | ast.Tuple() | ast.Set():
                return self._sequence(node, type(node).__name__.lower())
            case ast.Dict():
                return self._mapping(node)
            case ast.Call():
                return self._call(node)
            case ast.BinOp() if type(node.op) in JOINED_BY:
                return self._joined(node)
            case ast.IfExp():
                return self._conditional(node)
            case ast.Subscript(slice=ast.Slice(lower=None, upper=None, step=None)):
                return self._copy(node.value)
        if (binding := self._binding(node)) and isinstance(binding.value, Collection):
            self.drawn_on.append(binding.name)
        return self.existing(node)

    def existing(self, node: ast.expr) -> Collection | None:
        """The collection that `A`, `Class.A` or `A["key"]` stands for."""
        holder: Binding | Member | None = self._binding(node)
        if isinstance(node, ast.Subscript) and is_constant(node.slice):
            outer = self.existing(node.value)
            if outer and outer.is_mapping:
                holder = outer.find(self.source.scalar(node.slice).text)
        if holder and isinstance(holder.value, Collection):
            return holder.value
        return None

    def _binding(self, node: ast.expr) -> Binding | None:
        if isinstance(node, ast.Name):
            return self.scope.look_up(node.id)
        if isinstance(node, ast.Attribute) and (owner := self._binding(node.value)) and isinstance(owner.value, Scope):
            return owner.value.names.get(node.attr)
        return None

    def new(self, python_type: str, node: ast.expr | ast.stmt) -> Collection:
        """An empty collection that is written where `node` is."""
        return Collection(python_type, Node("", node.lineno, *self.source.span(node)), self.budget)

    def _sequence(self, node: ast.List | ast.Tuple | ast.Set, python_type: str) -> Collection:
        sequence = self.new(python_type, node)
        for item in node.elts:
            if isinstance(item, ast.Starred):
                self._pour(item.value, sequence, stars="*")
            else:
                for member in self.items(item):
                    sequence.append(member)
        return sequence

    def items(self, node: ast.expr, condition: Condition = ()) -> list[Member]:
        """The item that an expression gives, or one for each outcome of `a if test else b`."""
        if not isinstance(node, ast.IfExp):
            return [Member(None, self.value(node), condition)]
        holds, fails = outcomes(node.test)
        return self.items(node.body, both(condition, (holds,))) + self.items(node.orelse, both(condition, (fails,)))

    def _mapping(self, node: ast.Dict) -> Collection:
        mapping = self.new("dict", node)
        written = []
        for key, value in zip(node.keys, node.values, strict=True):
            if key is None:
                self._pour(value, mapping, stars="**")
            else:
                written.append(self.scalar(key))
                mapping.take_in([Member(written[-1], self.value(value))])
        Map([(key, key) for key in written])  # refuses a key that is written twice, as in every format
        return mapping

    def _pour(self, node: ast.expr, into: Collection, stars: str = "") -> None:
        self._take_in(node, self.collection(node), into, stars)

    def _take_in(self, node: ast.expr, part: Collection | None, into: Collection, stars: str = "") -> None:
        """Add the members of `part`, which is what `node` gives, or note that they are unknown."""
        members = part.members_for(into.python_type) if part else None
        if members is None or not into.take_in(members):
            self._note_unknown(node, stars + ast.unparse(node))

    def _note_unknown(self, node: ast.expr, text: str) -> None:
        self.unknown.append((node.lineno, text))
        self.code.append(node)

    def _joined(self, node: ast.BinOp) -> Collection | None:
        """`A + B + C` or `A | B | C`. One known operand is enough."""
        operands = _operands_of(node)
        parts = [self.collection(operand) for operand in operands]
        first = next((part for part in parts if part), None)
        if first is None or first.python_type not in JOINED_BY[type(node.op)]:
            return None
        joined = self.new(first.python_type, node)
        for operand, part in zip(operands, parts, strict=True):
            self._take_in(operand, part, joined)
        return joined

    def _conditional(self, node: ast.IfExp) -> Collection | None:
        arms = list(zip(outcomes(node.test), (node.body, node.orelse), strict=True))
        alternatives = [(term, self.held(arm)) for term, arm in arms]
        joined = one_of(alternatives)
        if joined is None:
            return None
        self.code.append(node.test)
        for (term, arm), (_, collection) in zip(arms, alternatives, strict=True):
            if collection is None:
                self._note_unknown(arm, guarded(ast.unparse(arm), (term,)))
        return joined

    def _call(self, node: ast.Call) -> Collection | None:
        if isinstance(node.func, ast.Attribute) and not node.keywords:
            return self._method(node, node.func)
        name = called_name(node)
        literal = unwrap(node)
        if literal is not node and isinstance(literal, ast.List | ast.Tuple | ast.Set):
            # The pairs of `dict([...])` are read as they are written.
            return self._sequence(literal, name if name in SEQUENCE_TYPES else "tuple")
        python_type = {"sorted": "list", **dict.fromkeys(MAPPING_TYPES, "dict")}.get(name, name)
        if python_type not in (*SEQUENCE_TYPES, "dict") or len(node.args) > 1:
            return None
        if not node.args:
            return self.new(python_type, node)
        return self._copy(node.args[0], python_type)

    def _method(self, node: ast.Call, method: ast.Attribute) -> Collection | None:
        if method.attr == "copy" and not node.args:
            return self._copy(method.value)
        if method.attr == "keys" and not node.args:
            return self._copy(method.value, "set")
        if method.attr == "union" and (union := self._copy(method.value)):
            for argument in node.args:
                self._pour(argument, union)
            return union
        return None

    def _copy(self, original: ast.expr, python_type: str = "") -> Collection | None:
        collection = self.collection(original)
        if collection is None:
            return None
        return collection.copy_as(python_type or collection.python_type)


def _operands_of(node: ast.BinOp) -> list[ast.expr]:
    """The operands of a chain of one operator, from left to right."""
    operands = []
    left: ast.expr = node
    while isinstance(left, ast.BinOp) and type(left.op) is type(node.op):
        operands.append(left.right)
        left = left.left
    return [left, *reversed(operands)]
