"""ONNX Runtime's required_operators.config: `domain;opsets;Op,Op{"inputs": ...}` and `!directive;value` lines."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from opdiff import limits
from opdiff.config import ReadOptions
from opdiff.errors import OpdiffError
from opdiff.model import Catalogue
from opdiff.read.formats.catalogue import CatalogueBuilder

_ROW = re.compile(r"(?P<domain>[^;]*+);\s*+(?P<opsets>\d{1,9}(?:\s*+,\s*+\d{1,9})*+)\s*+;(?P<ops>.*)")
_NAME = re.compile(r"[,\s]*+([^,;{}]*+)")
_END_OF_OP = re.compile(r"\s*+(?:,|\Z)")
_DECODER = json.JSONDecoder()


class _Op(NamedTuple):
    """What all the rows that list an op say. `types` holds its type restrictions by opset."""

    line: int
    opsets: set[int]
    types: dict[int, Any]


def read(text: str, options: ReadOptions) -> Catalogue:
    """A section for each domain. Directives are settings."""
    limits.check_entries(text, "\n,")
    domains: dict[str, dict[str, _Op]] = {}
    builder = CatalogueBuilder(text, "ort")
    mentions = 0
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line.startswith("!"):
            name, _, value = line[1:].partition(";")
            words = sorted({word.strip() for word in value.split(",")})
            builder.set(name.strip(), ",".join(words) or True, number)
        elif line and not line.startswith("#"):
            row = _ROW.fullmatch(line)
            if not row:
                raise OpdiffError("expected 'domain;opsets;Op,Op'", line=number)
            mentions += (row["opsets"].count(",") + 1) * (row["ops"].count(",") + 1)
            limits.check_values(mentions)
            _add_row(row, number, domains.setdefault(row["domain"].strip(), {}))
    for domain, ops in domains.items():
        for name, op in ops.items():
            builder.section(domain, op.line, domain)
            builder.add(name, op.line, section=domain, attributes=_attributes(op))
    return builder.build(has_comments=True)


def _add_row(row: re.Match[str], line: int, ops: dict[str, _Op]) -> None:
    opsets = {int(opset) for opset in row["opsets"].split(",")}
    for name, types in _operators(row["ops"], line):
        op = ops.setdefault(name, _Op(line, set(), {}))
        op.opsets.update(opsets)
        if types is not None:
            for opset in opsets:
                op.types[opset] = _union(op.types.get(opset), types)


def _operators(text: str, line: int) -> Iterator[tuple[str, Any]]:
    """Each name of a row, with the JSON that follows it or None."""
    position = 0
    while True:
        found = _NAME.match(text, position)
        assert found
        name, position = found[1].strip(), found.end()
        if not name and position == len(text):
            return
        types = None
        if name and text.startswith("{", position):
            types, position = _types(name, text, position, line)
        if not name or not _END_OF_OP.match(text, position):
            rest = text[position : position + 30]
            raise OpdiffError(f"expected operator names between commas, at '{rest}'", line=line)
        yield name, types


def _types(op: str, text: str, start: int, line: int) -> tuple[Any, int]:
    try:
        types, end = _DECODER.raw_decode(text, start)
    except (ValueError, RecursionError) as error:
        raise OpdiffError(f"the types of {op} are not valid JSON: {error}", line=line) from None
    if _depth(types) > limits.NESTING:
        raise limits.too_deep(line)
    return types, end


def _depth(data: Any) -> int:
    depth = 0
    level = [data]
    while level:
        depth += 1
        below: list[Any] = []
        for value in level:
            if isinstance(value, dict):
                below.extend(value.values())
            elif isinstance(value, list):
                below.extend(value)
        level = below
    return depth


def _union(first: Any, second: Any) -> Any:
    """Types given more than once add up, and the order within a list of types means nothing."""
    if isinstance(second, dict):
        known = first if isinstance(first, dict) else {}
        return known | {key: _union(known.get(key), value) for key, value in second.items()}
    if isinstance(second, list):
        earlier = first if isinstance(first, list) else []
        distinct = {json.dumps(item) for item in (*earlier, *second)}
        return [json.loads(item) for item in sorted(distinct)]
    return second


def _attributes(op: _Op) -> dict[str, Any]:
    attributes: dict[str, Any] = {"opsets": sorted(op.opsets)}
    if op.types:
        attributes["types"] = op.types
    return attributes
