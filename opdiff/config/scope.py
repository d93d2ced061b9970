"""The globs by which a table of the configuration says what it applies to."""

from fnmatch import fnmatchcase

from msgspec import Struct


class Scope(Struct, frozen=True):
    """Globs for a file and a section. One that is left out matches everything."""

    path: str | None = None
    section: str | None = None

    def covers(self, path: str, section: str | None) -> bool:
        """Whether both globs match."""
        return matches_path(self.path, path) and matches(self.section, section)


def matches(glob: str | None, value: str | None) -> bool:
    """Whether a glob matches. No glob, or `*`, also matches where there is no value."""
    if glob is None or glob == "*":
        return True
    return value is not None and fnmatchcase(value, glob)


def matches_path(glob: str | None, path: str) -> bool:
    """A file has a longer path when it is named on its own than within its release, so the tail counts too."""
    return matches(glob, path) or matches(f"*/{glob}", path)
