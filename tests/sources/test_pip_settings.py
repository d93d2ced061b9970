"""Releases are looked for where pip would look. All of pip's files are in scratch folders here."""

import os
import sys
from base64 import b64encode
from pathlib import Path

import pytest
from helpers import briefs, refusal, run, sdist, wheel, write
from servers import running_index

import opdiff
from opdiff.sources.index import settings

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="pip's files are elsewhere on other systems")

# From the weakest to the strongest.
FILES = [
    "xdg/pip/pip.conf",
    "etc/pip.conf",
    "home/.pip/pip.conf",
    "config/pip/pip.conf",
    "prefix/pip.conf",
    "active/pip.conf",
]


@pytest.fixture(autouse=True)
def scratch_machine(scratch, monkeypatch, dead_end):
    folders = {"XDG_CONFIG_DIRS": "xdg", "HOME": "home", "XDG_CONFIG_HOME": "config", "VIRTUAL_ENV": "active"}
    for variable, folder in folders.items():
        monkeypatch.setenv(variable, str(scratch / folder))
    monkeypatch.setattr(sys, "prefix", str(scratch / "prefix"))
    monkeypatch.setattr(settings, "SYSTEM_FOLDER", str(scratch / "etc"))
    monkeypatch.setattr(settings, "DEFAULT_INDEX", f"{dead_end}/default/")
    monkeypatch.delenv("CONDA_PREFIX", raising=False)
    monkeypatch.delenv("PIP_CONFIG_FILE")
    monkeypatch.delenv("PIP_INDEX_URL")
    assert all(path.is_relative_to(scratch) for path in settings._configuration_files())


def local_index(version):
    """A `file:` index that has this one version."""
    Path(f"index-{version}").mkdir(exist_ok=True)
    wheel(version, {"ops.yaml": "[a]"}, folder=f"index-{version}/demo")
    return Path(f"index-{version}").absolute().as_uri()


def configure(path, version, section="global"):
    write(path, f"[{section}]\nindex_url = {local_index(version)}\n")


def latest(**options):
    return opdiff.load("demo==latest", **options).version


def test_each_place_overrides_those_before(monkeypatch):
    assert "/default" in refusal("show", "demo==latest")
    for number, path in enumerate(FILES):
        configure(path, f"1.{number}")
        assert latest() == f"1.{number}"
    configure("named.conf", "2.0")
    monkeypatch.setenv("PIP_CONFIG_FILE", "named.conf")
    assert latest() == "2.0"
    monkeypatch.setenv("PIP_INDEX_URL", local_index("3.0"))
    assert latest() == "3.0"
    assert latest(index_url=local_index("0.1")) == "0.1"


def test_a_named_file_hides_the_users_and_the_null_device_hides_all(monkeypatch):
    configure("etc/pip.conf", "1.0")
    configure("config/pip/pip.conf", "2.0")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(write("named.conf", "")))
    assert latest() == "1.0"
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    assert "/default" in refusal("show", "demo==latest")


def test_the_install_section_overrides_the_global_one_of_any_file():
    configure("etc/pip.conf", "1.0", section="install")
    configure("config/pip/pip.conf", "2.0")
    assert latest() == "1.0"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("index-url = http://me:secret@127.0.0.1/\n", "pip.conf:1: not valid"),
        ("[global]\nsecret\n", "pip.conf:2: not valid"),
        ("[global]\nno-index = perhaps\n", "must be yes or no"),
        ("[global]\ntimeout = soon\n", "number of seconds"),
        ("[global]\nindex-url = ftp://me:secret@127.0.0.1/\n", "http, https or file URL"),
        ("[global]\nno-index = true\n", "no-index"),
    ],
)
def test_settings_that_cannot_be_used_never_fall_back_to_the_default_index(text, message):
    write("etc/pip.conf", text)
    error = refusal("show", "demo==1.0")
    assert message in error and "secret" not in error


def test_extra_indexes_are_merged_and_keep_their_own_credentials():
    wheel("1.0", {"ops.yaml": "[a]"}, folder="public")
    wheel("1.1", {"ops.yaml": "[a, b]"}, folder="private")
    with running_index("public") as public, running_index("private") as private:
        private.authorization = "Basic " + b64encode(b"me:secret").decode()
        extras = f"\n  {public.url}elsewhere/\n  {private.url.replace('//', '//me:secret@')}"
        write("etc/pip.conf", f"[global]\nindex-url = {public.url}\nextra-index-url = {extras}\n")
        assert briefs("demo==previous", "demo==latest") == ["added b"]
    assert briefs("demo==previous", "demo==latest", "--offline") == ["added b"]


def test_an_index_that_is_down_is_named(monkeypatch):
    monkeypatch.setenv("PIP_EXTRA_INDEX_URL", local_index("1.0"))
    assert "could not connect; its releases are left out" in run("show", "demo==1.0").err


@pytest.mark.parametrize("form", ["folder", "url", "page", "server"])
def test_find_links_without_an_index(monkeypatch, form):
    files = [wheel("1.0", {"ops.yaml": "[a]"}), sdist("1.1", {"ops.yaml": "[a, b]"})]
    wheel("9.0", {"ops.yaml": "[z]"}, name="other")
    write("links.html", "".join(f'<a href="{path.as_posix()}">' for path in files))
    with running_index() as server:
        places = {"folder": "dist", "url": Path("dist").absolute().as_uri(), "page": "links.html"}
        monkeypatch.setenv("PIP_FIND_LINKS", places.get(form, f"{server.url}demo/"))
        monkeypatch.setenv("PIP_INDEX_URL", local_index("5.0"))
        monkeypatch.setenv("PIP_NO_INDEX", "1")
        assert briefs("demo==previous", "demo==latest") == ["added b"]


def test_a_file_index_with_pages():
    wheel("1.0+cpu", {"ops.yaml": "[a]"})
    write("my index/demo/index.html", '<a href="../../dist/demo-1.0%2Bcpu-py3-none-any.whl">')
    url = Path("my index").absolute().as_uri()
    assert latest(index_url=url) == latest(index_url=url, offline=True) == "1.0+cpu"
    assert "no project 'other'" in refusal("show", "other==1", "--index-url", url)


def test_a_conda_environments_file_counts(scratch, monkeypatch):
    monkeypatch.delenv("VIRTUAL_ENV")
    monkeypatch.setenv("CONDA_PREFIX", str(scratch / "conda"))
    write("conda/pip.conf", f"[global]\nindex-url = {local_index('1.0')}\n")
    assert opdiff.load("demo==1.0").version == "1.0"
