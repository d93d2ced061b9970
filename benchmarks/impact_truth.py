"""How many findings of `opdiff impact` are real, from torch 1.12.1 to 2.13.0, on wheels of the older one's time.

The references are picked out here, without opdiff's help, and then looked up and bound in both installed releases.
"""

import argparse
import ast
import json
import re
import subprocess
import sys
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import inputs

PROJECTS = {
    "gpytorch": "1.4.1",
    "speechbrain": "0.5.7",
    "timm": "0.3.4",
    "torchmetrics": "0.5.1",
    "botorch": "0.4.0",
    "fastai": "2.7.7",
    "geoopt": "0.4.1",
    "kornia": "0.5.0",
    "monai": "0.9.1",
    "pytorch-ignite": "0.4.9",
    "torchvision": "0.13.1",
}
FIRST_FOUR = list(PROJECTS)[:4]  # the targets were set for these, so they must meet them without the others
EVERY_NAME = "every name"  # a made-up project, which mentions all that some modules and classes of the old release have
TARGETS = {"errors": 0.95, "warnings": 0.5, "removed names": 0.9}


class Reference(NamedTuple):
    """A dotted name that starts with torch, and the shape of its call."""

    path: str
    line: int
    name: str
    call: dict | None = None
    is_method: bool = False  # of a variable that a function of torch gave, which is taken for a tensor


def references_in(file: Path, path: str) -> Iterator[Reference]:
    """Each import from torch, each attribute of an imported name, and each call of a base's or a tensor's method."""
    nodes = list(ast.walk(ast.parse(file.read_bytes())))
    imported = {}
    for node in nodes:
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            if isinstance(node, ast.Import):
                name, top = f"{alias.name}:", alias.name.partition(".")[0]
                binding = (alias.asname, name) if alias.asname else (top, f"{top}:")
            else:
                name = f"{'.' * node.level}{node.module}:{alias.name.strip('*')}"
                binding = alias.asname or alias.name, name
            if name.startswith(("torch.", "torch:")):
                imported[binding[0]] = binding[1]
                yield Reference(path, alias.lineno, name)

    def dotted(node: ast.AST) -> str | None:
        if isinstance(node, ast.Attribute) and (owner := dotted(node.value)):
            return f"{owner}.{node.attr}".replace(":.", ":")
        return imported.get(node.id) if isinstance(node, ast.Name) else None

    inner = {node.value for node in nodes if isinstance(node, ast.Attribute)}
    calls = {node.func: node for node in nodes if isinstance(node, ast.Call)}
    tensors = set()
    for node in nodes:
        if isinstance(node, ast.Assign) and re.match(r"torch\.[a-z_]+\(", ast.unparse(node.value)):
            tensors.add(ast.unparse(node.targets[0]))
    for node in nodes:
        if node in calls and isinstance(node, ast.Attribute) and _less_index(node.value) in tensors:
            yield Reference(path, node.end_lineno, f"torch:Tensor.{node.attr}", is_method=True)
        if node not in inner and (name := dotted(node)) and isinstance(node.ctx, ast.Load):
            yield Reference(path, node.end_lineno, name, shape_of(calls[node]) if node in calls else None)
        if isinstance(node, ast.ClassDef) and len(node.bases) == 1 and (base := dotted(node.bases[0])):
            for method in filter(calls.__contains__, ast.walk(node)):
                if isinstance(method, ast.Attribute) and ast.unparse(method.value).startswith("super("):
                    yield Reference(path, method.end_lineno, f"{base}.{method.attr}", shape_of(calls[method], 1))


def _less_index(node: ast.expr) -> str | None:
    return getattr(node.value if isinstance(node, ast.Subscript) else node, "id", None)


def shape_of(call: ast.Call, receivers: int = 0) -> dict:
    """What a call passes."""
    placed = [argument for argument in call.args if not isinstance(argument, ast.Starred)]
    keywords = [keyword.arg for keyword in call.keywords if keyword.arg]
    unpacks = len(placed) + len(keywords) < len(call.args) + len(call.keywords)
    return {"positional": receivers + len(placed), "keywords": keywords, "unpacks": unpacks}


