"""Revisions and installed distributions as sources, and opdiff called by git."""

import os
import shlex
import sys
import venv
from pathlib import Path

import pytest
from helpers import COMMAND, briefs, commit, git, read, refusal, report, tree, write

OPDIFF = shlex.join(COMMAND)


@pytest.fixture
def repository():
    commit({"conf/ops.yaml": "ops: [add]\n", "notes.txt": "Some prose, here.\n"}, tag="v1.0")
    tree(".", {"conf/ops.yaml": "ops: [add, mul]\n", "notes.txt": "Other prose, here.\n"})


def test_a_revision_a_folder_in_it_and_a_file_in_it(repository, monkeypatch):
    assert briefs("git:v1.0", ".") == briefs("git:v1.0:conf", "conf") == ["added ops mul"]
    assert report("diff", "git:v1.0", "git:HEAD")["old"]["version"] == "1.0"
    monkeypatch.chdir("conf")
    assert (
        briefs("git:HEAD:./ops.yaml", "ops.yaml") == briefs("git:HEAD:conf/ops.yaml", "ops.yaml") == ["added ops mul"]
    )


def test_bad_revisions(repository):
    assert "no such revision" in refusal("show", "git:nope")
    assert "has no gone.yaml" in refusal("show", "git:HEAD:gone.yaml")
    assert "not a revision" in refusal("show", "git:--output=x")


def test_as_gits_external_diff_and_difftool(repository):
    shown = git("diff", env={**os.environ, "GIT_EXTERNAL_DIFF": f"{OPDIFF} git-diff"}).stdout.decode()
    assert "+ ops: mul" in shown and "+Other prose" in shown
    assert b"+ ops: mul" in git("difftool", "--no-prompt", "--extcmd", f"{OPDIFF} diff", "v1.0", "--", "conf").stdout


def merged(base, ours, theirs, name="ops.yaml"):
    commit({name: base, ".gitattributes": "ops.* merge=opdiff\n"})
    git("config", "merge.opdiff.driver", f"{OPDIFF} merge-driver %O %A %B --path %P --marker-size %L")
    git("checkout", "-b", "upstream")
    commit({name: theirs})
    git("checkout", "main")
    commit({name: ours})
    return git("merge", "--no-edit", "upstream", check=False).returncode, read(name)


def test_the_merge_driver_merges_by_name():
    assert merged('["a"]\n', '["a", "mine"]\n', '["a", "b"]\n', "ops.json") == (0, '["a", "b", "mine"]\n')


def test_the_merge_driver_keeps_the_other_sides_comments_where_git_can():
    base = "- a\n- b\n- c\n- d\n"
    assert merged(base, base + "- mine\n", "# why\n" + base) == (0, f"# why\n{base}- mine\n")


def test_the_merge_driver_marks_just_the_entry_in_conflict():
    code, text = merged("a: 1\nb: 1\n", "a: 2\nb: 1\nmine: 1\n", "a: 3\nb: 2\n")
    assert (code, text) == (1, "<<<<<<< ours\na: 2\n=======\na: 3\n>>>>>>> theirs\nb: 2\nmine: 1\n")


def test_the_merge_driver_brings_comments_on_unchanged_entries():
    result = merged("- a\n- b\n", "- a\n- b\n- mine\n", "- a  # keep\n- b\n- c\n")
    assert result == (0, "- a  # keep\n- b\n- c\n- mine\n")


def test_the_merge_driver_brings_code_beside_a_conflict():
    base = 'A = {"add": 1}\n\n\ndef f():\n    return 1\n'
    code, text = merged(base, base.replace(": 1", ": 3"), base.replace("1", "2"), "ops.py")
    assert code == 1 and text.endswith(">>>>>>> theirs\n\n\ndef f():\n    return 2\n")


def test_the_merge_driver_hands_an_unreadable_file_to_git():
    assert merged("{{ a\n1\n2\n3\n", "{{ b\n1\n2\n3\n", "{{ a\n1\n2\n4\n") == (0, "{{ b\n1\n2\n4\n")


def test_an_installed_distribution_is_read_and_not_imported():
    venv.create("env")
    site = Path("env/lib", f"python{sys.version_info.major}.{sys.version_info.minor}", "site-packages")
    files = {
        "demo/__init__.py": "open('imported', 'w')",
        "demo/ops.yaml": "[a]",
        "demo-1.0.dist-info/METADATA": "Name: demo\nVersion: 1.0\n",
    }
    tree(site, {**files, "demo-1.0.dist-info/RECORD": "".join(f"{name},,\n" for name in files)})
    write("json.py", "open('imported', 'w')")
    listing = report("show", "installed:demo", "--python", "env/bin/python")
    assert (listing["version"], [file["path"] for file in listing["files"]]) == ("1.0", ["demo/ops.yaml"])
    assert not Path("imported").exists()
    assert "--python" in refusal("show", "installed:demo")
