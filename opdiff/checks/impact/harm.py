"""What an upgrade does to one use, under the gate's rules and in its words.

A finding is an error where the use is sure to break, a warning where it may, and a note where it merely lost a place.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from opdiff.checks.impact.upgrade import Fate
from opdiff.checks.impact.uses import CodeUse, ListUse, Use
from opdiff.checks.rules import where
from opdiff.model import Capability, Category, Difference, DifferenceKind, Finding, OpName, Severity
from opdiff.model.names import without_overload
from opdiff.read.shapes.vocabulary import BACK_ENDS

REMOVED = "op-removed"
RENAMED = "op-renamed"
SIGNATURE_BROKEN = "signature-broken"
STALE_SIGNATURE = "stale-signature"

_BROKE = "the signature of '{}' broke"
_MILDER = {"error": "warning", "warning": "note", "note": "note"}


class Harm(NamedTuple):
    """One thing that an op's fate does to a use. `wording` has a {} for the op; `tail` follows it."""

    fate: Fate
    rule: str
    level: str
    wording: str
    tail: str = ""
    details: tuple[str, ...] = ()
    differences: tuple[Difference, ...] = ()


class Verdict(NamedTuple):
    """A finding with what it is about. It is `certain` if the use is one and all that it can mean is harmed so."""

    finding: Finding
    use: Use
    fate: Fate
    certain: bool


def verdicts(use: Use, path: str) -> Iterator[Verdict]:
    """The findings for one use. What several overloads share is told once."""
    by_overload: dict[OpName, list[Harm]] = {}
    for fate in use.fates:
        by_overload.setdefault(fate.old.name, []).extend(_harms(fate, use))
    all_break = all(map(_has_error, by_overload.values()))
    alike: dict[tuple[object, ...], list[Harm]] = {}
    for harm in chain.from_iterable(by_overload.values()):
        alike.setdefault((harm.rule, harm.level, harm.details), []).append(harm)
    renames = [harms[0] for harms in alike.values() if harms[0].rule == RENAMED]
    if use.whole and renames and all(fate.successor is None for fate in use.fates):
        yield _verdict(renames[0], use, path, hits_all=True, is_sure=all_break)
        return
    for harms in alike.values():
        hits_all = {harm.fate.old.name for harm in harms} == by_overload.keys()
        is_sure = hits_all or all_break
        if isinstance(use, CodeUse) and use.doubt and not is_sure:
            continue  # some method of some value may mean one overload among several: that is most lines of a program
        yield _verdict(harms[0], use, path, hits_all=hits_all, is_sure=is_sure)


def _has_error(harms: list[Harm]) -> bool:
    return any(harm.level == "error" for harm in harms)


def _verdict(harm: Harm, use: Use, path: str, *, hits_all: bool, is_sure: bool) -> Verdict:
    op = harm.fate.old.text
    only_overloads_went = harm.rule == REMOVED and harm.fate.name_lives_on
    if use.whole and hits_all and not only_overloads_went and len({fate.old.name for fate in use.fates}) > 1:
        op = without_overload(op)
    level, message = harm.level, harm.wording.format(op) + harm.tail
    if not is_sure:
        level, message = _MILDER[level], f"{message}; another overload may be the one that is meant here"
        if only_overloads_went and isinstance(use, CodeUse) and use.call:
            level = "note"  # another overload takes this very call
    if use.doubt:
        level, message = _MILDER[level], f"{message}; {use.doubt}"
    finding = Finding(
        rule=harm.rule,
        level=level,
        path=path,
        line=use.line,
        message=message,
        section=use.section if isinstance(use, ListUse) else None,
        op=op,
        details=harm.details,
        differences=harm.differences,
    )
    return Verdict(finding, use, harm.fate, certain=hits_all and not use.doubt and harm.level != "note")


def _harms(fate: Fate, use: Use) -> Iterator[Harm]:
    in_deny_list = isinstance(use, ListUse) and use.in_deny_list
    if fate.denied_in is not None:
        if not in_deny_list:
            tail = f" {where(fate.denied_in)}, which is a deny list"
            yield Harm(fate, "op-denied", "error", "'{}' was added to", tail)
    elif _is_gone(fate, use):
        harm = _removal(fate, use)
        yield harm._replace(level="warning") if in_deny_list else harm
    elif not in_deny_list and not (isinstance(use, CodeUse) and use.only_binds):
        yield from _departures(fate, use)
        yield from _signature_harms(fate, use)
        yield from _losses(fate, use)


def _is_gone(fate: Fate, use: Use) -> bool:
    """Code needs its own spelling, and a copy of a section that section. Any other use needs the op, anywhere."""
    if use.spelling:
        return not any(use.spelling in heir.spellings for heir in fate.heirs)
    if isinstance(use, ListUse) and use.follows_section:
        return fate.successor is None
    return not fate.heirs


def _removal(fate: Fate, use: Use) -> Harm:
    if fate.renamed:
        tail = f" '{fate.renamed.text}'"
        return Harm(fate, RENAMED, "error", "'{}' was renamed to", tail, (f"from {fate.old.text}",))
    if fate.successor and use.spelling:
        return _lost_spelling(fate, use.spelling)
    tail = ""
    if fate.old.section.name or fate.heirs:
        tail = f" from {_place(fate)}"
    for change in fate.changes:
        if change.hint and not fate.old.is_generated:
            tail += f" (possibly renamed to '{change.hint}')"
    if fate.missed_rename:
        tail += f" ({fate.missed_rename})"
    reasons = [change.reason for change in fate.changes if change.reason]
    reasons += [file.reason for file in fate.old.home.files if file.reason and not file.shares_list]
    if reasons:
        tail += f": {reasons[0]}"
    return Harm(fate, REMOVED, "error", "'{}' was removed", tail)


