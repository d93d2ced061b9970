"""The git merge driver."""

from __future__ import annotations

import logging
import re
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from opdiff import files
from opdiff.config import Config, ReadOptions
from opdiff.edit.merge.conflicts import Choices
from opdiff.edit.merge.file import (
    Inputs,
    Upstream,
    empty_like,
    make_steps,
    merge_data,
    settled_or_marked,
    target_options,
)
from opdiff.edit.splice.outcome import Conflict, FileEdit
from opdiff.errors import OpdiffError
from opdiff.read import formats
from opdiff.read.oplist import op_lists
from opdiff.sources.git import run_git
from opdiff.tree import canonical

log = logging.getLogger("opdiff")

_OTHER_LINES = Conflict(0, "lines that git could not merge", None, None, None)
_MOST_CONFLICTS = 127  # git merge-file exits with their number; anything above is an error


class _Texts(NamedTuple):
    base: bytes
    ours: bytes
    theirs: bytes


def drive(base: Path, ours: Path, theirs: Path, path: str, config: Config, marker_size: int) -> FileEdit:
    """The merged file; where there are conflicts, it holds markers."""
    texts = _Texts(files.read_bytes(base), files.read_bytes(ours), files.read_bytes(theirs))
    options = config.reading(path)
    if not Path(path).suffix:
        options = target_options(options, path, "yaml")
    path = path or str(ours)
    by_line, clean = _merge_lines(texts, marker_size, path)
    try:
        edit = _Driver(texts, Inputs([path], options, config), marker_size).merged()
    except OpdiffError as error:
        log.warning("%s; handing over to git merge-file", error.within(path))
        return FileEdit(path, texts.ours, by_line, conflicts=() if clean else (_OTHER_LINES,))
    # git's merge also brings the other side's order and layout, so it wins if it has the same data.
    if clean and not edit.conflicts and _data(by_line, path, options) == _data(edit.after or b"", path, options):
        return replace(edit, after=by_line, attention=())
    return edit


class _Driver:
    """Merges by name, and then by line for what the other side did to comments and code."""

    def __init__(self, texts: _Texts, inputs: Inputs, marker_size: int) -> None:
        self.texts = texts
        self.marker_size = marker_size
        [self.path] = inputs.paths
        self.theirs = formats.parse_for_editing(texts.theirs, self.path, inputs.options)
        self.inputs = inputs._replace(options=inputs.options._replace(format=self.theirs.format))
        self.base = empty_like(self.theirs)  # git passes an empty base when both branches add the file
        if texts.base:
            self.base = formats.parse_for_editing(texts.base, self.path, self.inputs.options)

    def merged(self) -> FileEdit:
        return settled_or_marked(self._attempt, Choices(markers=True), self.marker_size)

    def _attempt(self, choices: Choices) -> FileEdit:
        edit, left = merge_data(self.base, self.theirs, self.texts.ours, self.inputs, choices, code_follows=True)
        if not (left.comments or left.code):
            return edit
        by_name = edit.after or b""
        result, clean = _merge_lines(self._beyond_the_data(by_name), self.marker_size, self.path)
        options = self.inputs.options
        if clean and _data(result, self.path, options) == _data(by_name, self.path, options):
            return replace(edit, after=result)
        if left.code:  # code that is left behind must not pass for merged
            after = by_name if clean else result
            return replace(edit, after=after, conflicts=(*edit.conflicts, _OTHER_LINES), attention=left.notes())
        return replace(edit, attention=edit.attention + left.notes())

    def _beyond_the_data(self, by_name: bytes) -> _Texts:
        """Three texts between which the data is already settled: the base is given the other side's."""
        upstream = Upstream(self.base, self.theirs, self.inputs)
        data_only = make_steps(upstream.steps(), self.base, self.path, Choices("theirs"), upstream.layout).after or b""
        newline = files.newline_of(files.decode(self.texts.ours)).encode()
        base, theirs = (re.sub(rb"\r?\n", newline, side) for side in (data_only, self.texts.theirs))
        return _Texts(base, by_name, theirs)


def _merge_lines(texts: _Texts, marker_size: int, path: str) -> tuple[bytes, bool]:
    """What git makes of three texts, and whether that is free of conflicts."""
    with files.blaming(path), TemporaryDirectory() as folder:
        for name, data in texts._asdict().items():
            Path(folder, name).write_bytes(data)
        done = run_git("-C", folder, "merge-file", "-p", f"--marker-size={marker_size}", "ours", "base", "theirs")
        if not 0 <= done.returncode <= _MOST_CONFLICTS:
            raise OpdiffError(done.stderr.decode(errors="replace").strip())
    return done.stdout, done.returncode == 0


def _data(data: bytes, path: str, options: ReadOptions) -> object:
    """A file's data, order aside but not repetition: git keeps both copies of an op that both sides added."""
    try:
        [oplist] = op_lists([formats.parse_for_editing(data, path, options)], options)
    except OpdiffError:
        return None
    entries = {}
    for section in oplist.sections.values():
        for name, found in section.entries.items():
            entries[section.path, name] = sorted(canonical(entry.value) if entry.value else "" for entry in found)
    return set(oplist.sections), entries, {keys: leaf.json for keys, leaf in oplist.settings.items()}
