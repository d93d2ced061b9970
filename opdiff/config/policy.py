"""How strictly findings are judged: the levels of rules, deny lists and waivers."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from opdiff.config.lexicon import is_named_as_deny_list
from opdiff.config.schema import OverrideTable, WaiverTable
from opdiff.globs import matches
from opdiff.versions import parse_version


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
        for override in reversed(self.overrides):
            if rule in override.rules and override.applies_to(path, section):
                return override.rules[rule]
        return None

    def denies(self, path: str, section: str | None) -> bool:
        """Return whether a section is a deny list: one that is marked as such, or else named as such."""
        for override in reversed(self.overrides):
            if override.deny is not None and override.applies_to(path, section):
                return override.deny
        return is_named_as_deny_list(path, section or "")

    def is_internal(self, path: str, section: str | None) -> bool:
        """Return whether a section is marked as being of no concern to the package's users."""
        marked = (one for one in reversed(self.overrides) if one.internal is not None)
        return next((bool(one.internal) for one in marked if one.applies_to(path, section)), False)

    def title(self, path: str, section: str) -> str | None:
        """Return what a changelog calls a section, if it has been given a title."""
        return next(
            (one.title for one in reversed(self.overrides) if one.title and one.applies_to(path, section)), None
        )

    def fields(self, path: str, section: str) -> tuple[list[str], list[str]]:
        """Return the fields that are configured for a section: those under `support`, and those under `harmless`."""
        support: list[str] = []
        harmless: list[str] = []
        for override in self.overrides:
            if (override.support or override.harmless) and override.applies_to(path, section):
                support += override.support
                harmless += override.harmless
        return support, harmless
