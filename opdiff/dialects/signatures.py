"""Op signatures such as `add(Tensor self, *, Scalar alpha=1) -> Tensor`, compared argument by argument."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from opdiff.model import Change
from opdiff.shapes.records import ID_FIELDS

_FIELDS = {*ID_FIELDS, "args", "signature", "schema"}
_PIECE = re.compile(r""""[^"]*"|'[^']*'|->|.""", re.S)
_DECLARATION = re.compile(r"(.*?)\s*(\**\w+)", re.S)


class Argument(NamedTuple):
    name: str
    type: str
    default: str | None
    keyword_only: bool

    def __str__(self) -> str:
        return self.name if self.default is None else f"{self.name}={self.default}"


class Signature(NamedTuple):
    arguments: dict[str, Argument]
    returns: str


class Difference(NamedTuple):
    """`wording` has a {} for each of `values`, which are code."""

    wording: str
    values: tuple[str, ...]
    breaking: bool

    def __str__(self) -> str:
        return self.wording.format(*self.values)


def differences(change: Change) -> list[Difference] | None:
    """What changed in a signature; None when the change is to something else."""
    if len(change.field) > 1 or not (isinstance(change.old, str) and isinstance(change.new, str)):
        return None
    if change.field == ("output",) and _result_types(change.old) != _result_types(change.new):
        return [Difference("returns {} (was {})", (change.new, change.old), True)]
    old, new = _parse(change.old), _parse(change.new)
    if old is None or new is None or (change.field and change.field[0] not in _FIELDS):
        return None
    return _compare(old, new)


def _result_types(text: str) -> str:
    """Without the names of the results, which no caller depends on."""
    unnamed = re.sub(r"(?<=[\w\])?])\s+\w+(?=\s*[,)]|$)", "", text)  # `Tensor values`, as PyTorch writes it
    return re.sub(r"(?<=[\w\]])\(\w+\)|\{[^}]*\}|\s", "", unnamed)  # `Tensor(out){size}`, as Paddle does


def _outermost(text: str, character: str) -> Iterator[int]:
    """The offsets at which a character stands outside all brackets and quotes."""
    depth = 0
    for piece in _PIECE.finditer(text):
        if piece[0] == character and depth == 0:
            yield piece.start()
        depth += (piece[0] in ("(", "[", "{", "<")) - (piece[0] in (")", "]", "}", ">"))


def split_at_commas(text: str) -> list[str]:
    cuts = [-1, *_outermost(text, ","), len(text)]
    return [part for start, end in pairwise(cuts) if (part := " ".join(text[start + 1 : end].split()))]


def _parse(text: str) -> Signature | None:
    rest = text.partition("(")[2]
    end = next(_outermost(rest, ")"), None)
    arguments = None if end is None else _arguments(split_at_commas(rest[:end]))
    if end is None or arguments is None:
        return None
    return Signature(arguments, " ".join(rest[end + 1 :].split()).removeprefix("->").strip())


def _arguments(parts: list[str]) -> dict[str, Argument] | None:
    arguments: dict[str, Argument] = {}
    keyword_only = False
    for part in parts:
        if part == "*":
            keyword_only = True
            continue
        declaration, equals, default = (piece.strip() for piece in part.partition("="))
        if annotated := re.fullmatch(r"(\w+) ?: (.*)", declaration):
            name, type_name = annotated[1], annotated[2]
        elif typed := _DECLARATION.fullmatch(declaration):
            name, type_name = typed[2], typed[1]
        else:
            name, type_name = declaration, ""
        if name in arguments:
            return None
        arguments[name] = Argument(name, type_name, default if equals else None, keyword_only)
    return arguments


def _compare(old: Signature, new: Signature) -> list[Difference]:
    before, after = old.arguments, new.arguments
    renamed = {
        a.name: b.name
        for a, b in zip(before.values(), after.values(), strict=False)
        if a.name not in after and b.name not in before and a.type == b.type
    }
    kept = [renamed.get(name, name) for name in before if name in after or name in renamed]
    found = [Difference("lost {}", (name,), True) for name in before if name not in after and name not in renamed]
    found += [Difference("{} is now {}", pair, True) for pair in renamed.items()]
    for place, argument in enumerate(after.values()):
        if argument.name not in kept:
            shifted = [
                later.name for later in list(after.values())[place:] if later.name in kept and not later.keyword_only
            ]
            if argument.default is not None and shifted:
                found.append(Difference("gained {} ahead of {}", (str(argument), shifted[0]), True))
            else:
                found.append(
                    Difference("gained {}", (str(argument),), argument.default is None and argument.name[0] != "*")
                )
    for name, argument in before.items():
        if counterpart := after.get(renamed.get(name, name)):
            found += _compare_argument(argument, counterpart)
    if kept != (order := [name for name in after if name in kept]):
        found.append(Difference("arguments are now in the order {}", (", ".join(order),), True))
    if old.returns != new.returns:
        retyped = _result_types(old.returns) != _result_types(new.returns)
        found.append(Difference("returns {} (was {})", (new.returns or "()", old.returns or "()"), retyped))
    return found


def _compare_argument(old: Argument, new: Argument) -> list[Difference]:
    found = []
    if old.type != new.type:
        found.append(Difference("{} has type {} (was {})", (new.name, new.type or "?", old.type or "?"), True))
    if old.default is not None and new.default is None:
        found.append(Difference("{} lost its default {}", (new.name, old.default), True))
    elif old.default is None and new.default is not None:
        found.append(Difference("{} now defaults to {}", (new.name, new.default), False))
    elif old.default != new.default:
        found.append(Difference("{} defaults to {} (was {})", (new.name, str(new.default), str(old.default)), False))
    if old.keyword_only != new.keyword_only:
        wording = "{} is now keyword-only" if new.keyword_only else "{} is no longer keyword-only"
        found.append(Difference(wording, (new.name,), new.keyword_only))
    return found