def ask(python: Path, references: list[Reference] | None) -> list[str]:
    """What an installed torch says of each reference, or else which names it has."""
    asked = json.dumps(references and [(reference.name, reference.call) for reference in references])
    oracle = Path(__file__).with_name("impact_oracle.py")
    done = subprocess.run([python, "-I", oracle], input=asked, stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(done.stdout.splitlines()[-1])


def environment(folder: str, python: str, *requirements: str | Path) -> Path:
    """The interpreter of an environment with these packages, which is made once."""
    root = inputs.WHEELS / "environments" / folder
    if not (root / "ready").exists():
        subprocess.run([python, "-m", "venv", root], check=True)
        subprocess.run([root / "bin/pip", "install", "-q", *requirements], check=True)
        (root / "ready").touch()
    return root / "bin/python"


def tally(findings: list[dict], truth: list[tuple[Reference, str, str]]) -> Counter:
    """An error is real if its line has a reference that worked and now fails, and a warning if one fails."""
    truth = [(one, old, new) for one, old, new in truth if old == "works" or not one.is_method]
    failing = {(one.path, one.line) for one, _, new in truth if new in ("gone", "misfit")}
    broken = {(one.path, one.line) for one, old, new in truth if old == "works" and new in ("gone", "misfit")}
    reported = {(finding["path"], finding["line"]) for finding in findings if finding["rule"] == "op-removed"}
    counts = Counter()
    for finding in findings:
        place, kind = (finding["path"], finding["line"]), f"{finding['level']}s"
        if kind in TARGETS:
            is_real = place in (broken if kind == "errors" else failing)
            counts[place[0].partition("/")[0], kind, is_real] += 1
            if not is_real:
                print(f"Not confirmed: {place[0]}:{place[1]}: {finding['message'][:200]}", file=sys.stderr)
    removed = {}
    for one, old, new in truth:
        if (old, new) == ("works", "gone"):
            key = one.path.partition("/")[0], one.name.replace(":", ".").rstrip(".")
            removed[key] = removed.get(key, True) and (one.path, one.line) in reported
    for (project, name), is_found in removed.items():
        counts[project, "removed names", is_found] += 1
        if not is_found:
            print(f"Missed: {project}: {name}", file=sys.stderr)
    return counts


def main() -> int:
    """Print the table, and fail if a total misses its target."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--old-python", default="python3.10", help="one for which torch 1.12.1 has a wheel")
    parser.add_argument("--report", type=Path, help="where to keep opdiff's JSON")
    parser.add_argument("projects", nargs="*", metavar="NAME==VERSION", help="in place of the usual ones")
    options = parser.parse_args()
    projects = dict(project.split("==") for project in options.projects) or PROJECTS
    upgrade = inputs.wheel("torch", "1.12.1", "--python-version", "3.10"), inputs.wheel("torch", "2.13.0")
    old = environment("torch-1-12-1-numpy", options.old_python, upgrade[0], "numpy<2", "packaging")
    new = environment("torch-2-13-0-numpy", sys.executable, upgrade[1], "numpy")
    with tempfile.TemporaryDirectory() as scratch:
        for name, version in projects.items():
            with zipfile.ZipFile(inputs.wheel(name, version, "--python-version", "3.10")) as wheel:
                wheel.extractall(Path(scratch, name), [path for path in wheel.namelist() if path.endswith(".py")])
        Path(scratch, EVERY_NAME).mkdir()
        Path(scratch, EVERY_NAME, "names.py").write_text("\n".join(["import torch", *ask(old, None)]))
        done = subprocess.run(["opdiff", "impact", *upgrade, scratch, "--format", "json"], stdout=subprocess.PIPE)
        files = sorted(Path(scratch).rglob("*.py"))
        references = [one for file in files for one in references_in(file, file.relative_to(scratch).as_posix())]
    if options.report:
        options.report.write_bytes(done.stdout)
    report = json.loads(done.stdout)
    truth = list(zip(references, ask(old, references), ask(new, references), strict=True))
    counts = tally(report["findings"], truth)
    print("| Project | Errors that are real | Warnings that are real | Removed names found |\n|---|---|---|---|")
    rows = {f"{name} {version}": [name] for name, version in projects.items()}
    totals = {"All projects": list(projects), "Every name": [EVERY_NAME]}
    if projects is PROJECTS:
        totals = {"The first four": FIRST_FOUR} | totals
    missed = False
    for title, names in (rows | totals).items():
        shares = {kind: [sum(counts[name, kind, hit] for name in names) for hit in (True, False)] for kind in TARGETS}
        print(f"| {title} | {' | '.join(f'{hits} of {hits + misses}' for hits, misses in shares.values())} |")
        if title in totals:
            missed |= any(hits < TARGETS[kind] * (hits + misses) for kind, (hits, misses) in shares.items())
    print(f"\n{len(files):,} files; references: {report['references']}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
