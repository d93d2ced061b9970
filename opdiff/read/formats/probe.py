"""The YAML that a probe writes."""

from __future__ import annotations

from opdiff.config import ReadOptions
from opdiff.errors import OpdiffError, suggestion
from opdiff.model import Catalogue, Entry
from opdiff.model.release import PROBE_FORMAT, PROBE_MARK
from opdiff.read.formats import yaml
from opdiff.read.formats.catalogue import CatalogueBuilder
from opdiff.tree import Map, Node, Scalar

_DIALECT_OF_SCRIPT = {
    "onnx": "generic",
    "onnxruntime": "generic",
    "tensorflow": "generic",
    "torch": "generic",
    "torch_extension": "generic",
}


def read(text: str, options: ReadOptions) -> Catalogue:
    """The ops, with a section for each domain or namespace."""
    [(_, root), *others] = yaml.read(text, ReadOptions()).root.pairs
    if others:
        raise OpdiffError("a probe is one YAML document", line=others[0][1].line)
    top = _mapping(root, "a probe")
    number = _text(top, PROBE_MARK.rstrip(":"))
    if number != str(PROBE_FORMAT):
        raise OpdiffError(f"probe format {number} is unknown to this opdiff; upgrade it", line=1)
    script = _text(top, "probe")
    if script not in _DIALECT_OF_SCRIPT:
        raise OpdiffError(f"unknown probe '{script}'{suggestion(script, list(_DIALECT_OF_SCRIPT))}", line=2)
    builder = CatalogueBuilder(text, "probe", _DIALECT_OF_SCRIPT[script])
    for heading, ops in _mapping(top.get("ops"), "'ops'").pairs:
        section = builder.section(heading.text, heading.line)
        for name, fields in _mapping(ops, f"'{heading.text}'").pairs:
            section.entries[name.text] = [Entry(name.text, name.line, name, _mapping(fields, f"'{name.text}'"))]
    return builder.build()


def _mapping(node: Node | None, what: str) -> Map:
    if not isinstance(node, Map):
        raise OpdiffError(f"not as a probe writes it: {what} must be a mapping", line=node.line if node else None)
    return node


def _text(top: Map, key: str) -> str:
    node = top.get(key)
    if not isinstance(node, Scalar):
        raise OpdiffError(f"not as a probe writes it: '{key}' is missing", line=1)
    return node.text
