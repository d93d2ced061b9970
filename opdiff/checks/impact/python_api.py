"""What an upgrade does to a reference, by the Python modules of both releases."""

from __future__ import annotations

from functools import cache
from operator import attrgetter
from typing import NamedTuple

from opdiff.checks import findings
from opdiff.checks.findings import Finding
from opdiff.checks.impact.python_calls import Callee, refusal
from opdiff.python.resolver.definition import ALWAYS, DefinitionKind, Presence, UnknownReason, missing
from opdiff.usage.paths import CALLED
from opdiff.usage.references import Reference
from opdiff.usage.resolving import PythonApi, Resolved

_IN_NEITHER = "is defined in neither release"
_MAY_BE_ALIAS = "is in a module that has no file, but that the package may put in `sys.modules`"
_OF_VALUES = (UnknownReason.ATTRIBUTE_OF_VALUE, UnknownReason.INSTANCE_ATTRIBUTE)
_MAY_NEVER_HAVE_EXISTED = (
    UnknownReason.COMPUTED,
    UnknownReason.DANGLING,
    UnknownReason.OUTSIDE_BASE,
    UnknownReason.INSTANCE_ATTRIBUTE,
)
_NOT_IN_NEW = "is not defined in the new release"

# References that differ only in their place are judged once.
_without_place = attrgetter(*(field for field in Reference._fields if field not in ("line", "guard", "tested")))


class ApiBreak(NamedTuple):
    """A finding, and the start of the reference's path that it is about."""

    finding: Finding
    path: str


