"""What an op can do, and what one version can do that another cannot."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from opdiff.model.opsets import Opsets, fused, outside

EVERY = "*"  # a member that stands for all; after a prefix, for all that start so
EVERYTHING = frozenset({EVERY})

Names = frozenset[str]
Place = tuple[str, ...]  # a part of an op, such as an argument; the empty place is the whole op


class Category(StrEnum):
    """A kind of thing that an op can gain or lose."""

    SUPPORTED = "supported"
    BACK_END = "back end"
    DTYPE = "dtype"
    OPSET = "opset"
    VARIANT = "variant"
    GENERATED = "generated overload"
    OTHER = "other"


Things = frozenset[tuple[Category, str]]


class Capability(NamedTuple):
    """Things of one category that one version of an op has and the other lacks.

    `place` is the argument that has these dtypes, or the field that holds these other things. If `all_but` is set,
    it is everything except `names`.
    """

    category: Category
    names: tuple[str, ...] = ()
    place: str = ""
    all_but: bool = False

    @property
    def wording(self) -> str:
        """What follows "lost" or "gained", with a {} for each of `values`."""
        if self.category is Category.SUPPORTED:
            return "support"
        slots = ", ".join("{}" for _ in self.names)
        noun = "value" if self.category is Category.OTHER else self.category.value
        if self.all_but:
            words = f"every {noun} but {slots}" if slots else f"every {noun}"
        else:
            words = f"{noun} {slots}" if len(self.names) == 1 else f"{noun}s {slots}"
        return f"{words} of {{}}" if self.place else words

    @property
    def values(self) -> tuple[str, ...]:
        """The code in `wording`."""
        return (*self.names, self.place) if self.place else self.names

    @property
    def details(self) -> list[str]:
        """Each thing in it, as a waiver names it."""
        what = " ".join(filter(None, (self.category, self.place)))
        if self.all_but:
            return [f"{what}: all but {', '.join(self.names)}"]
        return [f"{what}: {name}" for name in self.names] or [what]

    def __str__(self) -> str:
        return self.wording.format(*self.values)


class Support(NamedTuple):
    """What an op can do. What its list does not speak of is empty, or None.

    A place that `dtypes` lacks takes those of the nearest place around it. `versions` holds the opsets at which an
    implementation starts, each serving until the next. `other` holds the members of further fields.
    `confined_to` and `excluded` hold what is listed as supported and as unsupported.

    Three fields break the whole op's dtypes down, as the rows of a table do: `gaps` holds the opsets that lack each
    dtype, `lacking_on` the dtypes that each back end lacks, and `parameters` the dtypes of each type parameter.
    """

    supported: bool = True
    back_ends: Names | None = None
    dtypes: Mapping[Place, Names] = MappingProxyType({})
    opsets: frozenset[Opsets] = frozenset()
    versions: frozenset[int] = frozenset()
    variants: Names = frozenset()
    generated: Names = frozenset()
    other: Mapping[Place, Names] = MappingProxyType({})
    confined_to: Things | None = None
    excluded: Things = frozenset()
    gaps: Mapping[str, frozenset[Opsets]] = MappingProxyType({})
    lacking_on: Mapping[str, Names] = MappingProxyType({})
    parameters: Mapping[Place, Names] = MappingProxyType({})

    @property
    def serves_nothing(self) -> bool:
        """Whether the op is listed only to say that it cannot be used."""
        return not self.supported or self.back_ends == frozenset()

    def joined(self, second: Support) -> Support:
        """What two entries for one op can do between them."""
        if self.supported != second.supported:
            return self if self.supported else second
        back_ends = self.back_ends
        if second.back_ends is not None:
            back_ends = second.back_ends | (back_ends or frozenset())
        confined_to = None
        if self.confined_to is not None and second.confined_to is not None:
            confined_to = self.confined_to | second.confined_to
        return Support(
            supported=self.supported,
            back_ends=back_ends,
            dtypes=_joined_places(self.dtypes, second.dtypes),
            opsets=self.opsets | second.opsets,
            versions=self.versions | second.versions,
            variants=self.variants | second.variants,
            generated=self.generated | second.generated,
            other=_joined_places(self.other, second.other),
            confined_to=confined_to,
            excluded=self.excluded & second.excluded,
            gaps=self._joined_gaps(second),
            lacking_on=self._joined_lacks(second, back_ends or frozenset()),
            parameters=_joined_places(self.parameters, second.parameters),
        )

    def _joined_gaps(self, second: Support) -> dict[str, frozenset[Opsets]]:
        gaps = {}
        for dtype in self._listed_dtypes() | second._listed_dtypes():
            served = self._opsets_with(dtype) | second._opsets_with(dtype)
            if lacking := outside(self.opsets | second.opsets, served):
                gaps[dtype] = lacking
        return gaps

    def _joined_lacks(self, second: Support, back_ends: Names) -> dict[str, Names]:
        every = self._listed_dtypes() | second._listed_dtypes()
        lacks = {}
        for back_end in back_ends:
            if lacking := every - self._dtypes_on(back_end) - second._dtypes_on(back_end):
                lacks[back_end] = lacking
        return lacks

    def beyond(self, second: Support) -> tuple[Capability, ...]:
        """What this can do and `second` cannot."""
        if not self.supported or self == second:
            return ()
        if not second.supported:
            return (Capability(Category.SUPPORTED),)
        found = _missing(Category.BACK_END, self.back_ends, second.back_ends)
        if self.dtypes != second.dtypes:
            found += _missing_by_place(Category.DTYPE, self.dtypes, second.dtypes)
        if second.gaps:
            found += self._missing_in_some_opsets(second)
        if second.lacking_on and self.back_ends:
            found += self._missing_on_some_back_ends(second)
        if self.parameters:
            found += self._missing_from_parameters(second)
        if self.opsets or self.versions:
            found += self._missing_opsets(second)
        found += _missing(Category.VARIANT, self.variants, second.variants)
        found += _missing(Category.GENERATED, self.generated, second.generated)
        if self.other != second.other:
            found += _missing_by_place(Category.OTHER, self.other, second.other)
        if second.confined_to is not None:
            found += _missing_things(self.confined_to, second.confined_to)
        if second.excluded:
            found += _by_category(second.excluded - self.excluded)
        return tuple(found)

    def _listed_dtypes(self) -> Names:
        return self.dtypes.get((), frozenset())

    def _dtypes_on(self, back_end: str) -> Names:
        """An entry that speaks of no back end is taken to speak for all."""
        if self.back_ends is not None and not self.back_ends & {back_end, EVERY}:
            return frozenset()
        return self._listed_dtypes() - self.lacking_on.get(back_end, frozenset())

    def _opsets_with(self, dtype: str) -> frozenset[Opsets]:
        if dtype not in self._listed_dtypes():
            return frozenset()
        return outside(self.opsets, self.gaps.get(dtype, ()))

    def _missing_in_some_opsets(self, second: Support) -> list[Capability]:
        """Dtypes that `second` still has, but not in every opset that it still serves."""
        by_opsets: dict[Opsets, list[str]] = {}
        for dtype, gaps in sorted(second.gaps.items()):
            never_had = outside(gaps, self._opsets_with(dtype))
            for opsets in fused(outside(gaps, never_had)):
                by_opsets.setdefault(opsets, []).append(dtype)
        found = []
        for opsets, dtypes in sorted(by_opsets.items()):
            found.append(Capability(Category.DTYPE, tuple(dtypes), f"opset {opsets}"))
        return found

    def _missing_on_some_back_ends(self, second: Support) -> list[Capability]:
        """Dtypes that `second` still has, but not on every back end that it still serves."""
        found = []
        for back_end, lacking in sorted(second.lacking_on.items()):
            if dtypes := lacking & self._dtypes_on(back_end):
                found.append(Capability(Category.DTYPE, tuple(sorted(dtypes)), back_end))
        return found

    def _missing_from_parameters(self, second: Support) -> list[Capability]:
        """Dtypes that `second` still has, but not for the same parameter. One that is gone may only be renamed."""
        found = []
        for place in sorted(self.parameters.keys() & second.parameters.keys()):
            had = self.parameters[place] & second._listed_dtypes()
            found += _missing(Category.DTYPE, had, second.parameters[place], ", ".join(place))
        return found

    def _ranges(self) -> frozenset[Opsets]:
        if self.versions:
            return self.opsets | {Opsets(min(self.versions))}
        return self.opsets

    def _missing_opsets(self, second: Support) -> list[Capability]:
        missing = outside(self._ranges(), second._ranges())
        if not missing and 0 < len(second.versions) < len(self.versions):
            missing = frozenset(Opsets(version, version) for version in self.versions - second.versions)
        if not missing:
            return []
        return [Capability(Category.OPSET, tuple(map(str, sorted(missing))))]


def _missing(category: Category, had: Names | None, has: Names | None, place: str = "") -> list[Capability]:
    has = has or frozenset()
    if not had or had <= has or EVERY in has:
        return []
    if EVERY in had:
        return [Capability(category, tuple(sorted(has)), place, all_but=True)]
    prefixes = tuple(name.removesuffix(EVERY) for name in has if name.endswith(EVERY))
    names = sorted(name for name in had - has if not name.startswith(prefixes))
    return [Capability(category, tuple(names), place)] if names else []


def _missing_things(had: Things | None, has: Things) -> list[Capability]:
    """An op that was confined to nothing in particular had every back end and every dtype."""
    if had is not None:
        return _by_category(had - has)
    if not has:
        return [Capability(Category.SUPPORTED)]
    return [kept._replace(all_but=True) for kept in _by_category(has) if kept.category is not Category.OTHER]


def _by_category(things: Things) -> list[Capability]:
    names: dict[Category, list[str]] = {}
    for category, name in sorted(things):
        names.setdefault(category, []).append(name)
    return [Capability(category, tuple(some)) for category, some in names.items()]


def _missing_by_place(category: Category, had: Mapping[Place, Names], has: Mapping[Place, Names]) -> list[Capability]:
    found = []
    for place in sorted({*had, *has}):
        found += _missing(category, _nearest(had, place), _nearest(has, place), ", ".join(place))
    return found


def _nearest(table: Mapping[Place, Names], place: Place) -> Names | None:
    for length in range(len(place), -1, -1):
        if place[:length] in table:
            return table[place[:length]]
    return None


def _joined_places(first: Mapping[Place, Names], second: Mapping[Place, Names]) -> dict[Place, Names]:
    nothing: Names = frozenset()
    places = {*first, *second}
    return {place: (_nearest(first, place) or nothing) | (_nearest(second, place) or nothing) for place in places}
