"""The tree that YAML, JSON and Python literals are parsed into, and what its nodes mean as data."""

from opdiff.tree.nodes import (
    CALL,
    EXPRESSION,
    Map,
    Node,
    Pair,
    Remarks,
    Scalar,
    Seq,
    children,
    collections,
    is_call,
    is_merge,
    like,
    stream_of,
)
from opdiff.tree.scalars import needs_quotes_to_be_text
from opdiff.tree.values import TAG_FIELD, canonical, from_data, is_blank, is_empty, kind

__all__ = [
    "CALL",
    "EXPRESSION",
    "TAG_FIELD",
    "Map",
    "Node",
    "Pair",
    "Remarks",
    "Scalar",
    "Seq",
    "canonical",
    "children",
    "collections",
    "from_data",
    "is_blank",
    "is_call",
    "is_empty",
    "is_merge",
    "kind",
    "like",
    "needs_quotes_to_be_text",
    "stream_of",
]
