"""The verdict on an op whose fields changed: how its calls differ, what it lost and gained, and what is not judged."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from opdiff.compare.meanings import FieldMeanings, says_what_it_can_do
from opdiff.model import (
    Category,
    Difference,
    DifferenceKind,
    FieldChange,
    Op,
    Section,
    Severity,
    Verdict,
)
from opdiff.model.capabilities import Capability, features_beyond


class FieldJudge:
    """Judges the changed fields of ops. `generated_in` gives the overloads that a section has generated."""

    def __init__(self, meanings: FieldMeanings, denies: bool, generated_in: Callable[[Section], set[str]]) -> None:
        self.dialect = meanings.dialect
        self.denies = denies
        self.meanings = meanings
        self._generated_in = generated_in

    def verdict(self, old: Op, new: Op, fields: list[FieldChange]) -> Verdict:
        """What these changes mean between them. Each is already marked with its meaning."""
        differences: tuple[Difference, ...] = ()
        lost: list[Capability] = []
        gained: list[Capability] = []
        if any(field.in_signature for field in fields):
            differences = tuple(self._differences(old, new, fields))
        if any(field.in_support for field in fields):
            lost, gained = list(self._beyond(old, new)), list(self._beyond(new, old))
        if new.deprecation and not old.deprecation:  # an opset in which an op is defined only to deprecate it
            gained = [capability for capability in gained if capability.category is not Category.OPSET]
        unjudged = [field for field in fields if self.meanings.is_unjudged(field, old, new)]
        if differences:
            unjudged = [field for field in unjudged if not field.in_signature]
        if not any(difference.breaking for difference in differences):
            unjudged += self.meanings.doubtful_arguments(old, new, fields)
        return Verdict(
            differences=differences,
            lost=tuple(capability for capability in lost if not self.dialect.is_mild(capability)),
            weakened=tuple(filter(self.dialect.is_mild, lost)),
            gained=tuple(gained),
            unjudged=tuple(unjudged),
            counts=not (self.denies or self.dialect.lists_needs or old.support.serves_nothing),
        )

    def _differences(self, old: Op, new: Op, fields: Sequence[FieldChange]) -> Iterator[Difference]:
        """There is nothing to compare if a side gives no signature."""
        if old.signatures and new.signatures:
            yield from self.dialect.compare_signatures(old, new)
            return
        for field in fields:
            if old.signatures and field.in_signature and isinstance(field.new, str) and "(" in field.new:
                yield Difference(DifferenceKind.UNREADABLE, Severity.BREAKS, None, "{} cannot be read", (field.new,))
            elif self._is_lost_overload(field, old, new):
                values = (json.dumps(field.old, ensure_ascii=False),)
                yield Difference(DifferenceKind.OVERLOAD_REMOVED, Severity.BREAKS, None, "lost the overload {}", values)

    def _is_lost_overload(self, change: FieldChange, old: Op, new: Op) -> bool:
        """One of several entries is gone, and neither a signature nor support tells what it stood for."""
        if change.field or change.absent != "new" or len(old.entries) <= len(new.entries):
            return False
        if says_what_it_can_do(old) and not old.signatures:
            return False
        return not self.meanings.keeps_all_values(old, new)

    def _beyond(self, first: Op, second: Op) -> Iterator[Capability]:
        """What only the first can do, less what exists in another form or follows from a change of signature."""
        found = self.dialect.support_beyond(first.support, second.support)
        if first.features != second.features and not (first.support.serves_nothing or second.support.serves_nothing):
            found += tuple(features_beyond(first.features, second.features))
        for capability in found:
            if capability.category is Category.GENERATED:
                elsewhere = self._generated_in(second.section)
                names = tuple(
                    name for name in capability.names if name not in elsewhere and name not in second.section.entries
                )
                if names:
                    yield replace(capability, names=names)
            elif not (capability.place and capability.place in _argument_names(first) - _argument_names(second)):
                yield capability


def _argument_names(op: Op) -> set[str]:
    return {argument.name for signature in op.signatures for argument in signature.arguments}
