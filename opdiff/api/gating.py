"""The release gate and lint."""

from __future__ import annotations

import logging
import os
from fnmatch import filter as matching
from pathlib import Path
from typing import Literal, Unpack

from opdiff import files
from opdiff.analysis import gate
from opdiff.analysis import lint as lint_rules
from opdiff.analysis.rules import UNUSED_WAIVER, Report, check_rule_names, judge
from opdiff.api.context import Context, Options
from opdiff.api.graphs import ops_by_section, other_side
from opdiff.api.reading import each_op_list
from opdiff.compare.releases import compare_releases
from opdiff.errors import OpdiffError
from opdiff.formats.reader import File
from opdiff.model import Finding, Release
from opdiff.sources import Source, kind_of

log = logging.getLogger("opdiff")

FailOn = Literal["error", "warning"]


def _context(options: Options) -> Context:
    context = Context(options)
    check_rule_names(context.config, [*gate.RULES, *lint_rules.RULES, UNUSED_WAIVER])
    return context


def _on_disk(release: Release) -> dict[str, str]:
    in_folder = not release.single and os.path.isdir(release.origin)
    return {path: os.path.normpath(release.locate(path)) for path in release.paths} if in_folder else {}


def check(
    old: Source, new: Source, *, fail_on: FailOn = "error", accept: str | None = None, **options: Unpack[Options]
) -> Report:
    """Judge the step from `old` to `new`. `accept` is a reason with which to waive all that fails."""
    context = _context(options)
    before, after = context.read(old, new)
    diff = context.narrow(compare_releases(before, after, context.reader))
    unreadable = {file.path: file.error for file in diff.files if file.error}
    list(each_op_list(after, context, unreadable))  # a broken file must not pass for being unchanged
    if before.origin == after.origin or (
        before.version and (before.name, before.version) == (after.name, after.version)
    ):
        log.warning("both sides are %s%s", after.label, "" if diff.files else ": it is being compared with itself")
    elif not diff.files:
        log.warning("the two sides have the same files, byte for byte: is a release being compared with itself?")
    found, bump = gate.inspect(diff, context.config)

    def report(context: Context) -> Report:
        narrowed = context.include or context.sections
        expected = [w for w in context.config.waivers if not narrowed and matching(list(gate.RULES), w.rule or "*")]
        findings = gate.allow_for_major_bump(judge(found, context.config, after.version, expected), diff)
        title = f"{before.label} → {after.version if before.name == after.name and after.name else after.label}"
        return Report(title, tuple(findings), tuple(unreadable.values()), bump, _on_disk(after), fail_on)

    result = report(context)
    failing = [finding for finding in result.findings if result.fails(finding) and finding.rule != UNUSED_WAIVER]
    if accept is None or not failing:
        return result
    from opdiff.edit.fixes import append_waivers

    path = append_waivers(context.config, failing, accept, after.version)
    log.info("%s: waivers added: %d", path, len(failing))
    return report(_context({**options, "config": path}))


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
    context = _context(options)
    releases = context.read(*sources)
    known = None if against is None else frozenset().union(*ops_by_section(against, other_side(options))[1].values())
    # A waiver may be meant for the gate or for another file, so only one that names a lint rule can count as unused.
    sees_all = len(releases) == 1 and not (releases[0].single or context.include or context.sections)
    expected = [w for w in context.config.waivers if sees_all and not matching(list(gate.RULES), w.rule or "*")]
    findings: list[Finding] = []
    errors: list[OpdiffError] = []
    for source, release in zip(sources, releases, strict=True):
        unreadable: dict[str, OpdiffError] = {}
        found = [
            finding
            for file, oplist in each_op_list(release, context, unreadable)
            for finding in lint_rules.RULES.run(
                lint_rules.Subject(oplist, context.chosen_sections(oplist), known), file.path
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
    places = {path: place for release in releases for path, place in _on_disk(release).items()}
    return Report(title, tuple(findings), tuple(errors), None, places, fail_on)


def _fix(source: Source, release: Release, findings: list[Finding], context: Context) -> None:
    from opdiff.edit.fixes import FIXABLE, fix_file
    from opdiff.edit.outcome import Edit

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
