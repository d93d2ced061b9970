"""What one version of an op can do and another cannot."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from msgspec import structs

from opdiff.model.dtypes import DType
from opdiff.model.op import ANY_VALUE, Category, Features
from opdiff.model.opsets import Opsets, fused, outside
from opdiff.model.support import EVERY, Every, Row, Support

_ORDER = list(Category)
_SOME_OPSETS = "\0"  # stands in a place for the opsets, until those of all rows are known


@dataclass(frozen=True, slots=True)
class Capability:
    """Things of one category that one version of an op has and the other lacks.

    `place` is the back end, parameter or opsets to which that is confined, or the field that holds these values. If
    `all_but` is set, it is everything except `names`. If `in_full` is set, the other version still has it in part.
    `rows` are those that are not covered.
    """

    category: Category
    names: tuple[str, ...] = ()
    place: str = ""
    all_but: bool = False
    in_full: bool = False
    rows: tuple[Row, ...] = field(default=(), compare=False, repr=False)

    @property
    def wording(self) -> str:
        """What follows "lost" or "gained", with a {} for each of `values`."""
        if self.category is Category.SUPPORTED:
            return "full support" if self.in_full else "support"
        slots = ", ".join("{}" for _ in self.names)
        noun = "value" if self.category is Category.OTHER else self.category.value
        if self.all_but:
            words = f"every {noun} but {slots}" if slots else f"every {noun}"
        else:
            words = f"{noun} {slots}" if len(self.names) == 1 else f"{noun}s {slots}"
        if self.in_full:
            words = f"full support for {words}"
        return f"{words} of {{}}" if self.place else words

    @property
    def values(self) -> tuple[str, ...]:
        """The code in `wording`."""
        return (*self.names, self.place) if self.place else self.names

    @property
    def details(self) -> list[str]:
        """Each thing in it, as a waiver names it."""
        what = " ".join(filter(None, ("full" if self.in_full else "", self.category, self.place)))
        if self.all_but:
            return [f"{what}: all but {', '.join(self.names)}"]
        return [f"{what}: {name}" for name in self.names] or [what]

    def __str__(self) -> str:
        return self.wording.format(*self.values)


def without_rows(capabilities: Iterable[Capability]) -> tuple[Capability, ...]:
    """As the public API hands them out. Programs write those as JSON through `asdict`, which rows would not survive."""
    return tuple(replace(capability, rows=()) for capability in capabilities)


def features_beyond(first: Features, second: Features) -> Iterator[Capability]:
    """The variants, generated overloads and values that only the first has."""
    for feature, had in first.items():
        has = second.get(feature, frozenset())
        if had <= has or has >= ANY_VALUE:
            continue
        if had >= ANY_VALUE:
            yield Capability(feature.category, tuple(sorted(has)), feature.field, all_but=True)
        else:
            yield Capability(feature.category, tuple(sorted(had - has)), feature.field)


def support_beyond(first: Support, second: Support) -> tuple[Capability, ...]:
    """The rows of the first that the second does not cover, or covers only in part, each under its widest cause."""
    if first.dtypes or second.dtypes:  # equal dtypes may be spelt differently, so an earlier answer will not do
        return _beyond(first, second)
    return _remembered(first, second)


def _beyond(first: Support, second: Support) -> tuple[Capability, ...]:
    if first.serves_nothing or first == second:
        return ()
    if second.serves_nothing and not (first.back_ends and "back_end" in second.restricted):
        return (Capability(Category.SUPPORTED, rows=tuple(first.rows)),)
    first = _spelt_like(first, second)
    needs = [need for need in _needs(first, second) if need not in second.rows]
    lost = [*_fallen_silent(first, second), *_dropped_implementations(first, second)]
    for need in needs:
        lost += _causes(need, second)
    if len(second.in_full.rows) < len(second.rows):
        for need in needs:
            if not need.partial and second.covers(need):
                lost += [replace(cause, in_full=True) for cause in _causes(need, second.in_full)]
    return _gathered(lost)


_remembered = lru_cache(maxsize=1024)(_beyond)  # most ops of a large list have the back ends of many others


def _spelt_like(first: Support, second: Support) -> Support:
    """`cpu` and `CPU` are one back end."""
    now = {name.lower(): name for name in second.back_ends - first.back_ends if isinstance(name, str)}
    gone = (name for name in first.back_ends - second.back_ends if isinstance(name, str))
    respelt: dict[object, str] = {name: now[name.lower()] for name in gone if name.lower() in now}
    if not respelt:
        return first
    rows = (structs.replace(row, back_end=respelt.get(row.back_end, row.back_end)) for row in first.rows)
    return Support(rows, first.restricted)


def _needs(first: Support, second: Support) -> Iterator[Row]:
    """The first's rows, in the second's terms."""
    new_parameters = second.parameters - first.parameters
    for row in first.rows:
        if not first.back_ends and "back_end" in second.restricted:
            row = structs.replace(row, back_end=EVERY)
        if not first.dtypes and "dtype" in second.restricted:
            row = structs.replace(row, dtype=EVERY)
        if row.dtype is not None and row.parameter is None:
            yield from (structs.replace(row, parameter=parameter) for parameter in new_parameters)
        elif row.parameter not in second.parameters and new_parameters:
            row = structs.replace(row, parameter=None)  # it may only have another name now
        yield row


def _fallen_silent(first: Support, second: Support) -> Iterator[Capability]:
    """When a field vanishes, what it listed counts as lost. When a restriction does, nothing is."""
    columns = (first.back_ends, second.back_ends), (first.opsets, second.opsets), (first.dtypes, second.dtypes)
    if all(now or not before for before, now in columns):
        return
    for row in first.rows:
        if row.back_end is not None and not second.back_ends:
            if "back_end" not in first.restricted and not second.serves_nothing:
                yield _members(Category.BACK_END, row.back_end, (), row)
        elif not second.covers(Row(row.back_end)):
            continue
        if row.opsets is not None and not (second.opsets or second.serves_nothing):
            yield Capability(Category.OPSET, rows=(row,))
        if row.dtype is not None and not (second.dtypes or second.serves_nothing) and "dtype" not in first.restricted:
            yield _members(Category.DTYPE, row.dtype, (), row, row.parameter or "")


def _dropped_implementations(first: Support, second: Support) -> Iterator[Capability]:
    """Each open range starts an implementation. One that goes with none in its place leaves its opset to an older."""
    starts = {opsets.first for opsets in first.opsets if opsets.is_open}
    kept = {opsets.first for opsets in second.opsets}
    if len(kept) < len(starts) and not outside(first.opsets, second.opsets):
        for start in starts - kept:
            yield Capability(Category.OPSET, rows=(Row(opsets=Opsets(start, start)),))


def _causes(need: Row, support: Support) -> Iterator[Capability]:
    """Why a need is not served: for want of its back end, of some opsets, or of its dtype in the others."""
    missing = support.lacks(need)
    if not missing:
        return
    if need.back_end is not None and not support.covers(Row(need.back_end)):
        yield _members(Category.BACK_END, need.back_end, support.back_ends, need)
        return
    if support.serves_nothing:
        yield Capability(Category.SUPPORTED, rows=(need,))
        return
    if need.opsets is not None:
        everywhere = support.lacks(Row(opsets=need.opsets))
        here = support.lacks(Row(need.back_end, need.opsets))
        for opsets in everywhere:
            yield Capability(Category.OPSET, rows=(structs.replace(need, opsets=opsets),))
        for opsets in outside(here, everywhere):
            yield Capability(Category.OPSET, place=str(need.back_end), rows=(structs.replace(need, opsets=opsets),))
        missing = list(outside(missing, here))
    for opsets in missing:
        yield _missing_dtype(structs.replace(need, opsets=need.opsets and opsets), support)


def _missing_dtype(need: Row, support: Support) -> Capability:
    """The back end and the opsets are named only if the dtype is still there on others."""
    assert need.dtype is not None
    places = [need.parameter] if need.parameter else []
    anywhere = structs.replace(need, back_end=None, opsets=None)
    if support.covers(anywhere):
        if need.back_end is not None and support.lacks(structs.replace(need, back_end=None)) != support.lacks(need):
            places.insert(0, str(need.back_end))
        if need.opsets is not None and support.covers(structs.replace(need, opsets=None)):
            places.append(_SOME_OPSETS)
    kept: Iterable[DType | Every] = ()
    if isinstance(need.dtype, Every):
        rows = [row for row in support.rows if row.back_end == need.back_end] or support.rows
        kept = {row.dtype for row in rows if row.dtype and row.parameter == need.parameter}
    return _members(Category.DTYPE, need.dtype, kept, need, ", ".join(places))


def _members(
    category: Category, wanted: str | DType | Every, kept: Iterable[str | DType | Every], row: Row, place: str = ""
) -> Capability:
    """One back end or dtype that is missing, or what is missing of a whole family."""
    if not isinstance(wanted, Every) or wanted.glob != EVERY.glob:
        return Capability(category, (str(wanted),), place, rows=(row,))
    for other in kept:
        if isinstance(other, Every) and other.glob == EVERY.glob:
            return Capability(category, tuple(sorted(map(str, other.but - wanted.but))), place, rows=(row,))
    return Capability(category, tuple(sorted(map(str, kept))), place, all_but=True, rows=(row,))


def _gathered(causes: list[Capability]) -> tuple[Capability, ...]:
    """One capability for each category and place, with ranges of opsets fused."""
    alike: dict[Capability, list[Capability]] = {}
    for cause in _with_opsets_named(causes):
        alike.setdefault(cause if cause.all_but else replace(cause, names=()), []).append(cause)
    found = []
    for common, members in alike.items():
        rows = tuple(row for member in members for row in member.rows)
        if common.category is Category.OPSET:
            names = [str(opsets) for opsets in fused(row.opsets for row in rows if row.opsets)]
        else:
            names = sorted({name for member in members for name in member.names})
        found.append(replace(common, names=tuple(names), rows=rows))
    return tuple(sorted(found, key=lambda one: (one.in_full, _ORDER.index(one.category), one.place, one.names)))


def _with_opsets_named(causes: list[Capability]) -> Iterator[Capability]:
    confined: dict[Capability, list[Row]] = {}
    for cause in causes:
        if _SOME_OPSETS in cause.place:
            confined.setdefault(cause, []).extend(cause.rows)
        else:
            yield cause
    for cause, rows in confined.items():
        for opsets in fused(row.opsets for row in rows if row.opsets):
            within = tuple(row for row in rows if row.opsets and opsets.first <= row.opsets.first <= opsets.last)
            yield replace(cause, place=cause.place.replace(_SOME_OPSETS, f"opset {opsets}"), rows=within)
