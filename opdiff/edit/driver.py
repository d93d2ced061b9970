"""The git merge driver."""

from __future__ import annotations

import logging
from dataclasses import replace
from pathlib import Path

from opdiff import files, formats
from opdiff.config import Config, Reading
from opdiff.edit.merge import CODE_LEFT_BEHIND, merge, target_reading
from opdiff.edit.outcome import Conflict, FileEdit
from opdiff.edit.textdiff import with_markers
from opdiff.errors import OpdiffError
from opdiff.formats.oplist import op_lists
from opdiff.sources.git import run_git
from opdiff.tree import canonical

log = logging.getLogger("opdiff")


def drive(base: Path, ours: Path, theirs: Path, path: str, config: Config, marker_size: int) -> FileEdit:
    """The merged file; where there are conflicts, it holds markers."""
    old, mine, new = (files.read_bytes(side) for side in (base, ours, theirs))
    labels = ("-L", "ours", "-L", "base", "-L", "theirs")
    by_line = run_git(
        "merge-file", "-p", f"--marker-size={marker_size}", *labels, "--", str(ours), str(base), str(theirs)
    )
    reading = config.reading(path) if path else Reading()
    if not path or not Path(path).suffix:
        reading = target_reading(reading, path, "yaml")
    try:
        edit = _by_name(old, mine, new, path or str(ours), reading, config, marker_size)
    except OpdiffError as error:
        log.warning("%s; handing over to git merge-file", error.within(path or str(ours)))
        if not 0 <= by_line.returncode <= 127:
            raise OpdiffError(by_line.stderr.decode(errors="replace").strip(), path or str(ours)) from None
        return _from_git(path or str(ours), mine, by_line.stdout, by_line.returncode)
    if edit.conflicts:
        return edit
    # git's merge also brings comments, order and code from the other side, so it wins if it has the same data.
    if by_line.returncode == 0 and _data(by_line.stdout, path, reading) == _data(edit.after or b"", path, reading):
        return replace(edit, after=by_line.stdout, attention=())
    if any(message == CODE_LEFT_BEHIND for _, message in edit.attention):
        return _from_git(edit.path, mine, by_line.stdout, by_line.returncode)
    return edit


def _from_git(path: str, before: bytes, after: bytes, clashes: int) -> FileEdit:
    return FileEdit(
        path,
        before,
        after,
        conflicts=(Conflict(0, "lines that git could not merge", None, None, None),) * bool(clashes),
    )


def _by_name(old: bytes, mine: bytes, new: bytes, path: str, reading: Reading, config: Config, size: int) -> FileEdit:
    theirs = formats.parse(new, path, reading)
    reading = reading._replace(format=theirs.format)
    # When both branches add the file, git passes an empty base.
    base = (
        formats.parse(old, path, reading)
        if old
        else formats.parse(old, path, Reading("yaml"))._replace(format=theirs.format)
    )
    edit = merge(base, theirs, mine, [path], reading, config, "ours")
    if not edit.conflicts:
        return edit
    other = merge(base, theirs, mine, [path], reading, config, "theirs")
    marked = with_markers(edit.after or b"", other.after or b"", files.newline_of(mine.decode()), size)
    return replace(edit, after=marked, conflicts=tuple(replace(conflict, settled=None) for conflict in edit.conflicts))


def _data(data: bytes, path: str, reading: Reading) -> object:
    """Order aside, but not repetition: git keeps both copies of an op that both sides added."""
    try:
        [oplist] = op_lists([formats.parse(data, path, reading)], reading)
    except OpdiffError:
        return None
    entries = {
        (section.path, name): sorted(canonical(entry.value) if entry.value else "" for entry in found)
        for section in oplist.sections.values()
        for name, found in section.entries.items()
    }
    return set(oplist.sections), entries, {keys: leaf.json for keys, leaf in oplist.settings.items()}
