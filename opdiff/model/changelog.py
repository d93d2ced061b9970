"""The diffs of several releases."""

from dataclasses import dataclass

from opdiff.errors import OpdiffError
from opdiff.model.changes import Diff


@dataclass(frozen=True, slots=True)
class Changelog:
    """The differences between releases in a row, oldest first."""

    diffs: tuple[Diff, ...]

    @property
    def errors(self) -> tuple[OpdiffError, ...]:
        """The distinct errors of all the diffs."""
        distinct = {str(error): error for diff in self.diffs for error in diff.errors}
        return tuple(distinct.values())
