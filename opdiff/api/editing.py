"""Patches and migrations."""

from __future__ import annotations

from pathlib import Path
from typing import Literal, Unpack

from msgspec import structs

from opdiff import files
from opdiff.api.context import Context, Options, StrPath
from opdiff.edit.merge import migration
from opdiff.edit.merge.conflicts import Choices
from opdiff.edit.merge.steps import FilePatch
from opdiff.edit.patch import applying, making, parser, serialiser, verbs
from opdiff.edit.splice.emit import double_quoted
from opdiff.edit.splice.outcome import Edit, Prefer
from opdiff.errors import OpdiffError
from opdiff.files import writing
from opdiff.report.environment import render_own
from opdiff.report.results import render_result
from opdiff.sources import Source, read_all
from opdiff.sources.request import DEFAULT_GLOBS, matches_any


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
        edits = making.restyled_edits(before, after, context.reader)
        return render_result(Edit(None, tuple(edits)), "unified", None, False, {})
    if format != "opdiff":
        raise OpdiffError(f"no patch format '{format}'; choose from opdiff, unified")
    patches = making.file_patches(before, after, context.reader)
    variables = {"format": verbs.FORMAT, "old": before, "new": after, "quoted": double_quoted}
    return render_own("patch.yaml.j2", {**variables, "files": [serialiser.describe(patch) for patch in patches]})


def apply(
    patch: StrPath | bytes,
    target: StrPath,
    *,
    reverse: bool = False,
    prefer: Prefer = None,
    only_existing: bool = False,
    markers: bool = False,
    **options: Unpack[Options],
) -> Edit:
    """Work out what a patch, given as a path or as its bytes, does to a file or a tree. Nothing is written."""
    context = _whole_files(options)
    patches = _chosen_patches(patch, context)
    if reverse:
        patches = [one.reversed() for one in patches]
    return applying.apply_patches(patches, Path(target), context.reader, _choices(prefer, only_existing, markers))


def _chosen_patches(patch: StrPath | bytes, context: Context) -> list[FilePatch]:
    """The files of a patch that --include and --exclude leave."""
    origin = "the patch"
    if not isinstance(patch, bytes):
        origin = str(patch)
        [release] = read_all([patch], context.request)
        if not release.single:
            raise OpdiffError("not a patch file", origin)
        [patch] = release.files.values()
    with files.blaming(origin):
        patches = parser.read_patch(patch)
    for glob in context.include:
        if not any(matches_any(path, [glob]) for one in patches for path in _paths(one)):
            raise OpdiffError(f"--include '{glob}' matches no file of the patch", origin)
    request = structs.replace(context.request, include=context.include or ("*",))
    return [one for one in patches if any(map(request.wants, _paths(one)))]


def _paths(patch: FilePatch) -> list[str]:
    return [path for path in (patch.path, patch.old_path) if path]


def _choices(prefer: Prefer, only_existing: bool, markers: bool) -> Choices:
    if prefer and markers:
        raise OpdiffError("--prefer settles the conflicts and --markers leaves them to you; give one of the two")
    return Choices(prefer, only_existing, markers)


def migrate(
    target: StrPath,
    old: Source,
    new: Source,
    *,
    prefer: Prefer = None,
    only_existing: bool = False,
    markers: bool = False,
    **options: Unpack[Options],
) -> Edit:
    """Work out how a customised copy of `old` looks once carried to `new`. Nothing is written.

    `only_existing` is for a copy that is a subset. With `markers`, conflicts are written into the text.
    """
    context = _whole_files(options)
    choices = _choices(prefer, only_existing, markers)
    before, after = context.read(old, new)
    ancestors = before.paths
    if context.include and not Path(target).is_dir() and not (before.single or after.single):
        # --include picks the ancestor, but its successor may have moved out of that glob's reach.
        before, after = read_all(
            [old, new], structs.replace(context.request, include=(*context.include, *DEFAULT_GLOBS))
        )
    return migration.migrate(Path(target), before, after, ancestors, context.reader, choices)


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
    from opdiff.edit.merge.driver import drive

    merged = drive(Path(base), Path(ours), Path(theirs), path or "", Context(options).config, marker_size)
    writing.write(Path(ours), merged.after or b"")
    return Edit(None, (merged,))
