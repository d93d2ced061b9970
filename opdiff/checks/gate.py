"""The rules of `opdiff check`. A cause is reported once: the ops of a removed section or file are not listed."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace

from opdiff.checks.guesses import doubts, one_note_for_each_folder
from opdiff.checks.rules import Hit, RuleSet, in_order, where
from opdiff.config import Config
from opdiff.model import (
    CONDITION,
    Aspect,
    Capability,
    Category,
    Change,
    ChangeKind,
    Diff,
    Difference,
    FileDiff,
    Finding,
    Release,
    Severity,
)
from opdiff.read.dialects.ops import revision_of
from opdiff.versions import is_major_bump

# These two are about whole releases, and not about one file's changes.
NO_OPS = "no-ops"
STILL_UNREADABLE = "still-unreadable"

_HOW_TO_FIND_OPS = (
    "neither side shows a single op, so nothing was checked; `opdiff show SOURCE --explain` tells how each file was "
    "read, and --include, --as, --pattern or a [[file]] table in opdiff.toml say where the ops are"
)


class FileChanges:
    """One file's changes, which carry their verdicts."""

    def __init__(self, file: FileDiff, old: Release, config: Config) -> None:
        self.file = file
        self.config = config
        self.old_place = old.locate(file.old_path or file.path)
        self.is_gone = file.status == "removed" and not file.shares_list
        self.removed_sections = {change.section for change in self.of(ChangeKind.SECTION_REMOVED)}

    def of(self, *kinds: ChangeKind) -> list[Change]:
        """The changes of some kinds, unless the whole list is gone."""
        if self.is_gone:
            return []
        return [change for change in self.file.changes if change.kind in kinds and not change.only_changes_file]

    def breaking(self, *kinds: ChangeKind) -> list[Change]:
        """Those of them that break."""
        return [change for change in self.of(*kinds) if change.breaking]

    def hit(self, change: Change, message: str, *details: str) -> Hit:
        """A hit at the line of a change."""
        hit = Hit(change.line, message, change.section, change.op, details=details)
        if change.side == "old":
            return hit._replace(old_place=self.old_place)
        return hit


RULES: RuleSet[FileChanges] = RuleSet()


def rule_names() -> list[str]:
    """Every rule that `check` has of its own."""
    return [*RULES, NO_OPS, STILL_UNREADABLE]


def _ops(count: int) -> str:
    return "1 op" if count == 1 else f"{count} ops"


@RULES.rule("error", breaking=True)
def op_removed(subject: FileChanges) -> Iterator[Hit]:
    """An op that could be used left its list."""
    for change in subject.breaking(ChangeKind.REMOVED):
        if change.section in subject.removed_sections:
            continue
        message = f"'{change.op}' was removed from {where(change.section)}"
        if change.hint:
            message += f" (possibly renamed to '{change.hint}')"
        yield subject.hit(change, message)


@RULES.rule("error", breaking=True)
def op_denied(subject: FileChanges) -> Iterator[Hit]:
    """An op entered a deny list. A new file may as well come with a new feature, so its lists are warnings."""
    if subject.file.status == "added":
        for change in subject.of(ChangeKind.SECTION_ADDED):
            if change.in_deny_list and not subject.file.shares_list:
                message = f"the file is new, and its section '{change.section}' is a deny list"
                yield subject.hit(change, message)._replace(level="warning")
    for change in subject.breaking(ChangeKind.ADDED, ChangeKind.MOVED):
        yield subject.hit(change, f"'{change.op}' was added to {where(change.section)}, which is a deny list")


@RULES.rule("error", breaking=True)
def section_removed(subject: FileChanges) -> Iterator[Hit]:
    """A section is gone."""
    counts: dict[str, int] = {}
    for change in subject.of(ChangeKind.REMOVED):
        counts[change.section] = counts.get(change.section, 0) + 1
    for change in subject.breaking(ChangeKind.SECTION_REMOVED):
        count = counts.get(change.section, 0)
        yield subject.hit(change, f"section '{change.section}' was removed, with {_ops(count)}")


@RULES.rule("error", breaking=True)
def section_renamed(subject: FileChanges) -> Iterator[Hit]:
    """A section has a new name."""
    for change in subject.of(ChangeKind.SECTION_RENAMED):
        message = f"section '{change.old_section}' was renamed to '{change.section}'"
        yield subject.hit(change, message, f"from {change.old_section}")


