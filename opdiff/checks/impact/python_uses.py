"""The uses of changed ops in Python code."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from opdiff.checks.impact.calls import Call
from opdiff.checks.impact.references import Reference, References
from opdiff.checks.impact.upgrade import Upgrade, UpgradedOp
from opdiff.checks.impact.uses import CodeUse, of_overload
from opdiff.model import OpName
from opdiff.model.names import MODULES, spells_overloads
from opdiff.read.dialects import DIALECTS
from opdiff.read.dialects.spellings import ANY_MODULE, METHOD

_NAME_IN_STRING = re.compile(r"(\w+(?:(?:\.|::)\w+)*)(?:\(.*\)\s*->.*)?", re.S)  # alone, or with its signature
_UNKNOWN_RECEIVER = "this is a use only if the method is that op"


def uses_in_code(found: References, upgrade: Upgrade) -> Iterator[CodeUse]:
    """Each reference, and each string with a namespace, that names an op to which something happened."""
    for reference in found.references:
        if upgrade.words.isdisjoint(reference.path.split(".")):
            continue
        find = _method_use if reference.path.startswith(METHOD) else _dotted_use
        if use := find(reference, upgrade):
            yield use
    yield from uses_in_strings(found.strings, upgrade)


def uses_in_strings(strings: Iterable[tuple[int, str]], upgrade: Upgrade) -> Iterator[CodeUse]:
    """The same for strings, each with its line."""
    for line, text in strings:
        if (match := _NAME_IN_STRING.fullmatch(text)) and (use := _string_use(line, match[1], upgrade)):
            yield use


def has_names_in_strings(found: References, upgrade: Upgrade) -> bool:
    """Whether some string is the name of a changed op, so that the module may hold an op list."""
    matches = (_NAME_IN_STRING.fullmatch(text) for _, text in found.strings)
    return any(match and upgrade.named(match[1]) for match in matches)


def _string_use(line: int, text: str, upgrade: Upgrade) -> CodeUse | None:
    if "::" not in text:
        return _dotted_use(Reference(line, text), upgrade, in_string=True)
    overloads = upgrade.named(text)
    whole = not spells_overloads([text])
    if not whole:
        overloads = of_overload(overloads, OpName.parse(text))
    return CodeUse(line=line, overloads=overloads, whole=whole)


def _method_use(reference: Reference, upgrade: Upgrade) -> CodeUse | None:
    *_, owner, name = reference.path.split(".")
    spelling = METHOD + name
    if owner in MODULES or spelling not in upgrade.by_spelling or reference.call is None:
        return None
    call = _call_of(reference.call, has_receiver=True)
    overloads = _fitting(upgrade.by_spelling[spelling], call)
    return CodeUse(
        line=reference.line, overloads=overloads, whole=True, doubt=_UNKNOWN_RECEIVER, spelling=spelling, call=call
    )


def _dotted_use(reference: Reference, upgrade: Upgrade, *, in_string: bool = False) -> CodeUse | None:
    found = _spelling_in(reference.path.split("."), upgrade)
    if found is None:
        return None
    spelling, rest = found
    overloads, whole = upgrade.by_spelling[spelling], True
    if rest and spelling.startswith(ANY_MODULE):
        name = OpName.parse(f"::op.{rest[0]}")
        if named := of_overload(overloads, name):
            overloads, whole, rest = named, False, rest[1:]
    if rest and in_string:
        return None  # such as the name of a file
    call = _call_of(reference.call) if reference.call and not rest else None
    if call:
        overloads = _fitting(overloads, call)
    only_binds = reference.only_binds or bool(rest)
    return CodeUse(
        line=reference.line, overloads=overloads, whole=whole, spelling=spelling, call=call, only_binds=only_binds
    )


def _spelling_in(parts: list[str], upgrade: Upgrade) -> tuple[str, list[str]] | None:
    """The longest spelling with which a dotted name starts, and the parts that follow it."""
    for end in range(len(parts), 1, -1):
        if parts[end - 1] not in upgrade.words:
            continue
        tails = [ANY_MODULE + ".".join(parts[start:end]) for start in range(end - 1)]
        for spelling in (".".join(parts[:end]), *tails):
            if spelling in upgrade.by_spelling:
                return spelling, parts[end:]
    return None


def _call_of(node: ast.Call, *, has_receiver: bool = False) -> Call:
    placed = list(takewhile(lambda argument: not isinstance(argument, ast.Starred), node.args))
    starred = sum(isinstance(argument, ast.Starred) for argument in node.args)
    passed: dict[int | str, ast.expr] = dict(enumerate(placed, start=int(has_receiver)))
    passed.update((keyword.arg, keyword.value) for keyword in node.keywords if keyword.arg)
    literals = {key: _literal_in(argument) for key, argument in passed.items()}
    return Call(
        positional=int(has_receiver) + len(node.args) - starred,
        keywords=frozenset(key for key in passed if isinstance(key, str)),
        unpacks_positional=bool(starred),
        unpacks_keywords=any(keyword.arg is None for keyword in node.keywords),
        literals=tuple((key, isinstance(value, str)) for key, value in literals.items() if value is not None),
    )


def _literal_in(argument: ast.expr) -> str | float | None:
    """The text or number that an argument is, or with which its list starts."""
    match argument:
        case ast.Constant(value=str() | int() | float() as value):
            return value
        case ast.UnaryOp(operand=inner) | ast.List(elts=[inner, *_]) | ast.Tuple(elts=[inner, *_]):
            return _literal_in(inner)
    return None


def _fitting(overloads: list[UpgradedOp], call: Call) -> list[UpgradedOp]:
    """The overloads that take a call's arguments.

    If none does, the call has a form that only Python knows. That lives on as long as any overload does.
    """
    written = [upgraded for upgraded in overloads if not upgraded.old.is_generated] or overloads
    fitting = []
    for upgraded in written:
        op = upgraded.old.op
        if not op.signatures or any(call.fits(signature, DIALECTS[op.dialect].rules) for signature in op.signatures):
            fitting.append(upgraded)
    return fitting or [upgraded for upgraded in written if upgraded.listed_now] or written
