"""Every kind of source lets the request choose from its whole listing, once, and reads no more than that."""

import sys
import tarfile
from pathlib import Path

import pytest
from helpers import commit, run, sdist, tree, wheel
from servers import running_index

from opdiff.sources import read_all
from opdiff.sources.request import Request, Selection

FILES = {"p/a.py": "A = 1\n", "p/ops.yaml": "[a]\n", "p/z.py": "Z = 1\n"}


@pytest.fixture
def choices(monkeypatch):
    """The calls of a `Request.select` that picks the Python files, last first."""
    calls = []

    def select(request, package, paths, *, stored=False):
        calls.append((package, {path for path in paths if path.startswith("p/")}, stored))
        return Selection(sorted((path for path in paths if path.endswith(".py")), reverse=True), "tf2onnx")

    def start():
        monkeypatch.setattr(Request, "select", select)
        return calls

    return start


@pytest.mark.parametrize("kind", ["folder", "wheel", "sdist", "git", "installed", "snapshot", "index", "cached"])
def test_the_request_chooses(kind, choices, monkeypatch):
    commit(FILES)
    installed = {**FILES, "demo-1.0.dist-info/METADATA": "Name: demo\nVersion: 1.0\n"}
    tree("site", {**installed, "demo-1.0.dist-info/RECORD": "".join(f"{name},,\n" for name in installed)})
    monkeypatch.setattr(sys, "path", [*sys.path, str(Path("site").absolute())])
    spellings = {
        "folder": "site",
        "wheel": wheel("1.0", FILES),
        "sdist": sdist("1.0", FILES),
        "git": "git:HEAD",
        "installed": "installed:demo",
        "snapshot": "demo@1.0",
    }
    with running_index() as index:
        monkeypatch.setenv("PIP_INDEX_URL", index.url)
        run("snapshot", "add", "demo==1.0" if kind == "cached" else "site", "--include", "p/*")
        calls = choices()
        [release] = read_all([spellings.get(kind, "demo==1.0")], Request(offline=kind == "cached"))
    assert calls == [(None if kind == "git" else "demo", set(FILES), kind == "snapshot")]
    assert release.files == {"p/a.py": b"A = 1\n", "p/z.py": b"Z = 1\n"}
    assert release.profile == "tf2onnx"


def test_a_tar_is_read_in_its_own_order(choices, monkeypatch):
    extracted = []
    extractfile = tarfile.TarFile.extractfile

    def record(archive, member):
        extracted.append(member.name.partition("/")[2])
        return extractfile(archive, member)

    monkeypatch.setattr(tarfile.TarFile, "extractfile", record)
    choices()
    read_all([sdist("1.0", {"p/m.py": "", **FILES})], Request())
    assert extracted == ["PKG-INFO", "p/m.py", "p/a.py", "p/z.py"]
