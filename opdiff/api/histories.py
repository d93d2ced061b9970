"""Changelogs, and the life of an op."""

from __future__ import annotations

import logging
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from msgspec import structs

from opdiff.api.comparing import diff_of_unified, finish_diff
from opdiff.compare.credits import Ledger
from opdiff.compare.history import Event, History, compare_in_turn, events_of, lineage
from opdiff.compare.releases import compare_releases
from opdiff.errors import OpdiffError
from opdiff.files import writing
from opdiff.globs import matches_any
from opdiff.loading import Inputs, Options, Request, StrPath, load_inputs, read_inputs, with_python_definitions
from opdiff.model import ChangeKind, Diff, Release, Verdict
from opdiff.model.changelog import Changelog
from opdiff.model.commits import Commit
from opdiff.model.released import Change
from opdiff.report import changelog_file
from opdiff.report.options import Filters, RenderOptions
from opdiff.sources import Source, snapshot
from opdiff.sources.git.commits import CommitStep, steps_between
from opdiff.sources.git.ranges import revisions_in
from opdiff.sources.git.revision import GitSpec
from opdiff.sources.request import PACKAGE_NAME

log = logging.getLogger("opdiff")

_NAMED_OPS = 5


def changelog(
    *sources: Source,
    since: str | None = None,
    until: str | None = None,
    version: str | None = None,
    commits: bool = False,
    against: Source | None = None,
    **options: Unpack[Options],
) -> Changelog:
    """Return the changelog of two or more sources, a range `git:A..B`, a unified diff, or a package in the store.

    `since` and `until` bound a stored history. `version` names the newest release, where it has none or another.
    `commits` finds the pull request or commit behind each change, where the sources are in the current repository.
    `against` is the list of a framework, whose composite kernels may serve the ops that a backend drops.
    """
    request = Request.from_options(options)
    if not sources:
        raise OpdiffError("a changelog needs sources")
    is_package = len(sources) == 1 and _is_package_name(sources[0])
    if (since or until) and not is_package:
        raise OpdiffError("--from and --to go with the name of a package in the store")
    if is_package:
        sources = _snapshot_sources(str(sources[0]), request.places.store, since, until)
    elif len(sources) == 1 and _is_range(str(sources[0])):
        sources = _tagged_sources(str(sources[0]))
    elif len(sources) == 1:
        if commits:
            raise OpdiffError("--commits needs two revisions, or a range such as git:v1.0..v2.0")
        pasted = diff_of_unified(sources[0], request)
        _warn_of_doubtful_losses([pasted])
        return Changelog((replace(pasted, new=_with_version(pasted.new, version)),))
    inputs = load_inputs(sources, request)
    releases = [*inputs.releases[:-1], _with_version(inputs.releases[-1], version)]
    diffs = [finish_diff(diff, inputs) for diff in compare_in_turn(releases, inputs.reader)]
    if against is not None or (inputs.reader.profile and inputs.reader.profile.backend_of):
        _excuse_composites(diffs, against, inputs, options)
    if commits:
        diffs = [_with_commits(diff, inputs) for diff in diffs]
    _warn_of_doubtful_losses(diffs)
    return Changelog(tuple(diffs))


def _is_package_name(source: Source) -> bool:
    return isinstance(source, str) and bool(re.fullmatch(PACKAGE_NAME, source)) and not os.path.isfile(source)


def _with_version(release: Release, version: str | None) -> Release:
    return replace(release, version=version or release.version)


def _warn_of_doubtful_losses(diffs: Sequence[Diff]) -> None:
    """Tell the author what the changelog cannot tell its readers for sure."""
    changes = (change for diff in diffs for file in diff.files for change in file.ops)
    if ops := sorted({change.name for change in changes if change.verdict.doubtful_losses and not change.is_internal}):
        named = ", ".join(ops[:_NAMED_OPS]) + ", and more" * (len(ops) > _NAMED_OPS)
        log.warning("a loss of support is in doubt, so the changelog tells of it only with --verbose: %s", named)


def _is_range(spec: str) -> bool:
    return spec.startswith("git:") and GitSpec.parse(spec).is_range


