"""[[file]]: how to read the files that a glob matches."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from opdiff.config.tables import Expected, Strings, Table, TomlFile

SHAPES = ("lists", "table", "tables", "graph", "record", "settings")


class ReadOptions(NamedTuple):
    """How to read a file. None leaves a choice to opdiff."""

    format: str | None = None
    shape: str | None = None
    key: str | None = None  # the field that names a record
    pattern: str | None = None
    ops: tuple[str, ...] | None = None  # globs for the keys that hold ops; the rest of a tree is settings
    dialect: str | None = None
    title: str | None = None  # the files that share one form one op list

    def over(self, weaker: ReadOptions) -> ReadOptions:
        """These choices, and `weaker`'s where this leaves one open."""
        chosen = {name: value for name, value in self._asdict().items() if value not in (None, "")}
        return weaker._replace(**chosen)


class FileRule(NamedTuple):
    """One [[file]] table."""

    path: str
    options: ReadOptions


def file_rules(toml: TomlFile, data: Table, choices: Mapping[str, tuple[str, ...]]) -> tuple[FileRule, ...]:
    """The [[file]] tables. `choices` holds the names of the formats and dialects."""
    keys: dict[str, Expected] = {"path": str, "shape": SHAPES, "key": str, "pattern": str, "ops": Strings, "list": str}
    rules = []
    for table, _ in toml.each(data, "file", {**keys, **choices}, required=["path"]):
        options = ReadOptions(
            format=table.get("format"),
            shape=table.get("shape"),
            key=table.get("key"),
            pattern=table.get("pattern"),
            ops=tuple(table["ops"]) if "ops" in table else None,
            dialect=table.get("dialect"),
            title=table.get("list"),
        )
        rules.append(FileRule(table["path"], options))
    return tuple(rules)
