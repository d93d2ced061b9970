"""The options that all functions share, and what one call builds from them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypedDict

from opdiff.config import ReadOptions, load_config
from opdiff.dialects import DIALECTS
from opdiff.errors import OpdiffError, suggestion
from opdiff.formats.registry import FORMATS
from opdiff.model import Diff, OpList, Release, Section
from opdiff.reading.reader import Reader, files_of
from opdiff.sources import Source, read_all
from opdiff.sources.request import DEFAULT_STORE, Request, matches_any

StrPath = str | os.PathLike[str]


class Options(TypedDict, total=False):
    """The command line's flags of the same names; `sections` is --section and `read_as` is --as."""

    include: Sequence[str]
    exclude: Sequence[str]
    sections: Sequence[str]
    read_as: str | None
    pattern: str | None
    config: StrPath | None
    store: StrPath | None
    index_url: str | None
    platform: str | None
    offline: bool
    python: str | None


def as_tuple(values: Iterable[str]) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else tuple(values)


class Context:
    def __init__(self, options: Options) -> None:
        if unknown := options.keys() - Options.__annotations__.keys():
            raise TypeError(f"unexpected keyword argument '{min(unknown)}'")
        path = options.get("config")
        self.config = load_config(Path(path) if path else None, {"format": tuple(FORMATS), "dialect": tuple(DIALECTS)})
        self.reader = Reader(self.config, ReadOptions(options.get("read_as"), pattern=options.get("pattern")))
        self.include = as_tuple(options.get("include", ()))
        self.sections = as_tuple(options.get("sections", ()))
        self.request = Request(
            self.include or self.config.include,
            (*self.config.exclude, *as_tuple(options.get("exclude", ()))),
            tuple(rule.path for rule in self.config.file_rules if rule.options.format or rule.options.pattern),
            Path(options.get("store") or DEFAULT_STORE),
            options.get("index_url"),
            options.get("platform"),
            options.get("offline", False),
            options.get("python"),
        )

    def read(self, *sources: Source) -> list[Release]:
        if sources.count("-") > 1:
            raise OpdiffError("standard input can stand for one source only")
        releases = read_all(sources, self.request)
        self.check_filters(releases)
        return releases

    def check_filters(self, releases: Sequence[Release]) -> None:
        """A filter that matches nothing is a slip, and must not pass for "nothing changed"."""
        where = " or ".join(dict.fromkeys(release.origin for release in (releases[0], releases[-1])))
        paths = {path for release in releases for path in release.paths}
        for glob in self.include if not all(release.single for release in releases) else ():
            if not any(matches_any(path, [glob]) for path in paths):
                hint = "" if glob.startswith("*") else f"; a glob must match the whole path, so try '*{glob}'"
                raise OpdiffError(f"--include '{glob}' matches no file{hint}", where)
        if not paths:
            hint = "--exclude leaves none" if self.request.exclude else "choose other files with --include GLOB"
            raise OpdiffError(f"no file to read; {hint}", where)
        unmatched, seen = set(self.sections), set()
        for file in (file for release in releases for file in files_of(release) if unmatched):
            try:
                oplist = self.reader.op_list(file)
            except OpdiffError:
                return  # the section may be in this file, whose own error will be reported
            seen |= {*oplist.sections, *[""] * bool(oplist.settings)}
            unmatched = {glob for glob in unmatched if not any(matches_any(name, [glob]) for name in seen)}
        if unmatched:
            raise OpdiffError(
                f"--section '{min(unmatched)}' matches no section{suggestion(min(unmatched), sorted(seen))}", where
            )

    def wants_section(self, name: str | None) -> bool:
        return name is not None and (not self.sections or matches_any(name, self.sections))

    def chosen_sections(self, oplist: OpList) -> list[Section]:
        return [section for name, section in oplist.sections.items() if self.wants_section(name)]

    def narrow(self, diff: Diff) -> Diff:
        """Keep to --section. Whole files are compared first, so that moves and renames are still seen as such."""
        if not self.sections:
            return diff
        kept = []
        for file in diff.files:
            changes = tuple(
                c for c in file.changes if self.wants_section(c.section) or self.wants_section(c.old_section)
            )
            if changes or file.error:
                kept.append(replace(file, changes=changes))
        return replace(diff, files=tuple(kept))
