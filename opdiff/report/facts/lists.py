"""The facts of each op list in a diff: the ops, sections and files that came, went or moved, and the settings."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import cached_property

from msgspec import structs

from opdiff.dialects import DIALECTS
from opdiff.dialects.values import at
from opdiff.model import Aspect, ChangeKind, Diff, FileDiff, Op, OpChange, SectionChange
from opdiff.model.commits import Part
from opdiff.model.marks import says_yes
from opdiff.report.facts.fact import Effect, Fact, grouped, internal
from opdiff.report.facts.fields import comparison_of, describe_setting
from opdiff.report.facts.ops import definition_facts, dependency_facts, op_fact, quoted_advice, served_by
from opdiff.report.markup import Code, Phrase, phrase

_CAME_OR_WENT = (ChangeKind.ADDED, ChangeKind.REMOVED)


class ListDiff:
    """The files of one op list that differ, and the facts about them.

    `title` is empty if it would only be a scratch file's name. `for_users` leaves out what they cannot act on.
    """

    def __init__(self, files: list[FileDiff], title: Phrase = (), *, verbose: bool, for_users: bool = False) -> None:
        self.files = files
        self.title = title
        self.verbose = verbose
        self.for_users = for_users
        self.reason = files[0].reason  # that of the waiver for removing the list
        self._whole_sections = {
            change.section: change
            for file in files
            for change in file.sections
            if change.kind is not ChangeKind.SECTION_RENAMED
        }
        self._sections_with_ops = {op.section for file in files for op in file.ops if op.kind in _CAME_OR_WENT}

    @cached_property
    def status(self) -> str:
        """Whether the whole list was `added` or `removed`, or only `changed`."""
        statuses = {file.status for file in self.files}
        if statuses in ({"added"}, {"removed"}) and not any(file.shares_list for file in self.files):
            return statuses.pop()
        return "changed"

    @property
    def sections(self) -> list[SectionChange]:
        """The sections that came, went or were renamed, and that some fact tells of."""
        told = {fact.section for fact in self.facts}
        return [
            change for file in self.files for change in file.sections if change.section in told or not self.for_users
        ]

    @cached_property
    def facts(self) -> list[Fact]:
        """The facts of each file in turn, and then those of the ops whose definitions changed."""
        facts: list[Fact] = []
        for file in self.files:
            if file.moved and not file.shares_list:
                facts.append(_file_move_fact(file))
            facts += self._membership_facts(file)
            facts += self._section_facts(file)
            for change in file.ops:
                facts += dependency_facts(file, change)
            facts += self._setting_facts(file)
        for file in self.files:
            for change in file.ops:
                facts += definition_facts(file, change, self.verbose)
        if not self.for_users:
            return facts
        if self.status == "removed" and any(fact.effect is Effect.REMOVED and fact.op for fact in facts):
            facts = [fact for fact in facts if fact.effect is not Effect.ALLOWED]  # what denied them is gone as a whole
        return _without_restatements([fact for fact in facts if not fact.is_internal])

    def _membership_facts(self, file: FileDiff) -> list[Fact]:
        """Return the facts of the ops that came, went or moved. An alias joins its op if both did the same."""
        changes = [change for change in file.ops if change.kind is not ChangeKind.CHANGED]
        facts = {(change.kind, change.section, change.name): self._membership_fact(file, change) for change in changes}
        for change in changes:
            op = change.new or change.old
            original = op.entries[0].alias_of if op and change.kind in _CAME_OR_WENT else None
            if original is None:
                continue
            own_key, key = (change.kind, change.section, change.name), (change.kind, change.section, original)
            alias, fact = facts[own_key], facts.get(key)
            if self.for_users and fact and _what_happened(fact) == _what_happened(alias):
                del facts[own_key]
                facts[key] = structs.replace(
                    fact, aliases=(*fact.aliases, alias.op), commits=(*fact.commits, *alias.commits)
                )
            else:
                facts[own_key] = structs.replace(alias, alias_of=original)
        return list(facts.values())

    def _membership_fact(self, file: FileDiff, change: OpChange) -> Fact:
        describe = self._describe_presence if change.kind in _CAME_OR_WENT else _describe_move
        effect, text, remark = describe(change)
        fact = op_fact(effect, file, change, Part.PLACE, file.locate(change).path, change.line)
        breaking = change.verdict.is_gone or (change.verdict.breaks_support and not change.verdict.lost)
        fact = structs.replace(fact, kind=change.kind, breaking=breaking, text=text, remark=remark)
        fact = structs.replace(fact, is_constant=change.is_constant)
        # An op that goes without a break never worked, or is now generated from another.
        is_no_loss = effect is Effect.REMOVED and not (breaking or (change.old and _lists_needs(change.old)))
        if self.for_users and breaking and effect is Effect.REMOVED:
            advice = (f": {change.on_removal}",) if change.on_removal else ()
            fact = structs.replace(fact, breaking=not change.is_doubtful, remark=remark + advice)
        is_no_gain = effect is Effect.ADDED and change.new is not None and _is_entry_for_known_op(change.new)
        return internal(fact, is_no_loss or is_no_gain or effect in (Effect.UNSUPPORTED, Effect.REFILED))

    def _describe_presence(self, change: OpChange) -> tuple[Effect, Phrase, Phrase]:
        """Return the effect, text and remark for an op that was added or removed."""
        effect = Effect.ADDED if change.new else Effect.REMOVED
        text: Phrase = ()
        stated_reason = self.reason
        op = change.new or change.old
        if change.in_deny_list:
            effect, text = (Effect.DENIED, ("now denied",)) if change.new else (Effect.ALLOWED, ("no longer denied",))
        elif op and _lists_needs(op):
            text = ("now needed",) if change.new else ("no longer needed",)
        elif change.new and change.new.support.serves_nothing:
            effect, text = Effect.UNSUPPORTED, ("listed, but not supported",)
        elif change.is_constant:
            text = ("constants",)
        elif self.status == "changed" and not self.for_users and (section := self._whole_sections.get(change.section)):
            text, stated_reason = describe_section(section), section.reason
        remark = phrase(" (possibly renamed to {})", change.hint) if change.hint else ()
        if change.reason != stated_reason:
            remark += because(change.reason)
        if change.was_deprecated:
            remark += (" (deprecated earlier)",)
        return effect, text, remark + served_by(change) + quoted_advice(change.advice)

    def _section_facts(self, file: FileDiff) -> Iterator[Fact]:
        """Yield the renamed sections, and those that came or went unless the facts of their ops say so."""
        for change in file.sections:
            if change.kind is ChangeKind.SECTION_RENAMED:
                effect, text = Effect.RENAMED, phrase("section renamed from {}", change.old_section)
            elif change.section in self._sections_with_ops:
                continue
            elif change.in_deny_list:
                effect, text = Effect.CHANGED, describe_section(change)
            else:
                effect, text = Effect.ADDED if change.side == "new" else Effect.REMOVED, describe_section(change)
            fact = Fact(effect, change.kind, change.section, "", file.locate(change).path, change.line)
            commits = file.credits.get((change.section, "", Part.PLACE), ())
            fact = structs.replace(fact, breaking=change.breaking, text=text, commits=commits)
            yield internal(fact, change.is_internal or change.kind is ChangeKind.SECTION_ADDED)

    def _setting_facts(self, file: FileDiff) -> Iterator[Fact]:
        for change in file.settings:
            is_value = change.aspect is Aspect.VALUE
            yield Fact(
                Effect.SETTING if is_value else Effect.CHANGED,
                ChangeKind.SETTING_CHANGED,
                section="",
                op="",
                path=file.locate(change).path,
                line=change.line,
                is_internal=change.aspect in (Aspect.CODE, Aspect.SHAPE),
                text=describe_setting(change, self.verbose or is_value),
                commits=file.credits.get(("", "", change.field), ()),
                setting=change,
                comparisons=(comparison_of(change),) if change.aspect is Aspect.CODE else (),
            )


def lists_of(diff: Diff, verbose: bool, for_users: bool) -> list[ListDiff]:
    """Return the op lists that differ, in the order of their paths."""
    by_list = grouped(diff.files, lambda file: (file.title, file.path if file.title is None else ""))
    return [ListDiff(files, _title(files[0], diff), verbose=verbose, for_users=for_users) for files in by_list.values()]


def _title(file: FileDiff, diff: Diff) -> Phrase:
    if diff.new.is_probe:
        return ()
    if file.title is None:
        return () if diff.new.single else (Code(file.path),)
    if not file.title:
        return ()
    is_folder = "/" in file.title and file.path.startswith(f"{file.title}/")
    return (Code(file.title) if is_folder else file.title,)


def _lists_needs(op: Op) -> bool:
    return DIALECTS[op.dialect].lists_needs


def _is_entry_for_known_op(op: Op) -> bool:
    """Return whether a new entry only spells another differently, or is for an older function that is bound by hand."""
    if all(entry.is_respelling for entry in op.entries):
        return True
    python = DIALECTS[op.dialect].python
    return python is not None and says_yes(at(op.entries[0].value, python.by_hand_field))


def _without_restatements(facts: list[Fact]) -> list[Fact]:
    """Return the facts, less those of a section such as `supported` that a more telling section has too."""
    told = {(fact.op, _what_happened(fact), fact.member) for fact in facts if fact.op and not says_yes(fact.section)}
    return [
        fact for fact in facts if not (says_yes(fact.section) and (fact.op, _what_happened(fact), fact.member) in told)
    ]


def because(reason: str | None) -> Phrase:
    """Return a waiver's reason, to follow what it excuses."""
    return (f" ({reason})",) if reason else ()


