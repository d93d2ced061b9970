"""A project's listing and a release's files, from the cache where possible."""

from __future__ import annotations

import json
import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from tempfile import TemporaryFile

from packaging.version import Version

from opdiff import limits
from opdiff.errors import OpdiffError
from opdiff.model import Release
from opdiff.sources.archive import open_members, zip_members
from opdiff.sources.base import Member, gather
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
        key = self.client.url.rstrip("/"), download.filename, json.dumps(download.digests, sort_keys=True)
        release = self._cached(download, key)
        if release is None:
            if self.request.offline:
                raise OpdiffError("these files are not in the cache; run once without --offline", download.filename)
            release = self.client.attempt(download.filename, partial(self._fetched, download, key))
        return replace(release, name=normalise(name), version=str(download.version))

    def _cached(self, download: Download, key: tuple[str, ...]) -> Release | None:
        if (listing := cache.get("members", *key)) is None:
            return None
        members = []
        for path, size in json.loads(listing):
            if self.request.wants(path):
                data = b"" if size > limits.FILE_BYTES else cache.get("member", path, *key)
                if data is None:
                    return None
                members.append(Member(path, size, partial(bytes, data)))
        return gather(download.filename, members)

    def _fetched(self, download: Download, key: tuple[str, ...]) -> Release:
        def read(member: Member, ranged: bool) -> bytes:
            data = cache.get("member", member.path, *key)
            if data is None:
                try:
                    data = member.read()
                except OpdiffError:
                    if ranged:
                        raise Interrupted from None
                    raise
                cache.put(data, "member", member.path, *key)
            return data

        with self._opened(download) as (members, ranged):
            cache.put(json.dumps([member[:2] for member in members]).encode(), "members", *key)
            wanted = (m._replace(read=partial(read, m, ranged)) for m in members if self.request.wants(m.path))
            return gather(download.filename, wanted)

    @contextmanager
    def _opened(self, download: Download) -> Iterator[tuple[list[Member], bool]]:
        try:
            remote = self.client.open_remote_zip(download) if download.filename.endswith((".whl", ".zip")) else None
        except zipfile.BadZipFile:
            remote = None  # the whole file, with its hash, will tell whether the zip or the transfer is at fault
        if remote is not None:
            with remote:
                yield zip_members(remote, download.filename), True
        else:
            with TemporaryFile() as stream:
                self.client.save(download, stream)
                yield open_members(stream, download.filename), False
