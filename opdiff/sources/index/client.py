"""HTTP: the simple repository API, range requests and checked downloads."""

from __future__ import annotations

import hashlib
import os
import re
import time
from collections.abc import Callable
from typing import IO, Any, TypeVar
from urllib.parse import unquote, urlsplit

import pypi_simple
import remotezip
import requests
import urllib3
from requests.adapters import HTTPAdapter
from tqdm import tqdm

from opdiff.errors import OpdiffError
from opdiff.sources.index.choose import Download
from opdiff.versions import parse_version

T = TypeVar("T")

_ATTEMPTS = 3
_FAULTS = (requests.RequestException, urllib3.exceptions.HTTPError, remotezip.RemoteZipError)


class Interrupted(Exception):
    """A transfer ended early or arrived damaged, and is worth another attempt."""


def public_url(url: str) -> str:
    """Without credentials or a query, either of which may be a secret."""
    return re.sub(r"(?<=//).*@|^[^/]*@|[?#].*", "", url)


class _Session(requests.Session):
    """requests reads proxies, CA bundles and netrc from the environment; this adds pip's own variables."""

    def __init__(self, index_url: str) -> None:
        super().__init__()
        self.index = urlsplit(index_url)
        self.timeout = float(os.environ.get("PIP_TIMEOUT") or os.environ.get("PIP_DEFAULT_TIMEOUT") or 15)
        retry = urllib3.Retry(
            total=4, connect=1, read=1, other=0, backoff_factor=0.25, raise_on_status=False,
            status_forcelist=(429, *range(500, 600)),
        )  # fmt: skip
        for scheme in ("http://", "https://"):
            self.mount(scheme, HTTPAdapter(max_retries=retry))

    def request(self, method: str | bytes, url: str | bytes, *args: Any, **options: Any) -> requests.Response:
        options.update(timeout=self.timeout, verify=os.environ.get("PIP_CERT"), cert=os.environ.get("PIP_CLIENT_CERT"))
        if proxy := os.environ.get("PIP_PROXY"):
            options["proxies"] = {"http": proxy, "https": proxy}
        index, target = self.index, urlsplit(str(url))
        if index.username and (index.scheme, index.hostname, index.port) == (
            target.scheme,
            target.hostname,
            target.port,
        ):
            options["auth"] = unquote(index.username), unquote(index.password or "")
        return super().request(method, url, *args, **options)


class Client:
    def __init__(self, index_url: str | None) -> None:
        url = index_url or pypi_simple.PYPI_SIMPLE_ENDPOINT
        self.url = public_url(url)
        try:
            parts = urlsplit(url)
            valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            valid = False
        if not valid:
            raise OpdiffError("the index must be an http or https URL", self.url)
        try:
            self.session = _Session(url)
        except ValueError:
            raise OpdiffError("PIP_TIMEOUT must be a number of seconds") from None

    def downloads(self, name: str) -> list[Download]:
        simple = pypi_simple.PyPISimple(self.url, session=self.session)
        try:
            page = self.attempt(self.url, lambda: simple.get_project_page(name))
        except pypi_simple.NoSuchProjectError:
            raise OpdiffError(f"the index has no project '{name}'", self.url) from None
        except (ValueError, pypi_simple.UnsupportedRepoVersionError):
            raise OpdiffError("the answer is not a page of the simple repository API", self.url) from None
        return [
            Download(package.filename, version, package.digests, package.is_yanked, package.url)
            for package in page.packages
            if package.package_type in ("wheel", "sdist") and (version := parse_version(package.version))
        ]

    def open_remote_zip(self, download: Download) -> Any:
        """A ZipFile that reads by range requests, or None if the server offers none."""
        options = {"headers": {"Accept-Encoding": "identity"}, "allow_redirects": True}
        with self.session.head(download.url, **options) as head:  # type: ignore[arg-type]
            if head.status_code == 429:
                head.raise_for_status()
            if not head.ok or "Content-Length" not in head.headers or head.headers.get("Accept-Ranges") == "none":
                return None
        try:
            # Some large hosts refuse `bytes=-N`. Only the zip's end record is needed at first, to find its directory.
            return remotezip.RemoteZip(download.url, 1024, self.session, support_suffix_range=False, **options)
        except remotezip.RangeNotSupported:
            return None

    def save(self, download: Download, stream: IO[bytes]) -> None:
        """Stream the whole file into `stream`, and check its published hash."""
        algorithms = ("sha512", "sha384", "sha256", "sha224", "sha1", "md5")
        algorithm = next((name for name in algorithms if name in download.digests), None)
        digest = hashlib.new(algorithm or "sha256")
        with self.session.get(download.url, stream=True, headers={"Accept-Encoding": "identity"}) as response:
            response.raise_for_status()
            length = response.headers.get("Content-Length", "")
            size = int(length) if length.isdigit() else None
            with tqdm(
                desc=ascii(download.filename)[1:-1], total=size, unit="B", unit_scale=True, leave=False, disable=None
            ) as bar:
                for chunk in response.raw.stream(1 << 16, decode_content=False):
                    stream.write(chunk)
                    digest.update(chunk)
                    bar.update(len(chunk))
        if algorithm and digest.hexdigest() != download.digests[algorithm].lower():
            raise OpdiffError(f"its {algorithm} hash is not the one that the index publishes", download.filename)
        stream.seek(0)

    def attempt(self, what: str, work: Callable[[], T]) -> T:
        """Run `work`, again if the transfer is cut. The libraries' own messages hold URLs, so none is passed on."""
        for attempt in range(1, _ATTEMPTS + 1):
            try:
                return work()
            except (*_FAULTS, Interrupted) as error:
                cause, worth_repeating = _explain(error)
                if attempt == _ATTEMPTS or not worth_repeating:
                    raise OpdiffError(cause, what) from None
                time.sleep(0.25 * attempt)
            except OSError as error:
                raise OpdiffError(error.strerror or "a certificate file cannot be read", what) from None
        raise AssertionError("unreachable")


def _explain(error: BaseException) -> tuple[str, bool]:
    if isinstance(error, remotezip.RemoteIOError) and error.__context__:
        error = error.__context__
    if isinstance(error, requests.HTTPError) and error.response is not None:
        status = error.response.status_code
        advice = "; check the credentials in the index URL or netrc" if status in (401, 403) else ""
        return f"the server answered {status} {error.response.reason}{advice}", False
    if isinstance(error, requests.exceptions.SSLError):
        return "the server's certificate was not accepted; set PIP_CERT to your CA bundle", False
    if isinstance(error, requests.exceptions.ProxyError):
        return "the proxy could not be reached or refused the request", False
    if isinstance(error, requests.Timeout | urllib3.exceptions.TimeoutError) or "timed out" in str(error):
        return "the request timed out", False
    if isinstance(error, requests.ConnectionError):
        return "could not connect", False
    if isinstance(error, ValueError | requests.TooManyRedirects):
        return "the server's answer makes no sense as a package index's", False
    return "the connection was cut, or the data arrived damaged", True
