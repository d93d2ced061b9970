"""Finding and reading a configuration."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct, structs

from opdiff import files
from opdiff.config.file_rules import FileRule, ReadOptions, file_rules
from opdiff.config.policy import POLICY_KEYS, Policy, policy_of
from opdiff.config.renames import Renames, declared_renames
from opdiff.config.scope import matches_path
from opdiff.config.tables import Expected, NameOrFalse, Strings, Table, Tables, TomlFile
from opdiff.errors import OpdiffError

_KEYS: dict[str, Expected] = {
    "include": Strings,
    "exclude": Strings,
    "api": Strings,
    "profile": NameOrFalse,
    "file": Tables,
    "rename": Tables,
    **POLICY_KEYS,
}
_OUR_TABLE = rb"(?m)^(?:\xef\xbb\xbf)?[ \t\[]*tool\.opdiff\b"


class Config(Struct, frozen=True):
    """A whole configuration. Without arguments it is the one of a project that has none."""

    toml: TomlFile = TomlFile()
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    file_rules: tuple[FileRule, ...] = ()
    renames: Renames = Renames()
    policy: Policy = Policy()
    profile: str | bool = True  # the name of the profile to use, or whether to look for one
    api: tuple[str, ...] = ()  # the modules whose public names are ops

    @property
    def named_files(self) -> tuple[str, ...]:
        """The globs of the files that are read because a [[file]] gives them a format, a pattern or a list."""
        return tuple(rule.path for rule in self.file_rules if rule.options.names_a_list)

    @property
    def deprecation_files(self) -> tuple[str, ...]:
        """The globs of the Python files in which the deprecations of some file's ops are written."""
        return tuple(glob for rule in self.file_rules for glob in rule.options.deprecations or ())

    def with_policy_of(self, weaker: Config) -> Config:
        """This configuration, with another's overrides beneath its own."""
        overrides = (*weaker.policy.overrides, *self.policy.overrides)
        return structs.replace(self, policy=structs.replace(self.policy, overrides=overrides))

    def reading(self, *paths: str) -> ReadOptions:
        """The options of every [[file]] that matches one of the paths; later ones win."""
        chosen = ReadOptions()
        for rule in self.file_rules:
            if any(matches_path(rule.path, path) for path in paths):
                chosen = rule.options.over(chosen)
        return chosen


def load_config(path: Path | None, choices: Mapping[str, tuple[str, ...]]) -> Config:
    """Read `path`, or else the nearest configuration from here up to the root of the repository.

    `choices` holds the names that `format` and `dialect` may have.
    """
    path = path or _discover()
    if path is None:
        return Config()
    toml = TomlFile(path, files.read_text(path))
    data = parse_toml(toml)
    if path.name == "pyproject.toml":
        data = data.get("tool", {}).get("opdiff", {})
    return config_of(toml, data, choices)


def config_of(toml: TomlFile, data: Table, choices: Mapping[str, tuple[str, ...]] | None) -> Config:
    """The configuration that a parsed file holds. Without `choices`, any format and dialect may be named."""
    toml.check(data, _KEYS, "opdiff")
    return Config(
        toml=toml,
        include=tuple(data.get("include", ())),
        exclude=tuple(data.get("exclude", ())),
        file_rules=file_rules(toml, data, choices or {"format": str, "dialect": str}),
        renames=declared_renames(toml, data),
        policy=policy_of(toml, data),
        profile=data.get("profile", True),
        api=tuple(data.get("api", ())),
    )


def parse_toml(toml: TomlFile) -> Table:
    """The tables of a TOML file."""
    import tomllib

    try:
        return tomllib.loads(toml.text)
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        raise OpdiffError(f"not valid TOML: {error}", str(toml.path), int(line[1]) if line else None) from None


def _discover() -> Path | None:
    folder = Path()
    for _ in (Path.cwd(), *Path.cwd().parents):
        own, project = folder / "opdiff.toml", folder / "pyproject.toml"
        if own.is_file():
            return own
        if project.is_file() and re.search(_OUR_TABLE, files.read_bytes(project)):
            return project
        if (folder / ".git").exists():
            break
        folder /= ".."
    return None
