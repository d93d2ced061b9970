"""ONNX ops with their opsets, and the types that an ONNX Runtime build keeps for each."""

from __future__ import annotations

from opdiff.model import Entry, Section, Support
from opdiff.model.support import EVERYTHING, Names, Place
from opdiff.read.dialects.base import Dialect
from opdiff.read.dialects.values import at, items_of, names_by_place, pairs_of, text_of


class Onnx(Dialect):
    """`{opsets: [7, 13], types: {7: {inputs: {0: [float]}}}}`. Where no types are given, all are kept."""

    name = "onnx"

    def recognises(self, entry: Entry) -> bool:
        fields = pairs_of(entry.value)
        return "opsets" in fields and fields.keys() <= {"opsets", "types"}

    def support(self, entry: Entry, section: Section) -> Support:
        support = super().support(entry, section)
        types = at(entry.value, "types")
        by_opset = pairs_of(types)
        if at(entry.value, "dtypes") or (types and not (by_opset and all(map(str.isdigit, by_opset)))):
            return support
        dtypes: dict[Place, Names] = {}
        for opset in map(text_of, items_of(at(entry.value, "opsets"))):
            if opset.isdigit():
                dtypes[f"opset {opset}",] = EVERYTHING
        for opset, kept in by_opset.items():
            for place, names in names_by_place(kept).items():
                dtypes[f"opset {opset}", " ".join(place)] = names
        return support._replace(dtypes=dtypes)
