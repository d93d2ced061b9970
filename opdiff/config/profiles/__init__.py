"""Profiles: the configurations that opdiff ships, one for each package that it knows, and the choice among them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from fnmatch import fnmatchcase, translate
from functools import cache

from msgspec import Struct

from opdiff.config.loading import Config, config_of, parse_toml
from opdiff.config.tables import TomlFile
from opdiff.errors import OpdiffError, suggestion
from opdiff.shipped import profile_names, profile_path, profile_text

# A package may lie a few folders down, but not in a folder that holds copies of other projects or of itself.
_COPIES = r"\.[^/]*|_?vendor(?:ed)?|(?:third|3rd)[_-]?party|external|\w+-packages|node_modules|build|snapshots"
_PREFIX = rf"(?:(?!(?:{_COPIES})/)[^/]+/){{0,3}}?"
_SOURCE_FOLDER = r"(?<![^/])(?:src|python|py)/$"


class Profile(Struct, frozen=True):
    """How one package is read.

    `packages` are globs for its names, and `signs` the starts of paths that only it has. `probe` names the script
    that `probe:` runs for it.
    """

    name: str
    packages: tuple[str, ...]
    signs: tuple[str, ...]
    config: Config
    probe: str | None = None

    @property
    def needs_probe(self) -> bool:
        """Whether the package's ops are compiled in, so that the profile has no files to read."""
        return not (self.config.include or self.config.named_files or self.config.api)

    @property
    def example(self) -> str:
        """The glob of some files, or the name of a module, that the profile reads."""
        return (self.config.named_files or self.config.api)[0]

    def is_for(self, package: str | None) -> bool:
        """Whether a package's normalised name is one of this profile's."""
        return package is not None and any(fnmatchcase(package, glob) for glob in self.packages)

    def files_among(self, paths: Iterable[str]) -> list[str]:
        """The paths that the profile reads."""
        wanted = _any_of((*self.config.include, *self.config.named_files))
        unwanted = _any_of(self.config.exclude)
        return [path for path in paths if wanted.match(path) and not unwanted.match(path)]


class Sighting(Struct, frozen=True):
    """A profile, the path that tells of it, and the folder in which that project lies."""

    profile: Profile
    path: str
    root: str


@cache
def profile_named(name: str) -> Profile:
    """One shipped profile."""
    if name not in profile_names():
        raise OpdiffError(f"there is no profile '{name}'{suggestion(name, profile_names())}")
    toml = TomlFile(profile_path(name), profile_text(name))
    data = parse_toml(toml)
    about = data.pop("profile")
    config = config_of(toml, data, None)
    return Profile(name, tuple(about["packages"]), tuple(about.get("signs", ())), config, about.get("probe"))


def profile_for(package: str | None) -> Profile | None:
    """The profile that has a package's name."""
    for name in profile_names() if package else ():
        if profile_named(name).is_for(package):
            return profile_named(name)
    return None


def sighting_among(paths: Collection[str], names: Iterable[str]) -> Sighting | None:
    """Which of these profiles the paths tell of. The one nearest the top wins; a tie means a mixture, and so none."""
    owners = {sign: profile_named(name) for name in names for sign in profile_named(name).signs}
    pattern = re.compile(f"({_PREFIX})({'|'.join(map(re.escape, owners)) or '(?!)'})")
    nearest: dict[str, Sighting] = {}
    for match in filter(None, map(pattern.match, paths)):
        sighting = Sighting(owners[match[2]], match.string, re.sub(_SOURCE_FOLDER, "", match[1]))
        name = sighting.profile.name
        nearest[name] = min(nearest.get(name, sighting), sighting, key=_depth)
    ranked = sorted(nearest.values(), key=_depth)
    if not ranked or (len(ranked) > 1 and _depth(ranked[0]) == _depth(ranked[1])):
        return None
    return ranked[0]


def _depth(sighting: Sighting) -> int:
    return sighting.root.count("/")


def _any_of(globs: Iterable[str]) -> re.Pattern[str]:
    """One expression for all the globs, since a wheel can have tens of thousands of members."""
    return re.compile(f"{_PREFIX}(?:{'|'.join(map(translate, globs)) or '(?!)'})")
