"""What an upgrade breaks in someone's own lists and code."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Unpack

from opdiff.api.comparing import diff_in
from opdiff.api.context import Context, Options, as_tuple
from opdiff.api.fixing import folder_to_edit, write_fixes
from opdiff.api.gating import FailOn, context_for_rules, places_on_disk, title_of
from opdiff.api.profiles import profile_of
from opdiff.checks.impact import notebooks
from opdiff.checks.impact.findings import UseFinding
from opdiff.checks.impact.report import UpgradeReport
from opdiff.checks.impact.search import OCCASIONAL_LISTS, Search
from opdiff.checks.impact.upgrade import Upgrade, unchanged_paths
from opdiff.checks.rules import Report, judge
from opdiff.errors import OpdiffError
from opdiff.model import Diff, Release
from opdiff.read.code import without_files
from opdiff.read.reader import File, files_of
from opdiff.sources import Source, read_all
from opdiff.sources.request import DEFAULT_GLOBS, matches_any

log = logging.getLogger("opdiff")

_SEARCHED = (*DEFAULT_GLOBS, "*.py", f"*{notebooks.SUFFIX}", *(f"*{suffix}" for suffix in OCCASIONAL_LISTS))


class _Searched(NamedTuple):
    """One of the user's sources, and what was found in each of its files."""

    release: Release
    context: Context
    use_findings: dict[str, list[UseFinding]]
    errors: list[OpdiffError]
    listed_ops: int


def impact(
    old: Source,
    new: Source,
    *mine: Source,
    fail_on: FailOn = "error",
    fix: bool = False,
    mine_include: Sequence[str] = (),
    mine_as: str | None = None,
    mine_pattern: str | None = None,
    **options: Unpack[Options],
) -> Report:
    """Find the uses in `mine` of the ops that the step from `old` to `new` removed or broke.

    The options choose from and read the two releases, and those named `mine_` the user's files; `exclude` holds for
    both. With `fix`, the lists that can be are mended on disk, and the rest is reported.
    """
    if not mine:
        raise OpdiffError("impact needs a source of your own to search")
    if [old, new, *mine].count("-") > 1:
        raise OpdiffError("standard input can stand for one source only")
    upstream = context_for_rules(options)
    diff = diff_in(upstream, old, new)
    upgrade = _upgrade(diff, upstream)
    own: Options = {**options, "read_as": mine_as, "pattern": mine_pattern}

    def search_all() -> list[_Searched]:
        searched = []
        for source in mine:
            context = Context(own)
            release = _read_own(source, context, as_tuple(mine_include), diff)
            searched.append(_search(release, context, upgrade, whole_paths=len(mine) > 1))
        return searched

    searched = search_all()
    if mine_pattern and not any(one.listed_ops or one.errors for one in searched):
        raise OpdiffError("--mine-pattern matches nothing in your files, so they were not searched")
    _warn_if_code_is_out_of_reach(searched, upgrade)
    if fix and _fix(mine, searched, diff):
        searched = search_all()
    return _report(diff, searched, fail_on)


def _upgrade(diff: Diff, context: Context) -> Upgrade:
    """A file that did not change can still be where an op lives on."""
    unchanged = {}
    for path in unchanged_paths(diff):
        with suppress(OpdiffError):  # it cannot have broken anything
            unchanged[path] = context.reader.op_list(File(diff.new, path))
    upgrade = Upgrade(diff, unchanged, context.config, lambda path: context.reader.reading(path).python)
    if not (upgrade.old.families or upgrade.new.families or diff.errors):
        hint = "`opdiff show SOURCE --explain` tells how each file was read"
        raise OpdiffError(f"neither release shows a single op, so nothing was checked; {hint}", diff.old.origin)
    return upgrade


def _read_own(source: Source, context: Context, include: tuple[str, ...], diff: Diff) -> Release:
    """Code is read too, whatever a profile would choose."""
    request = context.request._replace(include=include or (*_SEARCHED, *context.config.named_files))
    [release] = read_all([source], request)
    for glob in include:
        if not release.single and not any(matches_any(path, [glob]) for path in release.paths):
            raise OpdiffError(f"--mine-include '{glob}' matches no file", release.origin)
    if context.reader.forced.pattern and not include and not release.single:
        raise OpdiffError("say with --mine-include GLOB which files --mine-pattern is for", release.origin)
    context.reader.use_profile(profile_of([release], request))
    release = without_files(release, _upstreams_own(release, diff, store=str(request.store)))
    release = without_files(release, _excluded_as_shown(release, request.exclude))
    if not release.paths:
        raise OpdiffError("no Python file or op list to search; choose files with --mine-include GLOB", release.origin)
    return release


