"""opdiff.toml, or [tool.opdiff] in pyproject.toml."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from opdiff import files
from opdiff.errors import OpdiffError, suggestion

FORMATS = ("yaml", "json", "python", "text", "ort", "log")
SHAPES = ("lists", "table", "tables", "graph", "settings")
LEVELS = ("error", "warning", "note", "off")


class ReadOptions(NamedTuple):
    """How to read a file; None leaves the choice to opdiff."""

    format: str | None = None
    shape: str | None = None
    key: str | None = None
    pattern: str | None = None

    def over(self, weaker: ReadOptions) -> ReadOptions:
        """These choices, and `weaker`'s where this leaves one open."""
        return ReadOptions(*(own or other for own, other in zip(self, weaker, strict=True)))


class Scope(NamedTuple):
    path: str | None = None
    section: str | None = None

    def covers(self, path: str, section: str | None) -> bool:
        return _matches_path(self.path, path) and _matches(self.section, section)


class Rename(NamedTuple):
    scope: Scope
    old: str
    new: str


class Override(NamedTuple):
    scope: Scope
    deny: bool | None
    rules: Mapping[str, str]


class Waiver(NamedTuple):
    scope: Scope
    rule: str | None
    op: str | None
    until: str | None
    reason: str
    line: int

    def covers(self, rule: str, path: str, section: str | None, op: str | None) -> bool:
        return _matches(self.rule, rule) and self.scope.covers(path, section) and _matches(self.op, op)

    def expired(self, version: str | None) -> bool:
        if not (self.until and version):
            return False
        from opdiff.versions import parse_version

        current, last = parse_version(version), parse_version(self.until)
        return current is not None and last is not None and current > last


class Config(NamedTuple):
    path: Path | None = None
    text: str = ""
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    readings: tuple[tuple[str, ReadOptions], ...] = ()
    renames: tuple[Rename, ...] = ()
    overrides: tuple[Override, ...] = ()  # the file's overall [rules] come first
    waivers: tuple[Waiver, ...] = ()

    def reading(self, *paths: str) -> ReadOptions:
        """The settings of every [[file]] that matches one of the paths; later ones win."""
        chosen = ReadOptions()
        for glob, reading in self.readings:
            if any(_matches_path(glob, path) for path in paths):
                chosen = reading.over(chosen)
        return chosen

    def renames_in(self, paths: Iterable[str], section: str) -> dict[str, str]:
        """`paths` are the names that one file goes by; later ones win."""
        return {r.old: r.new for path in paths for r in self.renames if r.scope.covers(path, section)}

    def level(self, rule: str, path: str, section: str | None) -> str | None:
        found = (o.rules[rule] for o in reversed(self.overrides) if rule in o.rules and o.scope.covers(path, section))
        return next(found, None)

    def denies(self, path: str, section: str | None) -> bool:
        found = (o.deny for o in reversed(self.overrides) if o.deny is not None and o.scope.covers(path, section))
        return next(found, False)

    def error(self, cause: str, word: str) -> OpdiffError:
        """An error at the first line that mentions `word`; the TOML parser keeps no positions."""
        found = re.search(rf"^[^#\n]*(?<![\w-]){re.escape(word)}(?![\w-])", self.text, re.M)
        return OpdiffError(cause, str(self.path), self.text.count("\n", 0, found.start()) + 1 if found else None)


def _matches(glob: str | None, value: str | None) -> bool:
    return glob in (None, "*") or (value is not None and fnmatchcase(value, glob or ""))


def _matches_path(glob: str | None, path: str) -> bool:
    """A file has a longer path when it is named on its own than within its release, so the tail counts too."""
    return _matches(glob, path) or _matches(f"*/{glob}", path)


def load_config(path: Path | None) -> Config:
    """Read `path`, or else the nearest configuration from here up to the root of the repository."""
    path = path or _discover()
    if path is None:
        return Config()
    import tomllib

    text = files.read_text(path)
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        raise OpdiffError(f"not valid TOML: {error}", str(path), int(line[1]) if line else None) from None
    if path.name == "pyproject.toml":
        data = data.get("tool", {}).get("opdiff", {})
    return _build(Config(path, text), data)


