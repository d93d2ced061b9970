"""Compare two signatures argument by argument, under a framework's calling rules."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from opdiff.model.signature import Argument, Difference, Severity, Signature
from opdiff.model.signature import DifferenceKind as Kind

_NUMBER = r"([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,9})?)[fFL]?"
_TYPING_ALIAS = r"\b(?:typing\.)?(Tuple|List|Dict|Set|FrozenSet|Type)\b"  # the same as the built-ins
_RANK = {Severity.HARMLESS: 0, Severity.SAVED_MODELS: 1, Severity.MAY_BREAK: 2, Severity.BREAKS: 3}


class CallRules:
    """Which changes of a signature its callers survive. These are the rules of a call in Python."""

    renamed_result = Severity.HARMLESS

    def accepts(self, wider: str, narrower: str) -> bool:
        """Return whether every value of the type `narrower` is one of the type `wider`."""
        return not wider or alternatives(narrower) <= alternatives(wider)

    def takes_literal(self, type: str, *, is_text: bool) -> bool:
        """Return whether a string, or else a number, may be passed for this type, alone or in a list."""
        return True

    def alias(self, type: str) -> object:
        """Return the part of a type that says which memory a value shares or writes."""
        return None

    def default_value(self, argument: Argument) -> object:
        """Return a default in a form that is equal however the value is written."""
        return literal(argument.default or "")

    def changed_type(self, old: Argument, new: Argument) -> Severity:
        """Return whom it hurts that an argument has another type."""
        return _breaks_if(bool(old.type) and not self.accepts(new.type, old.type))

    def changed_default(self, old: Argument, new: Argument) -> Severity:
        """Return whom it hurts that an argument's default is written in another way."""
        return _breaks_if(self.default_value(old) != self.default_value(new))

    def saved_places(self, signature: Signature) -> dict[str, object]:
        """Return the position of each argument in a saved model, if that goes by position and not by name."""
        return {}


def alternatives(type: str) -> set[str]:
    """Return the types in `int | str`, `int?` or `Optional[int]`."""
    type = re.sub(_TYPING_ALIAS, lambda alias: alias[1].lower(), type.replace(" ", ""))
    type = re.sub(r"^Optional\[(.*)\]$", r"\1?", type)
    return set(re.sub(r"\?$", "|None", type).split("|"))


def literal(text: str) -> object:
    """Return a number's value, or any other text with its quotes and spacing normalised."""
    if number := re.fullmatch(_NUMBER, text):
        return Decimal(number[1])  # exact, however large
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        return f"'{text[1:-1]}'"
    return text.replace(" ", "")


def compare_overloads(old: Sequence[Signature], new: Sequence[Signature], rules: CallRules) -> list[Difference]:
    """Return how the signatures of one op changed. An overload is not lost if another takes all its calls."""
    gone = [signature for signature in old if not any(_same(signature, other) for other in new)]
    come = [signature for signature in new if not any(_same(signature, other) for other in old)]
    found = []
    while gone and come:
        pairs = ((before, after) for before in gone for after in come)
        before, after = min(pairs, key=lambda pair: _distance(compare_signatures(pair[0], pair[1], rules)))
        found += compare_signatures(before, after, rules)
        gone.remove(before)
        come.remove(after)
    for before in gone:
        severity = _breaks_if(not any(takes_calls_of(after, before, rules) for after in new))
        found.append(Difference(Kind.OVERLOAD_REMOVED, severity, None, "lost the overload {}", (str(before),)))
    for after in come:
        found.append(Difference(Kind.OVERLOAD_ADDED, Severity.HARMLESS, None, "gained the overload {}", (str(after),)))
    return found


def takes_calls_of(new: Signature, old: Signature, rules: CallRules) -> bool:
    """Return whether every call of `old` means the same to `new`."""
    return all(difference.severity is Severity.HARMLESS for difference in compare_signatures(old, new, rules))


def _same(first: Signature, second: Signature) -> bool:
    return (first.arguments, first.results) == (second.arguments, second.results)


def _distance(differences: list[Difference]) -> tuple[int, int]:
    return max((_RANK[difference.severity] for difference in differences), default=0), len(differences)


def _breaks_if(condition: bool) -> Severity:
    return Severity.BREAKS if condition else Severity.HARMLESS


