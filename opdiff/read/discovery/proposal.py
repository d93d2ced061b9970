"""The best candidates, as the tables of a configuration that works as it stands."""

from __future__ import annotations

import glob
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from opdiff.config.scope import matches_path
from opdiff.errors import OpdiffError
from opdiff.read import formats
from opdiff.read.discovery.candidates import ASIDE, Candidate
from opdiff.sources.request import matches_any

_MOST_CHOSEN = 6
_MOST_MENTIONED = 3
_SHARE_OF_THE_BEST = 0.25  # the least score at which a candidate is chosen beside the best


class Table(NamedTuple):
    """One [[file]]. A file is read in one way, so candidates that share files share a table."""

    title: str
    candidates: list[Candidate]
    paths: set[str]

    @property
    def globs(self) -> list[str]:
        """The globs of all its candidates, less those that another of them covers."""
        globs = list(dict.fromkeys(one for candidate in self.candidates for one in candidate.globs))
        return [one for one in globs if not matches_any(one, set(globs) - {one})]


class Proposal(NamedTuple):
    """What `init` prints: the tables, the globs to leave out, the files that cannot be read, and weaker candidates."""

    tables: list[Table]
    aside: list[str]
    unreadable: dict[str, OpdiffError]
    passed_over: list[Candidate]


def propose(candidates: Iterable[Candidate], files: Mapping[str, bytes], aside: Collection[str]) -> Proposal:
    """Choose among the candidates. `aside` holds the files that were not searched, such as tests."""
    ranked = sorted((one for one in candidates if one.score), key=lambda one: (-one.score, one.globs, one.title))
    tables: list[Table] = []
    passed_over = []
    for candidate in ranked:
        has_room = sum(len(table.candidates) for table in tables) < _MOST_CHOSEN
        is_strong = candidate.score >= ranked[0].score * _SHARE_OF_THE_BEST
        if not (has_room and is_strong and _place(candidate, tables, files)):
            passed_over.append(candidate)
    covered = {path for table in tables for path in table.paths}
    left_out = {next(one for one in ASIDE if matches_any(path, [one])) for path in covered if path in aside}
    return Proposal(tables, sorted(left_out), _unreadable(tables, files, aside), passed_over[:_MOST_MENTIONED])


def _place(candidate: Candidate, tables: list[Table], files: Collection[str]) -> bool:
    """Give a candidate a table, or a part in the one that has its files. Returns whether that could be done."""
    paths = {path for path in files if any(matches_path(one, path) for one in candidate.globs)}
    sharing = [table for table in tables if table.paths & paths]
    if not sharing:
        is_taken = any(table.title == candidate.title for table in tables)
        title = f"{candidate.title} in {candidate.globs[0]}" if is_taken else candidate.title
        tables.append(Table(title, [candidate], paths))
        return True
    members = [*(one for table in sharing for one in table.candidates), candidate]
    if not all(map(_may_be_sought_anywhere, members)):
        return False
    paths.update(*(table.paths for table in sharing))
    tables[tables.index(sharing[0])] = Table(sharing[0].title, members, paths)
    for table in sharing[1:]:
        tables.remove(table)
    return True


def _may_be_sought_anywhere(candidate: Candidate) -> bool:
    """Every module has an `__all__`, so one of those cannot share a wider glob."""
    return any(rule.variable != "__all__" for rule in candidate.options.registrations or ())


def _unreadable(tables: list[Table], files: Mapping[str, bytes], aside: Collection[str]) -> dict[str, OpdiffError]:
    errors = {}
    for table in tables:
        rules = tuple(rule for candidate in table.candidates for rule in candidate.options.registrations or ())
        options = table.candidates[0].options._replace(registrations=rules)
        for path in sorted(table.paths.difference(aside)):
            try:
                formats.parse(files[path], path, options)
            except OpdiffError as error:
                errors[glob.escape(path)] = error
    return errors
