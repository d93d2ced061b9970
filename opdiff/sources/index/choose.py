"""Which version and which of its files to read. The choice depends on the index's listing, never on this machine."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from packaging.version import Version

from opdiff.errors import OpdiffError
from opdiff.versions import builds_of, nearest


class Download(NamedTuple):
    filename: str
    version: Version
    digests: dict[str, str]
    yanked: bool
    url: str = ""


def stable_versions(downloads: Sequence[Download]) -> list[Version]:
    return sorted({Version(d.version.public) for d in downloads if not (d.yanked or d.version.is_prerelease)})


def of_version(downloads: Sequence[Download], wanted: str, spelling: str) -> list[Download]:
    known = {download.version for download in downloads}
    if not (builds := builds_of(wanted, known)):
        raise OpdiffError(f"the index has no such version; the nearest are {nearest(wanted, known)}", spelling)
    return [download for download in downloads if download.version in builds]


def _tags(filename: str) -> tuple[str, str, str]:
    """Python, ABI and platform; an sdist has the platform "sdist"."""
    if not filename.endswith(".whl"):
        return "", "", "sdist"
    python, abi, platform = ["", "", "", *filename.removesuffix(".whl").split("-")][-3:]
    return python, abi, platform


def _family(platform: str) -> str:
    """A platform less its versions, which move from release to release."""
    return re.sub(r"(manylinux|musllinux|macosx)[\d_]*_(?=[a-z])", r"\1_", platform.partition(".")[0]).replace(
        "manylinux", "linux"
    )


def choose_files(
    candidates: Sequence[Sequence[Download]], local_wheels: Sequence[str], platform: str | None
) -> list[Download]:
    """One file of each release, with the tags that most of the sides share."""
    if platform:
        candidates = [_for_platform(downloads, platform) for downloads in candidates]
    sides = [{_tags(d.filename) for d in downloads} for downloads in candidates] + [{_tags(n)} for n in local_wheels]
    families = [{_family(tags[2]) for tags in side} for side in sides]
    builds = [{(*tags[:2], _family(tags[2])) for tags in side} for side in sides]

    def rank(download: Download) -> tuple[object, ...]:
        python, abi, platform = _tags(download.filename)
        family = _family(platform)
        return (
            not download.yanked,
            family != "sdist",
            sum(family in side for side in families),
            sum((python, abi, family) in side for side in builds),
            (family == "any", family == "linux_x86_64", "linux" in family, family),
            (python.startswith(("cp", "py")), not abi.endswith("t"), len(python), python),
            download.filename,
        )

    return [max(downloads, key=rank) for downloads in candidates]


def _has_platform(download: Download, platform: str) -> bool:
    tags = _tags(download.filename)
    return fnmatchcase("-".join(tags), f"*{platform}*") or _family(tags[2]) == platform


def _for_platform(downloads: Sequence[Download], platform: str) -> list[Download]:
    fitting = [d for d in downloads if _has_platform(d, platform)]
    fitting = fitting or [d for d in downloads if _tags(d.filename)[2] == "any" and platform != "sdist"]
    if not fitting:
        offered = ", ".join(sorted({_tags(download.filename)[2] for download in downloads}))
        raise OpdiffError(f"version {downloads[0].version} has no file for --platform {platform}; it has {offered}")
    return fitting
