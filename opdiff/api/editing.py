"""Patches and migrations."""

from __future__ import annotations

from pathlib import Path
from typing import Literal, Unpack

from opdiff import files
from opdiff.api.context import Context, Options, StrPath
from opdiff.errors import OpdiffError
from opdiff.merge import folders
from opdiff.patch import patchfile
from opdiff.render.environment import render_own
from opdiff.render.results import render_result
from opdiff.sources import Source, read_all
from opdiff.sources.request import DEFAULT_GLOBS, matches_any
from opdiff.splice.emit import double_quoted
from opdiff.splice.outcome import Edit, Prefer


def _whole_files(options: Options) -> Context:
    context = Context(options)
    if context.sections:
        raise OpdiffError("edits cover whole files; to take only some sections, delete the others from a patch")
    return context


def make_patch(
    old: Source, new: Source, format: Literal["opdiff", "unified"] = "opdiff", **options: Unpack[Options]
) -> str:
    """The changes by name as a YAML patch, or the smallest text patch that gives OLD's files NEW's data."""
    context = _whole_files(options)
    before, after = context.read(old, new)
    if format == "unified":
        edits = folders.restyled_edits(before, after, context.reader)
        return render_result(Edit(None, tuple(edits)), "unified", None, False, {})
    if format != "opdiff":
        raise OpdiffError(f"no patch format '{format}'; choose from opdiff, unified")
    patches = folders.file_patches(before, after, context.reader)
    variables = {"format": patchfile.FORMAT, "old": before, "new": after, "quoted": double_quoted}
    return render_own("patch.yaml.j2", {**variables, "files": [patchfile.describe(patch) for patch in patches]})


def apply(
    patch: StrPath | bytes, target: StrPath, *, reverse: bool = False, prefer: Prefer = None, **options: Unpack[Options]
) -> Edit:
    """Work out what a patch, given as a path or as its bytes, does to a file or a tree. Nothing is written."""
    context = _whole_files(options)
    origin = "the patch" if isinstance(patch, bytes) else str(patch)
    if not isinstance(patch, bytes):
        [release] = read_all([patch], context.request)
        if not release.single:
            raise OpdiffError("not a patch file", origin)
        [patch] = release.files.values()
    with files.blaming(origin):
        patches = patchfile.read_patch(patch)
    request = context.request._replace(include=context.include or ("*",))
    chosen = [one for one in patches if any(path and request.wants(path) for path in (one.path, one.old_path))]
    for glob in context.include:
        if not any(matches_any(path or "", [glob]) for one in patches for path in (one.path, one.old_path)):
            raise OpdiffError(f"--include '{glob}' matches no file of the patch", origin)
    return folders.apply_patches(
        [one.reversed() if reverse else one for one in chosen], Path(target), context.reader, prefer
    )


def migrate(target: StrPath, old: Source, new: Source, *, prefer: Prefer = None, **options: Unpack[Options]) -> Edit:
    """Work out how a customised copy of `old` looks once carried to `new`. Nothing is written."""
    context = _whole_files(options)
    before, after = context.read(old, new)
    ancestors = before.paths
    if context.include and not Path(target).is_dir() and not (before.single or after.single):
        # --include picks the ancestor, but its successor may have moved out of that glob's reach.
        before, after = read_all([old, new], context.request._replace(include=(*context.include, *DEFAULT_GLOBS)))
    return folders.migrate(Path(target), before, after, ancestors, context.reader, prefer)


def merge_driver(
    base: StrPath,
    ours: StrPath,
    theirs: StrPath,
    *,
    path: str | None = None,
    marker_size: int = 7,
    **options: Unpack[Options],
) -> Edit:
    """Merge as a git merge driver must: `ours` is overwritten, with markers around any conflict."""
    from opdiff.merge.driver import drive

    merged = drive(Path(base), Path(ours), Path(theirs), path or "", Context(options).config, marker_size)
    files.write(Path(ours), merged.after or b"")
    return Edit(None, (merged,))
