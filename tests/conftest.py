import os
import shutil

import pytest
from helpers import ROOT
from hypothesis import HealthCheck, settings

# Seeded and quick by default; OPDIFF_EXAMPLES=20000 makes a fuzzing run of the same tests.
_examples = os.environ.get("OPDIFF_EXAMPLES")
settings.register_profile(
    "opdiff",
    max_examples=int(_examples or 150),
    derandomize=not _examples,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("opdiff")


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Each test has an empty folder and cache, and nothing in its environment leads off this machine."""
    work = tmp_path / "work"
    work.mkdir()
    monkeypatch.chdir(work)
    for name in list(os.environ):
        if name.upper().startswith(("PIP_", "GIT_")) or name.upper().endswith("_PROXY") or name == "NO_COLOR":
            monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_INDEX_URL", "http://127.0.0.1:9/simple/")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")
    return work


@pytest.fixture
def shipped(scratch):
    """The project's own snapshots, as the default store."""
    shutil.copytree(ROOT / "snapshots", scratch / "snapshots")