@RULES.rule("error", breaking=True)
def file_removed(subject: FileChanges) -> Iterator[Hit]:
    """A list is gone with its file. One that held no op that could be used is only a warning."""
    if not subject.is_gone or subject.config.policy.denies(subject.file.path, None):
        return
    removals = [change for change in subject.file.changes if change.kind == ChangeKind.REMOVED]
    hit = Hit(1, f"the file was removed, with {_ops(len(removals))}", old_place=subject.old_place)
    if any(change.breaking for change in removals):
        yield hit
    else:
        yield hit._replace(level="warning")


def _signature_hit(subject: FileChanges, change: Change, message: str, found: Sequence[Difference]) -> Hit:
    details = (f"{difference.kind}: {'; '.join(difference.values)}" for difference in found)
    hit = subject.hit(change, f"{message}: {'; '.join(map(str, found))}", *details)
    return hit._replace(differences=change.differences)


@RULES.rule("error", breaking=True)
def signature_broken(subject: FileChanges) -> Iterator[Hit]:
    """A call that worked no longer does, or does something else."""
    for change in subject.breaking(ChangeKind.CHANGED):
        if found := [difference for difference in change.differences if difference.breaking]:
            yield _signature_hit(subject, change, f"the signature of '{change.op}' broke", found)


@RULES.rule("warning")
def saved_models_broken(subject: FileChanges) -> Iterator[Hit]:
    """Calls in source code still work, but not those that a saved model holds."""
    for change in subject.of(ChangeKind.CHANGED):
        if change.in_deny_list or any(difference.breaking for difference in change.differences):
            continue
        if found := [difference for difference in change.differences if difference.severity is Severity.SAVED_MODELS]:
            yield _signature_hit(subject, change, f"the signature of '{change.op}' breaks saved models", found)


def _loss_hit(subject: FileChanges, change: Change, lost: Sequence[Capability]) -> Hit:
    details = [detail for capability in lost for detail in capability.details]
    return subject.hit(change, f"'{change.op}' lost {'; '.join(map(str, lost))}", *details)


@RULES.rule("error", breaking=True)
def dispatch_removed(subject: FileChanges) -> Iterator[Hit]:
    """An op no longer runs on some back end."""
    for change in subject.breaking(ChangeKind.CHANGED):
        if lost := [capability for capability in change.lost if capability.category is Category.BACK_END]:
            yield _loss_hit(subject, change, lost)


@RULES.rule("error", breaking=True)
def support_removed(subject: FileChanges) -> Iterator[Hit]:
    """An op lost something else that it could do."""
    for change in subject.breaking(ChangeKind.CHANGED):
        if lost := [capability for capability in change.lost if capability.category is not Category.BACK_END]:
            yield _loss_hit(subject, change, lost)


@RULES.rule("warning", breaking=True)
def op_renamed(subject: FileChanges) -> Iterator[Hit]:
    """A declared rename took place."""
    for change in subject.of(ChangeKind.RENAMED):
        message = f"'{change.old_op}' was renamed to '{change.op}' in {where(change.section)}"
        yield subject.hit(change, message, f"from {change.old_op}")


@RULES.rule("warning")
def op_moved(subject: FileChanges) -> Iterator[Hit]:
    """An op went to another section. Leaving a deny list takes nothing from anyone."""
    for change in subject.of(ChangeKind.MOVED):
        was_denied = subject.config.policy.denies(subject.file.path, change.old_section)
        if not (change.breaking or was_denied or change.old_section in subject.removed_sections):
            message = f"'{change.op}' moved from {where(change.old_section)} to {where(change.section)}"
            yield subject.hit(change, message, f"from {change.old_section}")


@RULES.rule("warning")
def file_moved(subject: FileChanges) -> Iterator[Hit]:
    """A list has a new path."""
    file = subject.file
    if file.moved and not file.shares_list:
        yield Hit(1, f"the file moved here from {file.old_path}", details=(f"from {file.old_path}",))


@RULES.rule("warning")
def dependency_added(subject: FileChanges) -> Iterator[Hit]:
    """A graph's node gained an edge."""
    for change in subject.of(ChangeKind.DEPENDENCY_ADDED):
        if change.dependency != change.op:
            yield subject.hit(change, f"'{change.op}' now depends on '{change.dependency}'", f"on {change.dependency}")


