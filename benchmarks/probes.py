"""What a probe takes beyond importing its package. Give the interpreter of an environment that has the packages."""

import argparse
import sys
import tempfile

from measuring import Command, in_turn, opdiff

MOST_EXTRA_SECONDS = 2


def main() -> int:
    """Print the timings, and fail if a probe takes too long."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", nargs="*", default=["onnxruntime", "torch"])
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    print("| Package | `import` | `snapshot add probe:` | Extra |\n|---|---|---|---|")
    extras = []
    for package in arguments.packages:
        with tempfile.TemporaryDirectory() as store:
            # A plain import would also be timed while it tears the package down, which a probe skips.
            plain = Command([arguments.python, "-c", f"import os, {package}; os._exit(0)"], exit_codes=[0])
            probe = opdiff("snapshot", "add", f"probe:{package}", "--python", arguments.python, "--store", store)
            samples = in_turn({"import": plain, "probe": probe}, arguments.rounds)
        extras.append(samples["probe"].seconds - samples["import"].seconds)
        print(f"| {package} | {samples['import']} | {samples['probe']} | {extras[-1]:.2f} s |")
    if max(extras) >= MOST_EXTRA_SECONDS:
        print(f"\nA probe must take under {MOST_EXTRA_SECONDS} s more than the import.")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
