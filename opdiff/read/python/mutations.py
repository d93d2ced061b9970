"""Following the statements that alter a collection in place."""

from __future__ import annotations

import ast

from opdiff.read.python.conditions import Condition
from opdiff.read.python.expressions import JOINED_BY, Evaluator
from opdiff.read.python.literals import is_constant
from opdiff.read.python.objects import Collection, Member, identity_of

_METHODS = {
    "list": ("append", "extend", "remove"),
    "set": ("add", "update", "remove", "discard"),
    "dict": ("update",),
}


def altered_expression(statement: ast.stmt) -> ast.expr | None:
    """The `A` of `A.method(...)`, `A += ...` or `A["key"] = ...`."""
    match statement:
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=target))):
            return target
        case ast.AugAssign(target=target) | ast.Assign(targets=[ast.Subscript(value=target)]):
            return target
    return None


def alter(statement: ast.stmt, collection: Collection, evaluator: Evaluator, condition: Condition) -> bool:
    """Do to a collection what a statement does to it, if that can be told. Returns whether it could."""
    match statement:
        case ast.Expr(value=ast.Call(func=ast.Attribute(attr=method), args=[argument], keywords=[])):
            if method not in _METHODS.get(collection.python_type, ()):
                return False
            if method in ("extend", "update"):
                return _extend(collection, argument, evaluator, condition)
            if method in ("append", "add"):
                return _is_evident(argument) and collection.take_in(evaluator.items(argument), condition)
            return not condition and _remove(collection, argument, evaluator)
        case ast.AugAssign(op=operator, value=value):
            can_join = collection.python_type in JOINED_BY.get(type(operator), ())
            return can_join and _extend(collection, value, evaluator, condition)
        case ast.Assign(targets=[ast.Subscript(slice=key)], value=value) if collection.is_mapping and _is_evident(key):
            return collection.take_in([Member(evaluator.scalar(key), evaluator.value(value))], condition)
    return False


def _is_evident(node: ast.expr) -> bool:
    """Whether an item's text says what it is: a literal or a name such as `torch.add`, but no variable or call."""
    if isinstance(node, ast.IfExp):
        return _is_evident(node.body) and _is_evident(node.orelse)
    if isinstance(node, ast.Attribute):
        return isinstance(node.value, ast.Name) or _is_evident(node.value)
    return is_constant(node) or isinstance(node, ast.List | ast.Tuple | ast.Dict)


def _extend(collection: Collection, argument: ast.expr, evaluator: Evaluator, condition: Condition) -> bool:
    more = evaluator.collection(argument)
    members = more.members_for(collection.python_type) if more else None
    return members is not None and collection.take_in(members, condition)


def _remove(collection: Collection, argument: ast.expr, evaluator: Evaluator) -> bool:
    if not _is_evident(argument):
        return False
    identity = identity_of(evaluator.scalar(argument))
    if collection.find(identity) is None:
        return False
    collection.remove(identity)
    return True
