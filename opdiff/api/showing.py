"""Loading and listing."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Unpack

from opdiff.api.context import Context, Options
from opdiff.api.explaining import explanation
from opdiff.api.profiles import why_this_profile
from opdiff.errors import OpdiffError
from opdiff.model import OpList, Release
from opdiff.model.listing import Listing
from opdiff.read.mere_code import is_mere_code
from opdiff.read.reader import File, files_of
from opdiff.sources import Source


def load(source: Source, **options: Unpack[Options]) -> Release:
    """Fetch a source's files once. The result may stand for the source in any other call."""
    return Context(options).read(source)[0]


def show(source: Source, *, explain: bool = False, **options: Unpack[Options]) -> Listing:
    """The sections, ops and settings that opdiff sees in a source. With `explain`, also why it sees those."""
    context = Context(options)
    [release] = context.read(source)
    listing = Listing(release, {}, {}, {})
    about_profile = why_this_profile(release, context.reader.profile, context.request)
    for file, oplist in each_op_list(release, context, None if release.single else listing.unreadable):
        sections = {section.name: section.ops for section in context.chosen_sections(oplist)}
        settings = {}
        if context.wants_section(""):
            settings = {keys: json.loads(leaf.json) for keys, leaf in oplist.settings.items()}
        if context.sections and not (sections or settings):
            continue
        if not release.single and is_mere_code(file, context.reader):
            continue
        listing.files[file.path] = sections
        listing.settings[file.path] = settings
        if explain:
            listing.explanations[file.path] = [about_profile, *explanation(file, oplist, context.reader)]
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
