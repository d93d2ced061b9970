"""What a rule reports."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that a rule objects to. `waived` holds the reason of the waiver that made it a note."""

    rule: str
    level: str
    path: str
    line: int
    message: str
    section: str | None = None
    op: str | None = None
    waived: str | None = None