class ApiUpgrade:
    """The Python APIs of two releases. The old one is asked only about what may fail in the new."""

    def __init__(self, old: PythonApi, new: PythonApi) -> None:
        self.old, self.new = old, new
        self.packages = frozenset({*old.packages, *new.packages})
        self._breaks: dict[object, ApiBreak | None] = {}
        self._doubts: dict[object, str | None] = {}
        self._callees: dict[Resolved, Callee] = {}
        self._broken_import = cache(lambda name: new.broken_import(name, old))

    def break_of(self, reference: Reference) -> ApiBreak | None:
        """Return what stops a reference from working. That is an error only if it is known to have worked before."""
        key = _without_place(reference)
        if key not in self._breaks:
            found = self._break_of(reference)
            if found and found.finding.level == "error" and not self._surely_worked(reference):
                found = found._replace(finding=found.finding.with_level("warning"))
            self._breaks[key] = found
        return self._breaks[key]

    def is_reference(self, reference: Reference) -> bool:
        """Return whether it leads into the package. A guess, or an attribute of an unknown value, may not."""
        new = _find(self.new, reference)
        if new.definition.exists or self.break_of(reference):
            return True
        if _has_unknown_receiver(reference, new):
            called = self.new.find(new.path.removesuffix(CALLED), reference.module).definition
            has_changed = called.exists and not self.old.has_head_of(called, self.new)
            return has_changed and _find(self.old, reference).is_on_instance
        is_in_value = new.path != reference.path or new.definition.reason is UnknownReason.ATTRIBUTE_OF_VALUE
        if CALLED in new.path and is_in_value and new.definition.reason in _OF_VALUES:
            return False
        if not reference.is_guess:
            return True
        is_only_source = reference.is_starred and not reference.has_substitute
        return is_only_source or _find(self.old, reference).definition.exists

    def why_unchecked(self, reference: Reference) -> str | None:
        """Return why a reference may fail without a finding, as the end of a sentence that starts with its name."""
        key = _without_place(reference), bool(reference.guard)
        if key not in self._doubts:
            self._doubts[key] = None if self.break_of(reference) else self._why_unchecked(reference)
        return self._doubts[key]

    def _why_unchecked(self, reference: Reference) -> str | None:
        new = _find(self.new, reference)
        if new.definition.reason is UnknownReason.INSTANCE_ATTRIBUTE and new.is_on_instance and not reference.call:
            return None
        if not new.works:
            is_lost_module = self.old.has_file_for(new.path) and not new.definition.reason
            return _MAY_BE_ALIAS if is_lost_module else new.definition.reason or _NOT_IN_NEW
        if new.branch.presence is Presence.ONE_OF_SEVERAL:
            return "is defined in several ways, under conditions that only running the package would tell"
        if new.branch is not ALWAYS and not self._works_wherever_it_did(reference, new):
            return f"is defined only if {new.branch.condition}"
        if unloaded := self.new.unloaded_module(reference.path, reference.imports):
            return f"needs {unloaded} to be imported, which this file does not do"
        if reference.call:
            callee = self._callee(self.new, reference)
            is_same = bool(callee.wrappers) and self.old.has_head_of(callee.definition, self.new)
            return callee.doubt_about(reference.call, lambda: self._callee_that_ran(reference), has_same_head=is_same)
        is_class = new.definition.kind is DefinitionKind.CLASS
        if not (reference.only_binds or is_class or self.old.has_head_of(new.definition, self.new)):
            old = _find(self.old, reference).definition
            if old.exists and old.kind is not new.definition.kind:
                return f"is now a {new.definition.kind}"
            if not old.exists and (reference.is_base or not old.is_undefined):
                return f"is a {new.definition.kind}, and may have been a class"
        return None

    def _works_wherever_it_did(self, reference: Reference, new: Resolved) -> bool:
        """Return whether a use of a name that is bound under a condition is sure to work wherever it did.

        A guarded use also worked without the name, but the package may now fail to import without it.
        """
        if reference.guard or new.branch.presence is Presence.ELSEWHERE:
            return False
        return new.branch == _find(self.old, reference).branch

    def _callee(self, api: PythonApi, reference: Reference) -> Callee:
        """Return what a reference calls, which for an instance is its `__call__`."""
        found = _find(api, reference)
        if found.works and found.definition.made_by:
            method = api.find(f"{reference.path}.__call__", reference.module)
            found = method if method.works else found
        if found not in self._callees:
            self._callees[found] = Callee(found)
        return self._callees[found]

    def _callee_that_ran(self, reference: Reference) -> Callee:
        """Return what a reference called in the old release, or a missing name if it may never have got that far."""
        old = _find(self.old, reference)
        has_same_branch = old.branch in (ALWAYS, _find(self.new, reference).branch)
        if not (has_same_branch and self._was_bound(reference)):
            return Callee(Resolved(old.path, missing(old.path)))
        return self._callee(self.old, reference)

    def _was_bound(self, reference: Reference) -> bool:
        """Return whether the old release may have defined a name, and the user's imports brought it."""
        if _find(self.old, reference).fails:
            return False
        if reference.is_starred and not self.old.is_starred(reference.module, _starred_name(reference)):
            return False
        return self._unloaded(self.old, reference) is None

    def _surely_worked(self, reference: Reference) -> bool:
        """Return whether nothing speaks against a reference in the old release, and nothing else may supply it."""
        old = _find(self.old, reference)
        if reference.has_substitute or old.branch is not ALWAYS or not self._was_bound(reference):
            return False
        if old.definition.reason in _MAY_NEVER_HAVE_EXISTED and CALLED not in reference.path:
            return False
        if reference.call and (callee := self._callee(self.old, reference)).may_fail(reference.call):
            return bool(callee.wrappers) or old.is_from_stub
        return True

    def _unloaded(self, api: PythonApi, reference: Reference) -> str | None:
        path, imports = reference.path, reference.imports
        return api.unloaded_module(path, imports) and api.unloaded_module(path, imports, is_thorough=True)

    def _break_of(self, reference: Reference) -> ApiBreak | None:
        new = _find(self.new, reference)
        if _has_unknown_receiver(reference, new):
            return None  # the call that gives the receiver is a reference of its own
        if new.fails:
            finding = self._removal(reference, new)
            return ApiBreak(finding, new.path) if finding else None
        if broken := self._unbound(reference, new):
            return broken
        if reference.call and new.works and (callee := self._callee(self.new, reference)).may_fail(reference.call):
            finding = refusal(reference.call, self._callee(self.old, reference), callee)
            if finding and not (reference.is_guess and not _find(self.old, reference).works):
                return ApiBreak(finding, reference.path + CALLED)
        if reference.is_base and new.works and not self._may_be_a_base(new):
            return ApiBreak(_not_a_base(_find(self.old, reference), new), new.path)
        return None

    def _may_be_a_base(self, found: Resolved) -> bool:
        """Return whether a name may be a class, or stand for one. A decorator, a call or a property may give one."""
        definition = found.definition
        if definition.kind is DefinitionKind.FUNCTION:
            return bool(Callee(found).wrappers) or self.new.file_has(definition, "__mro_entries__")
        return not (definition.kind is DefinitionKind.MODULE or definition.is_data)

    def _unbound(self, reference: Reference, new: Resolved) -> ApiBreak | None:
        """Return why a name that the new release may well define does not reach the user's code."""
        path = reference.path
        imported = path if path in reference.imports else reference.module or path.partition(".")[0]
        if CALLED not in path and (new.works or not reference.is_guess) and (broken := self._broken_import(imported)):
            state = f"cannot be imported, since {broken.path}:{broken.line} imports the missing module {broken.module}"
            return _break(imported, state, "error")
        if reference.is_starred:
            module, name = reference.module, _starred_name(reference)
            if not self.new.is_starred(module, name) and self.old.is_starred(module, name):
                return _break(f"{module}.{name}", f"is no longer among the names of `from {module} import *`", "error")
        if new.branch.presence is Presence.ELSEWHERE and _find(self.old, reference).branch is ALWAYS:
            return _break(new.path, f"is defined only if {new.branch.condition}")
        imports = reference.imports
        if (
            self.new.unloaded_module(path, imports)
            and _find(self.old, reference).works
            and not self.old.unloaded_module(path, imports)
            and (unloaded := self._unloaded(self.new, reference))
        ):
            return _break(unloaded, f"is no longer loaded with its package, so it needs `import {unloaded}`")
        return self._no_longer_written(reference, new)

    def _no_longer_written(self, reference: Reference, new: Resolved) -> ApiBreak | None:
        """Return the warning for a name that the old release wrote, and that only unseen code can supply in the new."""
        reason = new.definition.reason
        if new.definition.is_dangling:
            state = f"{reason} any more"
        elif reason is UnknownReason.OUTSIDE_BASE:
            state = "is no longer written in its class, though a base may supply it"
        elif reason is UnknownReason.INSTANCE_ATTRIBUTE and not new.is_on_instance:
            state = "is now set only on instances"
        else:
            return None
        old = self.old.find(new.path, reference.module)
        was_set = old.definition.reason is UnknownReason.INSTANCE_ATTRIBUTE and old.is_on_instance
        was_written = old.works and not (reason is UnknownReason.OUTSIDE_BASE and self.old.is_overriding(old))
        if was_written or (was_set and not self.new.is_mentioned(new)):
            return ApiBreak(_may_be_gone(new.name, state), new.path)
        return None

    def _removal(self, reference: Reference, new: Resolved) -> Finding | None:
        old, whole_in_old = self.old.find(new.path, reference.module), _find(self.old, reference)
        if old.works and whole_in_old.definition.kind is DefinitionKind.MISSING:  # it went before its module did
            return _may_be_gone(whole_in_old.name, _IN_NEITHER)
        if (
            (self.old.has_file_for(new.path) or old.definition.kind is DefinitionKind.MODULE)
            and new.definition.kind is DefinitionKind.MISSING
            and self.new.may_alias(new.path)
        ):
            return None
        deprecation = new.definition.deprecation or old.definition.deprecation
        advice = deprecation.advice or None if deprecation else None
        is_foreign = old.definition.name.partition(".")[0] not in self.packages  # by name, and not through a star
        was_imported = old.definition.reason is UnknownReason.OTHER_PACKAGE and old.path == new.path and is_foreign
        if old.works or (was_imported and _is_surely_missing(new)):
            if new.definition.branch.presence is Presence.TYPE_CHECKING:
                return _break(new.name, "is now bound only for type checkers", "error").finding
            if new.definition.kind is DefinitionKind.FUNCTION and new.path == reference.path and not reference.call:
                return _may_be_gone(new.name, "only raises an error when it is called", advice)
            return findings.removed(new.name, None, advice=advice)
        if old.definition.reason is UnknownReason.INSTANCE_ATTRIBUTE and old.is_on_instance:
            return None if self.new.is_mentioned(new) else _may_be_gone(new.name, "is no longer set by its class")
        if reference.is_guess or new.definition.branch.presence is Presence.TYPE_CHECKING:
            return None
        if new.definition.only_raises:
            return _may_be_gone(new.name, "only raises an error", advice)
        if _is_surely_missing(new) and not (old.fails and self._may_be_compiled(reference, new)):
            return _may_be_gone(new.name, _IN_NEITHER if old.fails else _NOT_IN_NEW, advice)
        return None

    def _may_be_compiled(self, reference: Reference, new: Resolved) -> bool:
        """Return whether compiled code may add this name to a Python module, none of whose statements binds it.

        Such code adds constants such as dtypes, and variants of compiled classes. Its functions mostly have stubs.
        """
        package, *_, name = new.path.split(".")
        namesake = self.new.find(f"{package}.{name}")
        if namesake.definition.kind is DefinitionKind.CLASS and namesake.is_from_stub:
            return True
        is_function_or_module = reference.call if reference.path == new.path else reference.only_binds
        return new.definition.kind is DefinitionKind.UNKNOWN and not is_function_or_module


