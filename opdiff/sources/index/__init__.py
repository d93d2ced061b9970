"""`NAME==VERSION`: releases on a package index, of which only the wanted members are fetched."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextlib import closing
from functools import partial
from pathlib import PurePath

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import Version
from tqdm import tqdm

from opdiff.errors import OpdiffError
from opdiff.model import Release
from opdiff.sources.base import ReleaseSource
from opdiff.sources.index.choose import Download, choose_files, of_version, stable_versions
from opdiff.sources.index.client import Client
from opdiff.sources.index.finder import Finder
from opdiff.sources.index.published import LocalFile, RemoteFile
from opdiff.sources.index.settings import load_settings
from opdiff.sources.index.urls import is_local
from opdiff.sources.request import Request, normalise
from opdiff.versions import nearest, parse_version

log = logging.getLogger("opdiff")

_WORKERS = 6


class _Indexes:
    """The places that pip's settings name, and the threads that read releases from them."""

    def __init__(self, request: Request) -> None:
        settings = load_settings(request.index_url)
        self._request = request
        self._client = Client(settings)
        self._pool = ThreadPoolExecutor(_WORKERS)
        self.finder = Finder(settings, self._client, offline=request.offline)

    def start_reading(self, name: str, download: Download) -> Future[Release]:
        return self._pool.submit(self._read, normalise(name), download)

    def _read(self, project: str, download: Download) -> Release:
        with _open(project, download, self._client, self._request) as source:
            source.reopen = partial(_Reopened, project, download, self._request)
            return source.load(self._request)

    def close(self) -> None:
        """After an error or Ctrl-C, the downloads are not waited for."""
        self._pool.shutdown(wait=False, cancel_futures=True)
        self._client.close()


def _open(project: str, download: Download, client: Client, request: Request) -> ReleaseSource:
    if is_local(download.url):
        return LocalFile(project, download)
    return RemoteFile(project, download, client, offline=request.offline)


class _Reopened:
    """A file from which more members are wanted after the command's client has closed."""

    def __init__(self, project: str, download: Download, request: Request) -> None:
        self._client = Client(load_settings(request.index_url))
        self._source = _open(project, download, self._client, request)

    def read_each(self, paths: Sequence[str]) -> tuple[dict[str, bytes], dict[str, OpdiffError]]:
        return self._source.read_each(paths)

    def close(self) -> None:
        self._source.close()
        self._client.close()


def read_together(spellings: Mapping[int, str], others: Mapping[int, Release], request: Request) -> dict[int, Release]:
    """Read releases whose wheels match. `spellings` and `others` are the sides of one command, by position."""
    other_wheels = [PurePath(other.origin).name for other in others.values() if other.origin.endswith(".whl")]
    other_versions = {}
    for place, other in others.items():
        if version := parse_version(other.version):
            other_versions[place] = version
    with closing(_Indexes(request)) as indexes:
        candidates = _candidates(spellings, other_versions, indexes.finder)
        chosen = choose_files(
            [candidates[place] for place in spellings],
            request.platform,
            other_wheels=other_wheels,
            other_versions=list(other_versions.values()),
        )
        readings = {}
        for (place, spelling), download in zip(spellings.items(), chosen, strict=True):
            log.info("%s: reading %s%s", spelling, download.filename, " (yanked)" if download.yanked else "")
            readings[place] = indexes.start_reading(spelling.partition("==")[0], download)
        return {place: reading.result() for place, reading in readings.items()}


def _candidates(
    spellings: Mapping[int, str], known: Mapping[int, Version], finder: Finder
) -> dict[int, list[Download]]:
    """The files of each side's version. `previous` counts back from another, so it is settled last, from the right."""
    versions = dict(known)
    candidates = {}
    for place in sorted(spellings, key=lambda place: (spellings[place].endswith("==previous"), -place)):
        spelling = spellings[place]
        name, _, wanted = spelling.partition("==")
        downloads = finder.downloads(name)
        if wanted in ("latest", "previous"):
            other = versions.get(place + 1) or versions.get(place - 1)
            wanted = str(_relative(downloads, wanted, other, spelling))
        candidates[place] = of_version(downloads, wanted, spelling)
        versions[place] = candidates[place][0].version
    return candidates


def _relative(downloads: list[Download], word: str, other: Version | None, spelling: str) -> Version:
    """With no other version to count back from, `previous` is the release before the latest."""
    stable = stable_versions(downloads)
    if word == "previous" and other:
        stable = [version for version in stable if version < Version(other.public)]
    elif word == "previous":
        stable = stable[:-1]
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
    with closing(_Indexes(request)) as indexes:
        downloads = [download for download in indexes.finder.downloads(name) if not download.yanked]
        public = sorted({Version(download.version.public) for download in downloads})
        candidates = [of_version(downloads, str(version), name) for version in admitted.filter(public)]
        if not candidates:
            raise OpdiffError(f"no release matches; the latest are {nearest('', public)}", name + specifier)
        missing = [download for download in choose_files(candidates, request.platform) if not skip(download.version)]
        log.info("%s: %d to fetch, %d already stored", name, len(missing), len(candidates) - len(missing))
        arrivals = as_completed([indexes.start_reading(name, download) for download in missing])
        for reading in tqdm(arrivals, total=len(missing), desc=name, unit="release", leave=False, disable=None):
            try:
                yield reading.result()
            except OpdiffError as error:
                yield error
