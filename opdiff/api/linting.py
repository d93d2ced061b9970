"""Lint."""

from __future__ import annotations

import logging
import os
from fnmatch import filter as matching
from pathlib import Path
from typing import Unpack

from opdiff import files
from opdiff.analysis import gate
from opdiff.analysis import lint as lint_rules
from opdiff.analysis.coverage import ops_named
from opdiff.analysis.rules import Report, judge
from opdiff.api.context import Context, Options
from opdiff.api.gating import FailOn, context_for_rules, places_on_disk
from opdiff.api.graphs import other_side, sections_by_title
from opdiff.api.reading import each_op_list
from opdiff.errors import OpdiffError
from opdiff.model import Finding, Release
from opdiff.reading.reader import File
from opdiff.sources import Source, kind_of

log = logging.getLogger("opdiff")


def lint(
    *sources: Source,
    against: Source | None = None,
    fail_on: FailOn = "error",
    fix: bool = False,
    **options: Unpack[Options],
) -> Report:
    """Look for slips in the sources' lists. With `fix`, those that can be are mended on disk, and the rest reported."""
    if not sources:
        raise OpdiffError("lint needs a source")
    context = context_for_rules(options)
    releases = context.read(*sources)
    known = None
    if against is not None:
        other = other_side(options, include=(), sections=(), read_as=None, pattern=None)
        known = frozenset().union(*map(ops_named, sections_by_title(against, other)[1].values()))
    # A waiver may be meant for the gate or for another file, so only one that names a lint rule can count as unused.
    sees_all = len(releases) == 1 and not (releases[0].single or context.include or context.sections)
    expected = [w for w in context.config.policy.waivers if sees_all and not matching(list(gate.RULES), w.rule or "*")]
    findings: list[Finding] = []
    errors: list[OpdiffError] = []
    for source, release in zip(sources, releases, strict=True):
        unreadable: dict[str, OpdiffError] = {}
        found = [
            finding
            for file, oplist in each_op_list(release, context, unreadable)
            for finding in lint_rules.RULES.run(
                lint_rules.LintedFile(oplist, context.chosen_sections(oplist), known), file.path
            )
        ]
        judged = judge(found, context.config, release.version, expected)
        if fix:
            _fix(source, release, judged, context)
        findings += judged
        errors += unreadable.values()
    if fix:
        return lint(*sources, against=against, fail_on=fail_on, **options)
    title = releases[0].label if len(releases) == 1 else f"{len(releases)} sources"
    places = {path: place for release in releases for path, place in places_on_disk(release).items()}
    return Report(title, tuple(findings), tuple(errors), None, places, fail_on)


def _fix(source: Source, release: Release, findings: list[Finding], context: Context) -> None:
    from opdiff.fixes.lists import FIXABLE, fix_file
    from opdiff.splice.outcome import Edit

    is_folder = os.path.isdir(release.origin)
    if isinstance(source, Release) or kind_of(source) != "path" or source == "-" or not (release.single or is_folder):
        raise OpdiffError("--fix edits files in place, so it needs a file or a folder", release.origin)
    fixable = [finding for finding in findings if finding.rule in FIXABLE and not finding.waived]
    edits = []
    for file in (File(release, path) for path in sorted({finding.path for finding in fixable})):
        with files.blaming(file.location):
            own = [finding for finding in fixable if finding.path == file.path]
            edits.append(fix_file(file.data, file.path, context.reader.reading(file.path), own))
    Edit(Path(release.origin) if is_folder else None, tuple(edits)).write()
    for edit in edits:
        for what, name in edit.arrived:
            log.info("%s: %s: %s", edit.path, what, name)
        for line, message in edit.attention:
            log.warning("%s:%d: %s", edit.path, line, message)
