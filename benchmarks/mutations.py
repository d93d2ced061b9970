"""How well the tests guard the comparison, the merge and the gate: breaks sampled lines, and sees whether a test fails.

Run it from the repository's root, in an environment with the `test` extra. It works on a copy.
"""

from __future__ import annotations

import argparse
import ast
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

# The source that is mutated, and the tests that are tried first because they are the likeliest to notice.
AREAS = {
    "comparison": (
        "opdiff/compare/*.py",
        "tests/test_diff.py tests/test_comparison.py tests/test_lists_across_files.py",
    ),
    "merge": ("opdiff/merge/*.py", "tests/test_migrate.py tests/test_merge_*.py tests/test_patch.py"),
    "gate": ("opdiff/analysis/gate*.py opdiff/analysis/verdicts.py opdiff/dialects/*.py", "tests/test_gate*.py"),
}
_SLOW_TESTS = {"test_index.py", "test_interruptions.py", "test_project.py"}
_OPPOSITES = {
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.Lt: ast.GtE,
    ast.GtE: ast.Lt,
    ast.Gt: ast.LtE,
    ast.LtE: ast.Gt,
}
_TIMEOUT_SECONDS = 600


class Mutation(NamedTuple):
    """An expression of a file, and the code that takes its place."""

    path: Path
    node: ast.expr
    code: str

    def applied(self) -> bytes:
        lines = self.path.read_bytes().splitlines(keepends=True)
        start = sum(map(len, lines[: self.node.lineno - 1])) + self.node.col_offset
        end = sum(map(len, lines[: self.node.end_lineno - 1])) + self.node.end_col_offset
        text = b"".join(lines)
        return text[:start] + f"({self.code})".encode() + text[end:]

    def __str__(self) -> str:
        return f"{self.path}:{self.node.lineno}: {ast.unparse(self.node)}  ->  {self.code}"


def mutations(path: Path) -> Iterator[Mutation]:
    """Each comparison turned round, each `and` and `or` exchanged, and each `not` dropped, outside asserts."""
    tree = ast.parse(path.read_bytes())
    in_asserts = {inner for node in ast.walk(tree) if isinstance(node, ast.Assert) for inner in ast.walk(node)}
    for node in ast.walk(tree):
        if node in in_asserts:
            continue
        if isinstance(node, ast.Compare) and len(node.ops) == 1:
            mutated = ast.Compare(node.left, [_OPPOSITES[type(node.ops[0])]()], node.comparators)
        elif isinstance(node, ast.BoolOp):
            mutated = ast.BoolOp(ast.Or() if isinstance(node.op, ast.And) else ast.And(), node.values)
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            mutated = node.operand
        else:
            continue
        yield Mutation(path, node, ast.unparse(mutated))


def matching(globs: str) -> list[Path]:
    return [path for glob in globs.split() for path in sorted(Path().glob(glob))]


def tests_pass(copy: Path, first: list[Path]) -> bool:
    rest = [path for path in matching("tests/test_*.py") if path not in first and path.name not in _SLOW_TESTS]
    command = [sys.executable, "-B", "-m", "pytest", "-x", *first, *rest]
    environment = {**os.environ, "PYTHONPATH": str(copy)}
    try:
        done = subprocess.run(command, cwd=copy, env=environment, capture_output=True, timeout=_TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        return False
    return done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--area", choices=AREAS, action="append")
    arguments = parser.parse_args()
    areas = [AREAS[name] for name in arguments.area or AREAS]
    pool = [(found, tests) for source, tests in areas for path in matching(source) for found in mutations(path)]
    survivors = 0
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "copy")
        shutil.copytree(".", copy, ignore=shutil.ignore_patterns(".git", ".venv", ".tox", "*_cache", "__pycache__"))
        if not tests_pass(copy, []):
            sys.exit("the tests fail without any mutation")
        sample = random.Random(arguments.seed).sample(pool, arguments.count)
        for mutation, tests, text in [(mutation, tests, mutation.applied()) for mutation, tests in sample]:
            original = (copy / mutation.path).read_bytes()
            (copy / mutation.path).write_bytes(text)
            survived = tests_pass(copy, matching(tests))
            (copy / mutation.path).write_bytes(original)
            survivors += survived
            print("SURVIVED" if survived else "caught  ", mutation, flush=True)
    print(f"{arguments.count - survivors} of {arguments.count} caught, from {len(pool)} possible")
    return int(survivors > 0)


if __name__ == "__main__":
    sys.exit(main())