def _excluded_as_shown(release: Release, globs: Sequence[str]) -> set[str]:
    """A report says `src/vendor/x.py`, so `src/vendor/*` leaves that file out, as `vendor/*` does."""
    if release.single or not globs:
        return set()
    return {path for path, place in places_on_disk(release).items() if matches_any(Path(place).as_posix(), globs)}


def _upstreams_own(release: Release, diff: Diff, store: str) -> set[str]:
    """The files of a folder that are the two releases themselves, or snapshots, which must not be taken for uses."""
    places = places_on_disk(release)
    if not places:
        return set()
    root = os.path.realpath(release.origin)
    found: set[str] = set()
    for other in (diff.old.origin, diff.new.origin, store):
        inner = os.path.realpath(other).removeprefix(root + os.sep).replace(os.sep, "/")
        found.update(path for path in places if path == inner or path.startswith(f"{inner}/"))
    return found


def _search(release: Release, context: Context, upgrade: Upgrade, *, whole_paths: bool) -> _Searched:
    """Among several sources a path alone may not tell which file is meant, so there it is given whole."""
    search = Search(upgrade, context.reader)
    search.prepare(files_of(release))
    use_findings = {}
    errors = []
    for file in files_of(release):
        shown_path = os.path.normpath(file.location) if whole_paths else file.path
        try:
            use_findings[file.path] = search.findings_in(file, shown_path)
        except OpdiffError as error:
            errors.append(error)
    return _Searched(release, context, use_findings, errors, search.listed_ops)


def _warn_if_code_is_out_of_reach(searched: Iterable[_Searched], upgrade: Upgrade) -> None:
    has_code = any(path.endswith((".py", notebooks.SUFFIX)) for one in searched for path in one.use_findings)
    if has_code and upgrade.families and not upgrade.by_spelling:
        log.warning("calls were not looked for: how these ops are spelt in Python is unknown; set `python` in [[file]]")


def _to_fix(use_findings: Sequence[UseFinding], context: Context, diff: Diff) -> list[UseFinding]:
    """The findings that can be mended, and that are neither waived nor turned off."""
    from opdiff.edit.fixes.impact import is_fixable

    fixable = list(filter(is_fixable, use_findings))
    findings = [use_finding.finding for use_finding in fixable]
    judged = judge(findings, context.config, diff.new.version, (), previous=diff.old.version)
    standing = {(finding.rule, finding.line, finding.op) for finding in judged if not finding.waived}
    return [one for one in fixable if (one.finding.rule, one.finding.line, one.finding.op) in standing]


def _fix(sources: Sequence[Source], searched: Sequence[_Searched], diff: Diff) -> bool:
    """Mend what is certain and not waived. Returns whether anything was written."""
    from opdiff.edit.fixes.impact import fix_file

    if diff.errors:
        error = diff.errors[0]
        raise OpdiffError(f"{error.cause}; its ops are unknown, so nothing was fixed", error.file, error.line)
    folders = [folder_to_edit(source, one.release) for source, one in zip(sources, searched, strict=True)]
    wrote = False
    for folder, (release, context, use_findings, *_) in zip(folders, searched, strict=True):
        edits = []
        for path, found in use_findings.items():
            fixable = _to_fix(found, context, diff)
            if not fixable:
                continue
            try:
                edits.append(fix_file(release.files[path], path, context.reader.reading(path), fixable))
            except OpdiffError as error:
                log.warning("%s: not fixed: %s", release.locate(path), error.cause)
        write_fixes(folder, edits)
        wrote = wrote or any(edit.alters for edit in edits)
    return wrote


def _report(diff: Diff, searched: Sequence[_Searched], fail_on: FailOn) -> Report:
    findings = []
    errors = list(diff.errors)
    for one in searched:
        findings += [use_finding.finding for use_findings in one.use_findings.values() for use_finding in use_findings]
        errors += one.errors
    first = searched[0]
    locations = {}
    if len(searched) == 1:
        locations = places_on_disk(first.release)
    return UpgradeReport(
        title=title_of(diff),
        findings=tuple(judge(findings, first.context.config, diff.new.version, (), previous=diff.old.version)),
        errors=tuple(errors),
        bump=None,
        locations=locations,
        fail_on=fail_on,
        files_read=sum(len(one.use_findings) for one in searched),
    )
