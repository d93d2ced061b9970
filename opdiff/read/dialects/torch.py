"""PyTorch's dispatch tables, and the dtype constraints of ExecuTorch's edge ops."""

from __future__ import annotations

import re
from collections.abc import Set
from functools import lru_cache

from opdiff.model import Entry, Section, Support
from opdiff.model.op import GENERATED, VARIANTS, Feature, Names
from opdiff.model.support import EVERY, Every
from opdiff.read.dialects import rows
from opdiff.read.dialects.base import DISPATCH, Dialect
from opdiff.read.dialects.python_names import PythonNames
from opdiff.read.dialects.torch_schemas import SchemaRules
from opdiff.read.dialects.values import Place, at, items_of, names_of, pairs_of, text_of
from opdiff.tree import Map, Node

_SCHEMA = re.compile(r"[\w.:]+\((?:\)|\*|\.\.\.|[^,:=]*[\w\])?!] +\w+ *[,=)]).*->", re.S)
BackEnds = frozenset[str | Every]

_EVERYWHERE: BackEnds = frozenset({EVERY})
_COMPOSITE_KEYS = {
    "CompositeImplicitAutograd": EVERY,
    "CompositeExplicitAutograd": EVERY,
    "CompositeExplicitAutogradNonFunctional": EVERY,
    "CompositeImplicitAutogradNestedTensor": Every("NestedTensor*"),
}
_FUNCTION = frozenset({"function"})
_PYTHON = PythonNames(
    functions={
        "": ("torch.{op}", "torch._VF.{op}", "torch._C._VariableFunctions.{op}"),
        "fft": ("torch.fft.{short}", "torch._C._fft.{op}"),
        "linalg": ("torch.linalg.{short}", "torch._C._linalg.{op}"),
        "nested": ("torch.nested.{short}", "torch._C._nested.{op}"),
        "nn": ("torch.nn.functional.{op}", "torch._C._nn.{op}"),
        "sparse": ("torch.sparse.{short}", "torch._C._sparse.{op}"),
        "special": ("torch.special.{short}", "torch._C._special.{op}"),
    },
    module_field="python_module",
    methods=("torch.Tensor.{op}", ".{op}"),
    by_hand_field="manual_cpp_binding",
    namespace="aten",
    operators=("*.aten.{op}",),
    foreign_operators=("*.ops.{namespace}.{op}", "*.edge.{namespace}.{op}"),
)


class Torch(Dialect):
    """`func: add(Tensor self, Tensor other) -> Tensor`, with `dispatch`, `variants` and `autogen`."""

    name = "torch"
    rules = SchemaRules()
    python = _PYTHON
    defining_field = "func"
    mentioning_field = "name"  # as in the derivative formulas
    support_fields = Dialect.support_fields | {
        "autogen",
        "structured",
        "structured_delegate",
        "ufunc_inner_loop",
        "type_alias",
        "type_constraint",
    }
    # How an op is generated and implemented, which its callers do not see.
    harmless_fields = Dialect.harmless_fields.union(
        ("tags", "device_check", "device_guard", "structured_inherits", "precomputed", "category_override"),
        ("use_const_ref_for_mutable_tensors", "cpp_no_default_args", "manual_kernel_registration"),
    )

    def recognises(self, entry: Entry) -> bool:
        value = entry.value
        if at(value, "structured_delegate") or at(value, "type_constraint"):
            return True
        table = at(value, DISPATCH)
        if isinstance(table, Map) and (entry.id_field == "func" or not names_of(table).isdisjoint(_COMPOSITE_KEYS)):
            return True
        if at(value, "autogen"):
            return True
        texts = (entry.label, value, at(value, "schema"), at(value, "signature"))
        return any(_SCHEMA.match(text_of(node)) for node in texts if not isinstance(node, Map))

    def support(self, entry: Entry, section: Section) -> Support:
        value = entry.value
        if not isinstance(value, Map):
            return _on(_EVERYWHERE)
        if _RARE_FIELDS.isdisjoint(value.fields):  # reading those is slow on a large list
            return _on(_back_ends(value, section))
        return super().support(entry, section)

    def back_ends(self, fields: Map, section: Section) -> Set[str | Every] | None:
        if any(field in fields.fields for field in rows.BACK_END_FIELDS):
            return super().back_ends(fields, section)
        return _back_ends(fields, section)

    def dtypes(self, fields: Map) -> dict[Place, Names]:
        if constraints := fields.get("type_constraint"):
            return _constrained_dtypes(constraints, fields)
        return super().dtypes(fields)

    def features(self, entry: Entry, section: Section) -> dict[Feature, Names]:
        variants = names_of(at(entry.value, "variants")) or _FUNCTION
        return {VARIANTS: variants, GENERATED: names_of(at(entry.value, "autogen"))}


_RARE_FIELDS = (Dialect.support_fields | {"type_constraint"}) - {DISPATCH, "variants"}


@lru_cache(maxsize=1024)
def _on(back_ends: BackEnds) -> Support:
    return rows.combined(back_ends, (), {})


def _back_ends(value: Map, section: Section) -> BackEnds:
    """A delegate adds the kernels of its target to its own."""
    own = _own_back_ends(value)
    delegate = value.get("structured_delegate")
    if delegate is None:
        return _EVERYWHERE if own is None else own
    served = own or frozenset()
    for target in section.entries.get(text_of(delegate), ()):
        kernels = _own_back_ends(target.value) if isinstance(target.value, Map) else None
        served |= _EVERYWHERE if kernels is None else kernels
    return served


def _own_back_ends(value: Map) -> BackEnds | None:
    fields = value.fields
    if DISPATCH not in fields and "ufunc_inner_loop" not in fields:
        return None
    keys = names_of(value.get(DISPATCH))
    if keys and all(key.startswith("Autograd") for key in keys):
        return None  # these add a derivative, and say nothing of where the op runs
    served: BackEnds = frozenset([_COMPOSITE_KEYS.get(key, key) for key in keys])
    if "ufunc_inner_loop" in fields:
        served |= {"CPU", "CUDA"}
    if "structured" in fields and names_of(value.get("structured")):
        served |= {"Meta"}  # generated from the op's shape function
    return served


def _constrained_dtypes(constraints: Node, value: Map) -> dict[Place, Names]:
    """The dtypes that each argument has in some allowed combination. The aliases' own names mean nothing."""
    aliases = {name: names_of(dtypes) for name, dtypes in pairs_of(value.get("type_alias")).items()}
    dtypes: dict[Place, Names] = {}
    for combination in items_of(constraints):
        for argument, alias in pairs_of(combination).items():
            allowed = aliases.get(text_of(alias), names_of(alias))
            dtypes[argument,] = dtypes.get((argument,), frozenset()) | allowed
    return dtypes
