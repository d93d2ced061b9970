"""Lint."""

from __future__ import annotations

from collections.abc import Sequence
from fnmatch import filter as matching
from functools import partial
from itertools import chain
from typing import Unpack

from opdiff import files
from opdiff.api.context import Context, Options
from opdiff.api.fixing import folder_to_edit, write_fixes
from opdiff.api.gating import FailOn, context_for_rules, places_on_disk
from opdiff.api.graphs import offers_by_title, other_side
from opdiff.api.showing import each_op_list
from opdiff.checks import gate
from opdiff.checks.known import KnownOps
from opdiff.checks.lint import RULES, LintedFile
from opdiff.checks.rules import Report, judge
from opdiff.config import Waiver
from opdiff.errors import OpdiffError
from opdiff.model import Release
from opdiff.model.findings import Finding
from opdiff.read.reader import File
from opdiff.sources import Source


def lint(
    *sources: Source,
    against: Source | None = None,
    against_include: Sequence[str] = (),
    against_sections: Sequence[str] = (),
    against_as: str | None = None,
    against_pattern: str | None = None,
    fail_on: FailOn = "error",
    fix: bool = False,
    **options: Unpack[Options],
) -> Report:
    """Look for slips in the sources' lists. With `fix`, those that can be are mended on disk, and the rest reported.

    The options choose from and read the sources, and those named `against_` the list of known ops.
    """
    if not sources:
        raise OpdiffError("lint needs a source")
    context = context_for_rules(options)
    releases = context.read(*sources)
    known = None
    if against is not None:
        other = other_side(
            options, include=against_include, sections=against_sections, read_as=against_as, pattern=against_pattern
        )
        _, offers = offers_by_title(against, other)
        known = KnownOps(chain.from_iterable(offers.values()))
    elif against_include or against_sections or against_as or against_pattern:
        raise OpdiffError("the --against-* flags need --against")
    if fix:
        for source, release in zip(sources, releases, strict=True):
            _fix(source, release, context)
        releases = context.read(*sources)
    return _report(releases, context, known, fail_on)


def _report(releases: Sequence[Release], context: Context, known: KnownOps | None, fail_on: FailOn) -> Report:
    findings: list[Finding] = []
    errors: list[OpdiffError] = []
    places: dict[str, str] = {}
    expected = _expected_waivers(releases, context)
    for release in releases:
        found, unreadable = _inspect(release, context, known)
        findings += judge(found, context.config, release.version, expected)
        errors += unreadable
        places.update(places_on_disk(release))
    title = releases[0].label if len(releases) == 1 else f"{len(releases)} sources"
    return Report(title, tuple(findings), tuple(errors), bump=None, locations=places, fail_on=fail_on)


def _inspect(release: Release, context: Context, known: KnownOps | None) -> tuple[list[Finding], list[OpdiffError]]:
    findings: list[Finding] = []
    unreadable: dict[str, OpdiffError] = {}
    for file, oplist in each_op_list(release, context, unreadable):
        denies = partial(context.config.policy.denies, file.path)
        findings += RULES.run(LintedFile(oplist, context.chosen_sections(oplist), known, denies), file.path)
    return findings, list(unreadable.values())


def _expected_waivers(releases: Sequence[Release], context: Context) -> list[Waiver]:
    """A waiver may be meant for the gate or for another file, so only one that names a lint rule can be unused."""
    if len(releases) > 1 or releases[0].single or context.include or context.sections:
        return []
    return [waiver for waiver in context.config.policy.waivers if not matching(gate.rule_names(), waiver.rule or "*")]


def _fix(source: Source, release: Release, context: Context) -> None:
    from opdiff.edit.fixes.lists import FIXABLE, fix_file

    folder = folder_to_edit(source, release)
    found, _ = _inspect(release, context, None)
    by_path: dict[str, list[Finding]] = {}
    for finding in judge(found, context.config, release.version, ()):
        if finding.rule in FIXABLE and not finding.waived:
            by_path.setdefault(finding.path, []).append(finding)
    edits = []
    for path, findings in sorted(by_path.items()):
        file = File(release, path)
        with files.blaming(file.location):
            edits.append(fix_file(file.data, path, context.reader.reading(path), findings))
    write_fixes(folder, edits)
