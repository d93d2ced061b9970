"""Ops that are Python functions and classes."""

from __future__ import annotations

import ast

from opdiff.model import Argument, Entry, Signature
from opdiff.read.dialects.base import Dialect
from opdiff.read.dialects.calls import CallRules


class _Unknown:
    """A default that only running the code would tell. It may be the same as any other."""

    def __eq__(self, other: object) -> bool:
        return True


class _PythonRules(CallRules):
    def default_value(self, argument: Argument) -> object:
        try:
            value = ast.literal_eval(argument.default or "")
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return _Unknown()
        if value is Ellipsis:  # a stub's
            return _Unknown()
        return list(value) if isinstance(value, tuple) else value


class Python(Dialect):
    """`{signature: "softmax(x: Tensor, axis=-1)"}`. Python does not enforce annotations, so they break no call."""

    name = "python"
    rules = _PythonRules()
    harmless_fields = Dialect.harmless_fields | {"module"}

    def signature(self, entry: Entry) -> Signature | None:
        signature = super().signature(entry)
        if signature is None:
            return None
        return Signature(signature.name, tuple(argument._replace(type="") for argument in signature.arguments))
