"""The snapshot store."""

from __future__ import annotations

import logging
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from opdiff.api.context import Context, Options, StrPath
from opdiff.errors import OpdiffError
from opdiff.model import Release
from opdiff.sources import NAME, Source, snapshot
from opdiff.sources.request import DEFAULT_STORE
from opdiff.sources.snapshot import Snapshot

log = logging.getLogger("opdiff")


def add_snapshots(
    *sources: Source, name: str | None = None, version: str | None = None, force: bool = False,
    every_release: bool = False, **options: Unpack[Options],
) -> list[Snapshot]:  # fmt: skip
    """Store each source. `NAME>=1,<2`, or a bare name with `every_release`, stores a range from the index.

    One release that fails stops no other; its error is raised at the end.
    """
    if version and len(sources) != 1:
        raise OpdiffError("--version names one release, so it takes one source")
    context = Context(options)
    stored, errors = [], []
    for source in sources:
        try:
            for release in _releases(source, context, every_release, force):
                if isinstance(release, OpdiffError):
                    errors.append(release)
                    continue
                named = replace(release, name=name or release.name, version=version or release.version)
                added, is_new = snapshot.add(context.request.store, named, force)
                state = "stored" if is_new else "already stored"
                log.info(
                    "%s@%s: %s, %d file%s",
                    added.name,
                    added.version,
                    state,
                    len(added.files),
                    "s" * (len(added.files) != 1),
                )
                stored.append(added)
        except OpdiffError as error:
            errors.append(error)
    for failure in errors[:-1]:
        log.error("%s", failure)
    if errors:
        raise errors[-1]
    return stored


def _releases(source: Source, context: Context, every_release: bool, force: bool) -> Iterator[Release | OpdiffError]:
    spelt = re.fullmatch(rf"({NAME})\s*((?:[<>]|[~!]=|==.*[*,]).*)?", source) if isinstance(source, str) else None
    if spelt and (every_release or (spelt[2] and not os.path.exists(spelt[0]))):
        from opdiff.sources.index import read_range

        have = set() if force else snapshot.stored_versions(context.request.store, spelt[1])
        yield from read_range(spelt[1], spelt[2] or "", context.request, have.__contains__)
    elif every_release:
        raise OpdiffError("--all goes with the name of a package on the index", str(source))
    else:
        yield from context.read(source)


def _folders(name: str | None, store: StrPath | None) -> list[Path]:
    root = Path(store or DEFAULT_STORE)
    names = [name] if name else snapshot.package_names(root)
    return [folder for package in names for folder in snapshot.version_folders(root, package).values()]


def list_snapshots(name: str | None = None, *, store: StrPath | None = None) -> list[Snapshot]:
    """By package, and then oldest first."""
    return [snapshot.open_snapshot(folder) for folder in _folders(name, store)]


def verify_snapshots(name: str | None = None, *, store: StrPath | None = None) -> list[OpdiffError]:
    """Each file that is missing, altered or foreign; empty if all is well."""
    folders = _folders(name, store)
    if not folders:
        raise OpdiffError("holds no snapshots", str(store or DEFAULT_STORE))
    faults = [fault for folder in folders for fault in snapshot.faults(folder)]
    log.info("snapshots checked: %d; faults: %d", len(folders), len(faults))
    return faults
