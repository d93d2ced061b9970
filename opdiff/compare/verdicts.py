"""Judge what the change to an op means to its users. `check`, `changelog` and `impact` all rely on this verdict."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cached_property, partial

from msgspec import structs

from opdiff.compare.frameworks import rules_for
from opdiff.compare.matching import is_respelling
from opdiff.compare.support import missing_features
from opdiff.config import Policy
from opdiff.config.lexicon import name_says_no
from opdiff.dialects import shared_dialect
from opdiff.dialects.fields import leaves, record_of
from opdiff.dialects.section_names import backends_left
from opdiff.dialects.support_fields import (
    ALLOW_FIELDS,
    BACKEND_FIELDS,
    DENY_FIELDS,
    FIELDS_WITH_CELLS,
    STATUS,
    mark_of_status,
)
from opdiff.model import (
    CONDITION,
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
from opdiff.model.capabilities import Capability
from opdiff.model.marks import Mark, parse_cell, says_no, says_yes
from opdiff.model.signature import split_at_commas
from opdiff.read.ops import WHOLE_VALUE, generated_overloads, read_op

_GONE = Verdict(is_gone=True)
_HARMLESS = Verdict()
_CALLS_WORK = (Severity.HARMLESS, Severity.SAVED_MODELS)
# A field of such a name takes something away when it appears or grows, as does one whose name says no.
_RESTRICTION = r"(?i)exclu[ds]|limitation|restriction|constraint"


class Judge:
    """Makes an `OpChange`, with its verdict, for ops that go from the section `old` to the section `new`.

    `path` is the file, for which the policy may name deny lists, further fields of support, and harmless fields.
    """

    def __init__(self, old: Section | None, new: Section | None, policy: Policy, path: str) -> None:
        before, after = old or new, new or old
        assert before and after
        self._old, self._new = before, after
        self._section_remains = new is not None
        self._dialect = shared_dialect(before, after)
        self._rules = rules_for(self._dialect.name)
        self._denies = policy.denies(path, after.name)
        self._denied_before = policy.denies(path, before.name)
        self._change = partial(
            OpChange,
            in_deny_list=self._denies,
            is_internal=policy.is_internal(path, after.name),
            section_title=policy.setting(lambda override: override.title, path, after.name),
            on_removal=policy.setting(lambda override: override.on_removal, path, after.name),
        )
        self._configured_support, self._configured_harmless = policy.fields(path, after.name)
        self._configured_keys = {key for name in self._configured_support for key in (name, name.partition(".")[0])}
        self._generated: dict[int, set[str]] = {}
        self._all_values_kept: dict[Op, bool] = {}

    def removed(self, name: str, line: int) -> OpChange:
        """Return an op's removal. That is harmless if nobody could use it, or if it is now generated from another."""
        old = self._op(self._old, name)
        assert old
        is_generated = self._section_remains and name in self._generated_in(self._new)
        change = self._change(ChangeKind.REMOVED, self._new.name, name, line, old, None)
        change.notice = self._new.notices.get(name.partition(".")[0])
        if self._was_usable(old) and not is_generated:
            change.verdict = Verdict(is_gone=True, served_by=self._new_overload_for(old))
        return change

    def added(self, name: str, line: int, *, is_new_list: bool) -> OpChange:
        """Return an op's addition. An op that enters a deny list is gone, unless the whole list is new."""
        new = self._op(self._new, name)
        change = self._change(ChangeKind.ADDED, self._new.name, name, line, None, new)
        change.verdict = _GONE if self._denies and not is_new_list else _HARMLESS
        return change

    def kept(self, kind: ChangeKind, names: tuple[str, str], line: int, fields: list[FieldChange]) -> OpChange:
        """Return the change to an op with this old and new name. In a reduced graph, a side may lack its entry."""
        old, new = self._op(self._old, names[0]), self._op(self._new, names[1])
        verdict = _HARMLESS
        if old and new and fields:
            fields = [self._classified(field, old, new) for field in fields]
            verdict = self._verdict(old, new, fields)
        is_denied = kind is ChangeKind.MOVED and self._denies and not self._denied_before
        if is_denied or (kind is ChangeKind.RENAMED and not is_respelling(*names)):
            verdict = structs.replace(verdict, is_gone=True)
        elif kind is ChangeKind.MOVED and old and not self._denied_before and self._was_usable(old):
            verdict = structs.replace(verdict, left_backends=backends_left(self._old.name, self._new.name))
        return self._change(kind, self._new.name, names[1], line, old, new, tuple(fields), verdict=verdict)

    def _op(self, section: Section, name: str) -> Op | None:
        if name not in section.entries:
            return None
        return read_op(section, name, self._dialect, self._configured_support)

    def _was_usable(self, old: Op) -> bool:
        return not (self._denies or self._dialect.lists_needs or old.support.serves_nothing)

    def _generated_in(self, section: Section) -> set[str]:
        if id(section) not in self._generated:
            self._generated[id(section)] = generated_overloads(section)
        return self._generated[id(section)]

    def _classified(self, change: FieldChange, old: Op, new: Op) -> FieldChange:
        """Return the change with `in_signature`, `in_support` and `is_harmless` set."""
        name = change.field[0] if change.field else ""
        in_signature = not name or name in self._dialect.signature_fields
        in_support = not name or name in self._configured_keys
        for op in (old, new):
            in_support = in_support or self._dialect.reads_support_from(name, op.entries[0], op.section)
        in_support = in_support and name not in self._configured_harmless
        return structs.replace(
            change, in_signature=in_signature, in_support=in_support, is_harmless=self._is_harmless(change)
        )

    def _verdict(self, old: Op, new: Op, fields: list[FieldChange]) -> Verdict:
        in_signature = [field for field in fields if field.in_signature]
        differences = tuple(self._signature_differences(old, new, in_signature)) if in_signature else ()
        if all(field.is_harmless for field in in_signature):
            differences = _with_severity(differences, Severity.MAY_BREAK, Severity.HARMLESS)
        served_by = self._new_overload_for(old) if any(difference.breaking for difference in differences) else None
        if served_by:  # a saved model names its overload
            differences = _with_severity(differences, Severity.BREAKS, Severity.SAVED_MODELS)
        lost: list[Capability] = []
        gained: list[Capability] = []
        if any(field.in_support for field in fields):
            lost, gained = list(self._missing(old, new)), list(self._missing(new, old))
        if not (lost or new.support.serves_nothing):
            lost += self._rules.other_losses(old, new)
        if new.deprecation and not old.deprecation:  # an opset in which an op is defined only to deprecate it
            gained = [capability for capability in gained if capability.category is not Category.OPSET]
        unexplained = [field for field in fields if not (differences and field.in_signature)]
        if any(capability.category is Category.SUPPORTED and not capability.in_full for capability in lost):
            unexplained = []  # nothing is left to lose
        unjudged = [field for field in unexplained if self._is_unjudged(field, old, new)]
        return Verdict(
            differences=differences,
            lost=tuple(capability for capability in lost if not self._rules.only_warns(capability)),
            weakened=tuple(filter(self._rules.only_warns, lost)),
            gained=tuple(gained),
            unjudged=tuple(unjudged),
            counts=self._was_usable(old),
            served_by=served_by,
        )

    def _new_overload_for(self, old: Op) -> str | None:
        """Return a new overload of an op, such as `add.List` of `add`, that takes all the calls of this one."""
        for name in self._new_overloads.get(old.name.partition(".")[0], ()):
            other = read_op(self._new, name, self._dialect)
            if not (old.signatures and other.signatures) or any(self._missing(old, other)):
                continue
            if all(one.severity in _CALLS_WORK for one in self._rules.signature_differences(old, other)):
                return name
        return None

    @cached_property
    def _new_overloads(self) -> dict[str, list[str]]:
        """The names that only the new section has, by their op, if calls choose among such overloads."""
        by_op: dict[str, list[str]] = {}
        for name in self._new.entries if self._rules.chooses_among_overloads else ():
            if name not in self._old.entries:
                by_op.setdefault(name.partition(".")[0], []).append(name)
        return by_op

    def _signature_differences(self, old: Op, new: Op, fields: Sequence[FieldChange]) -> Iterator[Difference]:
        """Yield how the op's calls differ. If a side has no signature, only the changed `fields` can tell."""
        if old.signatures and new.signatures:
            yield from self._rules.signature_differences(old, new)
            return
        for field in fields:
            if old.signatures and isinstance(field.new, str) and "(" in field.new:
                yield Difference(DifferenceKind.UNREADABLE, Severity.BREAKS, None, "{} cannot be read", (field.new,))
            elif self._is_lost_overload(field, old, new):
                values = (json.dumps(field.old, ensure_ascii=False),)
                yield Difference(DifferenceKind.OVERLOAD_REMOVED, Severity.BREAKS, None, "lost the overload {}", values)

    def _is_lost_overload(self, change: FieldChange, old: Op, new: Op) -> bool:
        """Return whether one of several entries is gone, and neither a signature nor support tells what it offered."""
        if change.field or change.absent != "new" or len(old.entries) <= len(new.entries):
            return False
        if _states_support(old) and not old.signatures:
            return False
        return not self._keeps_all_values(old, new)

    def _missing(self, wanted: Op, offered: Op) -> Iterator[Capability]:
        """Yield what only `wanted` can do, except what exists in another form or left along with an argument."""
        found = self._rules.missing_support(wanted, offered)
        are_usable = not (wanted.support.serves_nothing or offered.support.serves_nothing)
        if are_usable and wanted.features != offered.features:
            found += tuple(missing_features(wanted.features, offered.features))
        for capability in found:
            if capability.category is Category.GENERATED:
                generated, listed = self._generated_in(offered.section), offered.section.entries
                if names := tuple(name for name in capability.names if name not in generated and name not in listed):
                    yield replace(capability, names=names)
            elif not (capability.place and capability.place in _argument_names(wanted) - _argument_names(offered)):
                yield capability

    def _is_unjudged(self, change: FieldChange, old: Op, new: Op) -> bool:
        """Return whether a change may take something from the op, and no rule says whether it does."""
        if self._is_understood(change, old, new) or change.is_harmless:
            return False
        if may_restrict(change):
            return True
        if _is_subsequence(change.old, change.new) and not (change.field and change.in_support):
            return False
        if change.absent == "old":  # a switch that was not written had a default, which may be the other one
            is_remark = len(change.field) == 1 and change.field[0] in ALLOW_FIELDS
            return self._rules.new_fields_may_restrict or is_remark or says_yes(change.new)
        is_one_of_several = len(old.entries) > 1 or len(new.entries) > 1
        return not (is_one_of_several and self._keeps_all_values(old, new))

    def _is_understood(self, change: FieldChange, old: Op, new: Op) -> bool:
        """Return whether comparing the op's signatures and support accounts for a change."""
        if change.field == (CONDITION,):
            return True
        if change.field and change.in_support:
            if change.field[0] in self._configured_keys:
                return not may_restrict(change)
            return not self._is_unread_part_of_support(change)
        if change.in_signature and old.signatures and new.signatures:
            return True
        if change.field:
            return bool(change.old == old.name)  # a name that only stands under another key
        return _states_support(old) or _states_support(new) or WHOLE_VALUE in self._configured_support

    def _is_unread_part_of_support(self, change: FieldChange) -> bool:
        """Return whether a change is to an unknown field of a backend, or turns a yes into free text."""
        field, *below = change.field
        if field in BACKEND_FIELDS and len(below) > 1 and below[1] not in self._dialect.support_fields:
            return below[1].lower() not in self._dialect.harmless_fields
        if field == STATUS and not below:
            status = str(change.new).lower()
            return mark_of_status(status) is None and not status.startswith("deprecate")
        if field in DENY_FIELDS:
            is_read = says_yes(change.new) or says_no(change.new) or (isinstance(change.new, list) and not below)
            return may_restrict(change) and not is_read
        if field in self._dialect.support_fields and field not in FIELDS_WITH_CELLS:
            return False
        was_supported = parse_cell(str(change.old)).mark in (Mark.YES, Mark.PARTLY) or change.field[-1] in ALLOW_FIELDS
        return was_supported and isinstance(change.new, str) and bool(parse_cell(change.new).remark)

    def _is_harmless(self, change: FieldChange) -> bool:
        keys = change.field or (WHOLE_VALUE,)
        for depth in range(1, len(keys) + 1):
            name = ".".join(keys[:depth])
            if name.lower() in self._dialect.harmless_fields:
                return True
            if any(name == glob or fnmatchcase(name, glob) for glob in self._configured_harmless):
                return True
        return False

    def _keeps_all_values(self, old: Op, new: Op) -> bool:
        """Return whether the new entries say between them all that the old ones did, as when two are joined."""
        if old not in self._all_values_kept:
            self._all_values_kept[old] = self._values(old) <= self._values(new)
        return self._all_values_kept[old]

    def _values(self, op: Op) -> set[tuple[object, object]]:
        return {leaf for entry in op.entries for leaf in leaves(record_of(entry, self._dialect))}


def _with_severity(differences: Sequence[Difference], was: Severity, now: Severity) -> tuple[Difference, ...]:
    return tuple(one._replace(severity=now) if one.severity is was else one for one in differences)


def _states_support(op: Op) -> bool:
    return op.support.says_something or bool(op.features)


def _argument_names(op: Op) -> set[str]:
    return {argument.name for signature in op.signatures for argument in signature.arguments}


def may_restrict(change: FieldChange) -> bool:
    """Return whether a change may take something away by adding to a field, as with a longer `unsupported` list."""
    if change.absent == "old" and says_no(change.new):
        return True
    is_restriction = any(name_says_no(key) or re.search(_RESTRICTION, key) for key in change.field)
    return is_restriction and bool(change.new) and not _is_subsequence(change.new, change.old)


def _is_subsequence(part: object, whole: object) -> bool:
    """Return whether all members of a list, or of a comma-separated text, stand in another in the same order."""
    if isinstance(part, str) and isinstance(whole, str):
        part, whole = split_at_commas(part), split_at_commas(whole)
    if not (isinstance(part, list) and isinstance(whole, list)):
        return False
    remaining = iter(whole)
    return all(member in remaining for member in part)
