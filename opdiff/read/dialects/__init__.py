"""What an op's fields mean."""

from __future__ import annotations

from itertools import islice

from opdiff.model import Section
from opdiff.read.dialects.base import Dialect, Meaning
from opdiff.read.dialects.matrix import Matrix, Table
from opdiff.read.dialects.mindspore import MindSpore
from opdiff.read.dialects.model import ModelOps
from opdiff.read.dialects.onnx import KernelTable, Onnx, OnnxSchemas
from opdiff.read.dialects.paddle import Paddle
from opdiff.read.dialects.probes import PROBES
from opdiff.read.dialects.python import Python
from opdiff.read.dialects.tensorflow import TensorFlow
from opdiff.read.dialects.torch import Torch

GENERIC = Dialect()
DIALECTS = {
    dialect.name: dialect
    for dialect in (
        MindSpore(),
        Paddle(),
        TensorFlow(),
        Torch(),
        Onnx(),
        OnnxSchemas(),
        KernelTable(),
        Matrix(),
        Table(),
        ModelOps(),
        Python(),
        *PROBES.values(),
        GENERIC,
    )
}

_SAMPLE = 50  # entries that are looked at to recognise a dialect

__all__ = ["DIALECTS", "GENERIC", "Dialect", "Meaning", "recognise", "shared_dialect"]


def recognise(section: Section) -> Dialect:
    """The first dialect that recognises one of the first entries that have attributes."""
    entries = (mentions[0] for mentions in section.entries.values())
    sample = list(islice((entry for entry in entries if entry.value is not None), _SAMPLE))
    for dialect in DIALECTS.values():
        if dialect.only_in_data and section.is_catalogued:
            continue
        if any(dialect.recognises(entry) for entry in sample):
            return dialect
    return GENERIC


def shared_dialect(old: Section, new: Section) -> Dialect:
    """The dialect in which two versions of a section are compared."""
    return DIALECTS[new.dialect if old.dialect == GENERIC.name else old.dialect]
