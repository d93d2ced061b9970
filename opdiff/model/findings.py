"""What a rule reports."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace

from opdiff.model.capabilities import Capability
from opdiff.model.signature import Difference


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that a rule objects to. `waived` holds the reason of the waiver that made it a note.

    `old_place` is set when `line` is in the old version of the file, and names that version. `details` tell this
    finding from others of the same rule and op, in a form that waivers can hold. `differences` are a signature's,
    `lost` is what the op can no longer do, and `advice` is upstream's own words on what to use instead.
    """

    rule: str
    level: str
    path: str
    line: int
    message: str
    section: str | None = None
    op: str | None = None
    waived: str | None = None
    old_place: str | None = field(default=None, compare=False)
    details: tuple[str, ...] = field(default=(), compare=False, repr=False)
    differences: tuple[Difference, ...] = field(default=(), compare=False, repr=False)
    lost: tuple[Capability, ...] = field(default=(), compare=False, repr=False)
    advice: str | None = field(default=None, compare=False, repr=False)


def first_of_each_group(
    findings: Iterable[Finding], group_of: Callable[[Finding], Hashable | None], remark: Callable[[int], str]
) -> list[Finding]:
    """The findings of no group, and then the first of each, with a remark on the group's size."""
    kept = []
    groups: dict[Hashable, list[Finding]] = {}
    for finding in findings:
        if (group := group_of(finding)) is None:
            kept.append(finding)
        else:
            groups.setdefault(group, []).append(finding)
    for first, *others in groups.values():
        if others:
            first = replace(first, message=f"{first.message} ({remark(len(others) + 1)})")
        kept.append(first)
    return kept
