"""The rules of `opdiff check`. A cause is reported once: the ops of a removed section or file are not listed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from opdiff.analysis.rules import Hit, RuleSet, where
from opdiff.config import Config
from opdiff.dialects.base import DISPATCH
from opdiff.dialects.signatures import differences
from opdiff.model import Change, Diff, FileDiff, Finding
from opdiff.versions import is_major_bump


class FileChanges:
    """One file's changes."""

    def __init__(self, file: FileDiff, config: Config) -> None:
        self.file = file
        self.config = config
        self.removed_sections = {change.section for change in self.of("section_removed")}

    def of(self, *kinds: str) -> list[Change]:
        if self.file.status == "removed" and not self.file.shares_list:
            return []
        return [change for change in self.file.changes if change.kind in kinds and not change.only_changes_file]

    def denies(self, section: str | None) -> bool:
        return self.config.policy.denies(self.file.path, section)


def _at(change: Change, message: str) -> Hit:
    return Hit(change.line, message, change.section, change.op)


RULES: RuleSet[FileChanges] = RuleSet()


@RULES.rule("error", breaking=True)
def op_removed(subject: FileChanges) -> Iterator[Hit]:
    for change in subject.of("removed"):
        if change.section not in subject.removed_sections and not subject.denies(change.section):
            hint = f" (possibly renamed to '{change.hint}')" if change.hint else ""
            yield _at(change, f"'{change.op}' was removed from {where(change.section)}{hint}")


@RULES.rule("error", breaking=True)
def op_denied(subject: FileChanges) -> Iterator[Hit]:
    for change in subject.of("added", "moved"):
        if subject.denies(change.section) and not (change.kind == "moved" and subject.denies(change.old_section)):
            yield _at(change, f"'{change.op}' was added to {where(change.section)}, which is a deny list")


@RULES.rule("error", breaking=True)
def section_removed(subject: FileChanges) -> Iterator[Hit]:
    removals = Counter(change.section for change in subject.of("removed"))
    for change in subject.of("section_removed"):
        if not subject.denies(change.section):
            count = removals[change.section]
            yield _at(change, f"section '{change.section}' was removed, with {count} op{'s' * (count != 1)}")


@RULES.rule("error", breaking=True)
def section_renamed(subject: FileChanges) -> Iterator[Hit]:
    for change in subject.of("section_renamed"):
        yield _at(change, f"section '{change.old_section}' was renamed to '{change.section}'")


@RULES.rule("error", breaking=True)
def file_removed(subject: FileChanges) -> Iterator[Hit]:
    if subject.file.status == "removed" and not subject.file.shares_list and not subject.denies(None):
        count = sum(change.kind == "removed" for change in subject.file.changes)
        yield Hit(1, f"the file was removed, with {count} op{'s' * (count != 1)}")


@RULES.rule("error", breaking=True)
def signature_broken(subject: FileChanges) -> Iterator[Hit]:
    for change in subject.of("changed"):
        if breaks := [str(difference) for difference in differences(change) or () if difference.breaking]:
            yield _at(change, f"the signature of '{change.op}' broke: {'; '.join(breaks)}")
        elif not change.field and change.absent == "new" and isinstance(change.old, dict):
            yield _at(change, f"'{change.op}' lost one of its overloads: {min(change.old.values(), key=_no_signature)}")


def _no_signature(value: object) -> bool:
    return "(" not in str(value)


@RULES.rule("error", breaking=True)
def dispatch_removed(subject: FileChanges) -> Iterator[Hit]:
    lost: dict[tuple[str, str | None], list[tuple[Change, str]]] = {}
    for change in subject.of("changed"):
        if change.field[:1] == (DISPATCH,):
            lost.setdefault((change.section, change.op), []).extend((change, name) for name in _lost_back_ends(change))
    for (_, op), found in lost.items():
        if found:
            yield _at(found[0][0], f"'{op}' lost dispatch {', '.join(name for _, name in found)}")


def _lost_back_ends(change: Change) -> list[str]:
    """Back ends are the keys of a table, or the items of a list."""
    if len(change.field) == 2:
        return [change.field[1]] if change.absent == "new" else []
    kept = change.new if isinstance(change.new, list) else []
    return (
        [str(name) for name in change.old if name not in kept]
        if isinstance(change.old, list) and not change.field[1:]
        else []
    )


@RULES.rule("warning", breaking=True)
def op_renamed(subject: FileChanges) -> Iterator[Hit]:
    for change in subject.of("renamed"):
        yield _at(change, f"'{change.old_op}' was renamed to '{change.op}' in {where(change.section)}")


@RULES.rule("warning")
def op_moved(subject: FileChanges) -> Iterator[Hit]:
    for change in subject.of("moved"):
        denied = subject.denies(change.section) and not subject.denies(change.old_section)
        if change.old_section not in subject.removed_sections and not denied:
            yield _at(change, f"'{change.op}' moved from {where(change.old_section)} to {where(change.section)}")


@RULES.rule("warning")
def file_moved(subject: FileChanges) -> Iterator[Hit]:
    if subject.file.moved:
        yield Hit(1, f"the file moved here from {subject.file.old_path}")


@RULES.rule("warning")
def dependency_added(subject: FileChanges) -> Iterator[Hit]:
    for change in subject.of("dependency_added"):
        if change.dependency != change.op:
            yield _at(change, f"'{change.op}' now depends on '{change.dependency}'")


def inspect(diff: Diff, config: Config) -> tuple[list[Finding], str]:
    """The findings at their default levels, and the version bump that the changes call for."""
    findings = [finding for file in diff.files for finding in RULES.run(FileChanges(file, config), file.path)]
    if any(RULES[finding.rule].breaking for finding in findings):
        return findings, "major"
    grows = any(
        change.kind in ("added", "removed", "moved", "section_added") or change.absent == "old" or differences(change)
        for _, change in diff.changes()
        if change.kind != "setting_changed"
    )
    new_places = any(file.moved or file.status == "added" for file in diff.files)
    return findings, "minor" if grows or new_places else "patch" if diff.differs else "none"


def allow_for_major_bump(findings: list[Finding], diff: Diff) -> list[Finding]:
    if not is_major_bump(diff.old.version, diff.new.version):
        return findings
    return [
        replace(finding, level="warning", message=f"{finding.message} (allowed in a major release)")
        if finding.level == "error" and finding.rule in RULES and RULES[finding.rule].breaking
        else finding
        for finding in findings
    ]
