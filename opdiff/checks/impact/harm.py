"""What an upgrade does to one use, under the gate's rules and in its words.

A finding is an error where the use is sure to break, a warning where it may, and a note where it merely lost a place.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from opdiff.checks import breaks
from opdiff.checks.breaks import Break, where
from opdiff.checks.impact.upgrade import Fate
from opdiff.checks.impact.uses import CodeUse, ListUse, Use
from opdiff.model import Capability, Category, Difference, DifferenceKind, Finding, OpName
from opdiff.model.names import without_overload

REMOVED, RENAMED = breaks.REMOVED, breaks.RENAMED
SIGNATURE_BROKEN, STALE_SIGNATURE = breaks.SIGNATURE_BROKEN, breaks.STALE_SIGNATURE
_MILDER = {"error": "warning", "warning": "note", "note": "note"}


class Harm(NamedTuple):
    """One break that a use feels, and the op that it befell."""

    fate: Fate
    found: Break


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
        by_overload.setdefault(fate.old.name, []).extend(Harm(fate, found) for found in _breaks(fate, use))
    all_break = all(map(_has_error, by_overload.values()))
    alike: dict[tuple[object, ...], list[Harm]] = {}
    for harm in chain.from_iterable(by_overload.values()):
        alike.setdefault((harm.found.rule, harm.found.level, harm.found.details), []).append(harm)
    renames = [harms[0] for harms in alike.values() if harms[0].found.rule == RENAMED]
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
    return any(harm.found.level == "error" for harm in harms)


def _verdict(harm: Harm, use: Use, path: str, *, hits_all: bool, is_sure: bool) -> Verdict:
    op = harm.fate.old.text
    only_overloads_went = harm.found.rule == REMOVED and harm.fate.name_lives_on
    if use.whole and hits_all and not only_overloads_went and len({fate.old.name for fate in use.fates}) > 1:
        op = without_overload(op)
    level, message = harm.found.level, harm.found.message(op)
    if not is_sure:
        level, message = _MILDER[level], f"{message}; another overload may be the one that is meant here"
        if only_overloads_went and isinstance(use, CodeUse) and use.call:
            level = "note"  # another overload takes this very call
    if use.doubt:
        level, message = _MILDER[level], f"{message}; {use.doubt}"
    finding = Finding(
        rule=harm.found.rule,
        level=level,
        path=path,
        line=use.line,
        message=message,
        section=use.section if isinstance(use, ListUse) else None,
        op=op,
        details=harm.found.details,
        differences=harm.found.differences,
        lost=harm.found.lost,
        advice=harm.found.advice,
    )
    return Verdict(finding, use, harm.fate, certain=hits_all and not use.doubt and harm.found.level != "note")


def _breaks(fate: Fate, use: Use) -> Iterator[Break]:
    in_deny_list = isinstance(use, ListUse) and use.in_deny_list
    if fate.denied_in is not None:
        if not in_deny_list:
            yield breaks.denied(fate.denied_in)
    elif _is_gone(fate, use):
        found = _removal(fate, use)
        yield found._replace(level="warning") if in_deny_list else found
    elif not in_deny_list and not (isinstance(use, CodeUse) and use.only_binds):
        yield from _departures(fate, use)
        yield from _signature_breaks(fate, use)
        yield from breaks.of_support([capability for capability in fate.lost if _concerns(capability, use)])


def _is_gone(fate: Fate, use: Use) -> bool:
    """Code needs its own spelling, and a copy of a section that section. Any other use needs the op, anywhere."""
    if use.spelling:
        return not any(use.spelling in heir.spellings for heir in fate.heirs)
    if isinstance(use, ListUse) and use.follows_section:
        return fate.successor is None
    return not fate.heirs


def _removal(fate: Fate, use: Use) -> Break:
    if fate.renamed:
        return breaks.renamed(fate.old.text, fate.renamed.text)
    if fate.successor and use.spelling:
        return _lost_spelling(fate, use.spelling)
    change = fate.change
    place = _place(fate) if fate.old.section.name or fate.heirs else None
    hint = change.hint if change and not fate.old.is_generated else None
    found = breaks.removed(place, hint, change.advice if change else None)
    if fate.missed_rename:
        found = found._replace(tail=f"{found.tail} ({fate.missed_rename})")
    reasons = [change.reason] if change and change.reason else []
    reasons += [file.reason for file in fate.old.home.files if file.reason and not file.shares_list]
    if reasons:
        found = found._replace(tail=f"{found.tail}: {reasons[0]}")
    return found


def _lost_spelling(fate: Fate, spelling: str) -> Break:
    if variants := [capability for capability in fate.lost if capability.category is Category.VARIANT]:
        return next(breaks.of_support(variants))
    tail = f" no longer spelt {spelling}"
    assert fate.successor
    if gained := fate.successor.spellings - fate.old.spellings:
        tail += f", but {min(gained, key=lambda other: (len(other), other))}"
    return Break(breaks.SUPPORT_REMOVED, "error", "'{}' is", tail, (f"spelling: {spelling}",))


def _place(fate: Fate) -> str:
    if fate.old.section.name:
        return where(fate.old.section.name)
    return f"'{fate.old.home.title}'"


def _departures(fate: Fate, use: Use) -> Iterator[Break]:
    """The op is still there, but not where it was."""
    if not isinstance(use, ListUse):
        return
    if fate.successor is None:
        yield Break(breaks.MOVED, "note", "'{}' left", f" {_place(fate)}, but is still in '{fate.heirs[0].home.title}'")
    elif use.follows_section and fate.moved_to is not None:
        section = fate.old.section.name
        if fate.change and fate.change.old_section == section:
            yield breaks.moved(section, fate.moved_to)
        else:
            yield _removal(fate, use)


def _signature_breaks(fate: Fate, use: Use) -> Iterator[Break]:
    if not fate.differences or fate.successor is None:
        return
    breaking = [difference for difference in fate.differences if difference.breaking]
    if isinstance(use, ListUse) and use.copied and not fate.old.is_generated:
        if not fate.successor.has_signature(use.copied):
            yield from breaks.of_signature(breaking) if breaking else [breaks.stale_signature(fate.differences)]
    elif breaking:
        yield from _felt_breaks(fate, use, breaking)
    elif isinstance(use, ListUse):
        yield from breaks.of_signature(fate.differences)


def _felt_breaks(fate: Fate, use: Use, breaking: list[Difference]) -> Iterator[Break]:
    """An error if the use is sure to notice one of the differences, and a warning if it may."""
    felt = []
    level = "warning"
    for difference in dict.fromkeys(breaking):
        noticed = _notices(use, difference, fate)
        if noticed is not False:
            felt.append(difference)
        if noticed:
            level = "error"
    for found in breaks.of_signature(felt):
        yield found._replace(level=level)


def _notices(use: Use, difference: Difference, fate: Fate) -> bool | None:
    """Where no call is in sight, a renamed argument may never be passed by name."""
    assert fate.successor
    old, new = fate.old.op.signatures, fate.successor.op.signatures
    if isinstance(use, CodeUse) and use.call and len(old) == len(new) == 1:
        return use.call.notices(difference, old[0], new[0])
    if difference.kind is DifferenceKind.ARGUMENT_RENAMED:
        return None
    return True


def _concerns(lost: Capability, use: Use) -> bool:
    """A lost variant shows as a lost spelling, if a name has a namespace. A back end minds only its own losses."""
    back_end = use.back_end if isinstance(use, ListUse) else None
    if lost.category is Category.VARIANT:
        return isinstance(use, ListUse) and not (back_end or OpName.parse(use.text).namespace)
    if not back_end:
        return True
    if lost.category is Category.BACK_END:
        return any(_is_key_of(name, back_end) for name in lost.names) != lost.all_but
    places = [row.back_end for row in lost.rows]
    return not places or any(not isinstance(place, str) or _is_key_of(place, back_end) for place in places)


def _is_key_of(key: str, back_end: str) -> bool:
    """`SparseCUDA` is one of CUDA's keys."""
    return key.lower().endswith(back_end.lower())
