"""ONNX Runtime's required_operators.config: `domain;opsets;Op,Op{"inputs": ...}` and `!directive;value` lines."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from opdiff.config import ReadOptions
from opdiff.errors import OpdiffError
from opdiff.model import Document
from opdiff.tree import Map, Pair, Scalar, from_data, stream_of

_ROW = re.compile(r"([\w.]+) *; *(\d{1,9}(?: *, *\d{1,9})*) *;(.*)")
_OP = re.compile(r"\s*([\w.]+|\*)\s*")


class _Op(NamedTuple):
    line: int
    opsets: set[int]
    types: dict[int, Any]


def parse(text: str, reading: ReadOptions) -> Document:
    domains: dict[str, dict[str, _Op]] = {}
    pairs: list[Pair] = []
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line.startswith("!"):
            name, _, value = line.partition(";")
            words = ",".join(sorted({word.strip() for word in value.split(",")}))
            pairs.append((Scalar(name[1:], '"', number), from_data(words or True, number)))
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
        table = [(Scalar(name, '"', op.line), from_data(_attributes(op), op.line)) for name, op in ops.items()]
        pairs.append((Scalar(domain, '"', table[0][0].line), Map(table, "table", table[0][0].line)))
    return Document(text, "ort", stream_of([Map(pairs, "module", 1)]))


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
