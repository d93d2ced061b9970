"""[rules], [[override]] and [[waive]]: how strictly findings are judged."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct

from opdiff.config.scope import Scope, matches
from opdiff.config.tables import Expected, Strings, Table, Tables, TomlFile
from opdiff.errors import OpdiffError

LEVELS = ("error", "warning", "note", "off")
POLICY_KEYS: dict[str, Expected] = {
    "rules": dict,
    "override": Tables,
    "waive": Tables,
    "support": Strings,
    "harmless": Strings,
}

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_DENYING = re.compile(
    r"\b(?:(?:un|not ?(?:yet|currently)?) ?(?:supported|implemented)|(?:black|block|deny) ?list(?:s|ed)?"
    r"|denied|disabled|banned|skip\w*)\b"
)
_MIXED = r"\b(?<!not )(?:supported|implemented|enabled) (?:and|or|vs)\b|\b(?:and|vs) (?:supported|enabled)\b"


class Override(Struct, frozen=True):
    """Levels of rules for some files and sections, whether those are deny lists, and what their fields mean."""

    scope: Scope
    deny: bool | None
    rules: Mapping[str, str]
    support: tuple[str, ...] = ()  # fields whose loss breaks
    harmless: tuple[str, ...] = ()  # globs for fields that may change freely


class Waiver(Struct, frozen=True):
    """Leave for some findings, up to and including the version `until`, or the one that follows `after`.

    `file` is one whole path, where the scope's is a glob. If `details` are given, a finding may have no others.
    """

    scope: Scope
    rule: str | None
    op: str | None
    until: str | None
    reason: str
    line: int
    file: str | None = None
    details: frozenset[str] | None = None
    after: str | None = None

    @property
    def last_release(self) -> str | None:
        """The release with which this runs out, in words."""
        if self.after:
            return f"the release after {self.after}"
        return self.until

    def covers(self, rule: str, path: str, section: str | None, op: str | None, details: Sequence[str] = ()) -> bool:
        """Whether this is about such a finding."""
        if self.file not in (None, path):
            return False
        if self.details is not None and not (details and self.details.issuperset(details)):
            return False
        return matches(self.rule, rule) and self.scope.covers(path, section) and matches(self.op, op)

    def expired(self, version: str | None, previous: str | None = None) -> bool:
        """Whether `version` is past the last one that this is for. If it is unknown, it comes after `previous`."""
        if not (self.until or self.after):
            return False
        from opdiff.versions import parse_version

        last = parse_version(self.until or self.after)
        current, earlier = parse_version(version), parse_version(previous)
        assert last is not None
        if self.after:
            return earlier is not None and earlier > last
        if current is not None:
            return current > last
        return earlier is not None and earlier >= last


class Policy(Struct, frozen=True):
    """The overrides, of which the file's overall [rules] come first and later ones win, and the waivers."""

    overrides: tuple[Override, ...] = ()
    waivers: tuple[Waiver, ...] = ()

    def level(self, rule: str, path: str, section: str | None) -> str | None:
        """The level that is set for a rule in one place, if any is."""
        for override in reversed(self.overrides):
            if rule in override.rules and override.scope.covers(path, section):
                return override.rules[rule]
        return None

    def denies(self, path: str, section: str | None) -> bool:
        """Whether a section is a deny list: one that is marked as such, or else named as such."""
        for override in reversed(self.overrides):
            if override.deny is not None and override.scope.covers(path, section):
                return override.deny
        words = " ".join(_WORD.findall(section or "")).lower()
        return bool(_DENYING.search(words)) and not re.search(_MIXED, words)

    def fields(self, path: str, section: str) -> tuple[list[str], list[str]]:
        """In one place, the further fields whose loss breaks an op, and the fields that are harmless."""
        support: list[str] = []
        harmless: list[str] = []
        for override in self.overrides:
            if (override.support or override.harmless) and override.scope.covers(path, section):
                support += override.support
                harmless += override.harmless
        return support, harmless


def policy_of(toml: TomlFile, data: Table) -> Policy:
    """The policy that a configuration sets."""
    override_keys: dict[str, Expected] = {
        "path": str,
        "section": str,
        "deny": bool,
        "rules": dict,
        "support": Strings,
        "harmless": Strings,
    }
    waiver_keys: dict[str, Expected] = dict.fromkeys(("path", "file", "section", "rule", "op", "reason"), str)
    waiver_keys |= {"until": str, "after": str, "details": Strings}
    overrides = [_override(toml, data)]
    overrides += [_override(toml, table) for table, _ in toml.each(data, "override", override_keys)]
    waivers = [_waiver(toml, table, line) for table, line in toml.each(data, "waive", waiver_keys, ["reason"])]
    return Policy(tuple(overrides), tuple(waivers))


def _scope(table: Table) -> Scope:
    return Scope(table.get("path"), table.get("section"))


def _override(toml: TomlFile, table: Table) -> Override:
    rules = table.get("rules", {})
    toml.check(rules, dict.fromkeys(rules, LEVELS), "rules")
    return Override(
        _scope(table), table.get("deny"), rules, tuple(table.get("support", ())), tuple(table.get("harmless", ()))
    )


def _waiver(toml: TomlFile, table: Table, line: int) -> Waiver:
    from opdiff.versions import parse_version

    for key in ("until", "after"):
        if key in table and parse_version(table[key]) is None:
            raise toml.error(f"{key} = '{table[key]}' is not a PEP 440 version", table[key])
    if "until" in table and "after" in table:
        raise OpdiffError("a waiver takes 'until' or 'after', not both", str(toml.path), line)
    return Waiver(
        scope=_scope(table),
        rule=table.get("rule"),
        op=table.get("op"),
        until=table.get("until"),
        after=table.get("after"),
        reason=table["reason"],
        line=line,
        file=table.get("file"),
        details=frozenset(table["details"]) if "details" in table else None,
    )
