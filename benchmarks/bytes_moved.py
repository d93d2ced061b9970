"""How many bytes and requests `opdiff diff NAME==OLD NAME==NEW` takes from a pypiserver on loopback.

Usage: python benchmarks/bytes_moved.py [NAME OLD NEW [FLAG...]]
"""

import asyncio
import os
import socket
import sys
import tempfile
from pathlib import Path

import inputs

DEFAULT_PAIR = "torch", "2.13.0", "2.14.1"


class Relay:
    """Stands between opdiff and the server, and counts all that passes, headers and the index page included."""

    def __init__(self, server_port: int) -> None:
        self.server_port = server_port
        self.bytes = 0
        self.requests = 0

    async def connect(self, from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        """Pass one connection through."""
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.server_port)
        directions = self._pass_requests(from_client, to_server), self._pass_answers(from_server, to_client)
        await asyncio.gather(*directions, return_exceptions=True)

    async def _pass_requests(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        while chunk := await source.read(1 << 16):
            self.requests += chunk.count(b" HTTP/1.1\r\n")
            sink.write(chunk)
        sink.close()

    async def _pass_answers(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        while chunk := await source.read(1 << 16):
            self.bytes += len(chunk)
            sink.write(chunk)
        sink.close()


async def start_server(wheels: list[Path]) -> tuple[asyncio.subprocess.Process, int]:
    """A pypiserver for these wheels, and its port, once it is listening."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["-i", "127.0.0.1", "-p", str(port), "--disable-fallback", "--hash-algo", "off", "--log-stream", "none"]
    folders = [wheel.parent for wheel in wheels]
    server = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "pypiserver", "run", *options, *folders, stderr=asyncio.subprocess.DEVNULL
    )
    while server.returncode is None:
        with socket.socket() as client:
            if client.connect_ex(("127.0.0.1", port)) == 0:
                return server, port
        await asyncio.sleep(0.1)
    sys.exit("pypiserver did not start")


async def run_opdiff(arguments: list[str], scratch: Path) -> None:
    """Run `opdiff diff` with the cache in `scratch`, and with none of this machine's pip settings or proxies."""
    environment = {"PIP_CONFIG_FILE": os.devnull, "XDG_CACHE_HOME": str(scratch)}
    for name, value in os.environ.items():
        if not (name.upper().startswith("PIP_") or name.upper().endswith("_PROXY")):
            environment.setdefault(name, value)
    command = [sys.executable, "-m", "opdiff", "diff", *arguments, "-o", scratch / "out"]
    client = await asyncio.create_subprocess_exec(*command, env=environment)
    if await client.wait():
        sys.exit("opdiff failed")


async def measure(wheels: list[Path], arguments: list[str], scratch: Path) -> None:
    """Print what a first run takes, and what a repeat does."""
    total = sum(wheel.stat().st_size for wheel in wheels)
    server, port = await start_server(wheels)
    relay = Relay(port)
    try:
        async with await asyncio.start_server(relay.connect, "127.0.0.1", 0) as front:
            url = f"http://127.0.0.1:{front.sockets[0].getsockname()[1]}/simple/"
            for run in ("first run", "repeat"):
                relay.bytes = relay.requests = 0
                await run_opdiff([*arguments, "--index-url", url], scratch)
                share = relay.bytes / total
                print(f"{run}: {relay.bytes:,} of the wheels' {total:,} bytes ({share:.2%}), {relay.requests} requests")
    finally:
        server.terminate()
        await server.wait()


def main() -> None:
    """Measure the pair that the command line names."""
    name, old, new, *flags = sys.argv[1:] or DEFAULT_PAIR
    wheels = [inputs.wheel(name, old), inputs.wheel(name, new)]
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(wheels, [f"{name}=={old}", f"{name}=={new}", *flags], Path(folder)))


if __name__ == "__main__":
    main()
