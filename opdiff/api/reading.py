"""Loading, listing and comparing."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Unpack

from opdiff.api.context import Context, Options
from opdiff.compare.releases import compare_releases
from opdiff.errors import OpdiffError
from opdiff.model import Diff, Listing, OpList, Release
from opdiff.reader import File, files_of
from opdiff.sources import Source


def load(source: Source, **options: Unpack[Options]) -> Release:
    """Fetch a source's files once. The result may stand for the source in any other call."""
    return Context(options).read(source)[0]


def show(source: Source, **options: Unpack[Options]) -> Listing:
    """The sections, ops and settings that opdiff sees in a source."""
    context = Context(options)
    [release] = context.read(source)
    listing = Listing(release, {}, {}, {})
    for file, oplist in each_op_list(release, context, None if release.single else listing.unreadable):
        sections = {section.name: section.ops for section in context.chosen_sections(oplist)}
        settings = {keys: json.loads(leaf.json) for keys, leaf in oplist.settings.items() if context.wants_section("")}
        if sections or settings or not context.sections:
            listing.files[file.path], listing.settings[file.path] = sections, settings
    return listing


def each_op_list(
    release: Release, context: Context, unreadable: dict[str, OpdiffError] | None
) -> Iterator[tuple[File, OpList]]:
    """A file that cannot be read goes into `unreadable`, if that is given, and hides no other."""
    for file in files_of(release):
        try:
            oplist = context.reader.op_list(file)
        except OpdiffError as error:
            if unreadable is None:
                raise
            unreadable[file.path] = error
        else:
            yield file, oplist


def diff(old: Source, new: Source | None = None, **options: Unpack[Options]) -> Diff:
    """What changed between two sources. Given one, it must be a unified diff, whose meaning is worked out."""
    return diff_in(Context(options), old, new)


def diff_in(context: Context, old: Source, new: Source | None) -> Diff:
    if new is None:
        from opdiff.api.pasted import explain

        return finish(explain(old, context), context)
    before, after = context.read(old, new)
    return finish(compare_releases(before, after, context.reader), context)


def finish(result: Diff, context: Context) -> Diff:
    if context.config.waivers:
        from opdiff.analysis.reasons import with_reasons

        result = with_reasons(result, context.config)
    return context.narrow(result)
