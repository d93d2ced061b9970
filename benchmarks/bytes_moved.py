"""How many bytes `opdiff diff torch==2.13.0 torch==2.14.1` takes from a pypiserver on loopback."""

import asyncio
import os
import socket
import sys
import tempfile
from pathlib import Path

import inputs

VERSIONS = "2.13.0", "2.14.1"


async def measure(wheels: list[Path], scratch: Path) -> None:
    """A relay between opdiff and the server counts all that the server sends, headers and index page included."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["-i", "127.0.0.1", "-p", str(port), "--disable-fallback", "--hash-algo", "off", "--log-stream", "none"]
    server = await asyncio.create_subprocess_exec(
        "pypi-server", "run", *options, *(w.parent for w in wheels), stderr=asyncio.subprocess.DEVNULL
    )
    moved = 0

    async def copy(source: asyncio.StreamReader, sink: asyncio.StreamWriter, counted: bool) -> None:
        nonlocal moved
        while chunk := await source.read(1 << 16):
            moved += len(chunk) * counted
            sink.write(chunk)
        sink.close()

    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(copy(reader, to_server, False), copy(from_server, writer, True), return_exceptions=True)

    try:
        await asyncio.sleep(3)
        async with await asyncio.start_server(relay, "127.0.0.1", 0) as front:
            url = f"http://127.0.0.1:{front.sockets[0].getsockname()[1]}/simple/"
            total = sum(wheel.stat().st_size for wheel in wheels)
            for run in ("first run", "repeat"):
                moved = 0
                command = [
                    "diff",
                    *(f"torch=={version}" for version in VERSIONS),
                    "--index-url",
                    url,
                    "-o",
                    scratch / "out",
                ]
                client = await asyncio.create_subprocess_exec(
                    "opdiff", *command, env={**os.environ, "XDG_CACHE_HOME": str(scratch)}
                )
                if await client.wait():
                    sys.exit("opdiff failed")
                print(f"{run}: {moved:,} of the wheels' {total:,} bytes ({moved / total:.2%})")
    finally:
        server.terminate()
        await server.wait()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure([inputs.wheel("torch", version) for version in VERSIONS], Path(folder)))
