"""Writing a configuration for a package that has no profile."""

from __future__ import annotations

import json
import logging
from pathlib import PurePosixPath
from typing import Unpack

from opdiff.api.context import Context, Options, as_tuple
from opdiff.config.profiles import profile_named
from opdiff.errors import OpdiffError
from opdiff.model import Release
from opdiff.read import discovery
from opdiff.report.environment import render_own
from opdiff.sources import Source, read_all

log = logging.getLogger("opdiff")


def init(source: Source, **options: Unpack[Options]) -> str:
    """The text of an opdiff.toml that reads the ops found in a source. It takes nothing over from an existing one."""
    context = Context(options)
    excluded = as_tuple(options.get("exclude", ()))
    request = context.request._replace(include=context.include, exclude=excluded, also=(), profile=True)
    [release] = read_all([source], request)
    variables = {"release": release, "toml": _toml}
    is_known = release.profile and profile_named(release.profile).files_among(release.paths)
    if is_known and not (options.get("no_profile") or context.include):
        return render_own("init.toml.j2", {**variables, "proposal": None})
    if not release.single:
        exclude = (*request.exclude, *discovery.VENDORED)
        request = request._replace(include=context.include or discovery.SEARCHED, exclude=exclude, profile=False)
        [searched] = read_all([source], request)
        for error in searched.unreadable.values():
            log.warning("not searched: %s", error)
        proposal = discovery.discover(searched.files)
    else:
        proposal = discovery.discover(_by_file_name(release))
    if not proposal.tables:
        hint = "if you know where they are, describe them with [[file]] in opdiff.toml, as docs/teach.md shows"
        raise OpdiffError(f"found nothing that looks like a list of ops; {hint}", release.origin)
    return render_own("init.toml.j2", {**variables, "proposal": proposal, "exclude": excluded})


def _by_file_name(release: Release) -> dict[str, bytes]:
    return {PurePosixPath(path).name: content for path, content in release.files.items()}


def _toml(value: object) -> str:
    """A string, a number or a list of them, as TOML. A regular expression is easier to read with no escapes added."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, str) and "\\" in value and "'" not in value and value.isprintable():
        return f"'{value}'"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
