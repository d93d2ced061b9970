"""How two signatures differ, in words."""

from __future__ import annotations

import re
from collections.abc import Sequence

from opdiff.compare.calls import alternatives
from opdiff.compare.frameworks import rules_for
from opdiff.model import Difference, DifferenceKind, Op, Severity
from opdiff.model.signature import split_at_commas
from opdiff.report.facts.fact import grouped
from opdiff.report.facts.fields import LONG_VALUE, without
from opdiff.report.markup import Phrase, code_list, joined, phrase

GAINED_OR_LOST_ARGUMENT = (
    DifferenceKind.ARGUMENT_ADDED,
    DifferenceKind.ARGUMENT_INSERTED,
    DifferenceKind.ARGUMENT_REMOVED,
)
# When one of these hurts nobody, it also offers nothing new.
_NEWS_ONLY_IF_HARMFUL = (
    DifferenceKind.ARGUMENT_RENAMED,
    DifferenceKind.ARGUMENTS_REORDERED,
    DifferenceKind.DEFAULT_CHANGED,
    DifferenceKind.OVERLOAD_REMOVED,
    DifferenceKind.RESULTS_RENAMED,
)
_SENTINEL = r"(?i)[\w.]*(?:deprecated|missing|no_?value|sentinel|unset|unspecified)\w*(?:\(\))?"  # for "not given"
_TYPES = r"\((?:int|float|str|list|tuple),[\w., ]*\)"


def is_respelt(difference: Difference, op: Op) -> bool:
    """Return whether a difference leaves the op taking the same calls, with the same meaning."""
    match difference.severity, difference.kind, difference.values:
        case Severity.HARMLESS, DifferenceKind.TYPE_CHANGED, (_, new, old):
            return "?" in (old, new) or rules_for(op.dialect).calls.accepts(old, new)
        case Severity.MAY_BREAK, DifferenceKind.TYPE_CHANGED, (_, new, old):
            return all(_meaning(lost) == "none" for lost in alternatives(old) - alternatives(new))
        case Severity.MAY_BREAK, DifferenceKind.DEFAULT_CHANGED, (_, new, old):
            return _meaning(old) == _meaning(new) or _allows_more_types(old, new)
    return difference.severity is Severity.HARMLESS and difference.kind in _NEWS_ONLY_IF_HARMFUL


def _meaning(text: str) -> str:
    """Return a text that is the same for `Mode.NEAREST` and `'nearest'`, and for `None` and a sentinel."""
    if re.fullmatch(_SENTINEL, text):
        return "none"
    return re.sub(r"^(?:[A-Za-z_]\w*\.)+", "", text).strip("'\"").lower()


def _allows_more_types(old: str, new: str) -> bool:
    """Return whether a default such as `(int, Variable)`, which does the job of an annotation, only gained types."""
    if not (re.fullmatch(_TYPES, old) and re.fullmatch(_TYPES, new)):
        return False
    return set(re.findall(r"[\w.]+", old)) < set(re.findall(r"[\w.]+", new))


def signatures_only_in(first: Op, second: Op) -> str:
    """Return as one text the signatures that `first` has and `second` lacks."""
    own = [signature for signature in first.signatures if signature not in second.signatures]
    return "; ".join(_without_empty_results(str(signature)) for signature in own)


def _without_empty_results(signature: str) -> str:
    """Return a signature less `-> ()`: a Python function's results are unknown, and it must not seem to have none."""
    return signature.removesuffix(" -> ()")


def describe_differences(differences: Sequence[Difference], new: Op) -> Phrase:
    """Return how two signatures differ, with what breaks first. What several arguments share is said once."""
    breaking_first = sorted(differences, key=lambda difference: not difference.breaking)
    groups = grouped(breaking_first, lambda one: (one.kind, one.breaking, one.wording, one.values[1:]))
    return joined([_describe_alike(alike, new) for alike in groups.values()], "; ")


def _describe_alike(differences: list[Difference], new: Op) -> Phrase:
    first = differences[0]
    names = [difference.values[0] for difference in differences if difference.values]
    tail = first.wording.rpartition("{}")[2]  # such as the opset from which it holds
    if first.kind is DifferenceKind.MADE_KEYWORD_ONLY and first.severity is Severity.MAY_BREAK:
        return (*code_list(names), " should now be passed by keyword")
    if first.kind is DifferenceKind.ARGUMENTS_REORDERED and first.argument is None and len(new.signatures) == 1:
        # The order names the new arguments too, or it would mislead whoever mends a call by it.
        ordered = [one.name for one in new.signatures[0].arguments if one.is_positional or not first.breaking]
        return (*phrase("arguments are now in the order {}", ", ".join(ordered)), tail)
    if first.kind is DifferenceKind.ARGUMENT_REMOVED:
        return (*_describe_lost_arguments(names, first.severity), tail)
    if first.kind is DifferenceKind.ARGUMENT_ADDED:
        is_required = first.breaking and not any("=" in name for name in names)
        return (*_with_names("gained required argument" if is_required else "gained argument", names), tail)
    if first.kind is DifferenceKind.ARGUMENT_RENAMED and len(first.values) == 2:
        return (*phrase("argument {} was renamed to {}", *first.values), tail)
    if first.kind is DifferenceKind.ARGUMENT_INSERTED:
        return (*_with_names("gained argument", names), *phrase(" ahead of {}", first.values[1]), tail)
    if first.kind is DifferenceKind.RESULTS_CHANGED and (results := _added_results(*first.values)):
        return (*_with_names("gained result", results), tail.removeprefix(")"))
    words = phrase(first.wording, *map(_without_empty_results, first.values))
    if len(names) > 1 and first.wording.startswith("{} is "):
        return (*code_list(names), first.wording.replace("{} is ", " are "))
    if len(names) > 1:
        return (*words, ", and likewise ", *code_list(names[1:]))
    return words


def _describe_lost_arguments(names: list[str], severity: Severity) -> Phrase:
    """Return the words for removed arguments. A loss is only in doubt where named arguments replace `**kwargs`."""
    if severity is Severity.MAY_BREAK:
        return phrase("replaced {} with named arguments", *names)
    if all(re.fullmatch(r"\*\w+", name) for name in names):
        return phrase("stopped taking further arguments by position ({})", *names)
    return _with_names("lost argument", names)


def _with_names(singular: str, names: list[str]) -> Phrase:
    return (f"{singular} " if len(names) == 1 else f"{singular}s ", *code_list(names))


def _added_results(new: str, old: str) -> list[str]:
    """Return the new ones among many results, if nothing else happened to those."""
    before, after = (split_at_commas(text.removeprefix("(").removesuffix(")")) for text in (old, new))
    added = without(after, before)
    if len(new) > LONG_VALUE and without(after, added) == before:
        return added
    return []
