"""[[file]]: how to read the files that a glob matches."""

from __future__ import annotations

import re
from collections.abc import Mapping

from msgspec import Struct, structs

from opdiff.config.registrations import Registration, registrations_of
from opdiff.config.tables import Expected, Globs, Regex, Strings, Table, Tables, TomlFile

SHAPES = ("lists", "table", "tables", "graph", "record", "settings")
_KEYS: dict[str, Expected] = {
    "path": Globs,
    "list": str,
    "shape": SHAPES,
    "key": str,
    "ops": Strings,
    "pattern": Regex,
    "ignore": Regex,
    "register": Tables,
    "python": Strings,
    "link": str,
    "lower_case": bool,
    "strip": Regex,
    "signatures": bool,
    "deprecations": Strings,
}


class ReadOptions(Struct, frozen=True):
    """How to read a file. None leaves a choice to opdiff."""

    format: str | None = None
    shape: str | None = None
    key: str | None = None  # the field that names a record
    pattern: str | None = None
    ops: tuple[str, ...] | None = None  # globs for the keys that hold ops; the rest of a tree is settings
    dialect: str | None = None
    title: str | None = None  # the files that share one form one op list
    ignore: str | None = None  # a regular expression for the text or the unreadable names to pass over
    registrations: tuple[Registration, ...] | None = None
    python: tuple[str, ...] | None = None  # templates for how the ops are spelt in Python
    signatures: bool | None = None  # whether the ops that a Python file lists are looked up as its functions
    deprecations: tuple[str, ...] | None = None  # globs for the Python files that say which ops are deprecated
    link: str | None = None  # the URL of an op's documentation, with {op} and {section}
    lower_case: bool | None = None  # whether the package looks its ops up in lower case
    strip: str | None = None  # a regular expression for what it then takes off a name

    @property
    def names_a_list(self) -> bool:
        """Whether these choices say that a file holds ops, whatever its extension."""
        return bool(self.format or self.pattern or self.title)

    def over(self, weaker: ReadOptions) -> ReadOptions:
        """These choices, and `weaker`'s where this leaves one open."""
        chosen = {name: value for name, value in structs.asdict(self).items() if value not in (None, "")}
        return structs.replace(weaker, **chosen)

    def over_profile(self, profile: ReadOptions) -> ReadOptions:
        """The same, less those of a profile's choices that would keep these from taking effect."""
        if self.pattern or self.format not in (None, profile.format):
            profile = structs.replace(profile, format=None)
        if self.pattern or self.format not in (None, "pattern"):
            profile = structs.replace(profile, pattern=None, ignore=None)
        if self.shape or self.ops is not None:
            profile = structs.replace(profile, shape=None, ops=None)
        return self.over(profile)


class FileRule(Struct, frozen=True):
    """One glob of a [[file]] table, and what the table says."""

    path: str
    options: ReadOptions


def _link(toml: TomlFile, table: Table) -> str | None:
    link: str | None = table.get("link")
    if link and re.search(r"[{}]", re.sub(r"\{(?:op|section)\}", "", link)):
        raise toml.error("'link' can only hold {op} and {section} in braces", "link")
    if link and not re.match(r"https?://|[^:]*(?:[/#?]|$)", link):
        raise toml.error("'link' must be a relative URL, or start with https:// or http://", "link")
    return link


def file_rules(toml: TomlFile, data: Table, choices: Mapping[str, Expected]) -> tuple[FileRule, ...]:
    """The [[file]] tables. `choices` holds the names of the formats and dialects."""
    rules = []
    for table, _ in toml.each(data, "file", {**_KEYS, **choices}, required=["path"]):
        registrations = registrations_of(toml, table)
        options = ReadOptions(
            format=table.get("format", "registrations" if registrations else None),
            shape=table.get("shape"),
            key=table.get("key"),
            pattern=table.get("pattern"),
            ops=tuple(table["ops"]) if "ops" in table else None,
            dialect=table.get("dialect", "python" if table.get("signatures") else None),
            title=table.get("list"),
            ignore=table.get("ignore"),
            registrations=registrations,
            python=tuple(table["python"]) if "python" in table else None,
            lower_case=table.get("lower_case"),
            strip=table.get("strip"),
            signatures=table.get("signatures"),
            deprecations=tuple(table["deprecations"]) if "deprecations" in table else None,
            link=_link(toml, table),
        )
        globs = [table["path"]] if isinstance(table["path"], str) else table["path"]
        rules += [FileRule(glob, options) for glob in globs]
    return tuple(rules)