@RULES.rule("warning")
def op_conditional(subject: FileChanges) -> Iterator[Hit]:
    """Whether an op is listed now depends on a condition, or on another one than before."""
    for change in subject.of(ChangeKind.ADDED, ChangeKind.MOVED, ChangeKind.CHANGED):
        if condition := _new_condition(subject.file, change):
            message = f"'{change.op}' is in {where(change.section)} only under the condition `{condition}`"
            if change.old is not None and change.field == (CONDITION,):
                message += f" (was `{change.old}`)"
            yield subject.hit(change, message, f"if {condition}")


def _new_condition(file: FileDiff, change: Change) -> str | None:
    """An op that also has an entry without a condition is listed whatever happens."""
    if file.sides is None or change.op is None or change.section not in file.sides.new.sections:
        return None
    if change.kind == ChangeKind.CHANGED and change.field not in ((CONDITION,), ()):
        return None
    conditions = [entry.condition for entry in file.sides.new.sections[change.section].entries.get(change.op, ())]
    if not all(conditions):
        return None
    if change.kind == ChangeKind.CHANGED:
        revision = revision_of(file, change)
        if revision and {entry.condition for entry in revision.old.entries} <= set(conditions):
            return None
    return " or ".join(dict.fromkeys(filter(None, conditions)))


@RULES.rule("warning")
def code_changed(subject: FileChanges) -> Iterator[Hit]:
    """Code that bears on a list changed, and what it does is unknown without running it."""
    for change in subject.of(ChangeKind.SETTING_CHANGED):
        if change.aspect is Aspect.CODE:
            name = change.field[0]
            digest = hashlib.sha256(json.dumps([change.old, change.new]).encode()).hexdigest()[:12]
            listed = f"'{name}'" if name else "the list"
            message = f"code that touches {listed} changed; it is not run, so check by hand which ops it gives"
            yield subject.hit(change, message, f"code {digest}")._replace(section=name)


@RULES.rule("warning")
def shape_guessed(subject: FileChanges) -> Iterator[Hit]:
    """Something changed in a part of which it is unsure whether it holds ops."""
    return doubts(subject.file)


def no_ops(path: str) -> Finding:
    """The finding for two releases in which no op was found."""
    return Finding(NO_OPS, "error", path, 1, _HOW_TO_FIND_OPS)


def no_old_ops(path: str) -> Finding:
    """The finding for a release that has nothing to be held against. That is right for a first list of ops."""
    message = "the old side shows no op, so nothing could be missed; does it keep its ops in other files?"
    return Finding(NO_OPS, "warning", path, 1, message)


def still_unreadable(path: str, line: int | None, cause: str) -> Finding:
    """The finding for a file that is the same on both sides and cannot be parsed."""
    message = f"the file is the same on both sides, but cannot be read: {cause}"
    return Finding(STILL_UNREADABLE, "warning", path, line or 1, message)


def inspect(diff: Diff, config: Config) -> tuple[list[Finding], str]:
    """For a diff with verdicts: the findings at their default levels, and the version bump that they call for."""
    findings: list[Finding] = []
    for file in diff.files:
        findings += RULES.run(FileChanges(file, diff.old, config), file.path)
    findings = one_note_for_each_folder(findings)
    if any(RULES[found.rule].breaking and found.level == RULES[found.rule].level for found in findings):
        return findings, "major"
    if any(map(_grows, diff.files)):
        return findings, "minor"
    return findings, "patch" if diff.differs else "none"


def _grows(file: FileDiff) -> bool:
    """Whether a file offers something new, or offers it in a new place."""
    if not file.shares_list and (file.moved or file.status == "added"):
        return True
    for change in file.changes:
        if change.kind in (ChangeKind.ADDED, ChangeKind.REMOVED, ChangeKind.MOVED, ChangeKind.SECTION_ADDED):
            if not change.only_changes_file:
                return True
        elif change.kind == ChangeKind.CHANGED:
            revision = revision_of(file, change)
            if change.absent == "old" or change.differences or (revision and revision.gained):
                return True
    return False


def allow_for_major_bump(findings: list[Finding], diff: Diff) -> list[Finding]:
    """In a major release, an error that is about a breaking change is only a warning."""
    if not is_major_bump(diff.old.version, diff.new.version):
        return findings
    allowed = []
    for finding in findings:
        if finding.level == "error" and finding.rule in RULES and RULES[finding.rule].breaking:
            finding = replace(finding, level="warning", message=f"{finding.message} (allowed in a major release)")
        allowed.append(finding)
    return in_order(allowed)