def compare_signatures(old: Signature, new: Signature, rules: CallRules) -> list[Difference]:
    """Return how one signature changed."""
    after = {argument.name: argument for argument in new.arguments}
    successors = _successors(old, new)
    found = []
    for argument in old.arguments:
        name, successor = argument.name, successors.get(argument.name)
        if successor is None:
            # New options in place of `**kwargs` may be all the keywords that it took.
            is_spelt_out = argument.takes_other_keywords and any(
                not other.is_variadic and other.name not in successors.values() for other in new.arguments
            )
            severity = Severity.MAY_BREAK if is_spelt_out else Severity.BREAKS
            found.append(Difference(Kind.ARGUMENT_REMOVED, severity, name, "lost {}", (name,)))
        elif successor != name:
            severity = _breaks_if(not (argument.is_variadic or argument.positional_only))
            found.append(Difference(Kind.ARGUMENT_RENAMED, severity, name, "{} is now {}", (name, successor)))
    found += _new_arguments(old, new, successors, rules)
    for argument in old.arguments:
        if argument.name in successors:
            found += _compare_argument(argument, after[successors[argument.name]], rules)
    found += _compare_passing(old, new, successors, rules)
    found += _compare_order(old, new, successors, rules)
    found += _compare_results(old, new, rules)
    return found


def _successors(old: Signature, new: Signature) -> dict[str, str]:
    """Return the new name of each argument that remains. Another name in the same position is a rename."""
    before = {argument.name for argument in old.arguments}
    after = {argument.name for argument in new.arguments}
    successors = {}
    for place, argument in enumerate(old.arguments):
        if argument.name in after:
            successors[argument.name] = argument.name
        elif argument.takes_other_keywords:
            if new.arguments and new.arguments[-1].takes_other_keywords:
                successors[argument.name] = new.arguments[-1].name
        elif argument.is_positional and place < len(new.arguments):
            other = new.arguments[place]
            is_alike = (other.type, other.is_variadic) == (argument.type, argument.is_variadic)
            if is_alike and other.is_positional and other.name not in before:
                successors[argument.name] = other.name
    return successors


def _new_arguments(
    old: Signature, new: Signature, successors: dict[str, str], rules: CallRules
) -> Iterator[Difference]:
    kept = set(successors.values())
    positional = {successors.get(argument.name) for argument in old.arguments if argument.is_positional}
    old_places, new_places = rules.saved_places(old), rules.saved_places(new)
    displaced = {name for was, name in successors.items() if old_places.get(was) != new_places.get(name)}
    for place, argument in enumerate(new.arguments):
        if argument.name in kept or (argument.is_variadic and argument is _compatibility_varargs(old, new)):
            continue
        later = [other.name for other in new.arguments[place:]]
        shifted = [name for name in later if name in positional and argument.is_positional]
        severity = Severity.BREAKS
        if not shifted:
            shifted = [name for name in later if name in displaced]
            severity = Severity.SAVED_MODELS
        required = argument.default is None and not argument.is_variadic
        if shifted and not required:
            values = (argument.brief, shifted[0])
            yield Difference(Kind.ARGUMENT_INSERTED, severity, argument.name, "gained {} ahead of {}", values)
        else:
            yield Difference(Kind.ARGUMENT_ADDED, _breaks_if(required), argument.name, "gained {}", (argument.brief,))


def _compatibility_varargs(old: Signature, new: Signature) -> Argument | None:
    """Return a new `*args` in the place of options that became keyword-only. It mostly still takes them."""
    before, after = ([one for one in signature.arguments if one.is_positional] for signature in (old, new))
    if not (after and after[-1].is_variadic) or any(argument.is_variadic for argument in before):
        return None
    *kept, varargs = after
    caught = {argument.name for argument in before[len(kept) :]}
    options = {argument.name for argument in new.arguments if argument.keyword_only and argument.default is not None}
    keeps_places = [argument.name for argument in before[: len(kept)]] == [argument.name for argument in kept]
    return varargs if keeps_places and caught and caught <= options else None


def _compare_argument(old: Argument, new: Argument, rules: CallRules) -> Iterator[Difference]:
    name = new.name
    if new.positional_only and not old.positional_only:
        yield Difference(Kind.MADE_POSITIONAL, Severity.BREAKS, name, "{} is now positional-only", (name,))
    if old.type.replace(" ", "") != new.type.replace(" ", ""):
        kind, severity = Kind.ALIAS_CHANGED, Severity.BREAKS
        if rules.alias(old.type) == rules.alias(new.type):
            kind, severity = Kind.TYPE_CHANGED, rules.changed_type(old, new)
        yield Difference(kind, severity, name, "{} has type {} (was {})", (name, new.type or "?", old.type or "?"))
    if old.default is not None and new.default is None:
        yield Difference(Kind.DEFAULT_REMOVED, Severity.BREAKS, name, "{} lost its default {}", (name, old.default))
    elif old.default is None and new.default is not None:
        yield Difference(Kind.DEFAULT_ADDED, Severity.HARMLESS, name, "{} now defaults to {}", (name, new.default))
    elif old.default != new.default:
        values = (name, str(new.default), str(old.default))
        yield Difference(
            Kind.DEFAULT_CHANGED, rules.changed_default(old, new), name, "{} defaults to {} (was {})", values
        )
    elif _type_changes_default(old, new, rules):
        wording = "the default {} of {} is now another kind of number"
        yield Difference(Kind.DEFAULT_CHANGED, Severity.BREAKS, name, wording, (str(new.default), name))


