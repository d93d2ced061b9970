"""Whole-process time and peak memory of opdiff and its peers, taken in turn in one run. Use `tox -e bench`."""

from __future__ import annotations

import argparse
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import inputs

CAP_SECONDS = 60


class Sample(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return (
            f"over {CAP_SECONDS} s" if self.seconds >= CAP_SECONDS else f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"
        )


Command = Sequence[str | Path]


def once(command: Command) -> Sample:
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors)
        cap = threading.Timer(CAP_SECONDS, process.kill)
        cap.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        cap.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        complaint = errors.read().decode(errors="replace")
    allowed = (0,) if command[0] == "opdiff" else (0, 1)  # the peers exit 1 on a difference
    if seconds < CAP_SECONDS and (process.returncode not in allowed or "Traceback" in complaint):
        sys.exit(f"{' '.join(map(str, command))} failed:\n{complaint}")
    return Sample(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024))


def in_turn(commands: dict[str, Command], rounds: int) -> dict[str, Sample]:
    """Medians, after a round that warms the caches. A command that takes over 20 s is run just that once."""
    first = {name: once(command) for name, command in commands.items()}
    samples: dict[str, list[Sample]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            samples[name].append(first[name] if first[name].seconds > 20 else once(command))
    return {name: Sample(*map(statistics.median, zip(*taken, strict=True))) for name, taken in samples.items()}


def on_files(old: Path, new: Path) -> dict[str, Command]:
    commands: dict[str, Command] = {
        "opdiff": ["opdiff", "diff", old, new],
        "yaml-diff": ["yaml-diff", "-A", "value", "-O", "deep", old, new],
        "deep diff": ["deep", "diff", "--ignore-order", old, new],
    }
    return commands | ({"dyff": ["dyff", "between", old, new]} if shutil.which("dyff") else {})


class Table:
    def __init__(self) -> None:
        self.missed = 0
        print("| Work | Measured | Target | Result |\n|---|---|---|---|")

    def row(self, work: str, samples: dict[str, Sample], target: str, result: str, met: bool) -> None:
        self.missed += not met
        measured = "; ".join(f"{name} {sample}" for name, sample in samples.items())
        print(f"| {work} | {measured} | {target} | {result}{'' if met else ' (MISSED)'} |", flush=True)

    def against(
        self, work: str, samples: dict[str, Sample], peer: str, factor: int, megabytes: int | None = None
    ) -> None:
        ours = samples["opdiff"]
        ratio = samples[peer].seconds / ours.seconds
        target = f"{factor}x {peer}'s speed" + (f", under {megabytes} MB" if megabytes else "")
        self.row(
            work, samples, target, f"{ratio:.1f}x", ratio >= factor and (not megabytes or ours.megabytes < megabytes)
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--graphs", nargs=2, type=Path, metavar=("OLD", "NEW"), help="real graphs, not generated ones")
    arguments = parser.parse_args()
    rounds = arguments.rounds
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        probe = {version: inputs.wheel("mindstudio-probe", version) for version in inputs.PROBE_VERSIONS}
        torch = [
            inputs.member(inputs.wheel("torch", v), inputs.NATIVE_FUNCTIONS, scratch) for v in ("2.13.0", "2.14.1")
        ]
        graphs = arguments.graphs or inputs.graphs(scratch)
        small = [inputs.member(probe[version], inputs.SMALL_LIST, scratch) for version in ("1.0.3", "1.1.0")]
        table = Table()
        table.against(
            "torch `native_functions.yaml` 2.13 → 2.14", in_turn(on_files(*torch), rounds), "yaml-diff", 6, 150
        )
        kind = "PyTorch's" if arguments.graphs else "generated"
        table.against(f"{kind} dependency graphs", in_turn(on_files(*graphs), rounds), "yaml-diff", 6, 150)
        table.against("mindstudio-probe's 13 KB list", in_turn(on_files(*small), rounds * 3), "yaml-diff", 1)

        wheels = probe["1.0.3"], probe["1.1.0"]
        commands: dict[str, Command] = {"opdiff": ["opdiff", "diff", *wheels], "diffoscope": ["diffoscope", *wheels]}
        table.against("wheels 1.0.3 → 1.1.0", in_turn(commands, rounds * 3), "diffoscope", 20)

        store = ["--store", str(scratch / "store")]
        once(["opdiff", "snapshot", "add", *probe.values(), *store])
        commands = {
            "all": ["opdiff", "changelog", "mindstudio-probe", *store],
            "one pair": ["opdiff", "changelog", *wheels],
        }
        samples = in_turn(commands, rounds)
        ratio = samples["all"].seconds / samples["one pair"].seconds
        table.row(f"changelog of {len(probe)} snapshots", samples, "at most 5x one pair", f"{ratio:.1f}x", ratio <= 5)

        lists = {f"{size:,}": inputs.lists(scratch, size) for size in (10_000, 100_000)}
        for work, commands in (
            ("diff", {size: ["opdiff", "diff", old, new] for size, (old, new, _) in lists.items()}),
            (
                "migrate",
                {
                    size: ["opdiff", "migrate", own, "--from", old, "--to", new]
                    for size, (old, new, own) in lists.items()
                },
            ),
        ):
            samples = in_turn(commands, rounds)
            time_ratio, memory_ratio = (large / little for little, large in zip(*samples.values(), strict=True))
            result = f"{time_ratio:.1f}x, {memory_ratio:.1f}x"
            met = max(time_ratio, memory_ratio) <= 12
            table.row(f"{work}, half the ops replaced", samples, "at most 12x time and memory", result, met)
    return int(table.missed > 0)


if __name__ == "__main__":
    sys.exit(main())