def describe_section(change: SectionChange) -> Phrase:
    """Return the words for a section that came or went."""
    if change.kind is ChangeKind.SECTION_ADDED:
        return ("new section",)
    return ("section removed", *because(change.reason))


def _describe_move(change: OpChange) -> tuple[Effect, Phrase, Phrase]:
    """Return the effect, text and remark for an op that has another name, file or section."""
    if change.kind is ChangeKind.RENAMED:
        assert change.old
        return Effect.RENAMED, (), phrase(" (renamed from {})", change.old.name)
    if change.only_changes_file:
        return Effect.REFILED, (), phrase(" (moved here from {})", change.old_path)
    text = ("moved here from ", Code(change.old_section) if change.old_section else "the top level")
    if change.verdict.is_gone:
        return Effect.DENIED, ("now denied, ", *text), ()
    return Effect.MOVED, text, ()


def _file_move_fact(file: FileDiff) -> Fact:
    text = phrase("moved from {}", file.old_path)
    if file.title is not None:
        text = phrase("the file is now {} (was {})", file.path, file.old_path)
    return Fact(Effect.MOVED, ChangeKind.MOVED, "", "", file.path, 1, is_internal=True, text=text)


def _what_happened(fact: Fact) -> Hashable:
    return fact.effect, fact.breaking, fact.text, fact.remark
