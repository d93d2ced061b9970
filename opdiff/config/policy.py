"""How strictly findings are judged: the levels of rules, deny lists and waivers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec import Struct

from opdiff.config.lexicon import is_named_as_deny_list
from opdiff.config.schema import OverrideTable, WaiverTable
from opdiff.globs import matches
from opdiff.versions import parse_version

_Value = TypeVar("_Value")


class Waiver(WaiverTable, frozen=True, kw_only=True):
    """A [[waive]] table, with the line on which it starts."""

    line: int

    @property
    def last_release(self) -> str | None:
        """The last release that this is for, in words."""
        if self.after:
            return f"the release after {self.after}"
        return self.until

    def covers(self, rule: str, path: str, section: str | None, op: str | None, details: Sequence[str] = ()) -> bool:
        """Return whether this waives such a finding."""
        if self.file not in (None, path):
            return False
        if self.details is not None and not (details and self.details.issuperset(details)):
            return False
        return matches(self.rule, rule) and self.applies_to(path, section) and matches(self.op, op)

    def expired(self, version: str | None, previous: str | None = None) -> bool:
        """Return whether `version` is past the last release. An unknown version comes after `previous`."""
        last = parse_version(self.until or self.after)
        if last is None:
            return False
        current, earlier = parse_version(version), parse_version(previous)
        if self.after:
            return earlier is not None and earlier > last
        if current is not None:
            return current > last
        return earlier is not None and earlier >= last


class Policy(Struct, frozen=True):
    """The overrides and the waivers. The first override is the top level of the file, and later ones win."""

    overrides: tuple[OverrideTable, ...] = ()
    waivers: tuple[Waiver, ...] = ()

    def level(self, rule: str, path: str, section: str | None) -> str | None:
        """Return the level that is set for a rule in a section, if any is."""
        return self.setting(lambda override: override.rules.get(rule), path, section)

    def setting(self, read: Callable[[OverrideTable], _Value | None], path: str, section: str | None) -> _Value | None:
        """Return what the last override that sets one key gives it in a section."""
        for override in reversed(self.overrides):
            if (value := read(override)) is not None and override.applies_to(path, section):
                return value
        return None

    def denies(self, path: str, section: str | None) -> bool:
        """Return whether a section is a deny list: one that is marked as such, or else named as such."""
        is_marked = self.setting(lambda override: override.deny, path, section)
        return is_named_as_deny_list(path, section or "") if is_marked is None else is_marked

    def is_internal(self, path: str, section: str | None) -> bool:
        """Return whether a section is marked as being of no concern to the package's users."""
        return bool(self.setting(lambda override: override.internal, path, section))

    def fields(self, path: str, section: str) -> tuple[list[str], list[str]]:
        """Return the fields that are configured for a section: those under `support`, and those under `harmless`."""
        support: list[str] = []
        harmless: list[str] = []
        for override in self.overrides:
            if (override.support or override.harmless) and override.applies_to(path, section):
                support += override.support
                harmless += override.harmless
        return support, harmless
