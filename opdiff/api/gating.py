"""The release gate."""

from __future__ import annotations

import logging
import os
from dataclasses import replace
from fnmatch import filter as matching
from typing import Literal, Unpack

from opdiff.api.context import Context, Options
from opdiff.api.reading import each_op_list
from opdiff.checks import gate
from opdiff.checks import lint as lint_rules
from opdiff.checks.rules import UNUSED_WAIVER, Report, check_rule_names, judge
from opdiff.checks.verdicts import with_verdicts
from opdiff.compare.releases import compare_releases
from opdiff.errors import OpdiffError
from opdiff.model import Diff, Finding, Release
from opdiff.sources import Source
from opdiff.versions import parse_version

log = logging.getLogger("opdiff")

FailOn = Literal["error", "warning"]

_NEVER_ACCEPTED = (UNUSED_WAIVER, gate.NO_OPS)  # these are mended in the configuration


def context_for_rules(options: Options) -> Context:
    """A context whose configuration names only rules that exist."""
    context = Context(options)
    check_rule_names(context.config, [*gate.rule_names(), *lint_rules.RULES, UNUSED_WAIVER])
    return context


def places_on_disk(release: Release) -> dict[str, str]:
    """Where each file of a folder is. Other sources have no such places."""
    if release.single or not os.path.isdir(release.origin):
        return {}
    return {path: os.path.normpath(release.locate(path)) for path in release.paths}


def title_of(diff: Diff) -> str:
    """Both sides of a step, with the package named once."""
    if diff.new.name and diff.new.name == diff.old.name:
        return f"{diff.old.label} → {diff.new.version}"
    return f"{diff.old.label} → {diff.new.label}"


def check(
    old: Source,
    new: Source,
    *,
    fail_on: FailOn = "error",
    accept: str | None = None,
    version: str | None = None,
    **options: Unpack[Options],
) -> Report:
    """Judge the step from `old` to `new`.

    `accept` is a reason with which to waive all that fails. `version` is that of `new`, where it has none.
    """
    if version is not None and parse_version(version) is None:
        raise OpdiffError(f"--version '{version}' is not a PEP 440 version")
    context = context_for_rules(options)
    before, after = context.read(old, new)
    after = _with_version(after, version)
    diff = context.narrow(with_verdicts(compare_releases(before, after, context.reader), context.config))
    _warn_if_the_same(diff)
    found, bump = gate.inspect(diff, context.config)
    found += _unread(diff, context)
    result = _report(diff, found, bump, context, fail_on)
    failing = [finding for finding in result.findings if result.fails(finding) and finding.rule not in _NEVER_ACCEPTED]
    if accept is None or not failing:
        return result
    from opdiff.edit.fixes.waivers import append_waivers

    path = append_waivers(context.config, failing, accept, after.version)
    log.info("%s: waivers added: %d", path, len(failing))
    return _report(diff, found, bump, context_for_rules({**options, "config": path}), fail_on)


def _with_version(release: Release, version: str | None) -> Release:
    """A package states its own version, and another one must not excuse what it breaks."""
    given = parse_version(version)
    if given is None:
        return release
    own = parse_version(release.version)
    if release.name and own and own.public != given.public and own != given:
        raise OpdiffError(f"--version says {given}, but this is version {own}", release.origin)
    return replace(release, version=str(given))


def _warn_if_the_same(diff: Diff) -> None:
    before, after = diff.old, diff.new
    same_version = before.version and (before.name, before.version) == (after.name, after.version)
    if before.origin == after.origin or same_version:
        log.warning("both sides are %s%s", after.label, "" if diff.files else ": it is being compared with itself")
    elif not diff.files:
        log.warning("the files that were read are the same, byte for byte: is a release being compared with itself?")


def _unread(diff: Diff, context: Context) -> list[Finding]:
    """The comparison passes over files that did not change, so it cannot tell whether they hold ops or parse."""
    unreadable: dict[str, OpdiffError] = {}
    op_count = sum(oplist.op_count for _, oplist in each_op_list(diff.new, context, unreadable))
    failed = {file.path for file in diff.files if file.error}
    findings = []
    for path, error in unreadable.items():
        if path not in failed:
            findings.append(gate.still_unreadable(path, error.line, error.cause))
    if not (op_count or failed or _shows_ops(diff)):
        findings.append(gate.no_ops(min(diff.new.paths or diff.old.paths)))
    elif not failed and not _old_side_shows_ops(diff, context):
        findings.append(gate.no_old_ops(min(diff.new.paths)))
    return findings


def _shows_ops(diff: Diff) -> bool:
    return any(file.sides.old.op_count or file.sides.new.op_count for file in diff.files if file.sides)


def _old_side_shows_ops(diff: Diff, context: Context) -> bool:
    if any(file.sides.old.op_count for file in diff.files if file.sides):
        return True
    return any(oplist.op_count for _, oplist in each_op_list(diff.old, context, {}))


def _report(diff: Diff, found: list[Finding], bump: str, context: Context, fail_on: FailOn) -> Report:
    expected = []
    if not (context.include or context.sections):
        names = gate.rule_names()
        expected = [waiver for waiver in context.config.policy.waivers if matching(names, waiver.rule or "*")]
    judged = judge(found, context.config, diff.new.version, expected, previous=diff.old.version)
    findings = gate.allow_for_major_bump(judged, diff)
    return Report(title_of(diff), tuple(findings), diff.errors, bump, places_on_disk(diff.new), fail_on)
