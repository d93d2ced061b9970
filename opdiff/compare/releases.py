"""Two releases: which file became which, and how each changed."""

from __future__ import annotations

import logging
from collections.abc import Hashable, Iterable
from functools import partial
from typing import Literal, NamedTuple

from opdiff.compare.matching import fingerprint, overlap, pair_by_content
from opdiff.compare.notes import form_notes, line_ending_notes
from opdiff.compare.sections import compare_op_lists
from opdiff.config import Config
from opdiff.errors import OpdiffError
from opdiff.model import Diff, FileDiff, OpList, Release
from opdiff.reader import File, Reader, files_of

log = logging.getLogger("opdiff")


class FilePair(NamedTuple):
    old: File | None
    new: File | None

    @property
    def present(self) -> list[File]:
        return [file for file in self if file]

    @property
    def path(self) -> str:
        return self.present[-1].path

    @property
    def moved(self) -> bool:
        """Two single files are one file whatever their names, so that is no move."""
        old, new = self
        return bool(old and new and old.path != new.path and not (old.release.single or new.release.single))


def pair_files(old: Release, new: Release, reader: Reader) -> list[FilePair]:
    before, after = files_of(old), files_of(new)
    if (old.single or new.single) and before and after:
        first = before[0] if old.single else closest_file(after[0], before, reader)
        return [FilePair(first, after[0] if new.single else closest_file(first, after, reader))]
    shared = old.paths & new.paths
    gone, come = ([file for file in files if file.path not in shared] for files in (before, after))
    moves = pair_by_content(_fingerprints(gone, reader), _fingerprints(come, reader)) if gone and come else {}
    arrived = set(moves.values())
    pairs = [
        *(FilePair(File(old, path), File(new, path)) for path in shared),
        *(FilePair(file, File(new, moves[file.path]) if file.path in moves else None) for file in gone),
        *(FilePair(None, file) for file in come if file.path not in arrived),
    ]
    return sorted(pairs, key=lambda pair: pair.path)


def _fingerprints(files: Iterable[File], reader: Reader) -> dict[str, set[Hashable]]:
    found = {}
    for file in files:
        try:
            found[file.path] = fingerprint(reader.op_list(file))
        except OpdiffError:
            continue  # it stays unpaired, and is reported as unreadable on its own
    return found


def closest_file(file: File, candidates: list[File], reader: Reader) -> File:
    """The file of a release that a loose copy descends from."""
    if len(candidates) == 1:
        return candidates[0]
    release = candidates[0].release
    own = fingerprint(reader.op_list(file))
    scores = {path: overlap(own, tokens) for path, tokens in _fingerprints(candidates, reader).items()}
    ranked = sorted(scores, key=lambda path: (-scores[path], path))
    best, second = (*(scores[path] for path in ranked), 0.0, 0.0)[:2]
    # The runner-up must be clearly further from the copy than the best is.
    if best < 0.2 or best == second or (1 - best) > 0.75 * (1 - second):
        closest = ", ".join(f"{path} ({scores[path]:.0%})" for path in ranked[:3] if scores[path]) or "none"
        cause = f"cannot tell which file of {release.label} this descends from (closest: {closest})"
        raise OpdiffError(f"{cause}; choose one with --include", file.location)
    log.info("%s descends from %s in %s (%.0f%% alike)", file.location, ranked[0], release.label, int(best * 100))
    return File(release, ranked[0])


def compare_releases(old: Release, new: Release, reader: Reader) -> Diff:
    compared = (_compare_files(pair, reader) for pair in pair_files(old, new, reader))
    return Diff(old, new, tuple(file for file in compared if file))


def _compare_files(pair: FilePair, reader: Reader) -> FileDiff | None:
    old, new = pair
    loose = any(file.release.single for file in pair.present)
    try:
        if old and new and old.data.replace(b"\r\n", b"\n") == new.data.replace(b"\r\n", b"\n"):
            if loose:
                reader.document(new)  # a file that was asked for by name is always checked
            notes = line_ending_notes(old.data, new.data)
            same = old.data == new.data and not pair.moved
            return None if same else FileDiff(pair.path, old.path, "cosmetic", (), notes, moved=pair.moved)
        lists = reader.op_lists(pair.present)
    except OpdiffError as error:
        if loose:
            raise
        return FileDiff(pair.path, old.path if old else None, "unreadable", error=error)
    first, second = lists[0] if old else None, lists[-1] if new else None
    return compare_file(pair.path, old.path if old else None, first, second, reader.config, pair.moved)


def compare_file(
    path: str, old_path: str | None, old: OpList | None, new: OpList | None, config: Config, moved: bool
) -> FileDiff:
    either = old or new
    assert either
    nothing = OpList(either.document, {}, {})
    renames = partial(config.renames_in, (old_path or path, path))
    changes = compare_op_lists(old or nothing, new or nothing, renames)
    identical = old and new and old.document.text == new.document.text and old.document.bom == new.document.bom
    notes = form_notes(old, new, bool(changes)) if old and new and not identical else []
    status: Literal["added", "removed", "changed", "cosmetic"]
    status = "added" if not old else "removed" if not new else "changed" if changes else "cosmetic"
    return FileDiff(path, old_path, status, tuple(changes), tuple(notes), moved=moved)
