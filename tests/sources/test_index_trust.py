"""Whom opdiff asks for a release, and what it believes. Every server here is on loopback."""

import hashlib
import ssl
import threading
from pathlib import Path

import pytest
import trustme
from helpers import briefs, refusal, run, wheel, write
from servers import Index, running_index

PAIR = "demo==1.0", "demo==1.1"


def two_wheels(folder="dist"):
    return [wheel(version, {"ops.yaml": ops}, folder=folder) for version, ops in (("1.0", "[a, b]"), ("1.1", "[a]"))]


def test_an_at_sign_in_the_path_does_not_change_the_host():
    two_wheels()
    with running_index() as meant, running_index() as other:
        url = f"http://me:secret@127.0.0.1:{meant.server_port}/feed@127.0.0.1:{other.server_port}/simple/"
        told = run("diff", *PAIR, "--index-url", url, code=None)
    assert meant.requests and not other.requests
    assert "secret" not in told.err


def test_a_wheel_of_a_file_index_is_held_to_its_hash():
    Path("job@2").mkdir()
    wheels = two_wheels("job@2/demo")
    links = [f'<a href="{path.name}#sha256={hashlib.sha256(path.read_bytes()).hexdigest()}">x</a>' for path in wheels]
    write("job@2/demo/index.html", "".join(links))
    index = "--index-url", f"file://{Path.cwd()}/job@2"
    assert briefs(*PAIR, *index) == ["removed b"]
    wheel("1.1", {"ops.yaml": "[a, b]"}, folder="job@2/demo")
    assert "hash is not the one that the index publishes" in refusal("diff", *PAIR, *index)


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "PIP_CERT", None])
def test_a_certificate_is_trusted_where_pip_would_trust_it(variable, monkeypatch):
    two_wheels()
    authority = trustme.CA()
    authority.cert_pem.write_to_path("authority.pem")
    for name in ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.delenv(name, raising=False)
    if variable:
        monkeypatch.setenv(variable, str(Path("authority.pem").absolute()))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    with Index("dist") as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        told = run("diff", *PAIR, "--index-url", server.url.replace("http:", "https:"), code=None)
        server.shutdown()
    assert ("1 op removed" in told.out, "certificate was not accepted" in told.err) == (bool(variable), not variable)
