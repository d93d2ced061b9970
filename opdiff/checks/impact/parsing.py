"""Which of many Python files parse, found out on several cores. In a large code base that is most of the work.

Each worker runs this file as a script, so it imports only the standard library. A process pool would import the
caller's main module again on macOS and Windows, which a script that calls `opdiff.impact` does not expect.
"""

import marshal
import os
import subprocess
import symtable
import sys
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from importlib.util import decode_source

_BYTES_FOR_A_WORKER = 1_000_000  # with less, starting it costs more than it saves
_MOST_WORKERS = 8


def check_syntax(data: bytes, path: str) -> None:
    """Raise the parser's error if a file is not valid Python. Building its symbol table is the quickest way."""
    symtable.symtable(decode_source(data), path, "exec")


def known_to_parse(files: Mapping[str, bytes]) -> set[str]:
    """The paths that a worker found valid. The caller checks all others itself, and so words their errors."""
    worthwhile = sum(map(len, files.values())) // _BYTES_FOR_A_WORKER
    workers = min(worthwhile, os.cpu_count() or 1, _MOST_WORKERS)
    if workers < 2 or not sys.executable:
        return set()
    items = list(files.items())
    shares = [dict(items[start::workers]) for start in range(workers)]
    with ThreadPoolExecutor(workers) as pool:
        return set().union(*pool.map(_ask_worker, shares))


def _ask_worker(files: dict[str, bytes]) -> set[str]:
    command = [sys.executable, "-I", "-S", __file__]
    try:
        done = subprocess.run(command, input=marshal.dumps(files), capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return set()
    return set(marshal.loads(done.stdout))


def _work() -> None:
    valid = []
    for path, data in marshal.loads(sys.stdin.buffer.read()).items():
        try:
            check_syntax(data, path)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
        valid.append(path)
    sys.stdout.buffer.write(marshal.dumps(valid))


if __name__ == "__main__":
    _work()