def _tagged_sources(spec: str, fewest: int = 2) -> tuple[str, ...]:
    revisions = revisions_in(spec)
    if len(revisions) < fewest:
        hint = "run `git fetch --tags`, or end the range with HEAD"
        raise OpdiffError(f"no later version tag is in this range; {hint}", spec)
    return tuple(revisions)


def _snapshot_sources(name: str, store: Path, since: str | None, until: str | None, fewest: int = 2) -> tuple[str, ...]:
    folders = snapshot.version_folders(store, name)
    versions = list(folders)
    if since:
        first = snapshot.find_version(folders, f"{name}@{since}", store)
        versions = [version for version in versions if first <= version]
    if until:
        last = snapshot.find_version(folders, f"{name}@{until}", store)
        versions = [version for version in versions if version <= last]
    if len(versions) < fewest:
        raise OpdiffError(f"this needs {fewest} snapshots of {name}, but {len(versions)} match", str(store))
    return tuple(f"{name}@{version}" for version in versions)


def _excuse_composites(diffs: list[Diff], against: Source | None, inputs: Inputs, options: Options) -> None:
    """Mark as harmless the removal of each op that a backend's framework still serves."""
    from opdiff.api import gating, graphs  # they bring in all the checks, which few changelogs need

    for diff in diffs:
        gone = [op for file in diff.files for op in file.ops if op.kind is ChangeKind.REMOVED and op.verdict.is_gone]
        if gone and against is None:
            gating.suggest_against(inputs)
            break
        if gone and against is not None:
            composites = gating.composites_of(
                against, graphs.against_request(options, (), (), None, None), diff.new, inputs
            )
            for change in gone:
                if composites.serves_dropped(change.name, change.section):
                    change.verdict = Verdict()


def _with_commits(diff: Diff, inputs: Inputs) -> Diff:
    """Return the diff with the commits behind each change, which are found by comparing commit by commit."""
    ledger = Ledger()
    steps = list(steps_between(diff.old, diff.new))
    with _without_warnings():
        for compared, commits in _commit_diffs(steps, diff, inputs):
            ledger.record(compared, commits)
    return ledger.credited(diff)


@contextmanager
def _without_warnings() -> Iterator[None]:
    """Hide warnings during the block. Those of the release have been given, and each commit would repeat them."""

    def is_error(record: logging.LogRecord) -> bool:
        return record.levelno > logging.WARNING

    log.addFilter(is_error)
    try:
        yield
    finally:
        log.removeFilter(is_error)


def _commit_diffs(steps: list[CommitStep], diff: Diff, inputs: Inputs) -> Iterator[tuple[Diff, list[Commit]]]:
    """Yield what each commit did to the lists. One that leaves a list unreadable goes with the one that mends it."""
    request = structs.replace(inputs.request, profile=diff.new.profile or False)
    changed = {path for file in diff.files if file.changes for path in (file.path, file.old_path)}
    watched = {path for side in (diff.old, diff.new) for path in (*side.paths, *side.modules.visited)}
    reader = inputs.reader
    before = None
    commits = []
    for step in steps:
        if not (changed and step.touches(watched)):
            continue
        try:
            before = before or read_inputs([step.before], request).releases[0]
            commits.append(step.commit)
            [after] = read_inputs([step.after], request).releases
            pair = with_python_definitions(Inputs(request, [before, after], reader.keeping_only(before, diff.new)))
            (old, new), reader = pair.releases, pair.reader
            compared = compare_releases(old, new, reader)
        except OpdiffError:
            continue
        if not any(file.error and file.path in changed for file in compared.files):
            yield compared, commits
            before, commits = after, []
            watched.update(new.paths, new.modules.visited)


