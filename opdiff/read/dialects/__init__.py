"""What an op's fields mean."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from opdiff.model import Entry
from opdiff.read.dialects.base import Dialect, Meaning
from opdiff.read.dialects.mindspore import MindSpore
from opdiff.read.dialects.onnx import Onnx
from opdiff.read.dialects.paddle import Paddle
from opdiff.read.dialects.tensorflow import TensorFlow
from opdiff.read.dialects.torch import Torch

GENERIC = Dialect()
DIALECTS = {dialect.name: dialect for dialect in (MindSpore(), Paddle(), TensorFlow(), Torch(), Onnx(), GENERIC)}

_SAMPLE = 50  # entries that are looked at to recognise a dialect

__all__ = ["DIALECTS", "GENERIC", "Dialect", "Meaning", "recognise"]


def recognise(entries: Iterable[Entry]) -> Dialect:
    """The first dialect that recognises one of the first entries that have attributes."""
    sample = list(islice((entry for entry in entries if entry.value is not None), _SAMPLE))
    for dialect in DIALECTS.values():
        if any(dialect.recognises(entry) for entry in sample):
            return dialect
    return GENERIC
