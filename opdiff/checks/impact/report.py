"""The result of `opdiff impact`."""

from __future__ import annotations

from dataclasses import dataclass

from opdiff.checks.rules import Report
from opdiff.model import Finding
from opdiff.model.names import without_overload


@dataclass(frozen=True, slots=True)
class UpgradeReport(Report):
    """A report whose findings are in the user's files, of which `files_read` were read."""

    files_read: int = 0

    @property
    def command(self) -> str:
        """The command whose result this is."""
        return "impact"

    @property
    def by_op(self) -> dict[str, list[Finding]]:
        """The findings of each op with its overloads. The ops with the gravest findings come first."""
        groups: dict[str, list[Finding]] = {}
        for finding in self.findings:
            groups.setdefault(without_overload(finding.op or ""), []).append(finding)
        return groups
