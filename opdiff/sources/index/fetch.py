"""A project's listing and a release's files, from the cache where possible."""

from __future__ import annotations

import json
import os
import zipfile
from collections.abc import Collection, Sequence
from contextlib import suppress
from tempfile import TemporaryFile

from packaging.version import Version

from opdiff.errors import OpdiffError
from opdiff.model import Release
from opdiff.sources.archive import ZIP_SUFFIXES, ZipArchive, open_archive
from opdiff.sources.base import Identity, ReleaseSource
from opdiff.sources.index import cache
from opdiff.sources.index.choose import Download
from opdiff.sources.index.client import Client, Interrupted
from opdiff.sources.request import Request, normalise


class Index:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.client = Client(request.index_url or os.environ.get("PIP_INDEX_URL"))
        self._listings: dict[str, list[Download]] = {}

    def close(self) -> None:
        self.client.session.close()

    def downloads(self, name: str) -> list[Download]:
        name = normalise(name)
        if name not in self._listings:
            self._listings[name] = self._listing(name)
        return self._listings[name]

    def _listing(self, name: str) -> list[Download]:
        key = "project", self.client.url.rstrip("/"), name
        if self.request.offline:
            if (saved := cache.get(*key)) is None:
                raise OpdiffError("not in the cache; run once without --offline", name)
            return [Download(file, Version(version), *rest) for file, version, *rest in json.loads(saved)]
        downloads = self.client.downloads(name)
        # URLs are left out: they can be signed, and nothing offline needs them.
        cache.put(json.dumps([(d.filename, str(d.version), d.digests, d.yanked) for d in downloads]).encode(), *key)
        return downloads

    def release(self, name: str, download: Download) -> Release:
        with Published(name, download, self.client, self.request.offline) as source:
            return source.load(self.request)


class Published(ReleaseSource):
    """One file on an index. Its listing and its members come from the cache where they can."""

    def __init__(self, name: str, download: Download, client: Client, offline: bool) -> None:
        super().__init__(download.filename)
        self._name = normalise(name)
        self._download = download
        self._client = client
        self._offline = offline
        self._key = client.url.rstrip("/"), download.filename, json.dumps(download.digests, sort_keys=True)
        self._archive: ReleaseSource | None = None
        self._ranged = False
        self._fetched: dict[str, bytes | OpdiffError] = {}

    def identity(self) -> Identity:
        return Identity(self._name, str(self._download.version))

    def members(self) -> Collection[str]:
        if (saved := cache.get("paths", *self._key)) is not None:
            return list(json.loads(saved))
        paths = list(self._client.attempt(self.origin, self._open).members())
        cache.put(json.dumps(paths).encode(), "paths", *self._key)
        return paths

    def prefetch(self, paths: Sequence[str]) -> None:
        self._client.attempt(self.origin, lambda: self._fetch(paths))

    def read(self, path: str) -> bytes:
        data = self._fetched[path]
        if isinstance(data, OpdiffError):
            raise data
        return data

    def close(self) -> None:
        if self._archive:
            self._archive.close()

    def _fetch(self, paths: Sequence[str]) -> None:
        for path in paths:
            data = cache.get("member", path, *self._key)
            if data is None:
                archive = self._open()
                try:
                    data = archive.read(path)
                except OpdiffError as error:
                    if self._ranged:
                        raise Interrupted from None
                    self._fetched[path] = error
                    continue
                cache.put(data, "member", path, *self._key)
            self._fetched[path] = data

    def _open(self) -> ReleaseSource:
        if self._offline:
            raise OpdiffError("these files are not in the cache; run once without --offline", self.origin)
        if self._archive is None and self.origin.endswith(ZIP_SUFFIXES):
            # The whole file, with its hash, will tell whether the zip or the transfer is at fault.
            with suppress(zipfile.BadZipFile, OpdiffError):
                if remote := self._client.open_remote_zip(self._download):
                    self._archive = ZipArchive(remote.fp, self.origin)
                    self._remote = remote
                    self._ranged = True
        if self._archive is None:
            stream = TemporaryFile()  # noqa: SIM115 - the archive closes it
            try:
                self._client.save(self._download, stream)
            except BaseException:
                stream.close()
                raise
            self._archive = open_archive(stream, self.origin)
        return self._archive
