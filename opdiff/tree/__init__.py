"""The tree that YAML, JSON and Python literals are parsed into, and what its nodes mean as data."""

from opdiff.tree.nodes import EXPRESSION, Map, Node, Pair, Remarks, Scalar, Seq, children, collections, like, stream_of
from opdiff.tree.values import TAG_FIELD, canonical, from_data, is_blank, is_empty, kind, needs_quotes_to_be_text

__all__ = [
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
    "is_empty",
    "kind",
    "like",
    "needs_quotes_to_be_text",
    "stream_of",
]
