"""The facts about an op that both releases list: its deprecation, dependencies, signature, support and other fields."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from urllib.parse import quote

from msgspec import structs

from opdiff.dialects import DIALECTS, Dialect, Meaning
from opdiff.dialects.support_fields import handled_opsets
from opdiff.model import (
    CONDITION,
    MARKERS,
    Category,
    ChangeKind,
    Difference,
    DifferenceKind,
    FieldChange,
    FileDiff,
    Keys,
    Op,
    OpChange,
    Severity,
)
from opdiff.model.capabilities import Capability
from opdiff.model.commits import Part
from opdiff.model.marks import says_no
from opdiff.report.facts.fact import Comparison, Concern, Effect, Fact, grouped, internal
from opdiff.report.facts.fields import comparison_of, field_fact, has_long_value, value_text
from opdiff.report.facts.signatures import GAINED_OR_LOST_ARGUMENT, describe_differences, is_respelt, signatures_only_in
from opdiff.report.markup import Code, Phrase, code_list, joined, phrase


def op_fact(effect: Effect, file: FileDiff, change: OpChange, part: Part | Keys, path: str, line: int) -> Fact:
    """Return a fact that has no words yet, with the op's link and the commits that changed this `part` of it."""
    link = None
    if file.link and change.new and change.name not in MARKERS:
        link = file.link.replace("{op}", quote(change.name, safe=":"))
        link = quote(link.replace("{section}", quote(change.section)), safe="%/:?#&=+,;@!")
    name = change.name or '""'  # an empty name must not pass for a fact about no op
    commits = file.credits.get((change.section, change.name, part), ())
    fact = Fact(effect, ChangeKind.CHANGED, change.section, name, path, line, link=link, commits=commits)
    fact = structs.replace(fact, section_title=change.section_title)
    if (op := change.new or change.old) and (place := op.entries[0].defined_at):
        fact = structs.replace(fact, definition=place[0])
    return internal(fact, change.is_internal)


def quoted_advice(advice: str | None) -> Phrase:
    """Return upstream's words, to follow the name of an op. What it sets between backticks is code."""
    if not advice:
        return ()
    parts = re.split(r"`+([^`]+)(?:`+|$)", advice)
    return (': "', *(Code(part) if place % 2 else part for place, part in enumerate(parts) if part), '"')


def served_by(change: OpChange) -> Phrase:
    """Return the words for the new overload that takes an op's calls, if one does."""
    overload = change.verdict.served_by
    return phrase(" (the new overload {} takes the old calls)", overload) if overload else ()


def dependency_text(is_added: bool) -> str:
    """Return the words before the name of a dependency that came or went."""
    return f"{'gained' if is_added else 'lost'} a dependency on "


def dependency_facts(file: FileDiff, change: OpChange) -> Iterator[Fact]:
    """Yield a fact for each dependency that an op gained or lost."""
    for edge in change.edges:
        path = file.path if edge.is_added else file.old_path or file.path
        fact = op_fact(Effect.DEPENDENCIES, file, change, (edge.dependency,), path, edge.line)
        yield fact.saying(dependency_text(edge.is_added), is_predicate=True, member=edge.dependency)


def definition_facts(file: FileDiff, change: OpChange, verbose: bool) -> Iterator[Fact]:
    """Yield the facts of an op's new deprecation and of its changed fields."""
    if deprecation := change.new_deprecation:
        is_said = not deprecation.since or deprecation.since in (deprecation.advice or "")
        since = () if is_said else (f" (in {deprecation.since})",)
        fact = op_fact(Effect.DEPRECATED, file, change, Part.DEPRECATION, file.locate(change).path, change.line)
        yield structs.replace(fact, remark=(*since, *quoted_advice(deprecation.advice)))
    if change.fields:
        yield from _FieldReader(file, change, verbose).facts()


