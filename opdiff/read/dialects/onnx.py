"""ONNX ops with their opsets, and the types that an ONNX Runtime build keeps for each."""

from __future__ import annotations

from opdiff.model import Entry
from opdiff.model.op import ANY_VALUE, Names
from opdiff.read.dialects.base import Dialect
from opdiff.read.dialects.values import Place, names_by_place, pairs_of
from opdiff.tree import Map


class Onnx(Dialect):
    """`{opsets: [7, 13], types: {7: {inputs: {0: [float]}}}}`. Where no types are given, all are kept."""

    name = "onnx"

    def recognises(self, entry: Entry) -> bool:
        fields = pairs_of(entry.value)
        return "opsets" in fields and fields.keys() <= {"opsets", "types"}

    def dtypes(self, fields: Map) -> dict[Place, Names]:
        """A build keeps an op's types in every opset, whichever line names them."""
        types = fields.get("types")
        by_opset = pairs_of(types)
        if fields.get("dtypes") or (types and not (by_opset and all(map(str.isdigit, by_opset)))):
            return super().dtypes(fields)
        dtypes: dict[Place, Names] = {}
        for kept in by_opset.values():
            for keys, names in names_by_place(kept).items():
                place = (" ".join(keys),)
                dtypes[place] = dtypes.get(place, frozenset()) | names
        if ("",) not in dtypes:
            dtypes[()] = ANY_VALUE
        return dtypes
