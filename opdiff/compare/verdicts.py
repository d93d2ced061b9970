"""What the change of an op means to its users. The gate, the changelog and `impact` all take that from here."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace

from msgspec import structs

from opdiff.compare.matching import is_respelling
from opdiff.compare.meanings import FieldMeanings, says_what_it_can_do
from opdiff.config import Policy
from opdiff.model import (
    Capability,
    Category,
    ChangeKind,
    Difference,
    DifferenceKind,
    FieldChange,
    Op,
    OpChange,
    Section,
    Severity,
    Verdict,
)
from opdiff.model.capabilities import features_beyond
from opdiff.read.dialects import shared_dialect
from opdiff.read.ops import generated_overloads, read_op

_GONE = Verdict(is_gone=True)
_NO_HARM = Verdict()


class Judge:
    """Gives the changes of the ops that go from the section `old` to the section `new`, in the file at `path`."""

    def __init__(self, old: Section | None, new: Section | None, policy: Policy, path: str) -> None:
        before, after = old or new, new or old
        assert before and after
        self.old, self.new = before, after
        self.lives_on = new is not None
        self.dialect = shared_dialect(before, after)
        self.denies = policy.denies(path, after.name)
        self.denied_before = policy.denies(path, before.name)
        self._meanings = FieldMeanings(self.dialect, *policy.fields(path, after.name))
        self._generated: dict[int, set[str]] = {}

    def removed(self, name: str, line: int) -> OpChange:
        """An op is not missed if it could not be used, or if it is now generated from another."""
        old = self._op(self.old, name)
        assert old
        is_generated = self.lives_on and name in self._generated_in(self.new)
        is_missed = not (self.denies or self.dialect.lists_needs or old.support.serves_nothing or is_generated)
        change = OpChange(ChangeKind.REMOVED, self.new.name, name, line, old, None, in_deny_list=self.denies)
        change.notice = self.new.notices.get(name.partition(".")[0])
        change.verdict = _GONE if is_missed else _NO_HARM
        return change

    def added(self, name: str, line: int, *, is_new_list: bool) -> OpChange:
        """An op that enters a deny list is taken from its users, unless the whole list is new."""
        new = self._op(self.new, name)
        change = OpChange(ChangeKind.ADDED, self.new.name, name, line, None, new, in_deny_list=self.denies)
        change.verdict = _GONE if self.denies and not is_new_list else _NO_HARM
        return change

    def kept(self, kind: ChangeKind, names: tuple[str, str], line: int, fields: list[FieldChange]) -> OpChange:
        """An op that both sides have, under these two names. In a reduced graph, a side may have no entry for it."""
        old, new = self._op(self.old, names[0]), self._op(self.new, names[1])
        verdict = _NO_HARM
        if old and new and fields:
            fields = [self._meanings.with_meaning(field, old, new) for field in fields]
            verdict = self._verdict(old, new, fields)
        is_denied = kind is ChangeKind.MOVED and self.denies and not self.denied_before
        if is_denied or (kind is ChangeKind.RENAMED and not is_respelling(*names)):
            verdict = structs.replace(verdict, is_gone=True)
        return OpChange(
            kind, self.new.name, names[1], line, old, new, tuple(fields), in_deny_list=self.denies, verdict=verdict
        )

    def _op(self, section: Section, name: str) -> Op | None:
        if name not in section.entries:
            return None
        return read_op(section, name, self.dialect, self._meanings.further_fields)

    def _generated_in(self, section: Section) -> set[str]:
        if id(section) not in self._generated:
            self._generated[id(section)] = generated_overloads(section)
        return self._generated[id(section)]

    def _verdict(self, old: Op, new: Op, fields: list[FieldChange]) -> Verdict:
        differences: tuple[Difference, ...] = ()
        lost: list[Capability] = []
        gained: list[Capability] = []
        if any(field.in_signature for field in fields):
            differences = tuple(self._differences(old, new, fields))
        if any(field.in_support for field in fields):
            lost, gained = list(self._beyond(old, new)), list(self._beyond(new, old))
        if new.deprecation and not old.deprecation:  # an opset in which an op is defined only to deprecate it
            gained = [capability for capability in gained if capability.category is not Category.OPSET]
        unjudged = [field for field in fields if self._meanings.is_unjudged(field, old, new)]
        if differences:
            unjudged = [field for field in unjudged if not field.in_signature]
        if not any(difference.breaking for difference in differences):
            unjudged += self._meanings.doubtful_arguments(old, new, fields)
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
        return not self._meanings.keeps_all_values(old, new)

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
