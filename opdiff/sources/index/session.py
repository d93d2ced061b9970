"""An HTTP session that connects as pip would."""

from __future__ import annotations

import os
import ssl
from functools import cached_property
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import requests
import truststore
import urllib3
from requests.adapters import HTTPAdapter

from opdiff.sources.index.settings import PipSettings
from opdiff.sources.index.urls import is_http


class _TrustingTheSystem(HTTPAdapter):
    """Like pip, this trusts the system's certificates beside the bundle that requests adds."""

    def build_connection_pool_key_attributes(self, *args: Any, **options: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*args, **options)
        return host, {**pool, "ssl_context": self._context}

    @cached_property
    def _context(self) -> ssl.SSLContext:
        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class PipSession(requests.Session):
    """requests reads proxies, CA bundles and netrc from the environment; this adds pip's own settings."""

    def __init__(self, settings: PipSettings) -> None:
        super().__init__()
        self._settings = settings
        self._places = [urlsplit(url) for url in (*settings.indexes, *settings.find_links) if is_http(url)]
        # A connection gets a second chance here. A status gets its own in the client, which says that it waits.
        retry = urllib3.Retry(total=2, connect=1, read=1, other=0, respect_retry_after_header=False)
        for scheme in ("http://", "https://"):
            self.mount(scheme, _TrustingTheSystem(max_retries=retry))

    def request(self, method: str | bytes, url: str | bytes, *args: Any, **options: Any) -> requests.Response:
        settings = self._settings
        options.update(timeout=settings.timeout, verify=settings.cert, cert=settings.client_cert)
        if settings.proxy:
            options["proxies"] = {"http": settings.proxy, "https": settings.proxy}
        options["auth"] = self._credentials(urlsplit(str(url)))
        return super().request(method, url, *args, **options)

    def _credentials(self, target: SplitResult) -> tuple[str, str] | None:
        """Those in an index's URL go to its own host alone. Of several on one host, the nearest path's are used."""
        candidates = [place for place in self._places if place.username and _origin(place) == _origin(target)]
        if not candidates:
            return None
        nearest = max(candidates, key=lambda place: len(os.path.commonprefix([place.path, target.path])))
        return unquote(nearest.username or ""), unquote(nearest.password or "")


def _origin(url: SplitResult) -> tuple[str, str | None, int | None]:
    return url.scheme, url.hostname, url.port
