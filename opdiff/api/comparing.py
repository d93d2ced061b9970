"""Comparing two sources."""

from __future__ import annotations

from dataclasses import replace
from typing import Unpack

from opdiff.api.context import Context, Options
from opdiff.compare.releases import compare_releases
from opdiff.model import Diff
from opdiff.sources import Source


def diff(old: Source, new: Source | None = None, **options: Unpack[Options]) -> Diff:
    """What changed between two sources. Given one, it must be a unified diff, whose meaning is worked out."""
    return diff_in(Context(options), old, new)


def diff_in(context: Context, old: Source, new: Source | None) -> Diff:
    """The same, for a context that is already built."""
    if new is None:
        from opdiff.api.pasted import explain

        return finish(explain(old, context), context)
    before, after = context.read(old, new)
    return finish(compare_releases(before, after, context.reader), context)


def finish(result: Diff, context: Context) -> Diff:
    """Add the waivers' reasons and the lists' links, and keep to the chosen sections."""
    if context.config.policy.waivers:
        from opdiff.checks.reasons import with_reasons

        result = with_reasons(result, context.config)
    files = [replace(file, link=context.reader.reading(file.path).link) for file in result.files]
    return context.narrow(replace(result, files=tuple(files)))
