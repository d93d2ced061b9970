"""What a unified diff means for the ops."""

from __future__ import annotations

import logging

from opdiff import files
from opdiff.api.context import Context
from opdiff.compare.releases import Versions, compare_versions
from opdiff.errors import OpdiffError
from opdiff.formats import fragments, unified
from opdiff.formats.detect import is_unified_diff
from opdiff.model import Diff, FileDiff, Release
from opdiff.reading.oplist import op_lists
from opdiff.sources import Source, read_all
from opdiff.sources.request import matches_any, normalise

log = logging.getLogger("opdiff")


def explain(source: Source, context: Context) -> Diff:
    [release] = read_all([source], context.request)
    with files.blaming(release.origin):
        text = files.decode(next(iter(release.files.values()))) if release.single else ""
        if not is_unified_diff(text):
            raise OpdiffError("not a unified diff; give two sources, OLD and NEW, to compare them")
        patches = unified.split(text, "ops.yaml")
        request = context.request._replace(also=("*",)) if len(patches) == 1 else context.request
        chosen = [patch for patch in patches if request.wants(patch.new_path or patch.old_path or "")]
        if not chosen:
            raise OpdiffError("the diff touches no file that is to be read; choose files with --include GLOB")
    if len(chosen) < len(patches):
        log.info(
            "%s: %d of its %d files were passed over; --include chooses others",
            release.origin,
            len(patches) - len(chosen),
            len(patches),
        )
    name, *versions = unified.title(text)
    old, new = (
        Release(f"{release.origin} ({side})", {}, name and normalise(name), version)
        for side, version in zip(("old", "new"), versions, strict=True)
    )
    result = Diff(old, new, tuple(_file(patch, context) for patch in chosen))
    for glob in context.sections:
        if not any(matches_any(change.section, [glob]) for _, change in result.changes()):
            raise OpdiffError(f"--section '{glob}' matches no section that the diff changes", release.origin)
    return result


def _file(patch: unified.DiffedFile, context: Context) -> FileDiff:
    path = patch.new_path or patch.old_path or ""
    reading = context.reader.reading(path)
    try:
        old, new = op_lists(fragments.documents(patch, reading), reading)
    except OpdiffError as error:
        return FileDiff(path, patch.old_path, "unreadable", error=error.within(path))
    versions = Versions(
        path=path,
        old_path=patch.old_path,
        old=old if patch.old_path else None,
        new=new if patch.new_path else None,
        moved=patch.renamed,
    )
    return compare_versions(versions, context.config)
