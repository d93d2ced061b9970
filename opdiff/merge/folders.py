"""Whole releases and folders: files that are added, removed, moved or merged."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePath

from opdiff import files, formats
from opdiff.compare.alignment import align
from opdiff.compare.changes import changes_of
from opdiff.compare.files import FilePair, closest_file, pair_files
from opdiff.config import ReadOptions
from opdiff.errors import OpdiffError
from opdiff.formats.comments import comments
from opdiff.merge.file import Upstream, find_steps, make_steps, merge, target_reading
from opdiff.merge.steps import FilePatch
from opdiff.model import Release
from opdiff.reading.oplist import op_lists
from opdiff.reading.reader import File, Reader, files_of
from opdiff.splice.outcome import Conflict, Edit, FileEdit, Prefer

log = logging.getLogger("opdiff")

Merger = Callable[[bytes, str], FileEdit]


def _changed_pairs(old: Release, new: Release, reader: Reader) -> list[FilePair]:
    pairs = pair_files(old, new, reader)
    return [p for p in pairs if not (p.old and p.new) or p.moved or p.old.data != p.new.data]


def _upstream(old: File, new: File, reader: Reader) -> Upstream:
    with files.blaming(new.location):
        return find_steps(
            reader.editable(old),
            reader.editable(new),
            (old.path, new.path),
            reader.reading(old.path, new.path),
            reader.config,
        )


def _patch_path(file: File) -> str:
    """A loose file goes by the path that was typed, if a patch may hold that."""
    try:
        files.check_relative(file.path)
    except OpdiffError:
        if not file.release.single:
            raise
        return PurePath(file.path).name
    return file.path


def file_patches(old: Release, new: Release, reader: Reader) -> Iterator[FilePatch]:
    for pair in _changed_pairs(old, new, reader):
        before, after = (_patch_path(file) if file else None for file in (pair.old, pair.new))
        format_name = reader.document(pair.present[0]).format
        if pair.old and pair.new:
            steps = _upstream(pair.old, pair.new, reader).steps
            if steps or pair.moved:
                yield FilePatch(after if pair.moved else before, before, steps, None, format_name)
        else:
            yield FilePatch(after, before, (), pair.present[0].data, format_name)


def restyled_edits(old: Release, new: Release, reader: Reader) -> Iterator[FileEdit]:
    """OLD's files brought to NEW's data, in OLD's own style."""
    for pair in _changed_pairs(old, new, reader):
        if pair.old and pair.new:
            upstream = _upstream(pair.old, pair.new, reader)
            edit = FileEdit(_patch_path(pair.old), pair.old.data, pair.old.data)
            if upstream.steps:
                with files.blaming(pair.old.location):
                    target = formats.parse_for_editing(pair.old.data, pair.old.path, reader.reading(pair.old.path))
                    edit = make_steps(upstream, target, edit.path, "theirs")
            yield replace(edit, path=_patch_path(pair.new), old_path=edit.path) if pair.moved else edit
        else:
            yield FileEdit(_patch_path(pair.present[0]), pair.old and pair.old.data, pair.new and pair.new.data)


def apply_patches(patches: Sequence[FilePatch], target: Path, reader: Reader, prefer: Prefer) -> Edit:
    def merger(patch: FilePatch) -> Merger:
        def run(data: bytes, path: str) -> FileEdit:
            reading = target_reading(reader.reading(path), path, patch.format)
            return make_steps(Upstream(patch.steps), formats.parse_for_editing(data, path, reading), path, prefer)

        return run

    if os.path.isdir(target):
        tree = _Tree(target, reader, prefer, absence_is_conflict=True)
        return Edit(target, tuple(e for patch in patches for e in tree.edit(patch, merger(patch))))
    data, path = files.read_bytes(target), target.as_posix()
    fitting = [p for p in patches if len(patches) == 1 or any(_same_file(path, name) for name in (p.path, p.old_path))]
    if patches and (len(fitting) != 1 or fitting[0].content is not None):
        names = ", ".join(patch.path or patch.old_path or "" for patch in patches)
        raise OpdiffError(
            f"the patch is for a tree ({names}); give a folder, or choose one changed file with --include", path
        )
    with files.blaming(path):
        return Edit(None, (merger(fitting[0])(data, path) if fitting else FileEdit(path, data, data),))


def _same_file(path: str, name: str | None) -> bool:
    return name is not None and (f"/{path}".endswith(f"/{name}") or name.endswith(f"/{path}"))


def migrate(target: Path, old: Release, new: Release, ancestors: set[str], reader: Reader, prefer: Prefer) -> Edit:
    """`ancestors` are the files of `old` that a single file may descend from."""

    def merger(pair: FilePair) -> Merger:
        def run(data: bytes, path: str) -> FileEdit:
            assert pair.old and pair.new
            if pair.old.data == pair.new.data:
                reader.document(_loose(path, data))  # a broken copy is still an error
                return FileEdit(path, data, data)
            documents = reader.editable(pair.old), reader.editable(pair.new)
            reading = reader.reading(path, pair.old.path, pair.new.path)
            return merge(*documents, data, (path, pair.old.path, pair.new.path), reading, reader.config, prefer)

        return run

    if not os.path.isdir(target):
        data, path = files.read_bytes(target), target.as_posix()
        pair = _ancestry(_loose(path, data), old, new, ancestors, reader)
        with files.blaming(path):
            return Edit(None, (merger(pair)(data, path),))
    if old.single or new.single:
        raise OpdiffError("is a folder, so --from and --to must be releases or folders too", str(target))
    if old.paths and not any(os.path.lexists(target / path) for path in old.paths | new.paths):
        raise OpdiffError(
            f"holds none of the files of {old.label}, such as {min(old.paths)}; give the folder above those",
            str(target),
        )
    tree = _Tree(target, reader, prefer, absence_is_conflict=False)
    edits: list[FileEdit] = []
    for pair in _changed_pairs(old, new, reader):
        content = None if pair.old and pair.new else pair.present[0].data
        patch = FilePatch(pair.new and pair.new.path, pair.old and pair.old.path, (), content)
        edits += tree.edit(patch, merger(pair))
    return Edit(target, tuple(edits))


