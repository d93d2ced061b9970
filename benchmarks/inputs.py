"""What the benchmarks run on: published wheels, and seeded lists and graphs."""

import random
import subprocess
import sys
import zipfile
from pathlib import Path

WHEELS = Path.home() / ".cache" / "opdiff-wheels"
NATIVE_FUNCTIONS = "torchgen/packaged/ATen/native/native_functions.yaml"
SMALL_LIST = "msprobe/mindspore/dump/hook_cell/support_wrap_ops.yaml"
PROBE_VERSIONS = (
    "1.0.1", "1.0.3", "1.0.4", "1.1.0", "1.1.1", "1.2.0", "1.2.1", "1.2.2", "1.3.0", "8.1.0", "8.1.1", "8.1.2",
    "8.2.0", "8.2.1", "8.3.0", "8.3.1", "8.3.2", "8.3.3", "26.0.0", "26.1.0", "26.1.0.post1", "26.2.0",
)  # fmt: skip
_WORDS = (
    "add",
    "batch",
    "conv",
    "dense",
    "embedding",
    "fused",
    "grouped",
    "linear",
    "matmul",
    "norm",
    "quant",
    "sparse",
)


def wheel(name: str, version: str, *options: str) -> Path:
    folder = WHEELS / f"{name}-{version}"
    if not any(folder.glob("*.whl")):
        download = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--only-binary", ":all:"]
        subprocess.run([*download, *options, "-d", folder, f"{name}=={version}"], check=True)
    return next(folder.glob("*.whl"))


def member(archive: Path, path: str, scratch: Path) -> Path:
    with zipfile.ZipFile(archive) as opened:
        return Path(opened.extract(path, scratch / archive.stem))


def names(count: int) -> list[str]:
    """Distinct names that are as alike as those of real ops."""
    chance = random.Random(count)
    found: dict[str, None] = {}
    while len(found) < count:
        found["_".join(chance.choices(_WORDS, k=chance.randint(3, 6)))] = None
    return list(found)


def lists(scratch: Path, size: int) -> tuple[Path, Path, Path]:
    """An old list, a new one with every other op replaced, and a customised copy of the old."""
    every = names(size + size // 2)
    old = every[:size]
    new = [every[size + place // 2] if place % 2 else name for place, name in enumerate(old)]
    own = [f"{name}  # checked" if place % 100 == 0 else name for place, name in enumerate([*old, "our_op"])]
    paths = scratch / f"old-{size}.yaml", scratch / f"new-{size}.yaml", scratch / f"own-{size}.yaml"
    for path, ops in zip(paths, (old, new, own), strict=True):
        path.write_text("ops:\n" + "".join(f"  - {op}\n" for op in ops))
    return paths


def graphs(scratch: Path) -> list[Path]:
    """About the size of PyTorch's default_op_deps.yaml, and with about as much change."""
    ops, paths = [f"aten::{name}" for name in names(1330)], []
    for side, nodes in enumerate((ops[:1220], ops[10:])):
        text = ""
        for name in nodes:
            chance = random.Random(name)
            needs = chance.sample(ops[10:400], 9)
            needs = needs[1:] if side and chance.random() < 0.5 else needs[:-1]
            text += f"- name: {name}\n  depends:\n" + "".join(f"  - name: {need}\n" for need in sorted(needs))
        paths.append(scratch / f"graph-{side}.yaml")
        paths[-1].write_text(text)
    return paths


def repository(scratch: Path, files: int) -> tuple[Path, Path]:
    """A folder of small lists, and a git repository of the same in which one has since been changed."""
    copy, work_tree = scratch / "copy", scratch / "repository"
    for root in (copy, work_tree):
        for number in range(files):
            path = root / f"part{number % 30}" / f"ops{number}.yaml"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"ops: [add, mul, op{number}]\n")
    identity = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-q", "-m", "Lists"]):
        subprocess.run(["git", *identity, *command], cwd=work_tree, check=True)
    (work_tree / "part0" / "ops0.yaml").write_text("ops: [add, op0]\n")
    return copy, work_tree