class _FieldReader:
    """Reads the changed fields of one op as facts about its signature, its support and the rest."""

    def __init__(self, file: FileDiff, change: OpChange, verbose: bool) -> None:
        self.file = file
        self.change = change
        self.verbose = verbose

    def facts(self) -> list[Fact]:
        """Return the facts. A field that only encodes a signature or support gets none of its own."""
        old, new = self.change.old, self.change.new
        if not (old and new):
            return [self._field(field) for field in self.change.fields]
        dialect = DIALECTS[new.dialect]
        kernels, others = [], []
        for field in self.change.fields:
            if self.change.new_deprecation and _holds_deprecation(field, dialect):
                continue  # it has a heading of its own
            if _names_a_kernel(field) and dialect.meaning(field.field[0]) is Meaning.BACKENDS:
                kernels.append(field)
            else:
                others.append(field)

        signature = list(self._signature(old, new))
        support = [
            *self._losses(old),
            *self._gains(old, new, others, has_new_kernels=any(field.absent for field in kernels)),
        ]
        facts = [*signature, *support, *(self._kernel(field, new) for field in kernels)]
        unworded = []
        for field in others:
            if (signature and field.in_signature) or (support and field.in_support):
                if self.verbose and len(field.field) > 1:
                    facts.append(self._field(field))
                elif not (field.in_signature or has_long_value(field)):
                    unworded.append(field)
            elif self.verbose:
                facts.append(self._field(field))
            elif _is_only_notation(field, old, new) and not self._is_unjudged(field):
                unworded.append(field)
            else:
                fact = self._field(field, title=dialect.field_titles.get(field.field))
                facts.append(internal(fact, self._is_internal(fact, field, old, new)))

        if unworded:  # the HTML report shows their values under the first fact about support, or else the first of all
            facts = facts or [internal(self._at(unworded[0]).saying("details of the definition changed"))]
            place = len(signature) if support else 0
            comparisons = (*facts[place].comparisons, *map(comparison_of, unworded))
            facts[place] = structs.replace(facts[place], comparisons=comparisons)
        return facts

    def _is_unjudged(self, field: FieldChange) -> bool:
        return field in self.change.verdict.unjudged

    def _is_internal(self, fact: Fact, field: FieldChange, old: Op, new: Op) -> bool:
        """Return whether a field's fact takes nothing from the op's users, and names nothing that they gain."""
        if field.field == (CONDITION,):
            return old.condition == new.condition
        if self._is_unjudged(field) or (old.deprecation and not new.deprecation):
            return False
        if not field.field and field.absent:  # one of several entries: a duplicate, unless it offers something new
            return field.absent == "new" or not any(isinstance(part, Code) for part in fact.words)
        return field.is_harmless

    def _at(self, field: FieldChange, part: Part | None = None) -> Fact:
        """Return a fact at a field's line, with the commits of `part`, or else of the field."""
        path = self.file.locate(field).path
        return op_fact(Effect.CHANGED, self.file, self.change, part or field.field, path, field.line)

    def _field(self, field: FieldChange, title: str | None = None) -> Fact:
        fact = field_fact(self._at(field), field, self.change.name, self.verbose, title)
        if has_long_value(field):
            return structs.replace(fact, comparisons=(comparison_of(field),))
        return fact

    def _signature(self, old: Op, new: Op) -> Iterator[Fact]:
        """Yield a fact for what callers can tell of a new signature, and one for what is only spelt otherwise."""
        by_respelling = grouped(dict.fromkeys(self.change.verdict.differences), lambda one: is_respelt(one, new))
        for respelt, differences in sorted(by_respelling.items()):
            yield internal(self._signature_fact(differences, old, new), respelt)

    def _signature_fact(self, differences: list[Difference], old: Op, new: Op) -> Fact:
        field = next(field for field in self.change.fields if field.in_signature)
        breaking = self.change.verdict.counts and any(difference.breaking for difference in differences)
        text = describe_differences(differences, new)
        breaks_saved_models = not breaking and any(one.severity is Severity.SAVED_MODELS for one in differences)
        if breaks_saved_models and not any(one.severity is Severity.MAY_BREAK for one in differences):
            text = (*text, " (calls in code need no change)")
        text = (*text, *served_by(self.change))
        comparison = comparison_of(field)
        if old.signatures and new.signatures:
            comparison = Comparison("signature", signatures_only_in(old, new), signatures_only_in(new, old))
        elif differences[0].kind is DifferenceKind.OVERLOAD_REMOVED:  # a whole record, since it has no signature
            text = self._field(field).words
        is_predicate = all(difference.kind in GAINED_OR_LOST_ARGUMENT for difference in differences)
        return structs.replace(
            self._at(field, Part.SIGNATURE).saying(*text, is_predicate=is_predicate),
            concern=Concern.SIGNATURE,
            breaking=breaking,
            breaks_saved_models=breaks_saved_models,
            comparisons=(comparison,),
            names_every_op=not is_predicate,
        )

    def _losses(self, old: Op) -> Iterator[Fact]:
        verdict = self.change.verdict
        # Some losses, such as that of torch's `device_check`, come from a field that says nothing else of support.
        field = next((field for field in self.change.fields if field.in_support), self.change.fields[0])
        for lost, breaking, is_unsure in (
            (verdict.lost, verdict.counts, False),
            ([one for one in verdict.weakened if one.in_full], False, False),
            (verdict.doubtful_losses, False, True),
        ):
            if lost:
                fact = self._at(field, Part.LOSS)
                fact = internal(structs.replace(fact, concern=Concern.LOST_SUPPORT, breaking=breaking), is_unsure)
                yield from _support_facts(fact, "may have lost" if is_unsure else "lost", lost, old)

    def _gains(self, old: Op, new: Op, fields: Sequence[FieldChange], has_new_kernels: bool) -> Iterator[Fact]:
        """Yield the support that the op gained, less the backends if the facts of its new kernels name those."""
        field = next((field for field in fields if field.in_support), None)
        if field is None:
            return
        gained = [capability for capability in self.change.verdict.gained if not _is_vague(capability)]
        if has_new_kernels:
            gained = [capability for capability in gained if capability.category is not Category.BACKEND]
        fact = structs.replace(self._at(field, Part.GAIN), concern=Concern.GAINED_SUPPORT)
        revisions = [capability for capability in gained if _is_revision(capability, old)]
        yield from (_revision_fact(fact, revision, new) for revision in revisions)
        yield from _support_facts(fact, "gained", [one for one in gained if one not in revisions], new)

    def _kernel(self, field: FieldChange, new: Op) -> Fact:
        if field.absent:
            text, concern = "gained a kernel for ", Concern.GAINED_SUPPORT
            kernels = phrase(" ({})", value_text(field.new))
        else:
            text, concern = "changed the kernel for ", Concern.DETAIL
            kernels = phrase(" to {} (was {})", value_text(field.new), value_text(field.old))
        fact = structs.replace(self._at(field), concern=concern, comparisons=(comparison_of(field),))
        backend = field.field[1]
        # A key that stands for many backends, as that of a composite does, says how the op is written.
        fact = internal(fact, not field.absent or backend not in new.support.backends)
        if self.verbose:
            return fact.saying(text, Code(backend), *kernels, is_predicate=True)
        return fact.saying(text, is_predicate=True, member=backend)


