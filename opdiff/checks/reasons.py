"""Waivers' reasons, set beside the removals that they explain."""

from __future__ import annotations

from dataclasses import replace

from opdiff.checks.waiving import WaiverIndex
from opdiff.config import Config
from opdiff.model import Change, ChangeKind, Diff, FileDiff, Finding

_RULES: dict[str, str] = {ChangeKind.REMOVED: "op-removed", ChangeKind.SECTION_REMOVED: "section-removed"}


def with_reasons(diff: Diff, config: Config) -> Diff:
    """The same diff, in which each removed op, section or file has the reason of its waiver."""
    live = [waiver for waiver in config.policy.waivers if not waiver.expired(diff.new.version, diff.old.version)]
    index = WaiverIndex(live)
    return replace(diff, files=tuple(_explained_file(file, index) for file in diff.files))


def _explained_file(file: FileDiff, index: WaiverIndex) -> FileDiff:
    reason = None
    if file.status == "removed":
        reason = _reason(index, "file-removed", file.path)
    return replace(file, changes=tuple(_explained(change, file.path, index) for change in file.changes), reason=reason)


def _explained(change: Change, path: str, index: WaiverIndex) -> Change:
    if change.kind not in _RULES:
        return change
    return replace(change, reason=_reason(index, _RULES[change.kind], path, change.section, change.op))


def _reason(index: WaiverIndex, rule: str, path: str, section: str | None = None, op: str | None = None) -> str | None:
    waivers = index.covering(Finding(rule, "error", path, 1, "", section, op))
    return waivers[0].reason if waivers else None