def _discover() -> Path | None:
    folder = Path()
    for _ in (Path.cwd(), *Path.cwd().parents):
        if (own := folder / "opdiff.toml").is_file():
            return own
        project = folder / "pyproject.toml"
        if project.is_file() and re.search(
            rb"^[ \t\[]*tool\.opdiff\b", files.read_bytes(project).lstrip(b"\xef\xbb\xbf"), re.M
        ):
            return project
        if (folder / ".git").exists():
            break
        folder /= ".."
    return None


_SCOPE: dict[str, Any] = {"path": str, "section": str}
_TABLES: dict[str, tuple[dict[str, Any], tuple[str, ...]]] = {  # each table's keys, and which are required
    "file": ({"path": str, "format": FORMATS, "shape": SHAPES, "key": str, "pattern": str}, ("path",)),
    "rename": ({**_SCOPE, "from": str, "to": str}, ("from", "to")),
    "override": ({**_SCOPE, "deny": bool, "rules": dict}, ()),
    "waive": ({**_SCOPE, "rule": str, "op": str, "until": str, "reason": str}, ("reason",)),
}
_TYPE_NAMES = {str: "a string in quotes", bool: "true or false", dict: "a table", list: "a list"}


def _build(config: Config, data: dict[str, Any]) -> Config:
    _check(config, data, {"include": list, "exclude": list, "rules": dict, **dict.fromkeys(_TABLES, list)}, "opdiff")
    for key in ("include", "exclude"):
        if not all(isinstance(glob, str) for glob in data.get(key, ())):
            raise config.error(f"'{key}' must be a list of strings", key)

    def each(name: str, build: Callable[[dict[str, Any], Scope, int], Any]) -> tuple[Any, ...]:
        keys, required = _TABLES[name]
        headers = re.finditer(rf"^[ \t]*\[\[ *(?:tool\.opdiff\.)?{name} *\]\]", config.text, re.M)
        lines = (config.text.count("\n", 0, header.start()) + 1 for header in headers)
        built = []
        for table in data.get(name, ()):
            line = next(lines, 1)
            _check(config, table, keys, name)
            if missing := [key for key in required if not table.get(key, "").strip()]:
                raise OpdiffError(f"[[{name}]] needs '{missing[0]}'", str(config.path), line)
            built.append(build(table, Scope(table.get("path"), table.get("section")), line))
        return tuple(built)

    def override(table: dict[str, Any], scope: Scope, _: int) -> Override:
        rules = table.get("rules", {})
        _check(config, rules, dict.fromkeys(rules, LEVELS), "rules")
        return Override(scope, table.get("deny"), rules)

    def waiver(table: dict[str, Any], scope: Scope, line: int) -> Waiver:
        from opdiff.versions import parse_version

        if "until" in table and parse_version(table["until"]) is None:
            raise config.error(f"until = '{table['until']}' is not a PEP 440 version", table["until"])
        return Waiver(scope, table.get("rule"), table.get("op"), table.get("until"), table["reason"], line)

    return config._replace(
        include=tuple(data.get("include", ())),
        exclude=tuple(data.get("exclude", ())),
        readings=each("file", lambda table, *_: (table["path"], ReadOptions(*map(table.get, ReadOptions._fields)))),
        renames=each("rename", lambda table, scope, _: Rename(scope, table["from"], table["to"])),
        overrides=(override(data, Scope(), 1), *each("override", override)),
        waivers=each("waive", waiver),
    )


def _check(config: Config, table: object, keys: Mapping[str, Any], name: str) -> None:
    if not isinstance(table, dict):
        raise config.error(f"'{name}' must hold tables", name)
    for key, value in table.items():
        if key not in keys:
            raise config.error(f"unknown key '{key}'{suggestion(key, list(keys))}", key)
        expected = keys[key]
        if isinstance(expected, tuple):
            if value not in expected:
                raise config.error(f"'{key}' cannot be '{value}'{suggestion(str(value), list(expected))}", str(value))
        elif not isinstance(value, expected):
            form = f"written [[{key}]]" if key in _TABLES else _TYPE_NAMES[expected]
            raise config.error(f"'{key}' must be {form}", key)
