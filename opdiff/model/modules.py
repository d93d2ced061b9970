"""The Python modules of a release, which are fetched only when a name leads to them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from opdiff.errors import OpdiffError

MODULE_SUFFIXES = (".py", ".pyi", ".so", ".pyd")


class Members(Protocol):
    """An open source."""

    def read_each(self, paths: Sequence[str]) -> tuple[dict[str, bytes], dict[str, OpdiffError]]:
        """The bytes of the members that could be read, and the error of each that could not."""

    def close(self) -> None:
        """Let go of whatever is held open."""


class Modules:
    """`paths` has every module of the release, and `visited` the bytes of those that were asked for.

    `reopen` opens the release's source again, which happens when a module is first needed. `close` lets go of it.
    A snapshot lacks the bytes of the modules in `withheld`, and is not `complete` if it lacks even their paths.
    """

    def __init__(
        self,
        paths: Iterable[str] = (),
        reopen: Callable[[], Members] | None = None,
        *,
        withheld: Iterable[str] = (),
        complete: bool = True,
    ) -> None:
        self.withheld = frozenset(withheld)
        self.paths = self.withheld.union(path for path in paths if path.endswith(MODULE_SUFFIXES))
        self.complete = complete
        self.visited: dict[str, bytes] = {}
        self._failed: dict[str, OpdiffError] = {}
        self._reopen = reopen
        self._source: Members | None = None

    def prefetch(self, paths: Iterable[str]) -> None:
        """Fetch several modules together, which spares a remote source many requests."""
        wanted = set(paths) - self.visited.keys() - self._failed.keys() - self.withheld
        if wanted and self._reopen:
            self._source = self._source or self._reopen()
            self.fetch_from(self._source, wanted)

    def fetch_from(self, source: Members, paths: Iterable[str]) -> None:
        """Read modules from the release's source while that is open."""
        if wanted := sorted(set(paths) - self.withheld):
            contents, errors = source.read_each(wanted)
            self.visited |= contents
            self._failed |= errors

    def read(self, path: str) -> bytes | OpdiffError | None:
        """A module's bytes, its fault, or None if it is withheld. A fault of the whole source is raised."""
        self.prefetch([path])
        if path in self.visited:
            return self.visited[path]
        return self._failed.get(path)

    def close(self) -> None:
        """Let go of the source, until another module is needed."""
        if self._source:
            self._source.close()
            self._source = None
