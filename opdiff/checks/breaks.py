"""Each kind of break: its rule, its level and its words. The gate and `impact` both report these."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from opdiff.model import Category, Deprecation, Difference, Severity
from opdiff.model.capabilities import Capability

REMOVED = "op-removed"
DENIED = "op-denied"
RENAMED = "op-renamed"
MOVED = "op-moved"
DEPRECATED = "op-deprecated"
SIGNATURE_BROKEN = "signature-broken"
SAVED_MODELS_BROKEN = "saved-models-broken"
STALE_SIGNATURE = "stale-signature"
DISPATCH_REMOVED = "dispatch-removed"
SUPPORT_REMOVED = "support-removed"


class Break(NamedTuple):
    """One thing that befell an op. `opening` has a {} for its name, and `tail` follows. The rest is as in a Finding."""

    rule: str
    level: str
    opening: str
    tail: str = ""
    details: tuple[str, ...] = ()
    differences: tuple[Difference, ...] = ()
    lost: tuple[Capability, ...] = ()
    advice: str | None = None

    def message(self, op: str) -> str:
        """The words for an op of this name."""
        words = self.opening.format(op) + self.tail
        if self.advice:
            words += f'; upstream says: "{self.advice}"'
        return words


def where(section: str | None) -> str:
    """How a message names a section."""
    return f"section '{section}'" if section else "the list"


def removed(place: str | None, hint: str | None = None, advice: str | None = None) -> Break:
    """An op that could be used left its list. `hint` is a new name that is much like its own."""
    tail = f" from {place}" if place else ""
    if hint:
        tail += f" (possibly renamed to '{hint}')"
    return Break(REMOVED, "error", "'{}' was removed", tail, advice=advice)


def denied(section: str) -> Break:
    """An op entered a deny list."""
    return Break(DENIED, "error", "'{}' was added to ", f"{where(section)}, which is a deny list")


def renamed(old_name: str, new_name: str) -> Break:
    """A declared rename took place."""
    return Break(RENAMED, "error", "'{}' was renamed to ", f"'{new_name}'", (f"from {old_name}",))


def moved(old_section: str | None, section: str) -> Break:
    """An op went to another section."""
    tail = f"{where(old_section)} to {where(section)}"
    return Break(MOVED, "warning", "'{}' moved from ", tail, (f"from {old_section}",))


def deprecated(deprecation: Deprecation) -> Break:
    """Upstream says that an op is to go."""
    tail = f" in {deprecation.since}" if deprecation.since else ""
    level = "note"
    if deprecation.ends_op:
        level, tail = "warning", f"{tail}, and fails from then on"
    return Break(DEPRECATED, level, "'{}' is deprecated", tail, advice=deprecation.advice or None)


def of_signature(differences: Sequence[Difference]) -> Iterator[Break]:
    """The differences that break calls, or else those that break only what a saved model holds."""
    if found := [difference for difference in differences if difference.breaking]:
        yield _with_differences(Break(SIGNATURE_BROKEN, "error", "the signature of '{}' broke"), found)
    elif found := [difference for difference in differences if difference.severity is Severity.SAVED_MODELS]:
        opening = "the signature of '{}' breaks saved models"
        yield _with_differences(Break(SAVED_MODELS_BROKEN, "warning", opening), found)


def stale_signature(differences: Sequence[Difference]) -> Break:
    """A copy of a signature is out of date, though calls still work."""
    return _with_differences(Break(STALE_SIGNATURE, "warning", "the signature of '{}' changed"), differences)


def _with_differences(bare: Break, found: Sequence[Difference]) -> Break:
    details = tuple(f"{difference.kind}: {'; '.join(difference.values)}" for difference in found)
    return bare._replace(tail=f": {'; '.join(map(str, found))}", details=details, differences=tuple(found))


def of_support(lost: Sequence[Capability], level: str = "error") -> Iterator[Break]:
    """The back ends that an op lost, and then all else."""
    by_rule: dict[str, list[Capability]] = {}
    for capability in lost:
        rule = DISPATCH_REMOVED if capability.category is Category.BACK_END else SUPPORT_REMOVED
        by_rule.setdefault(rule, []).append(capability)
    for rule, found in by_rule.items():
        details = tuple(detail for capability in found for detail in capability.details)
        yield Break(rule, level, "'{}' lost ", "; ".join(map(str, found)), details, lost=tuple(found))
