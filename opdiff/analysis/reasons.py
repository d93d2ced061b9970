"""Waivers' reasons, set beside the removals that they explain."""

from __future__ import annotations

from dataclasses import replace

from opdiff.config import Config
from opdiff.model import Change, Diff, FileDiff

_RULES = {"removed": "op-removed", "section_removed": "section-removed"}


def with_reasons(diff: Diff, config: Config) -> Diff:
    waivers = [waiver for waiver in config.policy.waivers if not waiver.expired(diff.new.version)]

    def reason(rule: str, path: str, section: str | None, op: str | None) -> str | None:
        return next((waiver.reason for waiver in waivers if waiver.covers(rule, path, section, op)), None)

    def explain(change: Change, path: str) -> Change:
        rule = _RULES.get(change.kind)
        return replace(change, reason=reason(rule, path, change.section, change.op)) if rule else change

    def explain_file(file: FileDiff) -> FileDiff:
        why = reason("file-removed", file.path, None, None) if file.status == "removed" else None
        return replace(file, changes=tuple(explain(change, file.path) for change in file.changes), reason=why)

    return replace(diff, files=tuple(map(explain_file, diff.files))) if waivers else diff
