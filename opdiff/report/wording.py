"""One changed field or setting, in words. A value is shown whole or summed up, and never cut short."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from enum import IntEnum
from typing import Any, assert_never

from msgspec import Struct

from opdiff.model import CONDITION, Aspect, Difference, DifferenceKind, FieldChange
from opdiff.model.documents import UNREAD_TABLE
from opdiff.model.signature import split_at_commas
from opdiff.report.grouping import grouped
from opdiff.report.markup import Code, Phrase, code_list, joined, phrase

_LONG = 70  # characters of a value, or of one member of it
_LONG_FORMULA = 30
_MOST_MEMBERS = 12
_SHORT_PAIR = 100
_PLAIN_WORD = r"(?!(?:true|false|null)$)[A-Za-z_][\w:.]*"
_CALL_OR_SUM = r"\w\(|[\w)] [-+*/] [\w(]"
_QUOTED = r'"[^"]*"'
_TWO_WORDS = r"\w \w"


class Subject(IntEnum):
    """What a clause is about, in the order in which readers care."""

    SIGNATURE = 0
    LOSS = 1
    GAIN = 2
    DETAIL = 3


class Comparison(Struct, frozen=True):
    """Two texts that are worth seeing side by side. One that a side lacks is empty."""

    label: str
    old: str
    new: str

    @property
    def is_short(self) -> bool:
        """Whether it fits one line. A signature never does, since its arguments are read against each other."""
        return self.label != "signature" and len(self.old + self.new) <= _SHORT_PAIR


class Clause(Struct, frozen=True):
    """One thing that happened to an op.

    Clauses with the same `text` and a `member` each can be said as one. `gist` is the same without its values, for
    when many ops differ only in those. `is_predicate` says that the words can follow "12 ops".
    `names_all` is set if the ops are to be named however many they are.
    """

    text: Phrase
    subject: Subject = Subject.DETAIL
    is_predicate: bool = False
    member: str | None = None
    gist: Clause | None = None
    names_all: bool = False

    @property
    def words(self) -> Phrase:
        """The whole clause."""
        if self.member is None:
            return self.text
        return (*self.text, Code(self.member))


FORMULA_CHANGED = Clause(("formula changed",))


def signature_words(found: Sequence[Difference]) -> Phrase:
    """How two signatures differ. What happened to several arguments alike is said once."""
    alike = grouped(found, lambda difference: (difference.kind, difference.wording, difference.values[1:]))
    return joined([_alike_differences(differences) for differences in alike.values()], "; ")


def _alike_differences(found: list[Difference]) -> Phrase:
    first = found[0]
    subjects = [difference.values[0] for difference in found if difference.values]
    tail = first.wording.rpartition("{}")[2]  # such as the opset from which it holds
    if first.kind is DifferenceKind.ARGUMENT_REMOVED:
        return (*_counted_names("lost", "argument", subjects), tail)
    if first.kind is DifferenceKind.ARGUMENT_ADDED:
        return (*_counted_names("gained", "argument", subjects), tail)
    if first.kind is DifferenceKind.ARGUMENT_INSERTED:
        return (*_counted_names("gained", "argument", subjects), *phrase(" ahead of {}", first.values[1]), tail)
    if first.kind is DifferenceKind.RESULTS_CHANGED and (results := _added_results(*first.values)):
        return (*_counted_names("gained", "result", results), tail.removeprefix(")"))
    words = phrase(first.wording, *map(without_empty_results, first.values))
    if len(subjects) > 1:
        return (*words, ", and likewise ", *code_list(subjects[1:]))
    return words


def without_empty_results(signature: str) -> str:
    """A Python function says nothing of its results, and must not seem to have none."""
    return signature.removesuffix(" -> ()")


def _added_results(new: str, old: str) -> list[str]:
    """The new ones among many results, if nothing else happened to those."""
    before, after = (split_at_commas(text.removeprefix("(").removesuffix(")")) for text in (old, new))
    added = _without(after, before)
    if len(new) > _LONG and _without(after, added) == before:
        return added
    return []


def _counted_names(verb: str, noun: str, names: list[str]) -> Phrase:
    plural = noun if len(names) == 1 else f"{noun}s"
    return (f"{verb} {plural} ", *code_list(names))


def dependency_clause(dependency: str, is_added: bool) -> Clause:
    """An edge of a graph that came or went."""
    verb = "gained" if is_added else "lost"
    return Clause((f"{verb} a dependency on ",), is_predicate=True, member=dependency)


def field_clause(change: FieldChange, op: str, verbose: bool, title: str | None = None) -> Clause:
    """A field of which opdiff knows no more than its two values, and perhaps a `title` to call it by."""
    if not change.field:
        return _entry_clause(change, op, verbose) if change.absent else _value_clause(change, verbose)
    if change.field == (CONDITION,):
        return _condition_clause(change)
    if not verbose and (_is_formula(change.old) or _is_formula(change.new)):
        return FORMULA_CHANGED
    name = title or Code(".".join(change.field))
    if change.absent:
        return _one_sided_clause(change, f"a {title}" if title else name, verbose)
    gist = Clause((name, f" {_direction(change) or 'changed'}"))
    if members := _members(change):
        return Clause((name, " ", *members), gist=gist)
    if not verbose and has_long_value(change):
        return gist
    return Clause((name, " ", *_now_and_before(change)), gist=gist)


def _one_sided_clause(change: FieldChange, name: str, verbose: bool) -> Clause:
    verb, value = _verb_and_value(change)
    if value is True and isinstance(name, Code):
        return Clause((f"{verb} the flag ",), is_predicate=True, member=name)
    gist = Clause((f"{verb} ", name), is_predicate=True)
    if value is True or (not verbose and has_long_value(change)):
        return gist
    if not isinstance(name, Code):
        return Clause((*gist.text, *phrase(" ({})", value_text(value))), is_predicate=True, gist=gist)
    if isinstance(value, list) and value:
        return Clause((name, f" {verb} ", *code_list(map(value_text, value))), gist=gist)
    state = "is now" if change.absent == "old" else "is no longer"
    return Clause((name, *phrase(f" {state} {{}}", value_text(value))), gist=gist)


def _value_clause(change: FieldChange, verbose: bool) -> Clause:
    """An op's whole value changed."""
    gist = Clause(("value changed",))
    if direction := _direction(change):
        gist = Clause((direction,), is_predicate=True)
    if members := _members(change):
        return Clause(members, is_predicate=True, gist=gist)
    if not verbose and has_long_value(change):
        return gist
    return Clause(_now_and_before(change), gist=gist)