def _find(api: PythonApi, reference: Reference) -> Resolved:
    return api.find(reference.path, reference.module)


def _has_unknown_receiver(reference: Reference, found: Resolved) -> bool:
    return CALLED in reference.path.removeprefix(found.path) or found.path.endswith(CALLED)


def _not_a_base(old: Resolved, new: Resolved) -> Finding:
    """Return the finding for a subclass of what is no class. A class of unknown make, such as an enum, may be final."""
    was_class = old.definition.kind is DefinitionKind.CLASS
    message = f"'{new.name}' is {'now ' * was_class}a {new.definition.kind}, and cannot be subclassed"
    is_sure = was_class and old.definition.signatures and new.branch is ALWAYS
    return findings.about(new.name, findings.SIGNATURE_BROKEN, "error" if is_sure else "warning", message)


def _starred_name(reference: Reference) -> str:
    return reference.path.removeprefix(f"{reference.module}.").partition(".")[0].removesuffix(CALLED)


def _break(name: str, state: str, level: str = "warning") -> ApiBreak:
    return ApiBreak(findings.about(name, findings.REMOVED, level, f"'{name}' {state}"), name)


def _may_be_gone(name: str, state: str, advice: str | None = None) -> Finding:
    """Return the warning for a name that fails in the new release, and is not known to have worked in the old."""
    return findings.about(name, findings.REMOVED, "warning", f"'{name}' {state}", advice=advice)


def _is_surely_missing(resolved: Resolved) -> bool:
    """An instance may be of a subclass, other packages may add to a namespace package, and stubs leave names out."""
    owner = resolved.owner
    if owner is None or owner.is_instance or not owner.definition.path or owner.is_from_stub:
        return False
    return resolved.definition.kind is DefinitionKind.MISSING or owner.definition.kind is DefinitionKind.MODULE