def _lost_spelling(fate: Fate, spelling: str) -> Harm:
    variants = [capability for capability in fate.lost if capability.category is Category.VARIANT]
    if variants:
        return _loss(fate, variants, "support-removed")
    tail = f" no longer spelt {spelling}"
    assert fate.successor
    if gained := fate.successor.spellings - fate.old.spellings:
        tail += f", but {min(gained, key=lambda other: (len(other), other))}"
    return Harm(fate, "support-removed", "error", "'{}' is", tail, (f"spelling: {spelling}",))


def _place(fate: Fate) -> str:
    if fate.old.section.name:
        return where(fate.old.section.name)
    return f"'{fate.old.home.title}'"


def _departures(fate: Fate, use: Use) -> Iterator[Harm]:
    """The op is still there, but not where it was."""
    if not isinstance(use, ListUse):
        return
    if fate.successor is None:
        tail = f" {_place(fate)}, but is still in '{fate.heirs[0].home.title}'"
        yield Harm(fate, "op-moved", "note", "'{}' left", tail)
    elif use.follows_section and fate.moved_to is not None:
        section = fate.old.section.name
        if any(change.old_section == section for change in fate.changes):
            tail = f" {where(section)} to {where(fate.moved_to)}"
            yield Harm(fate, "op-moved", "warning", "'{}' moved from", tail, (f"from {section}",))
        else:
            yield _removal(fate, use)


def _signature_harms(fate: Fate, use: Use) -> Iterator[Harm]:
    if not fate.differences or fate.successor is None:
        return
    breaking = [difference for difference in fate.differences if difference.breaking]
    if isinstance(use, ListUse) and use.copied and not fate.old.is_generated:
        if not fate.successor.has_signature(use.copied):
            yield _outdated_copy(fate, breaking)
    elif breaking:
        yield from _felt_breaks(fate, use, breaking)
    elif isinstance(use, ListUse):
        yield from _broken_models(fate)


def _outdated_copy(fate: Fate, breaking: list[Difference]) -> Harm:
    if breaking:
        return _signature_harm(fate, SIGNATURE_BROKEN, "error", _BROKE, breaking)
    return _signature_harm(fate, STALE_SIGNATURE, "warning", "the signature of '{}' changed", fate.differences)


def _felt_breaks(fate: Fate, use: Use, breaking: list[Difference]) -> Iterator[Harm]:
    """An error if the use is sure to notice one of the differences, and a warning if it may."""
    felt = []
    level = "warning"
    for difference in dict.fromkeys(breaking):
        noticed = _notices(use, difference, fate)
        if noticed is not False:
            felt.append(difference)
        if noticed:
            level = "error"
    if felt:
        yield _signature_harm(fate, SIGNATURE_BROKEN, level, _BROKE, felt)


def _broken_models(fate: Fate) -> Iterator[Harm]:
    saved = [difference for difference in fate.differences if difference.severity is Severity.SAVED_MODELS]
    if saved:
        wording = "the signature of '{}' breaks saved models"
        yield _signature_harm(fate, "saved-models-broken", "warning", wording, saved)


def _notices(use: Use, difference: Difference, fate: Fate) -> bool | None:
    """Where no call is in sight, a renamed argument may never be passed by name."""
    assert fate.successor
    old, new = fate.old.op.signatures, fate.successor.op.signatures
    if isinstance(use, CodeUse) and use.call and len(old) == len(new) == 1:
        return use.call.notices(difference, old[0], new[0])
    if difference.kind is DifferenceKind.ARGUMENT_RENAMED:
        return None
    return True


def _signature_harm(fate: Fate, rule: str, level: str, wording: str, found: Sequence[Difference]) -> Harm:
    details = tuple(f"{difference.kind}: {'; '.join(difference.values)}" for difference in found)
    return Harm(fate, rule, level, wording, f": {'; '.join(map(str, found))}", details, tuple(found))


def _losses(fate: Fate, use: Use) -> Iterator[Harm]:
    lost = [capability for capability in fate.lost if _concerns(capability, use)]
    if back_ends := [capability for capability in lost if capability.category is Category.BACK_END]:
        yield _loss(fate, back_ends, "dispatch-removed")
    if others := [capability for capability in lost if capability.category is not Category.BACK_END]:
        yield _loss(fate, others, "support-removed")


def _concerns(lost: Capability, use: Use) -> bool:
    """A lost variant shows as a lost spelling, if a name has a namespace. A back end minds only its own losses."""
    back_end = use.back_end if isinstance(use, ListUse) else None
    if lost.category is Category.VARIANT:
        return isinstance(use, ListUse) and not (back_end or OpName.parse(use.text).namespace)
    if not back_end:
        return True
    if lost.category is Category.BACK_END:
        return any(_is_key_of(name, back_end) for name in lost.names) != lost.all_but
    place = lost.place.partition(", ")[0]
    return place.lower() not in BACK_ENDS or _is_key_of(place, back_end)


def _is_key_of(key: str, back_end: str) -> bool:
    """`SparseCUDA` is one of CUDA's keys."""
    return key.lower().endswith(back_end.lower())


def _loss(fate: Fate, lost: Sequence[Capability], rule: str) -> Harm:
    details = [detail for capability in lost for detail in capability.details]
    return Harm(fate, rule, "error", "'{}' lost", f" {'; '.join(map(str, lost))}", tuple(details))
