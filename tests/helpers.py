"""Running the command in this process, and making small inputs."""

import io
import json
import subprocess
import sys
import tarfile
import zipfile
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import jsonschema

import opdiff
from opdiff.cli import run as run_cli

ROOT = Path(__file__).resolve().parent.parent
COMMAND = [sys.executable, "-m", "opdiff"]
SCHEMA_OF = {"check": "findings", "lint": "findings", "why": "subgraph", "dependents": "subgraph"}


class Result(NamedTuple):
    code: int
    out: str
    err: str


def run(*arguments, code=0, stdin=b""):
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err), mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin))):
        actual = run_cli([str(argument) for argument in arguments])
    result = Result(actual, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())
    assert actual == code or code is None, result
    return result


def refusal(*arguments):
    """The message of a command that must exit 2."""
    return run(*arguments, code=2).err


def report(*arguments, **options):
    """A command's JSON, which must fit its published schema."""
    document = json.loads(run(*arguments, "--format", "json", **options).out)
    name = arguments[1] if arguments[0] == "graph" else arguments[0]
    jsonschema.validate(document, json.loads(run("schema", SCHEMA_OF.get(name, name)).out))
    return document


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def read(name):
    return Path(name).read_bytes().decode()


def tree(root, files):
    Path(root).mkdir(exist_ok=True)
    for name, content in files.items():
        write(Path(root, name), content)
    return root


def contents(root):
    return {path.relative_to(root).as_posix(): read(path) for path in Path(root).rglob("*") if path.is_file()}


def pair(old, new, suffix="yaml"):
    return write(f"old.{suffix}", old), write(f"new.{suffix}", new)


def migrate(old, new, ours, *flags, suffix="yaml", code=0):
    target, old, new = (write(f"{name}.{suffix}", text) for name, text in (("ours", ours), ("old", old), ("new", new)))
    return run("migrate", target, "--from", old, "--to", new, *flags, code=code)


def changes(*arguments, **options):
    return [change for file in report("diff", *arguments, **options)["files"] for change in file["changes"]]


def brief(change):
    """A change on one line: its kind, then where it is."""
    place = [change["section"], change.get("op"), *change.get("field", ()), change.get("dependency")]
    return " ".join([change["kind"], *filter(None, place)])


def briefs(*arguments, **options):
    return sorted(map(brief, changes(*arguments, **options)))


def loose(text, name="ops.yaml"):
    return opdiff.Release(name, {name: text.encode()}, single=True)


def wheel(version, files, name="demo", tag="py3-none-any", folder="dist"):
    path = Path(folder, f"{name}-{version}-{tag}.whl")
    path.parent.mkdir(exist_ok=True)
    metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for member, content in {**files, f"{name}-{version}.dist-info/METADATA": metadata}.items():
            archive.writestr(member, content)
    return path


def sdist(version, files, name="demo", folder="dist"):
    path = Path(folder, f"{name}-{version}.tar.gz")
    path.parent.mkdir(exist_ok=True)
    with tarfile.open(path, "w:gz") as archive:
        for member, content in {**files, "PKG-INFO": f"Name: {name}\nVersion: {version}\n"}.items():
            info = tarfile.TarInfo(f"{name}-{version}/{member}")
            info.size = len(content.encode())
            archive.addfile(info, io.BytesIO(content.encode()))
    return path


def git(*arguments, check=True, **options):
    return subprocess.run(["git", *arguments], check=check, capture_output=True, **options)


def commit(files, tag=None):
    if not Path(".git").exists():
        git("init", "-b", "main")
    tree(".", files)
    git("add", "-A")
    git("commit", "-m", "change")
    if tag:
        git("tag", tag)
