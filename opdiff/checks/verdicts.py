"""Whether each change breaks. The gate, the changelog and `impact` all take their verdicts from here."""

from __future__ import annotations

import json
from dataclasses import replace
from functools import cache
from typing import assert_never

from opdiff.config import Config, Policy
from opdiff.model import Change, ChangeKind, Diff, Difference, DifferenceKind, FileDiff, Severity, Support
from opdiff.read.dialects.ops import Op, Revision, generated_overloads, revision_of


def with_verdicts(diff: Diff, config: Config) -> Diff:
    """The same diff, with `breaking`, `in_deny_list`, `differences` and `lost` set on each change.

    The words for a changed op are those of its `differences` and of what it `lost`. For any other change, the kind
    says all.
    """
    files = []
    for file in diff.files:
        judge = _Judge(file, config.policy)
        files.append(replace(file, changes=tuple(map(judge.judged, file.changes))))
    return replace(diff, files=tuple(files))


class _Judge:
    """Takes one file's changes in order."""

    def __init__(self, file: FileDiff, policy: Policy) -> None:
        self.file = file
        self.denies = cache(lambda section: policy.denies(file.path, section))
        self.further_fields = cache(lambda section: policy.support_fields(file.path, section))
        self.generated = cache(self._generated)
        self.revisions: dict[tuple[str, str | None], Revision | None] = {}
        self.told_signature: set[Revision] = set()
        self.told_support: set[Revision] = set()

    def judged(self, change: Change) -> Change:
        """A change with its verdict."""
        kind = ChangeKind(change.kind)
        if kind is ChangeKind.SETTING_CHANGED:
            return change
        if self.denies(change.section):
            change = replace(change, in_deny_list=True)
        if kind is ChangeKind.CHANGED:
            return self._judged_field(change)
        if self._breaks(kind, change):
            return replace(change, breaking=True)
        return change

    def _breaks(self, kind: ChangeKind, change: Change) -> bool:
        match kind:
            case ChangeKind.REMOVED:
                return not change.in_deny_list and self._is_missed(change)
            case ChangeKind.ADDED:
                return change.in_deny_list and (self.file.status != "added" or self.file.shares_list)
            case ChangeKind.MOVED:
                return change.in_deny_list and not self.denies(change.old_section)
            case ChangeKind.SECTION_REMOVED:
                return not change.in_deny_list
            case ChangeKind.RENAMED | ChangeKind.SECTION_RENAMED:
                return True
            case ChangeKind.SECTION_ADDED | ChangeKind.DEPENDENCY_ADDED | ChangeKind.DEPENDENCY_REMOVED:
                return False
            case ChangeKind.CHANGED | ChangeKind.SETTING_CHANGED:
                return False
            case _:
                assert_never(kind)

    def _old_op(self, change: Change) -> Op | None:
        if self.file.sides is None or change.op is None:
            return None
        section, name = self.file.sides.origin(change.section, change.op)
        if section is None or name not in section.entries:
            return None
        return Op(section, name)

    def _is_missed(self, removal: Change) -> bool:
        """An op is not missed if it could not be used, or if it is now generated from another."""
        old = self._old_op(removal)
        if old and old.support.serves_nothing:
            return False
        return removal.op not in self.generated(removal.section)

    def _generated(self, name: str) -> set[str]:
        if self.file.sides is None or name not in self.file.sides.new.sections:
            return set()
        return generated_overloads(self.file.sides.new.sections[name])

    def _revision(self, change: Change) -> Revision | None:
        key = change.section, change.op
        if key not in self.revisions:
            self.revisions[key] = revision_of(self.file, change, self.further_fields(change.section))
        return self.revisions[key]

    def _judged_field(self, change: Change) -> Change:
        revision = self._revision(change)
        if revision is None:
            return change
        if change.absent == "old" and revision.old.dialect.only_gains(revision.old.entries[0], change.field):
            return change
        breaking = False
        if revision.old.signature_reads(change.field):
            differences = _lost_entry(change, revision)
            breaking = any(difference.breaking for difference in (*differences, *revision.differences))
            if revision not in self.told_signature:
                self.told_signature.add(revision)
                differences += revision.differences
            if differences:
                change = replace(change, differences=differences)
        if revision.old.support_reads(change.field) and revision.lost:
            breaking = True
            if revision not in self.told_support:
                self.told_support.add(revision)
                change = replace(change, lost=revision.lost)
        if breaking and not change.in_deny_list and not revision.old.support.serves_nothing:
            return replace(change, breaking=True)
        return change


def _lost_entry(change: Change, revision: Revision) -> tuple[Difference, ...]:
    """One of several entries is gone, and neither a signature nor support tells what it stood for."""
    old, new = revision.old, revision.new
    if change.field or change.absent != "new" or len(old.entries) <= len(new.entries) or change.old == old.name:
        return ()
    if old.signatures and new.signatures:
        return ()
    if not old.signatures and old.support != Support():
        return ()
    values = (json.dumps(change.old, ensure_ascii=False),)
    return (Difference(DifferenceKind.OVERLOAD_REMOVED, Severity.BREAKS, None, "lost the overload {}", values),)
