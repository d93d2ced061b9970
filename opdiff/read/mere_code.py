"""Source files that are searched for ops along with the rest of their package, and turn out to hold none."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from opdiff.errors import OpdiffError
from opdiff.model import Catalogue, Release
from opdiff.read.reader import File, Reader


def is_mere_code(file: File, reader: Reader) -> bool:
    """Whether a file was searched with a pattern or for registrations, and has no sign of an op."""
    options = reader.reading(file.path)
    if not (options.pattern or options.format in ("registrations", "filenames")):
        return False
    try:
        document = reader.document(file)
    except OpdiffError:
        return False  # it is reported as unreadable in its turn
    return isinstance(document, Catalogue) and document.amid_code and not (document.sections or document.unread_code)


def without_mere_code(releases: Sequence[Release], reader: Reader) -> list[Release]:
    """The releases, less the files that came, went or changed and hold no op in any of them. Those are no news."""
    if any(release.single for release in releases):
        return list(releases)
    idle = set()
    for path in sorted({path for release in releases for path in release.files}):
        if len({release.files.get(path) for release in releases}) == 1:
            continue
        versions = [File(release, path) for release in releases if path in release.files or path in release.unreadable]
        if all(is_mere_code(file, reader) for file in versions):
            idle.add(path)
    return [without_files(release, idle) for release in releases]


def without_files(release: Release, paths: set[str]) -> Release:
    """A release, less some of its files."""
    if not paths:
        return release
    return replace(release, files={path: data for path, data in release.files.items() if path not in paths})
