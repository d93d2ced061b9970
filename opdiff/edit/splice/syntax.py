"""What the splicer needs to know about each language that it edits."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from opdiff.edit.splice import scalars
from opdiff.tree import Scalar

# Takes a scalar, whether it stands between brackets, and the quote that its neighbours have.
Speller = Callable[[Scalar, bool, str | None], str]


class Outline(Enum):
    """How a language writes the members that stand outside brackets."""

    INDENTED = auto()  # `key: value` and `- item`, nested by indentation
    ASSIGNMENTS = auto()  # `NAME = value`, nested in classes
    NAMES = auto()  # a name a line, and nothing nested
    NONE = auto()  # everything stands between brackets


class Brackets(NamedTuple):
    """What stands around a collection's members, and how it is written if it has none."""

    opening: str
    closing: str
    empty: str


@dataclass(frozen=True, kw_only=True)
class Syntax:
    """One editable language."""

    outline: Outline
    spell_scalar: Speller
    spell_key: Speller
    has_comments: bool = True
    has_properties: bool = False  # whether an anchor and a tag may stand before a value
    has_grouping: bool = False  # whether a value may stand in round brackets that mean nothing
    has_usual_quote: bool = False  # whether every string has quotes, of a kind that the file's author chooses
    spreads: bool = False  # whether a long collection gets a line for each member between its brackets
    trailing_comma: bool = False  # whether the last of those lines ends in a comma too
    typed_brackets: Mapping[str, Brackets] = field(default_factory=dict)  # by `Seq.python_type`, for all but lists

    @property
    def is_indented(self) -> bool:
        """Whether a collection can be written as an indented block."""
        return self.outline is Outline.INDENTED


SYNTAXES = {
    "yaml": Syntax(
        outline=Outline.INDENTED,
        spell_scalar=scalars.yaml_scalar,
        spell_key=scalars.yaml_scalar,
        has_properties=True,
    ),
    "json": Syntax(
        outline=Outline.NONE,
        spell_scalar=scalars.json_scalar,
        spell_key=scalars.json_key,
        has_comments=False,
        spreads=True,
    ),
    "python": Syntax(
        outline=Outline.ASSIGNMENTS,
        spell_scalar=scalars.python_scalar,
        spell_key=scalars.python_scalar,
        has_grouping=True,
        has_usual_quote=True,
        spreads=True,
        trailing_comma=True,
        typed_brackets={
            "tuple": Brackets("(", ")", "()"),
            "set": Brackets("{", "}", "set()"),
            "frozenset": Brackets("frozenset({", "})", "frozenset()"),
        },
    ),
    "text": Syntax(
        outline=Outline.NAMES,
        spell_scalar=scalars.bare_name,
        spell_key=scalars.bare_name,
    ),
}
