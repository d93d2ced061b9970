"""The CPU time and peak memory of comparing two real wheels of each package that has a profile.

    python benchmarks/packages.py FOLDER [PACKAGE...]

Wheels are kept in FOLDER/NAME-VERSION/, and pip downloads those that are missing: about 3 GB for them all.
It exits with 1 if a pair is over the budget. It needs a POSIX system.
"""

import os
import subprocess
import sys
from pathlib import Path

PAIRS = {
    "coremltools": ("8.3.0", "9.0"),
    "executorch": ("1.0.0", "1.5.1"),
    "keras": ("3.10.0", "3.13.2"),
    "mindspore": ("2.7.0", "2.8.0"),
    "mindstudio-probe": ("8.3.3", "26.2.0"),
    "onnx": ("1.16.2", "1.20.1"),
    "onnxscript": ("0.5.0", "0.7.2"),
    "paddlepaddle": ("3.2.0", "3.3.1"),
    "tensorflowjs": ("3.9.0", "4.22.0"),
    "tf2onnx": ("1.14.0", "1.17.0"),
    "torch": ("2.13.0", "2.14.1"),
    "torch-npu": ("2.7.1", "2.14.0"),
    "torch-tensorrt": ("2.5.0", "2.9.0"),
}
MOST_SECONDS = 2
MOST_MEGABYTES = 200
RUNS = 3


def wheel(folder: Path, name: str, version: str) -> Path:
    """One release's wheel, downloaded if need be."""
    home = folder / f"{name}-{version}"
    if not any(home.glob("*.whl")):
        download = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--only-binary", ":all:"]
        subprocess.run([*download, "-d", str(home), f"{name}=={version}"], check=True)
    return next(home.glob("*.whl"))


def measure(old: Path, new: Path) -> tuple[float, float]:
    """The CPU seconds and the peak megabytes of one `opdiff diff`."""
    command = [sys.executable, "-m", "opdiff", "diff", str(old), str(new)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    unit = 1 if sys.platform == "darwin" else 1024
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6


def main(folder: Path, names: list[str]) -> int:
    """Print a Markdown table of the best of a few runs."""
    print("| Package | Releases | CPU seconds | Peak MB |\n|---|---|---|---|")
    over_budget = False
    for name in names or PAIRS:
        old, new = (wheel(folder, name, version) for version in PAIRS[name])
        seconds, megabytes = min(measure(old, new) for _ in range(RUNS))
        print(f"| {name} | {' → '.join(PAIRS[name])} | {seconds:.2f} | {megabytes:.0f} |")
        over_budget |= seconds > MOST_SECONDS or megabytes > MOST_MEGABYTES
    return int(over_budget)


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= PAIRS.keys():
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
