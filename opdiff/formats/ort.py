"""ONNX Runtime's required_operators.config: `domain;opsets;Op,Op{"inputs": ...}` and `!directive;value` lines."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from opdiff.config import ReadOptions
from opdiff.errors import OpdiffError
from opdiff.formats.base import Format
from opdiff.formats.catalogue import CatalogueBuilder
from opdiff.model import Catalogue

_ROW = re.compile(r"([\w.]+) *; *(\d{1,9}(?: *, *\d{1,9})*) *;(.*)")
_OP = re.compile(r"\s*([\w.]+|\*)\s*")


class _Op(NamedTuple):
    line: int
    opsets: set[int]
    types: dict[int, Any]


def read(text: str, options: ReadOptions) -> Catalogue:
    domains: dict[str, dict[str, _Op]] = {}
    builder = CatalogueBuilder(text, "ort")
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line.startswith("!"):
            name, _, value = line.partition(";")
            words = ",".join(sorted({word.strip() for word in value.split(",")}))
            builder.set(name[1:], words or True, number)
        elif line and not line.startswith("#"):
            row = _ROW.fullmatch(line)
            if not row:
                raise OpdiffError("expected 'domain;opsets;Op,Op'", line=number)
            opsets = set(map(int, row[2].split(",")))
            for name, types in _operators(row[3], number):
                op = domains.setdefault(row[1], {}).setdefault(name, _Op(number, set(), {}))
                op.opsets.update(opsets)
                for opset in opsets if types is not None else ():
                    op.types[opset] = _union(op.types.get(opset), types)
    for domain, ops in domains.items():
        for name, op in ops.items():
            builder.add(name, op.line, section=domain, attributes=_attributes(op))
    return builder.build(has_comments=True)


def _operators(text: str, line: int) -> Iterator[tuple[str, Any]]:
    while text := text.lstrip(", "):
        name = _OP.match(text)
        text, types = text[name.end() :] if name else text, None
        if name and text.startswith("{"):
            try:
                types, end = json.JSONDecoder().raw_decode(text)
            except (ValueError, RecursionError) as error:
                raise OpdiffError(f"the types of {name[1]} are not valid JSON: {error}", line=line) from None
            text = text[end:].lstrip()
        if not name or text[:1] not in ("", ","):
            raise OpdiffError(f"expected operator names between commas, at '{text[:30]}'", line=line)
        yield name[1], types


def _union(first: Any, second: Any) -> Any:
    """Types given more than once add up, and the order within a list of types means nothing."""
    if isinstance(second, dict):
        known = first if isinstance(first, dict) else {}
        return known | {key: _union(known.get(key), value) for key, value in second.items()}
    if isinstance(second, list):
        every = {json.dumps(item) for item in (*(first if isinstance(first, list) else ()), *second)}
        return [json.loads(item) for item in sorted(every)]
    return second


def _attributes(op: _Op) -> dict[str, Any]:
    return {"opsets": sorted(op.opsets), **({"types": op.types} if op.types else {})}


FORMAT = Format(
    name="ort",
    read=read,
    clues=(r"^[\w.]+;\d[\d, ]*;|^!(?:globally_allowed_types;|no_ops_specified_means)",),
    lines_stand_alone=True,
)
