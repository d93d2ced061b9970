"""How a document indents and quotes, so that new text can do the same."""

from __future__ import annotations

import re
from typing import NamedTuple

from opdiff.edit.splice.geometry import Geometry
from opdiff.tree import Map, Seq, children

_FIRST_INDENT = re.compile(r"^([ \t]+)\S", re.M)
_FIRST_QUOTE = re.compile(r"""[\[({,]\s*(["'])""")
_SPACED_KEYWORD = re.compile(r"\w\(\s*+\w++ = ")


class Habits(NamedTuple):
    """The indents are what each level adds. The defaults serve where a document has no example."""

    map_indent: str = "  "
    list_indent: str = "  "
    flow_indent: str = "    "
    quote: str = '"'
    flow_lists: bool = False  # whether all lists stand between brackets
    colon: str = ":"
    equals: str = "="  # between a Python call's keyword and its value


def habits_of(source: Geometry) -> Habits:
    """A document's habits, by its first example of each."""
    usual, text = Habits(), source.text
    map_step, list_step = _first_step(source, Map), _first_step(source, Seq)
    if list_step is None:
        list_step = usual.list_indent if map_step is None else map_step
    indented = _FIRST_INDENT.search(text)
    quoted = _FIRST_QUOTE.search(text) if source.syntax.has_usual_quote else None
    list_styles = {node.style for node in source.written if isinstance(node, Seq) and node.items}
    return Habits(
        map_indent=map_step or list_step or usual.map_indent,
        list_indent=list_step,
        flow_indent=indented[1] if indented else usual.flow_indent,
        quote=quoted[1] if quoted else usual.quote,
        flow_lists="[" in list_styles and "block" not in list_styles,
        colon=" :" if text.count(" : ") > text.count(": ") / 2 else ":",
        equals=" = " if source.document.is_code and _SPACED_KEYWORD.search(text) else "=",
    )


def _first_step(source: Geometry, kind: type[Seq | Map]) -> str | None:
    """How much deeper than its key the first block of one kind is indented."""
    for node in source.written:
        if not isinstance(node, Map) or node.style != "block":
            continue
        for place, value in enumerate(children(node)):
            if isinstance(value, kind) and value.style == "block" and value.alias_of is None:
                member = source.members(node)[place]
                return " " * (len(source.lead(source.first_start(member))) - len(source.lead(member.start)))
    return None
