"""What an upgrade does to one use, under the gate's rules and in its words.

A finding is an error where the use is sure to break, a warning where it may, and a note where it merely lost a place.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from opdiff.checks import breaks
from opdiff.checks.breaks import Break, where
from opdiff.checks.impact.upgrade import UpgradedOp
from opdiff.checks.impact.uses import CodeUse, ListUse, Use
from opdiff.model import Capability, Category, Difference, DifferenceKind, Finding, OpName
from opdiff.model.names import without_overload

_MILDER = {"error": "warning", "warning": "note", "note": "note"}


class FeltBreak(NamedTuple):
    """One break that a use feels, and the op that it befell."""

    upgraded: UpgradedOp
    found: Break


class UseFinding(NamedTuple):
    """A finding with what it is about. It is `certain` if the use is one and all that it can mean is harmed so."""

    finding: Finding
    use: Use
    upgraded: UpgradedOp
    certain: bool


def findings_of(use: Use, path: str) -> Iterator[UseFinding]:
    """The findings for one use. What several overloads share is told once."""
    by_overload: dict[OpName, list[FeltBreak]] = {}
    for upgraded in use.overloads:
        by_overload.setdefault(upgraded.old.name, []).extend(
            FeltBreak(upgraded, found) for found in _breaks(upgraded, use)
        )
    all_break = all(map(_has_error, by_overload.values()))
    alike: dict[tuple[object, ...], list[FeltBreak]] = {}
    for one in chain.from_iterable(by_overload.values()):
        alike.setdefault((one.found.rule, one.found.level, one.found.details), []).append(one)
    renames = [felt[0] for felt in alike.values() if felt[0].found.rule == breaks.RENAMED]
    if use.whole and renames and all(upgraded.successor is None for upgraded in use.overloads):
        yield _finding(renames[0], use, path, hits_all=True, is_sure=all_break)
        return
    for felt in alike.values():
        hits_all = {one.upgraded.old.name for one in felt} == by_overload.keys()
        is_sure = hits_all or all_break
        if isinstance(use, CodeUse) and use.doubt and not is_sure:
            continue  # some method of some value may mean one overload among several: that is most lines of a program
        yield _finding(felt[0], use, path, hits_all=hits_all, is_sure=is_sure)


def _has_error(felt: list[FeltBreak]) -> bool:
    return any(one.found.level == "error" for one in felt)


def _finding(one: FeltBreak, use: Use, path: str, *, hits_all: bool, is_sure: bool) -> UseFinding:
    op = one.upgraded.old.text
    only_overloads_went = one.found.rule == breaks.REMOVED and one.upgraded.name_lives_on
    if (
        use.whole
        and hits_all
        and not only_overloads_went
        and len({upgraded.old.name for upgraded in use.overloads}) > 1
    ):
        op = without_overload(op)
    level, message = one.found.level, one.found.message(op)
    if not is_sure:
        level, message = _MILDER[level], f"{message}; another overload may be the one that is meant here"
        if only_overloads_went and isinstance(use, CodeUse) and use.call:
            level = "note"  # another overload takes this very call
    if use.doubt:
        level, message = _MILDER[level], f"{message}; {use.doubt}"
    finding = Finding(
        rule=one.found.rule,
        level=level,
        path=path,
        line=use.line,
        message=message,
        section=use.section if isinstance(use, ListUse) else None,
        op=op,
        details=one.found.details,
        differences=one.found.differences,
        lost=one.found.lost,
        advice=one.found.advice,
    )
    return UseFinding(finding, use, one.upgraded, certain=hits_all and not use.doubt and one.found.level != "note")


def _breaks(upgraded: UpgradedOp, use: Use) -> Iterator[Break]:
    in_deny_list = isinstance(use, ListUse) and use.in_deny_list
    if upgraded.denied_in is not None:
        if not in_deny_list:
            yield breaks.denied(upgraded.denied_in)
    elif _is_gone(upgraded, use):
        found = _removal(upgraded, use)
        yield found._replace(level="warning") if in_deny_list else found
    elif not in_deny_list and not (isinstance(use, CodeUse) and use.only_binds):
        yield from _departures(upgraded, use)
        yield from _signature_breaks(upgraded, use)
        yield from breaks.of_support([capability for capability in upgraded.lost if _concerns(capability, use)])


def _is_gone(upgraded: UpgradedOp, use: Use) -> bool:
    """Code needs its own spelling, and a copy of a section that section. Any other use needs the op, anywhere."""
    if use.spelling:
        return not any(use.spelling in place.spellings for place in upgraded.listed_now)
    if isinstance(use, ListUse) and use.follows_section:
        return upgraded.successor is None
    return not upgraded.listed_now


def _removal(upgraded: UpgradedOp, use: Use) -> Break:
    if upgraded.renamed:
        return breaks.renamed(upgraded.old.text, upgraded.renamed.text)
    if upgraded.successor and use.spelling:
        return _lost_spelling(upgraded, use.spelling)
    change = upgraded.change
    place = _place(upgraded) if upgraded.old.section.name or upgraded.listed_now else None
    hint = change.hint if change and not upgraded.old.is_generated else None
    found = breaks.removed(place, hint, change.advice if change else None)
    if upgraded.missed_rename:
        found = found._replace(tail=f"{found.tail} ({upgraded.missed_rename})")
    reasons = [change.reason] if change and change.reason else []
    reasons += [file.reason for file in upgraded.old.home.files if file.reason and not file.shares_list]
    if reasons:
        found = found._replace(tail=f"{found.tail}: {reasons[0]}")
    return found


def _lost_spelling(upgraded: UpgradedOp, spelling: str) -> Break:
    if variants := [capability for capability in upgraded.lost if capability.category is Category.VARIANT]:
        return next(breaks.of_support(variants))
    tail = f" no longer spelt {spelling}"
    assert upgraded.successor
    if gained := upgraded.successor.spellings - upgraded.old.spellings:
        tail += f", but {min(gained, key=lambda other: (len(other), other))}"
    return Break(breaks.SUPPORT_REMOVED, "error", "'{}' is", tail, (f"spelling: {spelling}",))


def _place(upgraded: UpgradedOp) -> str:
    if upgraded.old.section.name:
        return where(upgraded.old.section.name)
    return f"'{upgraded.old.home.title}'"


def _departures(upgraded: UpgradedOp, use: Use) -> Iterator[Break]:
    """The op is still there, but not where it was."""
    if not isinstance(use, ListUse):
        return
    if upgraded.successor is None:
        yield Break(
            breaks.MOVED,
            "note",
            "'{}' left",
            f" {_place(upgraded)}, but is still in '{upgraded.listed_now[0].home.title}'",
        )
    elif use.follows_section and upgraded.moved_to is not None:
        section = upgraded.old.section.name
        if upgraded.change and upgraded.change.old_section == section:
            yield breaks.moved(section, upgraded.moved_to)
        else:
            yield _removal(upgraded, use)


def _signature_breaks(upgraded: UpgradedOp, use: Use) -> Iterator[Break]:
    if not upgraded.differences or upgraded.successor is None:
        return
    breaking = [difference for difference in upgraded.differences if difference.breaking]
    if isinstance(use, ListUse) and use.copied and not upgraded.old.is_generated:
        if not upgraded.successor.has_signature(use.copied):
            yield from breaks.of_signature(breaking) if breaking else [breaks.stale_signature(upgraded.differences)]
    elif breaking:
        yield from _felt_breaks(upgraded, use, breaking)
    elif isinstance(use, ListUse):
        yield from breaks.of_signature(upgraded.differences)


def _felt_breaks(upgraded: UpgradedOp, use: Use, breaking: list[Difference]) -> Iterator[Break]:
    """An error if the use is sure to notice one of the differences, and a warning if it may."""
    felt = []
    level = "warning"
    for difference in dict.fromkeys(breaking):
        noticed = _notices(use, difference, upgraded)
        if noticed is not False:
            felt.append(difference)
        if noticed:
            level = "error"
    for found in breaks.of_signature(felt):
        yield found._replace(level=level)


def _notices(use: Use, difference: Difference, upgraded: UpgradedOp) -> bool | None:
    """Where no call is in sight, a renamed argument may never be passed by name."""
    assert upgraded.successor
    old, new = upgraded.old.op.signatures, upgraded.successor.op.signatures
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
