"""Whole-process time and peak memory of commands, taken in turn so that all meet the same load."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

CAP_SECONDS = 60
_SLOW_SECONDS = 20  # a command that takes longer is run only once


class Sample(NamedTuple):
    """What one command took."""

    seconds: float
    megabytes: float

    def __str__(self) -> str:
        if self.seconds >= CAP_SECONDS:
            return f"over {CAP_SECONDS} s"
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


class Command(NamedTuple):
    """What to run and where. `prepare` runs before each timing."""

    arguments: Sequence[str | Path]
    folder: Path | None = None
    prepare: Sequence[str | Path] = ()
    exit_codes: Sequence[int] = (0, 1)  # for most tools, 1 is a finding or a difference


def opdiff(*arguments: str | Path, folder: Path | None = None) -> Command:
    """One of opdiff's own commands."""
    return Command(["opdiff", *arguments], folder)


def once(command: Command) -> Sample:
    """Run a command, and stop the benchmark if it fails."""
    if command.prepare:
        subprocess.run(command.prepare, cwd=command.folder, check=True)
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command.arguments, cwd=command.folder, stdout=subprocess.DEVNULL, stderr=errors)
        cap = threading.Timer(CAP_SECONDS, process.kill)
        cap.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        cap.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        complaint = errors.read().decode(errors="replace")
    failed = (
        process.returncode not in command.exit_codes or "Traceback" in complaint or "Nothing was written" in complaint
    )
    if failed and seconds < CAP_SECONDS:
        sys.exit(f"{' '.join(map(str, command.arguments))} failed:\n{complaint}")
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return Sample(seconds, usage.ru_maxrss * bytes_per_unit / 1e6)


def in_turn(commands: dict[str, Command], rounds: int) -> dict[str, Sample]:
    """Medians, after a round that warms the caches."""
    first = {name: once(command) for name, command in commands.items()}
    samples: dict[str, list[Sample]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            samples[name].append(first[name] if first[name].seconds > _SLOW_SECONDS else once(command))
    return {name: Sample(*map(statistics.median, zip(*taken, strict=True))) for name, taken in samples.items()}
