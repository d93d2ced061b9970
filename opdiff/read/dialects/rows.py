"""The usual fields for back ends, opsets and dtypes, as rows of support."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Set
from dataclasses import replace

from opdiff.model import DType, Row, Section, Support
from opdiff.model.dtypes import is_dtype
from opdiff.model.op import ANY_VALUE, Names
from opdiff.model.opsets import Opsets, parse_opsets
from opdiff.model.support import EVERY, NO_BACK_END, UNSAID, UNSUPPORTED, Column, Every
from opdiff.read.dialects.values import Place, items_of, names_by_place, names_of, pairs_of, says_no, says_yes, text_of
from opdiff.read.shapes import vocabulary as words
from opdiff.tree import Map, Node, Scalar, Seq

BACK_END_FIELDS = ("backends", "back_ends", "devices", "backend", "back_end", "device")
DTYPE_FIELDS = ("dtypes", "dtype", "types", "supported_dtypes", "data_types")
OPSET_FIELDS = ("opsets", "opset", "since", "since_version")
VERSION = "version"  # in a data file this may as well be the entry's, so it counts only among registrations

_Typed = list[tuple[str | None, DType | Every | None]]


def of_plain_value(value: Node | None) -> Support:
    """An op's whole value may be a list of its dtypes, or say that it is unsupported."""
    if value is None:
        return UNSAID
    if isinstance(value, Seq) and any(map(words.is_dtype, names_of(value))):
        return combined(None, (), {(): names_of(value)})
    if text_of(value).lower() in ("false", "no", "unsupported"):
        return UNSUPPORTED
    return UNSAID


def listed_dtypes(fields: Map) -> dict[Place, Names]:
    """Those of a field for dtypes, and those under each back end of `backends: {cpu: [half]}`."""
    dtypes: dict[Place, Names] = {}
    for name in BACK_END_FIELDS:
        for back_end, value in pairs_of(fields.get(name)).items():
            if lists_dtypes(value):
                dtypes[back_end,] = names_of(value)
    for name in DTYPE_FIELDS:
        if value_of_field := fields.get(name):
            dtypes.update(names_by_place(value_of_field))
    return dtypes


def lists_dtypes(value: Node) -> bool:
    """Whether a value is a list of dtypes, which may be empty."""
    return isinstance(value, Seq) and (not value.items or any(map(is_dtype, names_of(value))))


def listed_opsets(fields: Map, section: Section) -> tuple[list[Opsets], Names]:
    """An entry's ranges, and the texts beside them that are none.

    `opsets` lists ranges, and a lone number under another name is where an implementation starts.
    """
    ranges, unread = [], set()
    for name in (*OPSET_FIELDS, VERSION) if section.is_catalogued else OPSET_FIELDS:
        node = fields.get(name)
        for text in map(text_of, items_of(node)):
            found, rest = parse_opsets(text.strip())
            if rest or not found:
                unread.add(text)
            elif text.isdigit() and name != "opsets" and isinstance(node, Scalar):
                ranges.append(Opsets(found[0].first))
            else:
                ranges += found
    return ranges, frozenset(unread)


def combined(back_ends: Set[str | Every] | None, opsets: Collection[Opsets], dtypes: Mapping[Place, Names]) -> Support:
    """Each back end, in each opset, with the dtypes that are listed under its name or else for the whole op."""
    if back_ends is not None and not back_ends:
        return NO_BACK_END
    if not (back_ends or opsets or dtypes):
        return UNSAID
    typed: dict[str | Every | None, _Typed] = {}
    for place, names in dtypes.items():
        owner = None
        if place and (place[0] in (back_ends or ()) or place[0].lower() in words.BACK_ENDS):
            owner, place = place[0], place[1:]
        members = [EVERY] if names == ANY_VALUE else [DType.parse(name) for name in sorted(names)]
        typed.setdefault(owner, []).extend((", ".join(place) or None, dtype) for dtype in members or [None])
    served: list[str | Every | None] = list(back_ends or ())
    if back_ends is None or EVERY in back_ends:
        served += [owner for owner in typed if owner is not None]
    parts = []
    for back_end in served or [None]:
        parts.append(Support.of([back_end], opsets or [None], typed.get(back_end) or typed.get(None) or [(None, None)]))
    return Support.joined(parts)


def restricted(support: Support, fields: Map) -> Support:
    """`supported` and `unsupported` may list the back ends and dtypes that they hold for, in place of a yes or no."""
    allowed, denied = _listed_names(fields.get("supported")), _listed_names(fields.get("unsupported")) or frozenset()
    if allowed is not None and not allowed:
        return UNSUPPORTED
    rows = list(support.rows)
    columns = set(support.restricted)
    for column, kept, barred in _by_column(allowed or frozenset(), denied):
        if kept or barred:
            rows = [narrower for row in rows for narrower in _narrowed(row, column, kept, barred)]
            columns.add(column)
    if not columns:
        return support
    return Support(rows, columns)


def _listed_names(node: Node | None) -> Names | None:
    if isinstance(node, Seq):
        return names_of(node)
    if isinstance(node, Map) and all(says_yes(value) or says_no(value) for value in pairs_of(node).values()):
        return names_of(node)
    return None


def _by_column(allowed: Names, denied: Names) -> Iterator[tuple[Column, set[str | DType], set[str | DType]]]:
    """A name that is no dtype is a back end."""
    dtypes = set(filter(is_dtype, allowed | denied))
    yield "dtype", set(map(DType.parse, allowed & dtypes)), set(map(DType.parse, denied & dtypes))
    yield "back_end", set(allowed - dtypes), set(denied - dtypes)


def _narrowed(row: Row, column: Column, kept: set[str | DType], barred: set[str | DType]) -> Iterator[Row]:
    listed = getattr(row, column) or EVERY
    members: list[str | DType | Every] = []
    if not isinstance(listed, Every):
        members += {listed} - barred if not kept or listed in kept else ()
    elif kept:
        members += kept - barred
    else:
        members.append(replace(listed, but=listed.but | barred))
    for member in members:
        yield row._replace(**{column: member})  # type: ignore[arg-type]
