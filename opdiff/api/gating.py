"""The release gate."""

from __future__ import annotations

import logging
import os
from fnmatch import filter as matching
from typing import Literal, Unpack

from opdiff.analysis import gate
from opdiff.analysis import lint as lint_rules
from opdiff.analysis.rules import UNUSED_WAIVER, Report, check_rule_names, judge
from opdiff.api.context import Context, Options
from opdiff.api.reading import each_op_list
from opdiff.compare.releases import compare_releases
from opdiff.model import Release
from opdiff.sources import Source

log = logging.getLogger("opdiff")

FailOn = Literal["error", "warning"]


def context_for_rules(options: Options) -> Context:
    context = Context(options)
    check_rule_names(context.config, [*gate.RULES, *lint_rules.RULES, UNUSED_WAIVER])
    return context


def places_on_disk(release: Release) -> dict[str, str]:
    in_folder = not release.single and os.path.isdir(release.origin)
    return {path: os.path.normpath(release.locate(path)) for path in release.paths} if in_folder else {}


def check(
    old: Source, new: Source, *, fail_on: FailOn = "error", accept: str | None = None, **options: Unpack[Options]
) -> Report:
    """Judge the step from `old` to `new`. `accept` is a reason with which to waive all that fails."""
    context = context_for_rules(options)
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
        expected = [
            w for w in context.config.policy.waivers if not narrowed and matching(list(gate.RULES), w.rule or "*")
        ]
        findings = gate.allow_for_major_bump(judge(found, context.config, after.version, expected), diff)
        title = f"{before.label} → {after.version if before.name == after.name and after.name else after.label}"
        return Report(title, tuple(findings), tuple(unreadable.values()), bump, places_on_disk(after), fail_on)

    result = report(context)
    failing = [finding for finding in result.findings if result.fails(finding) and finding.rule != UNUSED_WAIVER]
    if accept is None or not failing:
        return result
    from opdiff.fixes.waivers import append_waivers

    path = append_waivers(context.config, failing, accept, after.version)
    log.info("%s: waivers added: %d", path, len(failing))
    return report(context_for_rules({**options, "config": path}))