def _entry_clause(change: FieldChange, op: str, verbose: bool) -> Clause:
    """One of an op's several entries came or went."""
    verb, value = _verb_and_value(change)
    gist = Clause((f"{verb} a variant",), is_predicate=True)
    if value == op or (not verbose and has_long_value(change)):
        return gist
    words = phrase(f"{verb} the value {{}}", value_text(value))
    if isinstance(value, dict) and (traits := [_trait(name, inner) for name, inner in value.items() if inner != op]):
        words = (f"{verb} a variant ", *joined(traits, " and "))
    return Clause(words, is_predicate=True, gist=gist)


def _trait(name: str, value: Any) -> Phrase:
    if value is True:
        return phrase("for {}", name)
    return phrase("whose {} is {}", name, value_text(value))


def _condition_clause(change: FieldChange) -> Clause:
    if change.absent == "new":
        return Clause(phrase("always listed (was only if {})", change.old))
    return Clause(phrase("now listed only if {}", change.new))


def describe_setting(change: FieldChange, verbose: bool) -> Phrase:
    """A change outside the ops."""
    match change.aspect:
        case Aspect.VALUE:
            return _setting_value(change, verbose)
        case Aspect.CODE:
            words = phrase("the ops that {} gets at run time may have changed", _place(change.field))
            if change.field == (UNREAD_TABLE,):
                words = phrase("a table that is not read row by row changed")
            return (*words, *_both_sides(change, ": ")) if verbose else words
        case Aspect.SHAPE:
            return (Code(_place(change.field)), f" changed from {change.old} to {change.new}")
        case Aspect.UNPLACED:
            return (f"{change.field[-1]}, in an op that the diff does not name", *_both_sides(change, ": "))
        case _:
            assert_never(change.aspect)


def _setting_value(change: FieldChange, verbose: bool) -> Phrase:
    name = _place(change.field)
    if not verbose and has_long_value(change) and not _members(change):
        return phrase("setting {} changed", name)
    if change.absent == "old":
        return phrase("new setting {} ({})", name, value_text(change.new))
    if change.absent == "new":
        return phrase("setting {} removed (was {})", name, value_text(change.old))
    return ("setting ", Code(name), " ", *(_members(change) or _now_and_before(change)))


