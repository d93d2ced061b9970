"""What the gate's and lint's rules have in common: registration, levels and waivers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fnmatch import filter as matching
from typing import Generic, NamedTuple, TypeVar

from opdiff.config import Config, Waiver
from opdiff.errors import OpdiffError, suggestion
from opdiff.model import Finding

Examined = TypeVar("Examined")

UNUSED_WAIVER = "unused-waiver"


class Hit(NamedTuple):
    line: int
    message: str
    section: str | None = None
    op: str | None = None


@dataclass(frozen=True, slots=True)
class Rule(Generic[Examined]):
    level: str
    find: Callable[[Examined], Iterator[Hit]]
    breaking: bool


class RuleSet(dict[str, Rule[Examined]]):
    def rule(self, level: str, *, breaking: bool = False) -> Callable[[Callable[[Examined], Iterator[Hit]]], None]:
        """Register a function as the rule of its name, with hyphens."""

        def register(find: Callable[[Examined], Iterator[Hit]]) -> None:
            self[find.__name__.replace("_", "-")] = Rule(level, find, breaking)

        return register

    def run(self, subject: Examined, path: str) -> Iterator[Finding]:
        for name, rule in self.items():
            for hit in rule.find(subject):
                yield Finding(name, rule.level, path, hit.line, hit.message, hit.section, hit.op)


@dataclass(frozen=True, slots=True)
class Report:
    """The result of `check` or `lint`; only `check` has a `bump`. `locations` says where a path is on disk."""

    title: str
    findings: tuple[Finding, ...]
    errors: tuple[OpdiffError, ...]
    bump: str | None
    locations: Mapping[str, str]
    fail_on: str = "error"

    def fails(self, finding: Finding) -> bool:
        return finding.level in ("error", self.fail_on)

    @property
    def passed(self) -> bool:
        return not self.errors and not any(map(self.fails, self.findings))


def where(section: str | None) -> str:
    return f"section '{section}'" if section else "the list"


def check_rule_names(config: Config, known: list[str]) -> None:
    named = [name for override in config.policy.overrides for name in override.rules]
    unknown = [name for name in named if name not in known]
    unknown += [waiver.rule for waiver in config.policy.waivers if waiver.rule and not matching(known, waiver.rule)]
    if unknown:
        raise config.toml.error(f"unknown rule '{unknown[0]}'{suggestion(unknown[0], known)}", unknown[0])


def judge(
    findings: Iterable[Finding], config: Config, version: str | None, expected: Iterable[Waiver]
) -> list[Finding]:
    """Apply the configured levels and waivers, and report each `expected` waiver that matched nothing."""
    judged = []
    used: set[Waiver] = set()
    expired = {waiver for waiver in config.policy.waivers if waiver.expired(version)}
    for finding in findings:
        level = config.policy.level(finding.rule, finding.path, finding.section) or finding.level
        waivers = [
            w for w in config.policy.waivers if w.covers(finding.rule, finding.path, finding.section, finding.op)
        ]
        live = [waiver for waiver in waivers if waiver not in expired]
        used.update(live)
        if live:
            finding = replace(finding, waived=live[0].reason, message=f"{finding.message} (waived: {live[0].reason})")
        elif waivers:
            finding = replace(finding, message=f"{finding.message} (its waiver ran out with {waivers[0].until})")
        if level != "off":
            judged.append(replace(finding, level="note" if live else level))
    for waiver in (waiver for waiver in expected if waiver not in used):
        # An expired waiver still gives the changelog of its own release a reason, so it is no fault.
        state, default = (
            (f"ran out with {waiver.until}", "note") if waiver in expired else ("matches nothing", "warning")
        )
        level = config.policy.level(UNUSED_WAIVER, str(config.toml.path), None) or default
        if level != "off":
            message = f"this waiver {state}: {waiver.reason}"
            judged.append(Finding(UNUSED_WAIVER, level, str(config.toml.path), waiver.line, message))
    return sorted(judged, key=lambda f: (("error", "warning", "note").index(f.level), f.path, f.line))
