"""The interface of a dialect, and the conventions that hold where no other dialect is recognised."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum, auto
from types import MappingProxyType

from opdiff.model import Argument, Category, Entry, Keys, Section, Signature, Support
from opdiff.model.opsets import Opsets
from opdiff.model.support import EVERY, Names, Place, Things
from opdiff.read.dialects.calls import CallRules
from opdiff.read.dialects.python_names import PythonNames
from opdiff.read.dialects.values import at, items_of, names_by_place, names_of, pairs_of, says_no, says_yes, text_of
from opdiff.read.shapes.records import DEPENDENCY_FIELDS, ID_FIELDS
from opdiff.read.shapes.vocabulary import BACK_ENDS, is_dtype
from opdiff.tree import Map, Node, Scalar, Seq

DISPATCH = "dispatch"
BACK_END_LISTS = ("backends", "back_ends", "devices")

_BACK_END_FIELDS = (DISPATCH, *BACK_END_LISTS)
_DTYPE_FIELDS = ("dtypes", "dtype", "types", "supported_dtypes", "data_types")
_DTYPES_BY_PARAMETER = "dtypes_of"
_DTYPES_LACKING_BY_OPSET = "dtypes_not_in_opset"
_DTYPES_LACKING_BY_BACK_END = "dtypes_not_on_backend"
_OPSET_FIELDS = ("opsets", "opset", "since", "since_version")
_COMPOSITE_KEYS = {
    "CompositeImplicitAutograd": EVERY,
    "CompositeExplicitAutograd": EVERY,
    "CompositeExplicitAutogradNonFunctional": EVERY,
    "CompositeImplicitAutogradNestedTensor": f"NestedTensor{EVERY}",
}


class Meaning(Enum):
    """How the value of a field is compared and merged."""

    PLAIN = auto()  # a list's order counts, and a mapping's does not
    SET = auto()  # a list whose order means nothing, where a lone text is a list of one
    BACK_ENDS = auto()  # a mapping in which a key such as `CPU, CUDA` stands for each back end
    ORDERED = auto()  # a mapping whose order counts


class Dialect:
    """What the fields of one family of op lists mean."""

    name = "generic"
    rules = CallRules()
    # The fields from which a signature, and support, are read. An entry that is one text has the field "".
    signature_fields = frozenset({"", *ID_FIELDS, "signature", "schema", "args", "output"})
    support_fields = frozenset(
        {"supported", "unsupported", "variants", "autogen", *_BACK_END_FIELDS, *_DTYPE_FIELDS, *_OPSET_FIELDS}
        | {_DTYPES_BY_PARAMETER, _DTYPES_LACKING_BY_OPSET, _DTYPES_LACKING_BY_BACK_END}
    )
    # What reports call a nested field, in place of its path. Each is a noun that follows "a".
    field_titles: Mapping[Keys, str] = MappingProxyType({})
    python: PythonNames | None = None
    # The field that names an op where it is defined, and the one that does so in a list that only says more about it.
    defining_field: str | None = None
    mentioning_field: str | None = None

    def recognises(self, entry: Entry) -> bool:
        """Whether an entry's fields show that its list is in this dialect."""
        return False

    def meaning(self, field: str) -> Meaning:
        """How the value under a key is compared, at any depth."""
        if field == "tags" or field in DEPENDENCY_FIELDS:
            return Meaning.SET
        if field == DISPATCH:
            return Meaning.BACK_ENDS
        return Meaning.PLAIN

    def only_gains(self, old: Entry, added: Keys) -> bool:
        """Whether an entry surely loses nothing by gaining a field. This spares working out its support."""
        return False

    def signature(self, entry: Entry) -> Signature | None:
        """How an entry's op is called, if the entry says so."""
        value = entry.value
        for node in (entry.label, value, at(value, "signature"), at(value, "schema")):
            if isinstance(node, Scalar) and (signature := Signature.parse(node.text)):
                return signature
        arguments = at(value, "args")
        if isinstance(arguments, Scalar) and arguments.text.startswith("("):
            return Signature.parse(f"{entry.name}{arguments.text} -> {text_of(at(value, 'output'))}")
        if not isinstance(arguments, Seq):
            return None
        listed = tuple(map(_listed_argument, arguments.items))
        if all(argument.name.isidentifier() for argument in listed):
            return Signature(entry.name, listed)
        return None

    def support(self, entry: Entry, section: Section) -> Support:
        """What an entry says that its op can do."""
        fields = pairs_of(entry.value)
        if not fields:
            return _plain_support(entry.value)
        support = Support(
            supported=not (says_no(fields.get("supported")) or says_yes(fields.get("unsupported"))),
            back_ends=_listed_back_ends(fields),
            dtypes=_listed_dtypes(fields),
            variants=names_of(fields.get("variants")),
            generated=names_of(fields.get("autogen")),
            confined_to=_listed_things(fields.get("supported")),
            excluded=_listed_things(fields.get("unsupported")) or frozenset(),
        )
        support = _with_opsets(support, fields, from_code=section.node is None and section.file is None)
        return _with_dtype_details(support, fields)


