"""MindSpore's op definitions, whose arguments and results are ordered mappings."""

from opdiff.dialects.base import Dialect, Meaning
from opdiff.model import Entry
from opdiff.tree import Map, children


class MindSpore(Dialect):
    """`add: {args: {x: {dtype: tensor}}, returns: {...}, dispatch: {...}}`."""

    name = "mindspore"

    def recognises(self, entry: Entry) -> bool:
        arguments = entry.value.get("args") if isinstance(entry.value, Map) else None
        if not isinstance(arguments, Map):
            return False
        return any(isinstance(argument, Map) and "dtype" in argument.fields for argument in children(arguments))

    def meaning(self, field: str) -> Meaning:
        if field in ("args", "returns"):
            return Meaning.ORDERED
        return super().meaning(field)
