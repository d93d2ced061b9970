"""Where bytes come from. Each source is a module with `read(spelling, request) -> Release`."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from importlib import import_module

from opdiff.model import Release
from opdiff.sources.request import Request

Source = str | os.PathLike[str] | Release

NAME = r"[A-Za-z0-9](?:[A-Za-z0-9._-]*[A-Za-z0-9])?"
_SPELLINGS = {
    "git": r"git:.*",
    "installed": r"installed:.*",
    "snapshot": rf"{NAME}@[^/\\]*",
    "index": rf"{NAME}==[^/\\]*",
}


def kind_of(source: Source) -> str:
    """A path that exists is always a path."""
    if isinstance(source, str) and not os.path.exists(source):
        return next((kind for kind, form in _SPELLINGS.items() if re.fullmatch(form, source, re.S)), "path")
    return "path"


def read_all(sources: Sequence[Source], request: Request) -> list[Release]:
    """Releases from an index are read last and together, so that they can match each other and the rest."""
    releases: dict[int, Release] = {}
    published: dict[int, str] = {}
    for place, source in enumerate(sources):
        if isinstance(source, Release):
            releases[place] = source
        elif (kind := kind_of(source)) == "index":
            published[place] = os.fspath(source)
        else:
            releases[place] = import_module(f"opdiff.sources.{kind}").read(os.fspath(source), request)
    if published:
        from opdiff.sources.index import read_together

        releases |= read_together(published, releases, request)
    return [releases[place] for place in range(len(sources))]
