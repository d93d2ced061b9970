"""The name of an op, however it is spelt."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

# Where a name has only dots, these tell `torch.add` (a namespace and a name) from `add.out` (a name and an overload).
NAMESPACES = frozenset(
    {"aten", "functional", "jax", "mindspore", "mint", "nn", "onnx", "ops", "paddle", "pytorch", "tensor", "tf"}
    | {"torch", "torch_npu"}
)


class OpName(NamedTuple):
    """`aten::add.Tensor` in its parts. A part that is not spelt is empty, and so is the overload `default`."""

    namespace: str
    name: str
    overload: str = ""

    @staticmethod
    @lru_cache(maxsize=1 << 16)
    def parse(text: str) -> OpName:
        """Read `aten::add.Tensor`, `aten.add.Tensor`, `torch.nn.relu`, `add.Tensor` or `add`."""
        namespace, colons, rest = text.rpartition("::")
        parts = rest.split(".")
        if not colons:
            leading = 0
            while leading < len(parts) - 1 and parts[leading].lower() in NAMESPACES:
                leading += 1
            namespace, parts = ".".join(parts[:leading]), parts[leading:]
        overload = ".".join(parts[1:])
        if overload == "default":
            overload = ""
        return OpName(namespace, parts[0], overload)

    def __str__(self) -> str:
        text = self.name
        if self.namespace:
            text = f"{self.namespace}::{text}"
        if self.overload:
            text = f"{text}.{self.overload}"
        return text
