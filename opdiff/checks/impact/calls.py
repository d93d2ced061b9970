"""Which overloads a call in Python can mean, and which changes of a signature it notices."""

from __future__ import annotations

from typing import NamedTuple

from opdiff.model import Difference, Signature
from opdiff.model import DifferenceKind as Kind
from opdiff.read.dialects.calls import CallRules

_MATTER_IF_PASSED = (Kind.ARGUMENT_REMOVED, Kind.TYPE_CHANGED)
_MATTER_IF_LEFT_OUT = (Kind.DEFAULT_CHANGED, Kind.DEFAULT_REMOVED)


class Call(NamedTuple):
    """How many arguments a call passes by position, which it passes by name, and whether `*` or `**` may pass more.

    `literals` holds a pair for each argument that is written out: its place or keyword, and whether it is a text.
    """

    positional: int
    keywords: frozenset[str]
    unpacks_positional: bool = False
    unpacks_keywords: bool = False
    literals: tuple[tuple[int | str, bool], ...] = ()

    def fits(self, signature: Signature, rules: CallRules) -> bool:
        """Whether a signature takes these arguments. Only the types of literals are known."""
        arguments = signature.arguments
        if any(argument.is_variadic for argument in arguments):
            return True
        if self.positional > sum(not argument.keyword_only for argument in arguments):
            return False
        if not self.keywords <= {argument.name for argument in arguments[self.positional :]}:
            return False
        types: dict[int | str, str] = {}
        for place, argument in enumerate(arguments):
            types[place] = types[argument.name] = argument.type
        if not all(rules.takes_literal(types[key], is_text=is_text) for key, is_text in self.literals):
            return False
        required = [argument.name for argument in arguments if argument.default is None]
        return all(self._passes(name, signature) is not False for name in required)

    def notices(self, difference: Difference, old: Signature, new: Signature) -> bool | None:
        """Whether a breaking difference breaks this call. None means that it depends on what is unpacked."""
        name = difference.argument or ""
        old_name = _old_name(name, old, new)
        if difference.kind is Kind.ARGUMENT_RENAMED:
            return self._passes_by_name(name, old)
        if difference.kind in _MATTER_IF_PASSED:
            passes = self._passes(old_name, old)
            return True if passes is None and _is_required(old_name, old) else passes
        if difference.kind in _MATTER_IF_LEFT_OUT:
            passes = self._passes(old_name, old)
            return None if passes is None else not passes
        if difference.kind is Kind.MADE_KEYWORD_ONLY:
            return self._passes_by_position(old_name, old)
        if difference.kind is Kind.MADE_POSITIONAL:
            return self._passes_by_name(old_name, old)
        if difference.kind is Kind.ARGUMENT_INSERTED:
            return self._reaches(_place(name, new))
        if difference.kind is Kind.ARGUMENTS_REORDERED:
            return self._reaches(_first_that_differs(old, new))
        return True

    def _reaches(self, place: int) -> bool | None:
        if place < self.positional:
            return True
        return None if self.unpacks_positional else False

    def _passes_by_position(self, name: str, signature: Signature) -> bool | None:
        keyword_only = any(argument.keyword_only for argument in signature.arguments if argument.name == name)
        if keyword_only or name in self.keywords:
            return False
        return self._reaches(_place(name, signature))

    def _passes_by_name(self, name: str, signature: Signature) -> bool | None:
        if name in self.keywords:
            return True
        if self.unpacks_keywords and not self._passes_by_position(name, signature):
            return None
        return False

    def _passes(self, name: str, signature: Signature) -> bool | None:
        ways = self._passes_by_position(name, signature), self._passes_by_name(name, signature)
        if True in ways:
            return True
        return None if None in ways else False


def _place(name: str, signature: Signature) -> int:
    names = [argument.name for argument in signature.arguments]
    return names.index(name) if name in names else len(names)


def _is_required(name: str, signature: Signature) -> bool:
    return any(argument.name == name and argument.default is None for argument in signature.arguments)


def _old_name(name: str, old: Signature, new: Signature) -> str:
    """An argument that was renamed kept its place."""
    place = _place(name, new)
    if _place(name, old) == len(old.arguments) and place < len(old.arguments):
        return old.arguments[place].name
    return name


def _first_that_differs(old: Signature, new: Signature) -> int:
    for place, (before, after) in enumerate(zip(old.arguments, new.arguments, strict=False)):
        if before.name != after.name:
            return place
    return 0
