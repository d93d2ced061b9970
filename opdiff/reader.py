"""Reading the files of releases, each distinct file once."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from opdiff import formats
from opdiff.config import Config, ReadOptions
from opdiff.files import blaming
from opdiff.model import Document, OpList, Release
from opdiff.shapes.oplist import op_lists

log = logging.getLogger("opdiff")


class File(NamedTuple):
    release: Release
    path: str

    @property
    def data(self) -> bytes:
        if self.path in self.release.unreadable:
            raise self.release.unreadable[self.path]
        return self.release.files[self.path]

    @property
    def location(self) -> str:
        return self.release.locate(self.path)


def files_of(release: Release) -> list[File]:
    return [File(release, path) for path in sorted(release.paths)]


class Reader:
    def __init__(self, config: Config, forced: ReadOptions) -> None:
        """`forced` holds the command line's choices, which win over the configuration's."""
        self.config = config
        self.forced = forced
        self._parsed: dict[tuple[bytes, str, ReadOptions], Document] = {}

    def reading(self, *paths: str) -> ReadOptions:
        return self.forced.over(self.config.reading(*paths))

    def document(self, file: File) -> Document:
        key = (file.data, PurePosixPath(file.path).suffix, self.reading(file.path))
        if key not in self._parsed:
            with blaming(file.location):
                document = self._parsed[key] = formats.parse(file.data, file.path, key[2])
            for name, line, code in document.unread_code:
                log.warning("%s:%d: %s is changed by code, which is not run: %.80s", file.location, line, name, code)
        return self._parsed[key]

    def op_lists(self, files: Sequence[File]) -> list[OpList]:
        """Several versions of one file, given the same shape."""
        return op_lists([self.document(file) for file in files], self.reading(*(file.path for file in files)))

    def op_list(self, file: File) -> OpList:
        return self.op_lists([file])[0]