def _holds_deprecation(change: FieldChange, dialect: Dialect) -> bool:
    """Return whether a field, or a further entry of the op, is where a deprecation is written."""
    if change.field:
        return change.field[0] in dialect.deprecation_fields
    return (
        change.absent == "old"
        and isinstance(change.new, dict)
        and not dialect.deprecation_fields.isdisjoint(change.new)
    )


def _names_a_kernel(change: FieldChange) -> bool:
    """Return whether a backend got a kernel, or another one. A lost kernel is reported as lost support."""
    if len(change.field) != 2 or not isinstance(change.new, str):
        return False
    return not (says_no(change.new) or (not change.absent and says_no(str(change.old))))


def _is_only_notation(change: FieldChange, old: Op, new: Op) -> bool:
    """Return whether a field is the dialect's notation for signatures or support, and means little by itself."""
    if not change.field:  # a further entry with a signature that the op has anyway
        return bool(change.absent and old.signatures) and set(old.signatures) == set(new.signatures)
    if change.in_support:
        is_plain_list = isinstance(change.old, list) and len(change.field) == 1 and not has_long_value(change)
        has_same_support = old.support == new.support and old.features == new.features
        return has_same_support or not is_plain_list
    return change.in_signature and bool(old.signatures and new.signatures)


def _is_revision(gained: Capability, old: Op) -> bool:
    """Return whether it is only a new implementation, for opsets in which the op worked anyway."""
    return gained.category is Category.OPSET and bool(gained.rows) and all(map(old.support.covers, gained.rows))


