"""Changes in the words of `log`, which gives each one line."""

from opdiff.model import ChangeKind, FileDiff, OpChange
from opdiff.model.released import Change, field_change
from opdiff.report.facts import Event, ListDiff
from opdiff.report.lines import clauses_in_a_row
from opdiff.report.markup import Phrase, joined
from opdiff.report.wording import dependency_clause, describe_setting


def describe(change: Change, verbose: bool) -> Phrase:
    """A changed setting or dependency."""
    if change.dependency is not None:
        return dependency_clause(change.dependency, change.kind == ChangeKind.DEPENDENCY_ADDED).words
    return describe_setting(field_change(change), verbose)


def revision_of(change: OpChange) -> Phrase:
    """All that changed within one op, on one line."""
    facts = ListDiff((), False, [FileDiff("", None, "changed", ops=(change,))]).facts
    parts: list[Phrase] = [("deprecated", *fact.remark) for fact in facts if fact.event is Event.DEPRECATED]
    if revisions := [fact for fact in facts if fact.event is Event.CHANGED]:
        parts.append(clauses_in_a_row(revisions))
    return joined(parts, "; ")
