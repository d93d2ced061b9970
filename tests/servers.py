"""Package indexes on loopback: the real pypiserver, and a small one with faults to order."""

import hashlib
import json
import re
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit


@contextmanager
def pypiserver(folder):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [
        sys.executable,
        "-m",
        "pypiserver",
        "run",
        "-i",
        "127.0.0.1",
        "-p",
        str(port),
        "--disable-fallback",
        folder,
    ]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(300):
                with socket.socket() as client:
                    if client.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/simple/"
        finally:
            server.terminate()


class Index(ThreadingHTTPServer):
    """Serves `dist/`. `faults` lists what goes wrong with the next requests for files: a status, "cut" or "stall"."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/simple/"
        self.ranges, self.wrong_hash, self.authorization = True, False, None
        self.faults, self.yanked, self.sent = [], set(), []

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):  # a client may hang up on a body that it does not want
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        index, path = self.server, urlsplit(self.path).path
        if index.authorization and self.headers.get("Authorization") != index.authorization:
            return self.reply(401)
        if path.startswith("/simple/"):
            return self.page() if path == "/simple/demo/" else self.reply(404)
        fault = index.faults.pop(0) if index.faults and self.command == "GET" else None
        if fault == "stall":
            return time.sleep(1)
        if isinstance(fault, int):
            return self.reply(fault)
        data = Path("dist", Path(path).name).read_bytes()
        asked = index.ranges and re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", ""))
        body = data[int(asked[1]) : int(asked[2]) + 1] if asked else data
        span = {"Content-Range": f"bytes {asked[1]}-{int(asked[1]) + len(body) - 1}/{len(data)}"} if asked else {}
        index.sent += [len(body)] * (self.command == "GET")
        return self.reply(206 if asked else 200, body, span, cut=fault == "cut")

    do_HEAD = do_GET

    def page(self):
        files = [
            {
                "filename": path.name,
                "url": f"/files/{path.name}?token=secret-token",
                "hashes": {"sha256": hashlib.sha256(path.read_bytes() + b"x" * self.server.wrong_hash).hexdigest()},
                "yanked": path.name.split("-")[1] in self.server.yanked,
            }
            for path in Path("dist").iterdir()
        ]
        page = json.dumps({"meta": {"api-version": "1.0"}, "name": "demo", "files": files}).encode()
        self.reply(200, page, {"Content-Type": "application/vnd.pypi.simple.v1+json"})

    def reply(self, status, body=b"", headers=(), cut=False):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **dict(headers)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body[: len(body) // 2] if cut else body)

    def log_message(self, *arguments):
        pass


@contextmanager
def running_index():
    with Index() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
