"""The git merge driver."""

from __future__ import annotations

import logging
import re
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from opdiff import files, formats
from opdiff.config import Config, ReadOptions
from opdiff.errors import OpdiffError
from opdiff.merge.file import CODE_LEFT_BEHIND, COMMENT_LEFT_BEHIND, find_steps, make_steps, merge, target_reading
from opdiff.reading.oplist import op_lists
from opdiff.sources.git import run_git
from opdiff.splice.lines import with_markers
from opdiff.splice.outcome import Conflict, FileEdit, Prefer
from opdiff.tree import canonical

log = logging.getLogger("opdiff")

_OTHER_LINES = Conflict(0, "lines that git could not merge", None, None, None)


def drive(base: Path, ours: Path, theirs: Path, path: str, config: Config, marker_size: int) -> FileEdit:
    """The merged file; where there are conflicts, it holds markers."""
    old, mine, new = (files.read_bytes(side) for side in (base, ours, theirs))
    reading = config.reading(path)
    if not Path(path).suffix:
        reading = target_reading(reading, path, "yaml")
    path = path or str(ours)
    by_line, clean = _merge_lines(old, mine, new, marker_size, path)
    try:
        edit = _by_name(old, mine, new, path, reading, config, marker_size)
    except OpdiffError as error:
        log.warning("%s; handing over to git merge-file", error.within(path))
        return FileEdit(path, mine, by_line, conflicts=() if clean else (_OTHER_LINES,))
    # git's merge also brings the other side's order and layout, so it wins if it has the same data.
    if clean and not edit.conflicts and _data(by_line, path, reading) == _data(edit.after or b"", path, reading):
        return replace(edit, after=by_line, attention=())
    return edit


def _merge_lines(base: bytes, ours: bytes, theirs: bytes, marker_size: int, path: str) -> tuple[bytes, bool]:
    """What git makes of three texts, and whether that is free of conflicts."""
    with files.blaming(path), TemporaryDirectory() as folder:
        sides = {"ours": ours, "base": base, "theirs": theirs}
        for name, data in sides.items():
            Path(folder, name).write_bytes(data)
        done = run_git("-C", folder, "merge-file", "-p", f"--marker-size={marker_size}", *sides)
        if not 0 <= done.returncode <= 127:
            raise OpdiffError(done.stderr.decode(errors="replace").strip())
    return done.stdout, done.returncode == 0


def _by_name(
    old: bytes, mine: bytes, new: bytes, path: str, reading: ReadOptions, config: Config, size: int
) -> FileEdit:
    theirs = formats.parse_for_editing(new, path, reading)
    reading = reading._replace(format=theirs.format)
    # When both branches add the file, git passes an empty base.
    base = replace(formats.parse_for_editing(old, path, reading if old else ReadOptions("yaml")), format=theirs.format)
    newline = files.newline_of(files.decode(mine))

    def merged(prefer: Prefer) -> FileEdit:
        """By name, and then by line for what the other side did to comments and code."""
        edit = merge(base, theirs, mine, [path], reading, config, prefer)
        left = [note for note in edit.attention if note[1] == CODE_LEFT_BEHIND or note[1].endswith(COMMENT_LEFT_BEHIND)]
        if not left:
            return edit
        steps = find_steps(base, theirs, [path], reading, config)
        data_only = make_steps(steps, formats.parse_for_editing(old, path, reading), path, "theirs").after or b""
        before, after = (re.sub(rb"\r?\n", newline.encode(), side) for side in (data_only, new))
        result, clean = _merge_lines(before, edit.after or b"", after, size, path)
        if clean and _data(result, path, reading) == _data(edit.after or b"", path, reading):
            return replace(edit, after=result, attention=tuple(note for note in edit.attention if note not in left))
        if not clean and any(message == CODE_LEFT_BEHIND for _, message in left):
            return replace(edit, after=result, conflicts=(*edit.conflicts, _OTHER_LINES))
        return edit

    edit = merged("ours")
    if all(conflict is _OTHER_LINES for conflict in edit.conflicts):
        return edit
    marked = with_markers(edit.after or b"", merged("theirs").after or b"", newline, size)
    return replace(edit, after=marked, conflicts=tuple(replace(conflict, settled=None) for conflict in edit.conflicts))


def _data(data: bytes, path: str, reading: ReadOptions) -> object:
    """Order aside, but not repetition: git keeps both copies of an op that both sides added."""
    try:
        [oplist] = op_lists([formats.parse_for_editing(data, path, reading)], reading)
    except OpdiffError:
        return None
    entries = {
        (section.path, name): sorted(canonical(entry.value) if entry.value else "" for entry in found)
        for section in oplist.sections.values()
        for name, found in section.entries.items()
    }
    return set(oplist.sections), entries, {keys: leaf.json for keys, leaf in oplist.settings.items()}
