"""What an upgrade does to a call of a Python function or class."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cached_property

from msgspec import structs

from opdiff.checks import findings
from opdiff.checks.findings import Finding
from opdiff.checks.impact.calls import binds, breaks_call
from opdiff.compare.calls import compare_overloads, compare_signatures
from opdiff.compare.frameworks import rules_for
from opdiff.model import Difference, DifferenceKind, Severity, Signature
from opdiff.python.resolver.definition import ALWAYS, DefinitionKind
from opdiff.usage.calls import Call
from opdiff.usage.resolving import Resolved

_RULES = rules_for("python").calls
# These leave the arguments alone, or the resolver knows what they do to them.
_PLAIN_DECORATORS = {"staticmethod", "classmethod", "overload", "deprecated", "final", "abstractmethod", "override"}
_PLAIN_DECORATORS |= {"dataclass", "define", "frozen", "mutable", "s", "attrs", "total_ordering"}


class Callee:
    """A function or a class, as a caller sees it."""

    def __init__(self, resolved: Resolved) -> None:
        self.resolved = resolved
        self.definition = resolved.definition

    @cached_property
    def signatures(self) -> list[Signature]:
        """Its signatures without their annotations, which Python does not enforce."""
        return [
            Signature(signature.name, tuple(structs.replace(argument, type="") for argument in signature.arguments))
            for signature in self.definition.signatures
        ]

    @property
    def wrappers(self) -> set[str]:
        """The decorators that may change what it accepts."""
        names = {decorator.partition("(")[0].rpartition(".")[2] for decorator in self.definition.decorators}
        return names - _PLAIN_DECORATORS

    @property
    def is_callable(self) -> bool:
        """Whether it may be something to call."""
        definition = self.definition
        return not (definition.kind is DefinitionKind.MODULE or definition.is_data or definition.is_property)

    @property
    def needs_self(self) -> bool:
        """Whether it is a method that is called through its class, and so must be passed an instance."""
        return self.definition.takes_self and not self.resolved.is_on_instance

    def may_fail(self, call: Call) -> bool:
        """Return whether something is known to stand against a call."""
        return not (self.is_callable and self.accepts(call)) or bool(self.refuses(call))

    def without_self(self, call: Call) -> Call:
        """Return a call as the signatures see it."""
        return call.shifted(-1) if self.needs_self else call

    def accepts(self, call: Call) -> bool:
        """Return whether a call binds, as far as is known. A stub often lacks overloads, so only its keywords count."""
        may_pass_self = call.positional or call.unpacks_positional or "self" in call.keywords
        if self.needs_self and not (may_pass_self or self.wrappers):
            return False
        if self.resolved.is_from_stub:
            return all(map(self.accepts_keyword, call.keywords))
        return self.binds(call)

    def binds(self, call: Call) -> bool:
        """Return whether one of its signatures takes a call, or it has none that is known."""
        return not self.signatures or any(binds(self.without_self(call), one, _RULES) for one in self.signatures)

    def refuses(self, call: Call) -> list[str]:
        """Return the arguments of a call for which the function only raises an error."""
        names = set(call.keywords)
        for signature in self.signatures if self.definition.refused else ():
            names.update(argument.name for argument in signature.arguments[: self.without_self(call).positional])
        return sorted(names & self.definition.refused)

    def doubt_about(self, call: Call, old: Callable[[], Callee], *, has_same_head: bool) -> str | None:
        """Return why a call may fail for all that the signatures show. `old` gives the same callee before.

        One that `has_same_head` had its decorators before too.
        """
        # An unknown `__init__` counts as `(*args, **kwargs)`, which takes a call without arguments.
        is_bare_init = self.definition.name.endswith(".__init__") and call == Call(0, frozenset())
        if not (self.signatures or is_bare_init):
            return "is called, and its signature is not known"
        if not self.accepts(call):
            return "is called with arguments that its signature lacks"
        if refused := self.refuses(call):
            return f"raises an error unless {refused[0]} is left at its default"
        if self.collects_keywords_of(call):
            return "may be passed a keyword that goes into its `**kwargs`"
        if self.definition.may_pass_on and self.definition.may_pass_on - old().definition.may_pass_on:
            return "may pass its arguments on to a base, which needs a new one"
        if self.wrappers and not has_same_head and not self.wrappers <= old().wrappers:
            return "has a new decorator, which may change its arguments"
        if self.resolved.is_from_stub and not self.binds(call):
            return "is called with arguments that its stub lacks"
        if call.unpacks and not self._takes_all_calls_of(old()):
            return "has changed, and the arguments of the call are not written out"
        return None

    def collects_keywords_of(self, call: Call) -> bool:
        """Return whether a call may pass a keyword that only its `**kwargs` takes."""
        has_kwargs = any(argument.takes_other_keywords for one in self.signatures for argument in one.arguments)
        return has_kwargs and (call.unpacks_keywords or not all(map(self.has_parameter, call.keywords)))

    def may_fail_in_base(self, call: Call) -> bool:
        """Return whether it is a constructor that may leave a call to one that does not take it, or is unknown."""
        if self.definition.kind is DefinitionKind.CLASS and not self.signatures:
            return True
        is_constructor = self.definition.kind is DefinitionKind.CLASS or self.definition.name.endswith(".__init__")
        takes_more = any(argument.is_variadic for one in self.signatures for argument in one.arguments)
        return is_constructor and (
            self.collects_keywords_of(call) or (takes_more and bool(self.definition.may_pass_on))
        )

    def _takes_all_calls_of(self, old: Callee) -> bool:
        if self.needs_self != old.needs_self or self.definition.refused - old.definition.refused:
            return False
        differences = compare_overloads(old.signatures, self.signatures, _RULES)
        return bool(old.signatures) and all(one.severity is Severity.HARMLESS for one in differences)

    def accepts_keyword(self, keyword: str) -> bool:
        """Return whether some overload has a parameter of this name, or `**kwargs`."""
        has_kwargs = any(argument.name.startswith("**") for one in self.signatures for argument in one.arguments)
        return not self.signatures or has_kwargs or self.has_parameter(keyword)

    def has_parameter(self, name: str) -> bool:
        """Return whether some overload has a parameter of this name."""
        return any(
            argument.name == name and not argument.positional_only
            for one in self.signatures
            for argument in one.arguments
        )


def refusal(call: Call, old: Callee, new: Callee) -> Finding | None:
    """Return why a call fails. It is an error only if it surely worked before, and surely does not now."""
    name = new.resolved.name
    if not new.is_callable:
        finding = _not_callable(name, call, old, new)
    elif not new.accepts(call):
        finding = _does_not_bind(name, call, old, new)
    elif refused := [one for one in new.refuses(call) if one not in old.refuses(call)]:
        message = f"'{name}' now raises an error unless {refused[0]} is left at its default"
        finding = findings.about(name, findings.SIGNATURE_BROKEN, "warning", message)
    else:
        return None
    is_unconditional = old.resolved.branch is ALWAYS and new.resolved.branch is ALWAYS
    is_sure = is_unconditional and old.binds(call) and not (old.may_fail(call) or old.may_fail_in_base(call))
    return finding if is_sure or finding is None else finding.with_level("warning")


def _not_callable(name: str, call: Call, old: Callee, new: Callee) -> Finding | None:
    """Return the finding for a call of a module, a value or a property. A property may well give something to call."""
    definition = new.definition
    was_callable = old.resolved.works and old.definition.kind in (DefinitionKind.FUNCTION, DefinitionKind.CLASS)
    if definition.is_property and not was_callable:
        return None
    kind = "property" if definition.is_property else "value"
    if definition.kind is DefinitionKind.MODULE:
        kind = "module"
    consequence = "not a method" if definition.is_property else "and cannot be called"
    message = f"'{name}' is {'now ' * was_callable}a {kind}, {consequence}"
    is_sure = was_callable and not (definition.is_property or call.unpacks)
    return findings.about(name, findings.SIGNATURE_BROKEN, "error" if is_sure else "warning", message)


def _does_not_bind(name: str, call: Call, old: Callee, new: Callee) -> Finding | None:
    """Return why a call does not bind, unless a decorator or the compiled code behind a stub may well accept it."""
    decorators = " ".join(new.definition.decorators)
    refused = sorted(keyword for keyword in call.keywords if not new.accepts_keyword(keyword))
    if refused and all(re.search(rf"\b{keyword}\b", decorators) for keyword in refused):
        return None
    if new.resolved.is_from_stub:
        lost = [_lost_argument(keyword) for keyword in refused if old.has_parameter(keyword)]
        return next(findings.signature_breaks(name, lost), None)
    only_lacks_arguments = new.accepts(call._replace(unpacks_positional=True, unpacks_keywords=True))
    if only_lacks_arguments and not new.wrappers <= old.wrappers:
        return None
    unexplained = findings.about(name, findings.SIGNATURE_BROKEN, "warning", f"'{name}' does not take these arguments")
    if not (old.resolved.works and old.signatures and not old.may_fail(call)):
        return None if new.wrappers else unexplained
    differences = _differences_that_break(call, old, new) or list(map(_lost_argument, refused))
    finding = next(findings.signature_breaks(name, differences), unexplained)
    return finding.with_level("error" if new.wrappers <= old.wrappers else "warning")


def _differences_that_break(call: Call, old: Callee, new: Callee) -> list[Difference]:
    if len(old.signatures) != 1 or len(new.signatures) != 1:
        return []
    [before], [after] = old.signatures, new.signatures
    breaking = [difference for difference in compare_signatures(before, after, _RULES) if difference.breaking]
    return [one for one in breaking if breaks_call(one, new.without_self(call), before, after, _RULES)]


def _lost_argument(name: str) -> Difference:
    return Difference(DifferenceKind.ARGUMENT_REMOVED, Severity.BREAKS, name, "lost {}", (name,))
