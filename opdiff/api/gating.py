"""The release gate."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterator
from dataclasses import replace
from fnmatch import filter as matching
from typing import Literal, Unpack

from opdiff.api.context import Context, Options
from opdiff.api.showing import each_op_list
from opdiff.checks import gate
from opdiff.checks import lint as lint_rules
from opdiff.checks.rules import UNUSED_WAIVER, Compared, Report, check_rule_names, judge
from opdiff.compare.releases import compare_releases
from opdiff.config.scope import matches_path
from opdiff.errors import OpdiffError
from opdiff.model import Diff, Release
from opdiff.model.findings import Finding
from opdiff.read.ops import read_ops
from opdiff.sources import Source, kind_of
from opdiff.sources.request import matches_any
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
    diff = context.narrow(compare_releases(before, after, context.reader))
    _warn_if_the_same(diff)
    found, bump = gate.inspect(diff, context.config)
    unreadable: dict[str, OpdiffError] = {}
    compared = _compared(diff.new, context, unreadable)
    found += _unread(diff, context, compared.ops, unreadable)
    inspected = Report(
        title_of(diff),
        tuple(found),
        diff.errors,
        bump,
        places_on_disk(diff.new),
        fail_on,
        compared=compared,
        path_in_repository=after.path_in_repository,
    )
    result = _judged(inspected, diff, context)
    failing = [finding for finding in result.findings if result.fails(finding) and finding.rule not in _NEVER_ACCEPTED]
    if accept is None or not failing:
        return result
    from opdiff.edit.fixes.waivers import append_waivers

    path = append_waivers(context.config, failing, accept, after.version, _last_release(before))
    log.info("%s: waivers added: %d", path, len(failing))
    return _judged(inspected, diff, context_for_rules({**options, "config": path}))


def _with_version(release: Release, version: str | None) -> Release:
    """A package states its own version, and another one must not excuse what it breaks."""
    given = parse_version(version)
    if given is None:
        return release
    own = parse_version(release.version)
    if release.name and own and own.public != given.public and own != given:
        raise OpdiffError(f"--version says {given}, but this is version {own}", release.origin)
    return replace(release, version=str(given))


def _last_release(old: Release) -> str | None:
    """The old side's version, or that of the last tag before it if it is an untagged revision."""
    if old.version or kind_of(old.origin) != "git":
        return old.version
    from opdiff.sources.git.tagging import Tagging

    return Tagging([]).last_release(old.origin)


def _warn_if_the_same(diff: Diff) -> None:
    before, after = diff.old, diff.new
    same_version = before.version and (before.name, before.version) == (after.name, after.version)
    if before.origin == after.origin or same_version:
        log.warning("both sides are %s%s", after.label, "" if diff.files else ": it is being compared with itself")
    elif not (diff.files or before.version or after.version):
        log.warning("the files that were read are the same, byte for byte: is a release being compared with itself?")


def _compared(release: Release, context: Context, unreadable: dict[str, OpdiffError]) -> Compared:
    """An op counts once in each list and section, however many of the list's files mention it."""
    ops, with_signature, with_support = set(), set(), set()
    for file, oplist in each_op_list(release, context, unreadable):
        title = context.reader.reading(file.path).title or file.path
        for section in context.chosen_sections(oplist):
            for op in read_ops(section):
                key = title, section.name, op.name
                ops.add(key)
                if op.signatures:
                    with_signature.add(key)
                if op.support.says_something:
                    with_support.add(key)
    return Compared(len(ops), len(with_signature), len(with_support))


def _unread(diff: Diff, context: Context, op_count: int, unreadable: dict[str, OpdiffError]) -> list[Finding]:
    """The comparison passes over files that did not change, so it cannot tell whether they hold ops or parse."""
    failed = {file.path for file in diff.files if file.error}
    excluded = context.request.exclude
    findings = [found for found in gate.unread_submodules(diff) if not matches_any(f"{found.path}/", excluded)]
    for path, error in unreadable.items():
        if path not in failed:
            findings.append(gate.still_unreadable(path, error.line, error.cause))
    if not (op_count or failed or _shows_ops(diff)):
        findings.append(gate.no_ops(min(diff.new.paths or diff.old.paths)))
    elif not failed and not _old_side_shows_ops(diff, context):
        findings.append(gate.no_old_ops(min(diff.new.paths)))
    else:
        findings += map(gate.no_old_list, _configured_only_now(diff, context))
    return findings


def _configured_only_now(diff: Diff, context: Context) -> Iterator[str]:
    """The new lists whose glob in the user's configuration matches no file of the old side."""
    globs = [glob for glob in context.request.also if not any(matches_path(glob, path) for path in diff.old.paths)]
    for glob in globs:
        new_lists = (file for file in diff.files if file.status == "added" and file.ops and not file.shares_list)
        if path := next((file.path for file in new_lists if matches_path(glob, file.path)), None):
            yield path


def _shows_ops(diff: Diff) -> bool:
    return any(file.sides.old.op_count or file.sides.new.op_count for file in diff.files if file.sides)


def _old_side_shows_ops(diff: Diff, context: Context) -> bool:
    if any(file.sides.old.op_count for file in diff.files if file.sides):
        return True
    return any(oplist.op_count for _, oplist in each_op_list(diff.old, context, {}))


def _judged(report: Report, diff: Diff, context: Context) -> Report:
    """The same report, with the configured levels and waivers."""
    expected = []
    if not (context.include or context.sections):
        names = gate.rule_names()
        expected = [waiver for waiver in context.config.policy.waivers if matching(names, waiver.rule or "*")]
    judged = judge(report.findings, context.config, diff.new.version, expected, _last_release(diff.old))
    return replace(report, findings=tuple(gate.allow_for_major_bump(judged, diff)))