def _loose(path: str, data: bytes) -> File:
    return File(Release(path, {path: data}, single=True), path)


def _ancestry(copy: File, old: Release, new: Release, ancestors: set[str], reader: Reader) -> FilePair:
    if not ancestors:
        raise OpdiffError("has no file that the filters match", old.origin)
    ancestor = closest_file(copy, [File(old, path) for path in sorted(ancestors)], reader).file
    if new.single:
        return FilePair(ancestor, files_of(new)[0])
    pair = next(pair for pair in pair_files(old, new, reader) if pair.old and pair.old.path == ancestor.path)
    if pair.new is None:
        raise OpdiffError(f"descends from {ancestor.path}, which has no successor in {new.label}", copy.location)
    if pair.moved:
        log.info("upstream moved %s to %s", ancestor.path, pair.new.path)
    return pair


class _Tree:
    def __init__(self, root: Path, reader: Reader, prefer: Prefer, absence_is_conflict: bool) -> None:
        self.root, self.reader, self.prefer, self.absence_is_conflict = root, reader, prefer, absence_is_conflict
        self._seen: set[str] = set()

    def _read(self, path: str | None) -> bytes | None:
        place = files.inside(self.root, path) if path else None
        return files.read_bytes(place) if place and os.path.lexists(place) else None

    def edit(self, patch: FilePatch, merger: Merger) -> list[FileEdit]:
        paths = {path for path in (patch.path, patch.old_path) if path}
        if twice := paths & self._seen:
            raise OpdiffError("the patch names this file twice", min(twice))
        self._seen |= paths
        at_old, at_new = self._read(patch.old_path), self._read(patch.path)
        path = patch.path if at_old is None and patch.path else patch.old_path or ""
        with files.blaming(self.root / path):
            if patch.content is not None:
                return (
                    [self._add(path, patch.content, at_new)]
                    if patch.path
                    else self._remove(path, patch.content, at_old)
                )
            if (data := at_old if at_old is not None else at_new) is None:
                return [self._absent(path)]
            edit = merger(data, path)
        if at_old is None or patch.path == path:
            return [edit]
        if (self.root / path).is_symlink():
            raise OpdiffError(
                f"upstream moved this to {patch.path}, but it is a symbolic link; move the link first", path
            )
        if at_new is not None:
            raise OpdiffError(f"upstream moved {path} here, but this file exists too; remove one of them", patch.path)
        return [replace(edit, path=patch.path or path, old_path=path, arrived=(("file moved", path), *edit.arrived))]

    def _absent(self, path: str) -> FileEdit:
        if self.absence_is_conflict:
            conflict = Conflict(0, "the file", "present", None, "changed", "ours" if self.prefer == "ours" else None)
            return FileEdit(path, None, None, conflicts=(conflict,))
        return FileEdit(
            path, None, None, attention=((0, "upstream changed this file, but the target has no copy of it"),)
        )

    def _add(self, path: str, content: bytes, present: bytes | None) -> FileEdit:
        if present is None or present == content:
            return FileEdit(path, present, content, arrived=(("file added", path),) * (present is None))
        reading = self.reader.reading(path)
        new, nothing = (
            formats.parse_for_editing(content, path, reading),
            formats.parse_for_editing(b"", path, ReadOptions("yaml")),
        )
        return merge(
            replace(nothing, format=new.format), new, present, [path], reading, self.reader.config, self.prefer
        )

    def _remove(self, path: str, content: bytes, present: bytes | None) -> list[FileEdit]:
        if present is None:
            return []
        removal = FileEdit(path, present, None, arrived=(("file removed", path),))
        if present == content:
            return [removal]
        reading = self.reader.reading(path)
        documents = [formats.parse_for_editing(data, path, reading) for data in (content, present)]
        old, ours = op_lists(documents, reading)
        edits = [c for c in changes_of(align(old, ours)) if c.kind not in ("removed", "section_removed")]
        known = {text for _, text in comments(documents[0])}
        own = [f"with the comment {text}" for _, text in comments(documents[1]) if text not in known]
        own += [f"with {change.op or change.section or '/'.join(change.field)} {change.kind}" for change in edits]
        if documents[0].other_code != documents[1].other_code:
            own.append("with other code")
        if not own:
            return [removal]
        conflict = Conflict(edits[0].line if edits else 1, "the file", "present", "; ".join(own[:5]), None, self.prefer)
        return [
            replace(removal, conflicts=(conflict,))
            if self.prefer == "theirs"
            else FileEdit(path, present, present, conflicts=(conflict,))
        ]
