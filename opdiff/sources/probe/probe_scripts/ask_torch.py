"""Every op of torch's dispatcher, with its schema and the dispatch keys that have a kernel for it."""

from __future__ import annotations

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from importlib import metadata
from typing import Any

from .common import by_key, import_framework, words

_SCHEMA = re.compile(r"^schema: (.*)", re.M)
_KERNEL = re.compile(r"^(\w+)(?:\[alias\])?(?: \(inactive\))?: .* :: ", re.M)


def report(distribution: metadata.Distribution) -> dict[str, object]:
    """The ops by namespace."""
    keep_back_ends_out()
    torch = import_framework("torch", distribution)
    return {"ops": describe(torch, registrations(torch))}


def keep_back_ends_out() -> None:
    """torch would otherwise import every back end that happens to be installed beside it."""
    os.environ["TORCH_DEVICE_BACKEND_AUTOLOAD"] = "0"


def registrations(torch: Any) -> dict[str, Counter[str]]:
    """For each op, how many kernels each dispatch key has. One that another has overridden counts."""
    names = torch._C._dispatch_get_all_op_names()
    return {name: Counter(_KERNEL.findall(torch._C._dispatch_dump(name))) for name in names}


def describe(torch: Any, kernels: Mapping[str, Iterable[str]]) -> dict[str, dict[str, object]]:
    """These ops with these dispatch keys, by namespace."""
    namespaces: dict[str, dict[str, object]] = defaultdict(dict)
    for name, keys in by_key(kernels).items():
        [schema] = _SCHEMA.findall(torch._C._dispatch_dump(name))
        op = {"func": schema, "dispatch": words(keys), "tags": words(_tags(torch, name))}
        namespaces[name.partition("::")[0]][name] = {key: value for key, value in op.items() if value}
    return by_key(namespaces)


def _tags(torch: Any, name: str) -> list[str]:
    base, _, overload = name.partition(".")
    found = torch._C._get_operation_overload(base, overload)
    if not found:
        return []
    return [tag.name for tag in found[-1]]
