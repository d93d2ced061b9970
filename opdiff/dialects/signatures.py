"""The differences of a signature, told from one change alone."""

from __future__ import annotations

from opdiff.dialects.base import Dialect
from opdiff.dialects.calls import compare
from opdiff.model import Change, Difference, Signature
from opdiff.model.signature import split_at_commas

__all__ = ["differences", "split_at_commas"]


def differences(change: Change) -> list[Difference] | None:
    """What changed in a signature that is written as one text; None when the change is to something else."""
    if len(change.field) > 1 or not (isinstance(change.old, str) and isinstance(change.new, str)):
        return None
    old, new = Signature.parse(change.old), Signature.parse(change.new)
    if old is None or new is None or (change.field and change.field[0] not in Dialect.signature_fields):
        return None
    return compare(old, new, Dialect.rules)
