"""What a caller wants from a source."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from fnmatch import fnmatchcase, translate
from pathlib import Path

from msgspec import Struct, structs

from opdiff.config.profiles import Profile, profile_for, profile_named, sighting_among
from opdiff.config.scope import matches_path
from opdiff.files.weights import MODEL_GLOBS
from opdiff.shipped import profile_names

_DEFAULT_SUFFIXES = (".yaml", ".yml")
DEFAULT_GLOBS = tuple(f"*{suffix}" for suffix in _DEFAULT_SUFFIXES)
DEFAULT_STORE = Path("snapshots")
PACKAGE_NAME = r"[A-Za-z0-9](?:[A-Za-z0-9._-]*[A-Za-z0-9])?"


def matches_any(name: str, globs: Iterable[str]) -> bool:
    """Whether one of the globs matches the whole name."""
    return any(fnmatchcase(name, glob) for glob in globs)


class Selection(Struct, frozen=True):
    """The files of a release that are to be read, and the profile that chose them."""

    paths: list[str]
    profile: str | None = None


class Request(Struct, frozen=True):
    """Which files to read, and where to look for releases."""

    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    also: tuple[str, ...] = ()  # read beside the default choice
    store: Path = DEFAULT_STORE
    index_url: str | None = None
    platform: str | None = None
    offline: bool = False
    python: str | None = None
    profile: str | bool = True  # the name of the profile to use, or whether to look for one
    configured: tuple[str, ...] = ()  # the globs of the user's [[file]] tables, which a profile does not leave out
    api: tuple[str, ...] = ()  # modules that are read in place of the default choice
    deprecation_files: tuple[str, ...] = ()  # globs for the modules that are fetched along with the files

    def wants(self, path: str) -> bool:
        """Whether a file is to be read where there is no profile."""
        return matches_any(path, self.include or (*DEFAULT_GLOBS, *self.also)) and not matches_any(path, self.exclude)

    def select(self, package: str | None, paths: Collection[str], *, stored: bool = False) -> Selection:
        """Choose from all the files of one release. A snapshot's were chosen when it was `stored`, so all count."""
        profile, territory = self._choose_profile(package, paths)
        if self.api and not self.include:
            return Selection([], profile.name if profile else None)
        known = set(profile.files_among(paths)) if profile else set()
        if profile and not self.include and not stored and (known or profile.config.api):
            chosen = [path for path in paths if path in known or self._wants_beside_profile(path, territory)]
            return Selection([path for path in chosen if not matches_any(path, self.exclude)], profile.name)
        request = structs.replace(self, also=("*",)) if stored else self
        if not (package or any(map(request.wants, paths))):  # a folder with no lists may be one of models
            request = structs.replace(request, also=MODEL_GLOBS)
        return Selection([path for path in paths if request.wants(path)], profile.name if profile else None)

    def modules_among(self, paths: Collection[str], profile: str | None) -> list[str]:
        """The modules that are sure to be needed. Opening a remote source again for them would cost more."""
        globs = self.deprecation_files + (profile_named(profile).config.deprecation_files if profile else ())
        if not globs:
            return []
        wanted = re.compile(f"(?:.*/)?(?:{'|'.join(map(translate, globs))})")
        return sorted(filter(wanted.match, paths))

    def _choose_profile(self, package: str | None, paths: Collection[str]) -> tuple[Profile | None, str | None]:
        """The profile, and the folder whose files it alone chooses. That is None in a package of another name."""
        if isinstance(self.profile, str):
            return profile_named(self.profile), ""
        if not self.profile:
            return None, None
        if (profile := profile_for(package)) and not profile.needs_probe:
            return profile, ""
        if sighting := sighting_among(paths, profile_names()):
            return sighting.profile, None if package else sighting.root
        return None, None

    def _wants_beside_profile(self, path: str, territory: str | None) -> bool:
        """A project that merely holds a copy of a known package still has lists of its own."""
        if not path.endswith(_DEFAULT_SUFFIXES):
            return matches_any(path, self.also)
        if territory is None or not path.startswith(territory):
            return True
        return any(matches_path(glob, path) for glob in self.configured)


def normalise(name: str) -> str:
    """PEP 503's form of a package name. packaging's own takes longer to import than a small diff takes to run."""
    return re.sub(r"[-_.]+", "-", name).lower()
