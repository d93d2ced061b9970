"""Checking the tables of a TOML file, with errors that name the line."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from opdiff.errors import OpdiffError, suggestion


class Strings:
    """Stands for a list of strings among the types that a key may have."""


class Globs:
    """Stands for a string, or a list of them, among the types that a key may have."""


class Arguments:
    """Stands for a list of positions and keywords among the types that a key may have."""


class NameOrFalse:
    """Stands for a string or a truth value among the types that a key may have."""


class Regex:
    """Stands for a regular expression among the types that a key may have."""


class Tables:
    """Stands for an array of tables among the types that a key may have."""


Expected = type | tuple[str, ...]  # a type, or the words to choose from
Table = dict[str, Any]

_TYPE_NAMES: dict[type, str] = {
    str: "a string in quotes",
    bool: "true or false",
    int: "a number",
    dict: "a table",
    Strings: "a list of strings",
    Globs: "a string in quotes, or a list of them",
    Arguments: "a list of positions from 0 and of keywords, such as [0, 'name']",
    NameOrFalse: "a name in quotes, or false",
    Regex: "a string in quotes",
}


class TomlFile(Struct, frozen=True):
    """The text of a configuration. The TOML parser keeps no positions, so lines are looked up in it."""

    path: Path | None = None
    text: str = ""

    def error(self, cause: str, word: str) -> OpdiffError:
        """An error at the first line that mentions `word`."""
        found = re.search(rf"^[^#\n]*(?<![\w-]){re.escape(word)}(?![\w-])", self.text, re.M)
        line = self.text.count("\n", 0, found.start()) + 1 if found else None
        return OpdiffError(cause, str(self.path), line)

    def check(self, table: object, keys: Mapping[str, Expected], name: str) -> None:
        """Refuse a table with an unknown key or a value of the wrong type."""
        if not isinstance(table, dict):
            raise self.error(f"'{name}' must hold tables", name)
        for key, value in table.items():
            if key not in keys:
                raise self.error(f"unknown key '{key}'{suggestion(key, list(keys))}", key)
            self._check_value(key, value, keys[key])

    def _check_value(self, key: str, value: object, expected: Expected) -> None:
        if isinstance(expected, tuple):
            if value not in expected:
                raise self.error(f"'{key}' cannot be '{value}'{suggestion(str(value), list(expected))}", str(value))
        elif expected is Tables:
            if not isinstance(value, list):
                raise self.error(f"'{key}' must be written [[{key}]]", key)
        elif not _is_of_type(value, expected):
            raise self.error(f"'{key}' must be {_TYPE_NAMES[expected]}", key)
        elif expected is Regex:
            self._check_regex(key, str(value))

    def _check_regex(self, key: str, pattern: str) -> None:
        try:
            re.compile(pattern)
        except (re.error, OverflowError, RecursionError) as error:
            word = pattern if pattern in self.text else key
            raise self.error(f"'{key}' is not a regular expression: {error}", word) from None

    def each(
        self, data: Table, name: str, keys: Mapping[str, Expected], required: Sequence[str] = ()
    ) -> Iterator[tuple[Table, int]]:
        """Each checked table of the array `name`, with its line."""
        lines = self._header_lines(name)
        for table in data.get(name, ()):
            line = next(lines, 1)
            self.check(table, keys, name)
            for key in required:
                if not "".join(table.get(key, "")).strip():
                    raise OpdiffError(f"[[{name}]] needs '{key}'", str(self.path), line)
            yield table, line

    def _header_lines(self, name: str) -> Iterator[int]:
        header = re.compile(rf"[ \t]*\[\[ *(?:tool\.opdiff\.)?{name} *\]\]")
        for number, line in enumerate(self.text.split("\n"), 1):
            if header.match(line):
                yield number


def _is_of_type(value: object, expected: type) -> bool:
    if expected is Regex:
        return isinstance(value, str)
    if expected is NameOrFalse:
        return isinstance(value, str | bool)
    if expected is Globs:
        return isinstance(value, str) or _is_of_type(value, Strings)
    if expected is Strings:
        return isinstance(value, list) and all(isinstance(item, str) for item in value)
    if expected is Arguments:
        return isinstance(value, list) and all(map(_is_argument, value))
    return isinstance(value, expected)


def _is_argument(value: object) -> bool:
    return isinstance(value, str) or (type(value) is int and value >= 0)
