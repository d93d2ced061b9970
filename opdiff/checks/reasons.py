"""Waivers' reasons, set beside the removals that they explain."""

from __future__ import annotations

from dataclasses import replace

from msgspec import structs

from opdiff.checks.breaks import REMOVED
from opdiff.checks.waiving import WaiverIndex
from opdiff.config import Config
from opdiff.model import ChangeKind, Diff, FileDiff
from opdiff.model.findings import Finding


def with_reasons(diff: Diff, config: Config) -> Diff:
    """The same diff, in which each removed op, section or file has the reason of its waiver."""
    live = [waiver for waiver in config.policy.waivers if not waiver.expired(diff.new.version, diff.old.version)]
    index = WaiverIndex(live)
    return replace(diff, files=tuple(_explained_file(file, index) for file in diff.files))


def _explained_file(file: FileDiff, index: WaiverIndex) -> FileDiff:
    reason = None
    if file.status == "removed":
        reason = _reason(index, "file-removed", file.path)
    ops, sections = list(file.ops), list(file.sections)
    for place, change in enumerate(ops):
        if change.kind is ChangeKind.REMOVED:
            ops[place] = structs.replace(change, reason=_reason(index, REMOVED, file.path, change.section, change.name))
    for place, section in enumerate(sections):
        if section.kind is ChangeKind.SECTION_REMOVED:
            sections[place] = structs.replace(
                section, reason=_reason(index, "section-removed", file.path, section.section)
            )
    return replace(file, ops=tuple(ops), sections=tuple(sections), reason=reason)


def _reason(index: WaiverIndex, rule: str, path: str, section: str | None = None, op: str | None = None) -> str | None:
    waivers = index.covering(Finding(rule, "error", path, 1, "", section, op))
    return waivers[0].reason if waivers else None