def history(name: str, op: str | None = None, **options: Unpack[Options]) -> History:
    """Return every change in the history of a stored package or a range `git:A..B`, or those of one op.

    Filters and `op` follow moves and renames.
    """
    request = structs.replace(Request.from_options(options), follow_moves=True)
    if _is_range(name):
        sources = _tagged_sources(name, fewest=1)
    else:
        sources = _snapshot_sources(name, request.places.store, since=None, until=None, fewest=1)
    inputs = load_inputs(sources, request)
    # The ends of a range need not be tagged.
    releases = [replace(release, version=release.version or release.origin) for release in inputs.releases]
    unreadable: dict[str, OpdiffError] = {}
    initial = list(_initial_events(releases[0], inputs, unreadable)) if op else []
    diffs = compare_in_turn(releases, inputs.reader)
    events = [event for diff in diffs for event in events_of(diff)]
    event_filter = _EventFilter(inputs, op, diffs)
    errors = {str(error): error for error in (*unreadable.values(), *Changelog(tuple(diffs)).errors)}
    return History(
        name=releases[0].name or name,
        op=op,
        versions=tuple(str(release.version) for release in releases),
        initial=tuple(filter(event_filter.wants, initial)),
        events=tuple(filter(event_filter.wants, events)),
        undoes={str(diff.new.version): diff.undoes for diff in diffs if diff.undoes},
        errors=tuple(errors.values()),
        profile=releases[-1].profile,
    )


class _EventFilter:
    """Keeps the files, sections and op that were asked for, under every name that each has had."""

    def __init__(self, inputs: Inputs, op: str | None, diffs: Sequence[Diff]) -> None:
        include = inputs.request.included
        moves = [(file.old_path or "", file.path) for diff in diffs for file in diff.files if file.moved]
        section_renames, op_renames = [], []
        for diff in diffs:
            for _, change in diff.changes():
                if change.kind == ChangeKind.SECTION_RENAMED:
                    section_renames.append((change.old_section or "", change.section))
                elif change.kind == ChangeKind.RENAMED:
                    op_renames.append((change.old_op or "", change.op or ""))
        self.op = op
        self.wants_file = lineage(lambda path: not include or matches_any(path, include), moves)
        self.wants_section = lineage(inputs.wants_section, section_renames)
        self.wants_op = lineage(lambda other: other == op, op_renames)

    def wants(self, event: Event) -> bool:
        """Return whether an event belongs in the history."""
        change = event.change
        if self.op is not None and (change.op is None or not self.wants_op(change.op)):
            return False
        sections = [name for name in (change.section, change.old_section) if name is not None]
        return self.wants_file(event.path) and any(map(self.wants_section, sections))


def _initial_events(release: Release, inputs: Inputs, unreadable: dict[str, OpdiffError]) -> Iterator[Event]:
    """Yield each op of the first release, as if that had added it."""
    for file, oplist in inputs.op_lists(release, unreadable):
        for section in oplist.sections.values():
            for op, entries in section.entries.items():
                yield Event(
                    str(release.version), file.path, Change(ChangeKind.ADDED, entries[0].line, section.name, op)
                )


def update_changelog(
    result: Changelog,
    path: StrPath,
    *,
    format: str | None = None,
    template: StrPath | None = None,
    date: str | None = None,
    verbose: bool = False,
    force: bool = False,
    filters: Filters | None = None,
) -> bool:
    """Put each release in its place in a Markdown or rst file, and return whether the file changed.

    `filters` is as for `render`.
    """
    path = Path(path)
    format = format or ("rst" if path.suffix.lower() == ".rst" else "markdown")
    _check_updatable(result, path, format)
    options = RenderOptions(
        template=Path(template) if template else None, verbose=verbose, date=date, filters=filters or {}
    )
    return writing.update_text(
        path, lambda text: changelog_file.with_releases(text, result, format, options, force=force)
    )


def _check_updatable(result: Changelog, path: Path, format: str) -> None:
    if format not in ("markdown", "rst"):
        raise OpdiffError("only Markdown and rst changelogs can be updated", str(path))
    if result.errors:
        error = result.errors[0]
        cause = f"{error.cause}; the changelog would be incomplete, so it was not updated"
        raise OpdiffError(cause, error.file, error.line)
    if sum(diff.new.version is None for diff in result.diffs) > 1:
        raise OpdiffError("several of the sources have no version, so their entries cannot be told apart", str(path))
