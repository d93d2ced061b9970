"""`NAME==VERSION`: releases on a package index, of which only the wanted members are fetched."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, contextmanager
from pathlib import PurePath

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import Version
from tqdm import tqdm

from opdiff.errors import OpdiffError
from opdiff.model import Release
from opdiff.sources.index.choose import Download, choose_files, of_version, stable_versions
from opdiff.sources.index.fetch import Index
from opdiff.sources.request import Request
from opdiff.versions import nearest, parse_version

log = logging.getLogger("opdiff")

_WORKERS = 6


@contextmanager
def _workers() -> Iterator[ThreadPoolExecutor]:
    """A pool that does not sit out its downloads after an error or Ctrl-C."""
    pool = ThreadPoolExecutor(_WORKERS)
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def read_together(spellings: Mapping[int, str], others: Mapping[int, Release], request: Request) -> dict[int, Release]:
    """`spellings` and `others` are the sides of one command, by position."""
    with closing(Index(request)) as index, _workers() as pool:
        versions = {place: parse_version(release.version) for place, release in others.items()}
        names, candidates = {}, {}
        # `previous` counts back from another side, so it is settled last, and from the right.
        for place in sorted(spellings, key=lambda place: (spellings[place].endswith("==previous"), -place)):
            names[place], _, wanted = spellings[place].partition("==")
            downloads = index.downloads(names[place])
            if wanted in ("latest", "previous"):
                other = (versions.get(place + 1) or versions.get(place - 1)) if wanted == "previous" else None
                wanted = str(_relative(downloads, wanted, other, spellings[place]))
            candidates[place] = of_version(downloads, wanted, spellings[place])
            versions[place] = candidates[place][0].version
        places = sorted(spellings)
        local = [PurePath(release.origin).name for release in others.values() if release.origin.endswith(".whl")]
        chosen = choose_files([candidates[place] for place in places], local, request.platform)
        for place, download in zip(places, chosen, strict=True):
            log.info("%s: reading %s%s", spellings[place], download.filename, " (yanked)" if download.yanked else "")
        return dict(zip(places, pool.map(index.release, [names[place] for place in places], chosen), strict=True))


def _relative(downloads: list[Download], word: str, other: Version | None, spelling: str) -> Version:
    """With no other version to count back from, `previous` is the release before the latest."""
    stable = stable_versions(downloads)
    if word == "previous":
        stable = [version for version in stable if version < Version(other.public)] if other else stable[:-1]
    if not stable:
        raise OpdiffError(f"the index has no {word} release that is neither yanked nor a pre-release", spelling)
    return stable[-1]


def read_range(
    name: str, specifier: str, request: Request, skip: Callable[[Version], bool]
) -> Iterator[Release | OpdiffError]:
    """Each release that a specifier admits, as it arrives; one that fails gives its error and stops no other."""
    try:
        admitted = SpecifierSet(specifier)
    except InvalidSpecifier:
        raise OpdiffError("not a version specifier such as '>=1.0,<2'", name + specifier) from None
    with closing(Index(request)) as index:
        downloads = [download for download in index.downloads(name) if not download.yanked]
        public = sorted({Version(download.version.public) for download in downloads})
        versions = list(admitted.filter(public))
        if not versions:
            raise OpdiffError(f"no release matches; the latest are {nearest('', public)}", name + specifier)
        chosen = choose_files([of_version(downloads, str(version), name) for version in versions], [], request.platform)
        missing = [download for download in chosen if not skip(download.version)]
        log.info("%s: %d to fetch, %d already stored", name, len(missing), len(chosen) - len(missing))
        with _workers() as pool:
            arrivals = as_completed([pool.submit(index.release, name, download) for download in missing])
            for future in tqdm(arrivals, total=len(missing), desc=name, unit="release", leave=False, disable=None):
                try:
                    yield future.result()
                except OpdiffError as error:
                    yield error
