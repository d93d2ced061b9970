"""The arguments of a call in Python code."""

from __future__ import annotations

import ast
from collections.abc import Set
from typing import NamedTuple


class Call(NamedTuple):
    """How many arguments a call passes by position, which it passes by name, and whether `*` or `**` may pass more.

    `literals` has a pair for each literal argument: its position or keyword, and whether it is a string.
    """

    positional: int
    keywords: frozenset[str]
    unpacks_positional: bool = False
    unpacks_keywords: bool = False
    literals: tuple[tuple[int | str, bool], ...] = ()

    @staticmethod
    def of(node: ast.Call) -> Call:
        """Return the arguments of a call in the syntax tree."""
        is_starred = [isinstance(argument, ast.Starred) for argument in node.args]
        before_star = node.args[: is_starred.index(True)] if any(is_starred) else node.args
        named = {keyword.arg: keyword.value for keyword in node.keywords if keyword.arg}
        passed: list[tuple[int | str, ast.expr]] = [*enumerate(before_star), *named.items()]
        literals = []
        for key, argument in passed:
            if (value := _literal_in(argument)) is not None:
                literals.append((key, isinstance(value, str)))
        unpacks_keywords = None in [keyword.arg for keyword in node.keywords]
        return Call(is_starred.count(False), frozenset(named), any(is_starred), unpacks_keywords, tuple(literals))

    @property
    def unpacks(self) -> bool:
        """Whether some of its arguments are not written out."""
        return self.unpacks_positional or self.unpacks_keywords

    def shifted(self, places: int) -> Call:
        """Return the call with `self` added as its first argument, for 1, or taken away, for -1."""
        literals = [(key + places if isinstance(key, int) else key, is_text) for key, is_text in self.literals]
        return self._replace(positional=max(self.positional + places, 0), literals=tuple(literals))

    def without(self, keywords: Set[str]) -> Call:
        """Return the call as if it passed these keywords through `**kwargs`."""
        if not keywords:
            return self
        return self._replace(keywords=self.keywords - keywords, unpacks_keywords=True)


def _literal_in(argument: ast.expr) -> str | float | None:
    """Return the string or number that an argument is, or with which its list starts."""
    match argument:
        case ast.Constant(value=str() | int() | float() as value):
            return value
        case ast.UnaryOp(operand=inner) | ast.List(elts=[inner, *_]) | ast.Tuple(elts=[inner, *_]):
            return _literal_in(inner)
    return None