def _revision_fact(fact: Fact, revision: Capability, op: Op) -> Fact:
    """Return `fact` worded for the new implementations of an op, by the opsets in which they start."""
    noun = "conversion" if any(handled_opsets(entry.value) for entry in op.entries) else "version"
    starts = [str(first) for first in sorted({row.opsets.first for row in revision.rows if row.opsets})]
    if len(starts) == 1:
        text = phrase(f"gained a new {noun} for opset {{}} and later", starts[0])
    else:
        text = (f"gained new {noun}s for opsets ", *code_list(starts))
    return fact.saying(*text, is_predicate=True, gist=fact.saying(f"gained a new {noun}", is_predicate=True))


def _in_words(switch: str) -> str:
    """Return "support for dynamic shapes" for `supports_dynamic_shapes`, and any other switch as it is."""
    feature = re.fullmatch(r"supports?_(\w+)", switch)
    return f"support for {feature[1].replace('_', ' ')}" if feature else switch


def _is_vague(gained: Capability) -> bool:
    """Return whether it is "everything else, in part", as from a fallback that may or may not work."""
    return gained.all_but and bool(gained.rows) and all(row.partial for row in gained.rows)


def _support_facts(fact: Fact, verb: str, capabilities: Sequence[Capability], op: Op) -> Iterator[Fact]:
    """Yield `fact` worded for each capability of `op`. What several arguments gained or lost alike is said once."""
    parameters = {row.parameter for row in op.support.rows}
    for capability, alike in grouped(capabilities, lambda capability: replace(capability, place="")).items():
        text = phrase(f"{verb} {capability.wording}", *capability.values)
        gist = None
        if capability.category not in (Category.SUPPORTED, Category.BACKEND, Category.OTHER):
            gist = fact.saying(f"{verb} {capability.category.value}s", is_predicate=True)
        worded = fact.saying(*text, is_predicate=True, gist=gist)
        places = [one.place for one in alike if one.place]
        if places and capability.category is Category.OTHER and capability.names == ("true",):  # a switch
            places = [_in_words(place) for place in places]
            noun = "" if "support" in places[0] else "support for "
            switches = joined([(place if " " in place else Code(place),) for place in places], ", ")
            worded = fact.saying(f"{verb} {noun}", *switches, is_predicate=True)
        elif places == ["opsets"] and capability.category is Category.OTHER:  # named, and not numbered
            opsets = replace(capability, category=Category.OPSET)
            worded = fact.saying(*phrase(f"{verb} {opsets.wording}", *opsets.values), is_predicate=True)
        elif places == ["module"] and verb == "gained" and not capability.all_but:
            worded = fact.saying("became available in the module ", *code_list(capability.names), is_predicate=True)
        elif places and capability.category is Category.OTHER and not capability.all_but:
            worded = fact.saying(*code_list(places), f" {verb} ", *code_list(capability.names))
        elif places and set(places) != parameters:
            named = [place for place in places if not place.startswith("__")] or places  # `__ret_0` follows the inputs
            worded = fact.saying(*text, " for ", *code_list(named), is_predicate=True, gist=worded if gist else None)
        yield structs.replace(worded, names_every_op=capability.category is Category.SUPPORTED)
