"""An op as its dialect understands it, and two versions of one."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, reduce

from opdiff.model import (
    Capability,
    Category,
    Change,
    Difference,
    DifferenceKind,
    Entry,
    FileDiff,
    Keys,
    Section,
    Severity,
    Signature,
    Support,
)
from opdiff.read.dialects import DIALECTS, GENERIC, Dialect
from opdiff.read.dialects.calls import compare_overloads
from opdiff.read.dialects.values import at, names_by_place, names_of
from opdiff.tree import Scalar


class Op:
    """All the entries of one name in one section. What they mean is worked out once, when it is asked for.

    `further_fields` are those that the configuration counts as support; a dot leads into a nested field.
    """

    def __init__(
        self, section: Section, name: str, dialect: Dialect | None = None, further_fields: Sequence[str] = ()
    ) -> None:
        self.section = section
        self.name = name
        self.entries = section.entries[name]
        self.dialect = dialect or DIALECTS[section.dialect]
        self.further_fields = further_fields

    @cached_property
    def signatures(self) -> tuple[Signature, ...]:
        """The distinct signatures: one for each overload that shares the name."""
        found = (self.dialect.signature(entry) for entry in self.entries)
        return tuple(dict.fromkeys(signature for signature in found if signature))

    @property
    def signature(self) -> Signature | None:
        """The first signature, if there is any."""
        return self.signatures[0] if self.signatures else None

    @cached_property
    def support(self) -> Support:
        """What the entries can do between them."""
        return reduce(Support.joined, map(self.support_of, self.entries))

    def support_of(self, entry: Entry) -> Support:
        """What one of the entries can do."""
        support = self.dialect.support(entry, self.section)
        for field in self.further_fields:
            if value := at(entry.value, field) or at(entry.value, *field.split(".")):
                support = support._replace(other={**support.other, **names_by_place(value, (field,))})
        return support

    def signature_reads(self, field: Keys) -> bool:
        """Whether a change's field is one that signatures are read from."""
        return not field or field[0] in self.dialect.signature_fields

    def support_reads(self, field: Keys) -> bool:
        """Whether a change's field is one that support is read from."""
        if not field or field[0] in self.dialect.support_fields:
            return True
        if field == ("version",):
            return bool(self.support.versions)
        return any(field[0] in (name, name.partition(".")[0]) for name in self.further_fields)


class Revision:
    """An op as it was and as it is."""

    def __init__(self, old: Op, new: Op) -> None:
        self.old = old
        self.new = new

    @cached_property
    def differences(self) -> tuple[Difference, ...]:
        """How the signatures differ. There is nothing to compare if a side gives none."""
        if self.old.signatures and not self.new.signatures and (garbled := _garbled_signature(self.new)):
            return (Difference(DifferenceKind.UNREADABLE, Severity.BREAKS, None, "{} cannot be read", (garbled,)),)
        if not (self.old.signatures and self.new.signatures):
            return ()
        return tuple(compare_overloads(self.old.signatures, self.new.signatures, self.new.dialect.rules))

    @cached_property
    def lost(self) -> tuple[Capability, ...]:
        """What the op could do and no longer can."""
        return _beyond(self.old, self.new)

    @cached_property
    def gained(self) -> tuple[Capability, ...]:
        """What the op can do and could not before."""
        return _beyond(self.new, self.old)


def revision_of(file: FileDiff, change: Change, further_fields: Sequence[str] = ()) -> Revision | None:
    """The two versions of the op that a change is about, or None unless both sides list it."""
    if file.sides is None or change.op is None:
        return None
    old, old_name = file.sides.origin(change.section, change.op)
    new = file.sides.new.sections.get(change.section)
    if old is None or new is None or old_name not in old.entries or change.op not in new.entries:
        return None
    dialect = DIALECTS[new.dialect if old.dialect == GENERIC.name else old.dialect]
    return Revision(Op(old, old_name, dialect, further_fields), Op(new, change.op, dialect, further_fields))


def generated_overloads(section: Section) -> set[str]:
    """The ops that a section does not list, but has generated from those that it does."""
    names: set[str] = set()
    for entries in section.entries.values():
        for entry in entries:
            names |= names_of(at(entry.value, "autogen"))
    return names


def _garbled_signature(op: Op) -> str | None:
    """For an op without a signature, a text that opens as one does."""
    for entry in op.entries:
        for node in (entry.label, at(entry.value, "signature"), at(entry.value, "schema"), at(entry.value, "args")):
            if isinstance(node, Scalar) and "(" in node.text:
                return node.text
    return None


def _beyond(first: Op, second: Op) -> tuple[Capability, ...]:
    """What only the first can do, less what exists in another form or follows from another difference."""
    found = []
    for capability in first.support.beyond(second.support):
        if capability.category is Category.GENERATED:
            elsewhere = generated_overloads(second.section).union(second.section.entries)
            names = tuple(name for name in capability.names if name not in elsewhere)
            if names:
                found.append(capability._replace(names=names))
        elif not (capability.place and _place_is_gone(capability.place, first, second)):
            found.append(capability)
    return tuple(found)


def _place_is_gone(place: str, first: Op, second: Op) -> bool:
    """Whether some dtypes or values belong to an argument, a back end or an opset that the second op lacks."""
    outer = place.partition(", ")[0]
    if outer.startswith("opset "):
        if second.support.gaps:
            return False  # a gap lies in an opset that the op has
        return (outer,) not in second.support.dtypes and first.support.opsets != second.support.opsets
    if outer in (first.support.back_ends or ()) and outer not in (second.support.back_ends or ()):
        return True
    return outer in _argument_names(first) and outer not in _argument_names(second)


def _argument_names(op: Op) -> set[str]:
    return {argument.name for signature in op.signatures for argument in signature.arguments}
