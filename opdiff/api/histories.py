"""Changelogs, and the life of an op."""

from __future__ import annotations

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from opdiff import files
from opdiff.api.comparing import diff_in, finish
from opdiff.api.context import Context, Options, StrPath
from opdiff.api.reading import each_op_list
from opdiff.compare.history import Event, History, compare_in_turn, lineage
from opdiff.errors import OpdiffError
from opdiff.model import Change, Changelog, Release
from opdiff.render.results import render_result
from opdiff.sources import NAME, Source
from opdiff.sources.request import DEFAULT_GLOBS, Request, matches_any


def changelog(
    *sources: Source,
    since: str | None = None,
    until: str | None = None,
    version: str | None = None,
    **options: Unpack[Options],
) -> Changelog:
    """From two or more sources in order, a unified diff, or the name of a package in the store.

    `since` and `until` bound a stored history. `version` names the newest release, where it has none or another.
    """
    context = Context(options)
    if not sources:
        raise OpdiffError("a changelog needs sources")
    only = sources[0] if len(sources) == 1 else None
    is_package = isinstance(only, str) and re.fullmatch(NAME, only) and not os.path.isfile(only)
    if (since or until) and not is_package:
        raise OpdiffError("--from and --to go with the name of a package in the store")
    if only is not None and not is_package:
        result = diff_in(context, only, None)
        return Changelog((replace(result, new=replace(result.new, version=version or result.new.version)),))
    if is_package:
        releases = _stored(str(only), context.request, since, until)
        context.check_filters(releases)
    else:
        releases = context.read(*sources)
    releases[-1] = replace(releases[-1], version=version or releases[-1].version)
    return Changelog(tuple(finish(one, context) for one in compare_in_turn(releases, context.reader)))


def _stored(name: str, request: Request, since: str | None, until: str | None, fewest: int = 2) -> list[Release]:
    from opdiff.sources import snapshot

    folders = snapshot.version_folders(request.store, name)
    first, last = (
        snapshot.find_version(folders, f"{name}@{bound}", request.store) if bound else None for bound in (since, until)
    )
    chosen = [folder for version, folder in folders.items() if (first or version) <= version <= (last or version)]
    if len(chosen) < fewest:
        raise OpdiffError(f"this needs {fewest} snapshots of {name}, but {len(chosen)} match", str(request.store))
    return [snapshot.release_of(snapshot.open_snapshot(folder), request) for folder in chosen]


def history(name: str, op: str | None = None, **options: Unpack[Options]) -> History:
    """Every change in a stored package's history, or one op's. Filters and `op` follow moves and renames."""
    context = Context(options)
    include = context.request.include
    releases = _stored(name, context.request._replace(include=include and (*include, *DEFAULT_GLOBS)), None, None, 1)
    context.check_filters(releases)
    diffs = compare_in_turn(releases, context.reader)
    events = [Event(str(one.new.version), file.path, change) for one in diffs for file, change in one.changes()]
    moves = [(file.old_path or "", file.path) for one in diffs for file in one.files if file.moved]
    wants_file = lineage(lambda path: not include or matches_any(path, include), moves)
    renames = [event.change for event in events if event.change.kind in ("section_renamed", "renamed")]
    wants_section = lineage(context.wants_section, ((c.old_section or "", c.section) for c in renames if c.op is None))
    wants_op = lineage(lambda other: other == op, ((c.old_op or "", c.op) for c in renames if c.op is not None))

    def wanted(event: Event) -> bool:
        change = event.change
        in_section = any(name is not None and wants_section(name) for name in (change.section, change.old_section))
        return wants_file(event.path) and in_section and (op is None or (change.op is not None and wants_op(change.op)))

    unreadable: dict[str, OpdiffError] = {}
    initial = [
        Event(str(releases[0].version), file.path, Change("added", entries[0].line, section.name, listed))
        for file, oplist in (each_op_list(releases[0], context, unreadable) if op else ())
        for section in oplist.sections.values()
        for listed, entries in section.entries.items()
        if wants_op(listed)
    ]
    errors = {str(e): e for e in (*unreadable.values(), *Changelog(tuple(diffs)).errors)}
    return History(
        str(releases[0].name), op, tuple(str(release.version) for release in releases),
        tuple(filter(wanted, initial)), tuple(filter(wanted, events)),
        {str(one.new.version): one.undoes for one in diffs if one.undoes}, tuple(errors.values()),
    )  # fmt: skip


def update_changelog(
    result: Changelog, path: StrPath, *, format: str | None = None, template: StrPath | None = None,
    date: str | None = None, verbose: bool = False, force: bool = False,
) -> bool:  # fmt: skip
    """Put each release in its place in a Markdown or rst file; returns whether the file changed."""
    from opdiff.render.changelog_file import release_level, update

    path = Path(path)
    format = format or ("rst" if path.suffix.lower() == ".rst" else "markdown")
    if format not in ("markdown", "rst"):
        raise OpdiffError("only Markdown and rst changelogs can be updated", str(path))
    for error in result.errors:
        raise OpdiffError(
            f"{error.cause}; the changelog would be incomplete, so it was not updated", error.file, error.line
        )
    if sum(one.new.version is None for one in result.diffs) > 1:
        raise OpdiffError("several of the sources have no version, so their entries cannot be told apart", str(path))
    with files.locked([path]):
        before = files.read_bytes(path) if path.exists() else None
        with files.blaming(path):
            text = (
                files.decode(before)
                if before
                else "# Changelog\n"
                if format == "markdown"
                else "Changelog\n=========\n"
            )
            for one in result.diffs:
                outer, inner = release_level(text, format)
                extra = {"date": date if one is result.diffs[-1] else None, "fragment": True, "marks": (outer, inner)}
                entry = render_result(Changelog((one,)), format, Path(template) if template else None, verbose, extra)
                text = update(text, entry, one.new.name, one.new.version, format, force)
        after = text.encode("utf-8-sig" if before and before.startswith(b"\xef\xbb\xbf") else "utf-8")
        if after != before:
            files.rewrite_all([files.Rewrite(path, before, after)])
    return after != before