def _place(field: tuple[str, ...]) -> str:
    return ".".join(field) or "(the whole file)"


def _both_sides(change: FieldChange, opening: str) -> Phrase:
    sides = []
    if change.absent != "old":
        sides.append(phrase("lost {}", value_text(change.old)))
    if change.absent != "new":
        sides.append(phrase("gained {}", value_text(change.new)))
    return (opening, *joined(sides, " and "))


def _verb_and_value(change: FieldChange) -> tuple[str, Any]:
    if change.absent == "old":
        return "gained", change.new
    return "lost", change.old


def _now_and_before(change: FieldChange) -> Phrase:
    quote = type(change.old) is not type(change.new)  # or else 1 and "1" would look alike
    return phrase("is now {} (was {})", value_text(change.new, quote), value_text(change.old, quote))


def _members(change: FieldChange) -> Phrase | None:
    """A list, or a text with commas or semicolons, that only gained or lost members, told by those."""
    old, new = _split(change.old, change.new)
    gained, lost = _without(new, old), _without(old, new)
    is_reordered = _without(old, lost) != _without(new, gained)
    is_replaced = isinstance(change.old, str) and lost == old
    if is_reordered or is_replaced or not (gained or lost):
        return None
    if len(gained + lost) > _MOST_MEMBERS or any(map(_has_records, (change.old, change.new))):
        return None
    if max(map(len, gained + lost)) > _LONG:
        return None
    clauses = []
    if gained:
        clauses.append(("gained ", *code_list(gained)))
    if lost:
        clauses.append(("lost ", *code_list(lost)))
    return joined(clauses, " and ")


def _direction(change: FieldChange) -> str:
    """Which way a list went, if it only grew or only shrank."""
    old, new = _split(change.old, change.new)
    if set(old) < set(new):
        return "gained values"
    if set(new) < set(old):
        return "lost values"
    return ""


def _has_records(value: Any) -> bool:
    """Whether there is a mapping within a list or a mapping, which no sentence can hold."""
    members = value.values() if isinstance(value, dict) else value
    return isinstance(value, list | dict) and any(isinstance(one, dict) or _has_records(one) for one in members)


def _split(old: Any, new: Any) -> tuple[list[str], list[str]]:
    if isinstance(old, list) and isinstance(new, list):
        return list(map(value_text, old)), list(map(value_text, new))
    if not (isinstance(old, str) and isinstance(new, str)):
        return [], []
    if "; " in old + new:
        return old.split("; "), new.split("; ")
    return split_at_commas(old), split_at_commas(new)


def _without(members: list[str], others: list[str]) -> list[str]:
    unwanted = set(others)
    return [member for member in members if member not in unwanted]


def _is_formula(value: Any) -> bool:
    """A long expression: it calls or calculates, and unlike prose or a declaration it has no two words in a row."""
    if not isinstance(value, str) or len(value) <= _LONG_FORMULA:
        return False
    return bool(re.search(_CALL_OR_SUM, value)) and not re.search(_TWO_WORDS, re.sub(_QUOTED, "", value))


def has_long_value(change: FieldChange) -> bool:
    """Whether a side's value is too long, or too deep, for a line of a changelog."""
    values = change.old, change.new
    return any(len(value_text(value)) > _LONG or _is_formula(value) or _has_records(value) for value in values)


def comparison_of(change: FieldChange) -> Comparison:
    """A change's two values in full."""
    old, new = _listed(change.old), _listed(change.new)
    if old == new:
        old, new = value_text(change.old, quote=True), value_text(change.new, quote=True)
    return Comparison(
        ".".join(change.field), "" if change.absent == "old" else old, "" if change.absent == "new" else new
    )


def _listed(value: Any) -> str:
    if isinstance(value, list) and value:
        return ", ".join(map(value_text, value))
    return value_text(value)


def value_text(value: Any, quote: bool = False) -> str:
    """A text as it is, and anything else as YAML writes it on one line."""
    if isinstance(value, str) and value and not quote:
        return value
    if isinstance(value, list):
        return f"[{', '.join(map(_member_text, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name}: {_member_text(inner)}" for name, inner in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)


def _member_text(value: Any) -> str:
    return value_text(value, quote=isinstance(value, str) and not re.fullmatch(_PLAIN_WORD, value))
