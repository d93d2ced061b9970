"""The `release` that templates get. Each variable is worked out when a template first reads it."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import PurePath
from types import SimpleNamespace
from typing import Any

from msgspec import Struct

from opdiff.model import MARKERS, Aspect, ChangeKind, Diff, FileDiff
from opdiff.report.facts.fact import Effect, Fact, grouped
from opdiff.report.facts.lists import ListDiff, lists_of
from opdiff.report.groups import groups_of
from opdiff.report.json import change_fields
from opdiff.report.labels import without_local_paths
from opdiff.report.markup import Phrase, code_list, count, phrase
from opdiff.report.options import Filters, describe_scope
from opdiff.report.topics import WHOLE_LIST, Depth, Topic, topics_of

_NAMED_SETTINGS = 5
_WITHIN_OP = (ChangeKind.CHANGED, ChangeKind.DEPENDENCY_ADDED, ChangeKind.DEPENDENCY_REMOVED)
_COUNTED = [effect for effect in Effect if effect not in (Effect.DEPENDENCIES, Effect.SETTING, Effect.REFILED)]


class Aside(Struct, frozen=True):
    """A sentence about some files in which no op changed."""

    sentence: str
    files: list[FileDiff]


class ReleaseVariables:
    """One diff as a template sees it. docs/templates.md lists the names."""

    def __init__(self, diff: Diff, depth: Depth, filters: Filters, for_users: bool) -> None:
        self._diff = _with_bare_file_names(diff)
        self._depth = depth
        self._for_users = for_users
        self.name = diff.new.name or diff.old.name
        self.version = diff.new.version
        self.previous = diff.old.version
        self.old = diff.old.label
        self.new = diff.new.label
        titles = without_local_paths({self.old, self.new})
        self.old_title, self.new_title = titles[self.old], titles[self.new]
        self.profile = diff.new.profile or diff.old.profile
        if diff.old.single and diff.new.single:  # a file that is named is read whatever the globs say
            filters = {"sections": filters.get("sections", ())}
        self.scope = describe_scope(filters, self.profile)
        self.filters = describe_scope(filters)
        self.undoes = diff.undoes
        self.unreadable = [str(error) for error in diff.errors]

    @cached_property
    def counts(self) -> dict[str, int]:
        """The numbers of ops, in which an op counts once for each file and section that lists it."""
        kinds: Counter[str] = Counter()
        changed = set()
        for file, change in self._diff.changes():
            if change.kind in _WITHIN_OP and change.op not in MARKERS:
                changed.add((file.path, change.section, change.op))
            elif not change.only_changes_file:
                kinds[change.kind] += 1
        return {kind: kinds[kind] for kind in ("removed", "added", "moved", "renamed")} | {"changed": len(changed)}

    @cached_property
    def totals(self) -> str:
        """`counts` as a sentence, with the numbers of sections, settings and files."""
        changed = [file for file in self._diff.files if file.status == "changed"]
        is_unplaced = [setting.aspect is Aspect.UNPLACED for file in changed for setting in file.settings]
        statuses = Counter("moved" if file.moved else file.status for file in self._diff.files)
        return self._sentence(
            op=self.counts,
            section=_section_counts(Counter(change.kind.value for file in changed for change in file.sections)),
            setting={"changed": is_unplaced.count(False)},
            edit={"not placed": is_unplaced.count(True)},
            file={status: statuses[status] for status in ("removed", "added", "moved", "unreadable")},
        )

    @cached_property
    def groups(self) -> list[SimpleNamespace]:
        """The lines by kind of change and by file."""
        return groups_of(self._diff, verbose=self._depth is not Depth.BRIEF)

    @cached_property
    def changes(self) -> list[dict[str, Any]]:
        """Every change, with its JSON fields."""
        return [{"path": file.path, **change_fields(change)} for file, change in self._diff.changes()]

    @cached_property
    def notes(self) -> list[FileDiff]:
        """The files that have notes."""
        return [file for file in self._diff.files if file.notes]

    @cached_property
    def cosmetic(self) -> list[FileDiff]:
        """The files that changed only in formatting."""
        unchanged = [file for file in self._diff.files if file.status == "cosmetic" and not file.moved]
        return [file for file in unchanged if not _other_code_message(file)]

    @cached_property
    def other_code(self) -> list[FileDiff]:
        """The files in which code or text outside the op lists changed."""
        return list(filter(_other_code_message, self._diff.files))

    @cached_property
    def asides(self) -> list[Aside]:
        """What happened to files without touching an op."""
        asides = []
        for message, files in grouped(self.other_code, _other_code_message).items():
            asides.append(Aside(f"{message.capitalize()} in {count(len(files), 'file')}.", files))
        if self.cosmetic:
            kinds = {note.kind for file in self.cosmetic for note in file.notes} or {"formatting"}
            *first, last = sorted(kind.replace("_", " ").replace("reordered", "order") for kind in kinds)
            words = f"{', '.join(first)} and {last}" if first else last
            asides.append(Aside(f"{count(len(self.cosmetic), 'file')} changed only in {words}.", self.cosmetic))
        return asides

    @cached_property
    def not_compared(self) -> list[Phrase]:
        """The error of each unreadable file, by its path within the release."""
        messages = []
        for file in self._diff.files:
            if file.error:
                line = f", line {file.error.line}" if file.error.line else ""
                messages.append((*phrase("{}", file.path), f"{line}: {file.error.cause}"))
        return messages

    @cached_property
    def topics(self) -> list[Topic]:
        """The lines under their headings, with what breaks first."""
        return topics_of(self._lists, self._depth)

    @cached_property
    def op_counts(self) -> dict[str, int]:
        """The numbers of ops, in which an op counts once however many files repeat it."""
        ops = (fact for fact in self._op_facts if not fact.is_constant)
        by_effect = grouped(ops, lambda fact: Effect.CHANGED if fact.effect is Effect.DEPENDENCIES else fact.effect)
        return {effect.value: _count_ops(by_effect.get(effect, ())) for effect in _COUNTED}

    @cached_property
    def breaking(self) -> int:
        """How many ops have a breaking change."""
        return _count_ops(fact for fact in self._op_facts if fact.breaking)

    @cached_property
    def consequences(self) -> list[str]:
        """A sentence for the ops that break, and one for those that saved models must be exported again for."""
        sentences = [f"Breaking changes affect {count(self.breaking, 'op')}."] if self.breaking else []
        if outdated := _count_ops(fact for fact in self._op_facts if fact.breaks_saved_models):
            sentences.append(f"Changes to {count(outdated, 'op')} require saved models to be exported again.")
        return sentences

    @cached_property
    def headline(self) -> str:
        """`op_counts` as a sentence, with what else happened to the lists unless it is for their users."""
        unknown = {"edit": {"not placed": sum(fact.is_unplaced for fact in self._facts)}}
        constants = grouped((fact for fact in self._op_facts if fact.is_constant), lambda fact: fact.effect.value)
        names = {"op": self.op_counts, "constant": {verb: _count_ops(facts) for verb, facts in constants.items()}}
        if self._for_users and (constants or any(self.op_counts.values())):
            return self._sentence(**names, **unknown, file={"unreadable": len(self.unreadable)})
        changed = [oplist for oplist in self._lists if oplist.status == "changed"]
        sections = Counter(change.kind.value for oplist in changed for change in oplist.sections)
        with_ops = Counter(oplist.status for oplist in self._lists if any(fact.op for fact in oplist.facts))
        moved = [file for file in self._diff.files if file.moved and not (file.shares_list or self._for_users)]
        return self._sentence(
            **names,
            section=_section_counts(sections),
            list={"removed": with_ops["removed"], "added": with_ops["added"]},
            **unknown,
            file={"moved": len(moved), "unreadable": len(self.unreadable)},
        )

    @cached_property
    def settings(self) -> Phrase:
        """One sentence for all the settings, unless `topics` lists them one by one."""
        changes = [fact.setting for fact in self._facts if fact.setting and fact.effect is Effect.SETTING]
        if not changes or self._depth is not Depth.BRIEF:
            return ()
        opening = f"{count(len(changes), 'setting')} changed"
        names = dict.fromkeys(".".join(change.field) for change in changes if change.field)
        if 0 < len(names) <= _NAMED_SETTINGS:
            return (f"{opening}: ", *code_list(names), ".")
        return (f"{opening}.",)

    @cached_property
    def refiled(self) -> int:
        """How many ops only went to another file of their list, unless `topics` lists them one by one."""
        if self._depth is not Depth.BRIEF:
            return 0
        return sum(change.only_changes_file for file in self._diff.files for change in file.ops)

    @cached_property
    def _lists(self) -> list[ListDiff]:
        return lists_of(self._diff, verbose=self._depth is Depth.VERBOSE, for_users=self._for_users)

    @cached_property
    def _facts(self) -> list[Fact]:
        return [fact for oplist in self._lists for fact in oplist.facts]

    @cached_property
    def _op_facts(self) -> list[Fact]:
        return [fact for fact in self._facts if fact.op and fact.op not in MARKERS]

    def _sentence(self, **counts_by_noun: Mapping[str, int]) -> str:
        """Return a sentence such as "3 ops removed, 2 added; 1 file moved", from the numbers for each noun and verb."""
        parts = []
        for noun, counts in counts_by_noun.items():
            words: list[str] = []
            for verb, number in counts.items():
                if number:
                    words.append(f"{number:,} {verb}" if words else f"{count(number, noun)} {verb}")
            if words:
                parts.append(", ".join(words))
        if parts:
            return "; ".join(parts)
        if not (self._diff.differs or self._for_users):
            return "No op list changed"
        return "No op was added, removed or changed"


def _count_ops(facts: Iterable[Fact]) -> int:
    """Return how many ops some facts are about. A name counts once in a section, or once for each function it names.

    One list's `add.out` is the same op as another's `add_out` in a section that is merely called `ops`. If one
    file has both, they are two.
    """
    alike: dict[tuple[str, str], list[tuple[str, Fact]]] = {}
    for fact in facts:
        section = "" if fact.section.lower() in WHOLE_LIST else fact.section
        for op in (fact.op, *fact.aliases):
            alike.setdefault((section, op.replace(".", "_")), []).append((op, fact))
    total = 0
    for mentions in alike.values():
        functions = {fact.definition for _, fact in mentions} - {""}
        names_by_file = Counter(path for _, path in {(op, fact.path) for op, fact in mentions})
        total += max(len(functions), *names_by_file.values())
    return total


def _section_counts(kinds: Counter[str]) -> dict[str, int]:
    return {verb: kinds[f"section_{verb}"] for verb in ("removed", "added", "renamed")}


def _other_code_message(file: FileDiff) -> str:
    return next((note.message for note in file.notes if note.kind == "code"), "")


def _with_bare_file_names(diff: Diff) -> Diff:
    """Return the diff with only the name of a loose file, since where it happens to lie is not worth publishing."""
    if not diff.new.single:
        return diff
    files = []
    for file in diff.files:
        old_path = file.old_path and _name_if_absolute(file.old_path)
        files.append(replace(file, path=_name_if_absolute(file.path), old_path=old_path))
    return replace(diff, files=tuple(files))


def _name_if_absolute(path: str) -> str:
    return PurePath(path).name if os.path.isabs(path) else path
