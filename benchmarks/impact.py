"""`opdiff impact` on 2,000 real Python files, and beside TorchFix on a sample of them if `torchfix` is on PATH."""

import argparse
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

import inputs
from measuring import Command, in_turn, opdiff

FILES = 2_000
SAMPLE = 23
MOST_SECONDS = 6


def unpack_code(wheel: Path, folder: Path, count: int) -> int:
    """Unpack Python files from all over a wheel, evenly spaced. Returns their size in bytes."""
    with zipfile.ZipFile(wheel) as archive:
        members = [member for member in archive.infolist() if member.filename.endswith(".py")]
        chosen = [members[place * len(members) // count] for place in range(count)]
        archive.extractall(folder, chosen)
    return sum(member.file_size for member in chosen)


def main() -> int:
    """Print the timings, and fail if the large code base takes too long."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    rounds = parser.parse_args().rounds
    upgrade = inputs.wheel("torch", "2.13.0"), inputs.wheel("torch", "2.14.1")
    code = inputs.wheel("executorch", "1.5.1")
    print("| Work | Tool | Measured |\n|---|---|---|")
    seconds = {}
    for count in (FILES, SAMPLE):
        with tempfile.TemporaryDirectory() as folder:
            size = unpack_code(code, Path(folder), count)
            commands = {"opdiff": opdiff("impact", *upgrade, folder)}
            if count == SAMPLE and shutil.which("torchfix"):
                commands["TorchFix"] = Command(["torchfix", folder])
            samples = in_turn(commands, rounds)
        seconds[count] = samples["opdiff"].seconds
        for tool, sample in samples.items():
            print(f"| {count:,} files of ExecuTorch, {size / 1e6:.1f} MB | {tool} | {sample} |")
    if seconds[FILES] >= MOST_SECONDS:
        print(f"\n{FILES:,} files must take under {MOST_SECONDS} s.")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
