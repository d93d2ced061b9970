"""All that happened to one op that both releases list, told as its signature, its support and the rest."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from opdiff.model import Capability, Category, Change, DifferenceKind, Severity
from opdiff.read.dialects.base import Meaning
from opdiff.read.dialects.ops import Op, Revision
from opdiff.read.dialects.values import at, says_no
from opdiff.report.markup import code_list, phrase
from opdiff.report.wording import (
    Clause,
    Comparison,
    Subject,
    comparison_of,
    field_clause,
    has_long_value,
    signature_words,
    value_text,
)

_DETAILS_CHANGED = Clause(("details of the definition changed",))
_COMING_AND_GOING = (DifferenceKind.ARGUMENT_ADDED, DifferenceKind.ARGUMENT_INSERTED, DifferenceKind.ARGUMENT_REMOVED)


class Told(NamedTuple):
    """A clause, with the gate's verdict on it and the change that says where it is written."""

    clause: Clause
    breaking: bool
    change: Change
    comparison: Comparison | None = None


def tell(changes: Sequence[Change], revision: Revision | None, verbose: bool) -> list[Told]:
    """The clauses for the changed fields of one op. `revision` is None if a side has no entry for it."""
    if revision is None:
        return [_field(change, verbose) for change in changes]
    kernels, others = [], []
    for change in changes:
        if _names_a_kernel(change, revision):
            kernels.append(change)
        else:
            others.append(change)
    has_new_kernels = any(change.absent for change in kernels)
    signature = list(_signature(changes, revision))
    support = [*_losses(changes), *_gains(others, revision, has_new_kernels)]
    told = [*signature, *support, *(_kernel(change, verbose) for change in kernels)]
    details = []
    for change in others:
        in_signature = bool(signature) and revision.old.signature_reads(change.field)
        in_support = bool(support) and _is_in_support(change, revision)
        if in_signature or in_support:
            if verbose and len(change.field) > 1:
                told.append(_field(change, verbose, is_told=True))
        elif verbose or change.breaking or not _only_spells(change, revision):
            told.append(_field(change, verbose, title=revision.new.dialect.field_titles.get(change.field)))
        else:
            details.append(Told(_DETAILS_CHANGED, False, change, comparison_of(change)))
    return told or details


def _signature(changes: Sequence[Change], revision: Revision) -> Iterator[Told]:
    holders = [change for change in changes if change.differences]
    if not holders:
        return
    found = list(dict.fromkeys(difference for change in holders for difference in change.differences))
    breaking = any(change.breaking for change in holders) and any(difference.breaking for difference in found)
    words = signature_words(found)
    is_predicate = all(difference.kind in _COMING_AND_GOING for difference in found)
    if not breaking and any(difference.severity is Severity.SAVED_MODELS for difference in found):
        words = (*words, " (this affects saved models)")
    comparison = None
    if revision.old.signatures and revision.new.signatures:
        comparison = Comparison("signature", _only_in(revision.old, revision.new), _only_in(revision.new, revision.old))
    yield Told(
        Clause(words, Subject.SIGNATURE, is_predicate, names_all=not is_predicate), breaking, holders[0], comparison
    )


def _only_in(first: Op, second: Op) -> str:
    return "; ".join(str(signature) for signature in first.signatures if signature not in second.signatures)


def _losses(changes: Sequence[Change]) -> Iterator[Told]:
    for change in changes:
        for clause in _capability_clauses("lost", change.lost, Subject.LOSS):
            yield Told(clause, change.breaking, change)


def _gains(changes: Sequence[Change], revision: Revision, has_new_kernels: bool) -> Iterator[Told]:
    """Where an op names new kernels of its own, they say which back ends it gained."""
    holders = [change for change in changes if revision.old.support_reads(change.field)]
    if not holders:
        return
    gained = revision.gained
    if has_new_kernels:
        gained = tuple(capability for capability in gained if capability.category is not Category.BACK_END)
    for clause in _capability_clauses("gained", gained, Subject.GAIN):
        yield Told(clause, False, holders[0])


def _capability_clauses(verb: str, capabilities: Sequence[Capability], subject: Subject) -> Iterator[Clause]:
    """What several arguments gained or lost alike is said once."""
    places: dict[Capability, list[str]] = {}
    for capability in capabilities:
        alike = places.setdefault(capability._replace(place=""), [])
        if capability.place:
            alike.append(capability.place)
    for capability, names in places.items():
        words = phrase(f"{verb} {capability.wording}", *capability.values)
        if names:
            words = (*words, " for ", *code_list(names))
        gist = None
        if capability.category not in (Category.SUPPORTED, Category.BACK_END, Category.OTHER):
            gist = Clause((f"{verb} {capability.category.value}s",), subject, is_predicate=True)
        is_new_op = capability.category is Category.SUPPORTED
        yield Clause(words, subject, is_predicate=True, gist=gist, names_all=is_new_op)


def _names_a_kernel(change: Change, revision: Revision) -> bool:
    """Whether a back end got its own kernel, or another. What a lost kernel costs is told by support."""
    if len(change.field) != 2 or revision.new.dialect.meaning(change.field[0]) is not Meaning.BACK_ENDS:
        return False
    entries = (*revision.old.entries, *revision.new.entries)
    is_refusal = any(says_no(at(entry.value, *change.field)) for entry in entries)
    return isinstance(change.new, str) and not is_refusal


def _kernel(change: Change, verbose: bool) -> Told:
    clause = Clause(("gained a kernel for ",), Subject.GAIN, is_predicate=True, member=change.field[1])
    kernels = phrase(" ({})", value_text(change.new))
    if not change.absent:
        clause = clause._replace(text=("changed the kernel for ",), subject=Subject.DETAIL)
        kernels = phrase(" to {} (was {})", value_text(change.new), value_text(change.old))
    if verbose:
        clause = clause._replace(text=(*clause.words, *kernels), member=None)
    return Told(clause, False, change)


def _is_in_support(change: Change, revision: Revision) -> bool:
    return bool(change.lost) or revision.old.support_reads(change.field)


def _only_spells(change: Change, revision: Revision) -> bool:
    """Whether a field belongs to the dialect's notation for signatures and support, and means little by itself."""
    if not change.field:
        return False
    if _is_in_support(change, revision):
        is_plain_list = isinstance(change.old, list) and len(change.field) == 1 and not has_long_value(change)
        return not is_plain_list
    return revision.old.signature_reads(change.field) and bool(revision.old.signatures and revision.new.signatures)


def _field(change: Change, verbose: bool, *, is_told: bool = False, title: str | None = None) -> Told:
    """With `verbose`, a field goes by the path that finds it in the file."""
    if verbose:
        title = None
    comparison = None
    if not verbose and has_long_value(change):
        comparison = comparison_of(change)
    return Told(field_clause(change, verbose, title), change.breaking and not is_told, change, comparison)
