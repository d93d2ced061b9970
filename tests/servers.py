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
    """Serves the project `demo` from a folder. Its attributes say how it behaves, and what it has sent."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = Path(folder)
        self.url = f"http://127.0.0.1:{self.server_port}/simple/"
        self.ranges = True  # False ignores a range, and a number refuses it with that status
        self.hashes = "right"  # or "wrong", or None
        self.etags = False
        self.head_length = None  # what HEAD claims instead of the true length
        self.authorization = None
        self.retry_after = None
        self.page = None  # a content type and a body, instead of the true page
        self.faults = []  # for the next requests for files: a status, "cut", "stall", "garble" or None
        self.yanked = set()
        self.requests = []  # the path of each
        self.sent = []  # the size of each body that held a file or a part of one

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):  # a client may hang up on a body that it does not want
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        index, path = self.server, urlsplit(self.path).path
        index.requests.append(path)
        if index.authorization and self.headers.get("Authorization") != index.authorization:
            self.reply(401)
        elif path == "/simple/demo/":
            self.send_page()
        elif path.startswith("/files/"):
            self.send_file((index.folder / Path(path).name).read_bytes())
        else:
            self.reply(404)

    do_HEAD = do_GET

    def send_file(self, data):
        index = self.server
        headers = {"ETag": f'"{hashlib.sha256(data).hexdigest()}"'} if index.etags else {}
        if self.command == "HEAD":
            if index.head_length is not None:
                headers["Content-Length"] = index.head_length
            return self.reply(200, data, headers)
        fault = index.faults.pop(0) if index.faults else None
        if fault == "stall":
            return time.sleep(1)
        if isinstance(fault, int):
            return self.reply(fault, headers={"Retry-After": index.retry_after} if index.retry_after else {})
        asked = index.ranges and re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", ""))
        if asked and index.ranges is not True:
            return self.reply(index.ranges)
        body = data
        if asked:
            start = int(asked[1])
            body = data[start : int(asked[2]) + 1]
            headers["Content-Range"] = f"bytes {start}-{start + len(body) - 1}/{len(data)}"
        if fault == "garble":
            body = bytes(len(body))
        index.sent.append(len(body))
        return self.reply(206 if asked else 200, body, headers, cut=fault == "cut")

    def send_page(self):
        index = self.server
        files = []
        for path in index.folder.iterdir():
            digest = hashlib.sha256(path.read_bytes() if index.hashes == "right" else b"").hexdigest()
            files.append(
                {
                    "filename": path.name,
                    "url": f"/files/{path.name}?token=secret-token",
                    "hashes": {"sha256": digest} if index.hashes else {},
                    "yanked": path.name.split("-")[1] in index.yanked,
                }
            )
        page = json.dumps({"meta": {"api-version": "1.0"}, "name": "demo", "files": files})
        content_type, body = index.page or ("application/vnd.pypi.simple.v1+json", page)
        self.reply(200, body.encode(), {"Content-Type": content_type})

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
def running_index(folder="dist"):
    with Index(folder) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