def _type_changes_default(old: Argument, new: Argument, rules: CallRules) -> bool:
    """Return whether a wider type changes the value of a default, as `Scalar` does to the 1 in `float x=1`."""
    if old.default is None or old.type == new.type or not rules.accepts(new.type, old.type):
        return False
    return rules.default_value(old) != rules.default_value(new)


def _compare_passing(
    old: Signature, new: Signature, successors: dict[str, str], rules: CallRules
) -> Iterator[Difference]:
    """Yield the arguments that became keyword-only, and those that ceased to be."""
    old_places, new_places = rules.saved_places(old), rules.saved_places(new)
    keyword_only = {argument.name for argument in new.arguments if argument.keyword_only}
    for argument in old.arguments:
        name = successors.get(argument.name)
        if name is None or argument.takes_other_keywords or argument.keyword_only == (name in keyword_only):
            continue
        if not argument.keyword_only:
            severity = Severity.MAY_BREAK if _compatibility_varargs(old, new) else Severity.BREAKS
            yield Difference(Kind.MADE_KEYWORD_ONLY, severity, name, "{} is now keyword-only", (name,))
            continue
        severity = Severity.HARMLESS
        if old_places.get(argument.name) != new_places.get(name):
            severity = Severity.SAVED_MODELS
        yield Difference(Kind.MADE_POSITIONAL, severity, name, "{} is no longer keyword-only", (name,))


def _compare_order(
    old: Signature, new: Signature, successors: dict[str, str], rules: CallRules
) -> Iterator[Difference]:
    """Yield a new order of the arguments. Those at the end that became keyword-only may stand in any."""
    keyword_only = {argument.name for argument in new.arguments if argument.keyword_only}
    kept = [argument for argument in old.arguments if argument.name in successors]
    positional = sum(argument.is_positional for argument in kept)
    while positional and successors[kept[positional - 1].name] in keyword_only:
        positional -= 1
        del kept[positional]
    before = [successors[argument.name] for argument in kept]
    after = [argument.name for argument in new.arguments if argument.name in before]
    if before == after:
        return
    if before[:positional] != after[:positional]:
        severity = Severity.BREAKS
    elif rules.saved_places(old):
        severity = Severity.SAVED_MODELS
    else:
        severity = Severity.HARMLESS
    order = ", ".join(argument.name for argument in new.arguments if argument.name in successors.values())
    yield Difference(Kind.ARGUMENTS_REORDERED, severity, None, "arguments are now in the order {}", (order,))


def _compare_results(old: Signature, new: Signature, rules: CallRules) -> Iterator[Difference]:
    if old.returns.replace(" ", "") == new.returns.replace(" ", ""):
        return
    before, after = [result.name for result in old.results], [result.name for result in new.results]
    pairs = list(zip(old.results, new.results, strict=False))
    if len(before) != len(after):
        kind, severity = Kind.RESULTS_CHANGED, Severity.BREAKS
    elif any(was.name and was.name != now.name and was.name in after for was, now in pairs):
        kind, severity = Kind.RESULTS_REORDERED, Severity.BREAKS
    elif any(rules.alias(was.type) != rules.alias(now.type) for was, now in pairs):
        kind, severity = Kind.ALIAS_CHANGED, Severity.BREAKS
    elif not all(rules.accepts(was.type, now.type) for was, now in pairs):
        kind, severity = Kind.RESULTS_CHANGED, Severity.BREAKS
    elif before != after:
        kind, severity = Kind.RESULTS_RENAMED, rules.renamed_result
        if severity is Severity.BREAKS and all(was.name in ("", now.name) for was, now in pairs):
            severity = Severity.SAVED_MODELS  # no caller can have used a name that was not there
    else:
        kind, severity = Kind.RESULTS_CHANGED, Severity.HARMLESS
    yield Difference(kind, severity, None, "returns {} (was {})", (new.returns, old.returns))