def _listed_argument(item: Node) -> Argument:
    """An item of `args`: a text such as `int dim=0`, or a record with a `name`."""
    if not isinstance(item, Map):
        return Argument.parse(text_of(item))
    default = item.get("default")
    type = text_of(item.get("type") or item.get("dtype"))
    return Argument(text_of(item.get("name")), type, text_of(default) if default else None)


def _plain_support(value: Node | None) -> Support:
    """An op's whole value may be a list of its dtypes or back ends, or say that it is unsupported."""
    if not isinstance(value, Seq):
        return Support(supported=text_of(value).lower() not in ("false", "no", "unsupported"))
    names = names_of(value)
    if any(map(is_dtype, names)):
        return Support(dtypes={(): names})
    if any(name.lower() in BACK_ENDS for name in names):
        return Support(back_ends=names)
    return Support()


def served_by(table: Node | None) -> Names:
    """The back ends that a dispatch table, or a list of back ends, serves."""
    return frozenset([_COMPOSITE_KEYS.get(name, name) for name in names_of(table)])


def _listed_back_ends(fields: dict[str, Node]) -> Names | None:
    tables = [served_by(fields[name]) for name in _BACK_END_FIELDS if name in fields]
    return frozenset().union(*tables) if tables else None


def _listed_dtypes(fields: dict[str, Node]) -> dict[Place, Names]:
    """Those of a field for dtypes, and those under each back end of `backends: {cpu: [half]}`."""
    dtypes: dict[Place, Names] = {}
    for name in BACK_END_LISTS:
        for back_end, value in pairs_of(fields.get(name)).items():
            if isinstance(value, Seq) and (not value.items or any(map(is_dtype, names_of(value)))):
                dtypes[back_end,] = names_of(value)
    for name in _DTYPE_FIELDS:
        if name in fields:
            dtypes.update(names_by_place(fields[name]))
    return dtypes


def _listed_things(node: Node | None) -> Things | None:
    """`supported` and `unsupported` may list what they hold for, in place of a yes or a no."""
    if not isinstance(node, Seq | Map):
        return None
    return frozenset((_category(name), name) for name in names_of(node))


def _category(name: str) -> Category:
    if is_dtype(name):
        return Category.DTYPE
    if name.lower() in BACK_ENDS:
        return Category.BACK_END
    return Category.OTHER


def _with_opsets(support: Support, fields: dict[str, Node], *, from_code: bool) -> Support:
    """`opsets` lists ranges, and a lone number under another name is where an implementation starts.

    In a data file, `version` may as well be that of the entry, so it counts only among registrations and the like.
    """
    ranges, versions, unread = set(), set(), set()
    for name in (*_OPSET_FIELDS, "version") if from_code else _OPSET_FIELDS:
        node = fields.get(name)
        for text in map(text_of, items_of(node)):
            opsets = Opsets.parse(text)
            if opsets and text.isdigit() and name != "opsets" and isinstance(node, Scalar):
                versions.add(opsets.first)
            elif opsets:
                ranges.add(opsets)
            else:
                unread.add(text)
    other: dict[Place, Names] = {("opsets",): frozenset(unread)} if unread else {}
    return support._replace(opsets=frozenset(ranges), versions=frozenset(versions), other=other)


def _with_dtype_details(support: Support, fields: dict[str, Node]) -> Support:
    """What a table's rows say beyond the op's dtypes as a whole. A range of opsets goes by its first."""
    if _DTYPES_BY_PARAMETER in fields:
        support = support._replace(parameters=names_by_place(fields[_DTYPES_BY_PARAMETER]))
    if _DTYPES_LACKING_BY_BACK_END in fields:
        lacking = pairs_of(fields[_DTYPES_LACKING_BY_BACK_END])
        support = support._replace(lacking_on={back_end: names_of(dtypes) for back_end, dtypes in lacking.items()})
    if _DTYPES_LACKING_BY_OPSET not in fields:
        return support
    gaps: dict[str, frozenset[Opsets]] = {}
    for opsets in support.opsets:
        for dtype in names_of(at(fields[_DTYPES_LACKING_BY_OPSET], str(opsets.first))):
            gaps[dtype] = gaps.get(dtype, frozenset()) | {opsets}
    return support._replace(gaps=gaps)


def back_ends(key: str) -> list[str]:
    """The back ends that a key such as `CPU, CUDA` stands for."""
    return [part.strip() for part in key.split(",") if part.strip()] or [key]
