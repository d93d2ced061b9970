"""Patches for files and trees, in both formats."""

import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from helpers import briefs, contents, pair, read, refusal, run, tree, wheel, write

OLD = {
    "a b.yaml": "s:\r\n- a\r\n- b",
    "from/算子.yaml": "t: [x, y, z]\n",
    "gone.yaml": "# c\r\ng: [p]\r\n",
    "same.yaml": "[k]",
}
NEW = {"a b.yaml": "s: [a, b, n]\n", "to/算子.yaml": "t: [x, y, z, w]\n", "new.yaml": "  u: [q]", "same.yaml": "[k]"}
PATCHED = {**NEW, "a b.yaml": "s:\r\n- a\r\n- b\r\n- n"}


def test_a_tree_is_patched_repeatedly_and_back():
    run("patch", wheel("1", OLD), wheel("2", NEW), "-o", "up.yaml")
    head = yaml.safe_load(read("up.yaml"))
    assert (head["format"], head["old"], head["new"]["version"]) == (1, {"name": "demo", "version": "1"}, "2")
    tree("target", OLD)
    for flags, expected in (((), PATCHED), ((), PATCHED), (("--reverse",), OLD), (("--reverse",), OLD)):
        run("apply", "up.yaml", "target", "--write", *flags)
        assert contents("target") == expected


@pytest.mark.parametrize("tool", [("git", "apply"), ("patch", "-p1", "--binary"), ("patch", "-p1")])
@pytest.mark.parametrize("only", ["*", "a b.yaml"])
def test_other_tools_accept_the_unified_patch(tool, only):
    if not shutil.which(tool[0]):
        pytest.skip(f"{tool[0]} is not installed")
    patch = run("patch", tree("old", OLD), tree("new", NEW), "--format", "unified", "--include", only).out
    subprocess.run(tool, input=patch.encode(), cwd="old", check=True, capture_output=True)
    assert contents("old") == (PATCHED if only == "*" else {**OLD, "a b.yaml": PATCHED["a b.yaml"]})


def test_a_renamed_section_with_changes_reverses():
    old, new = pair("autogard:\n- a\n- b\n- c\n", "autograd:\n- a\n- b\n- c\n- n\n")
    run("patch", old, new, "-o", "up.yaml")
    assert run("apply", "up.yaml", new, "--reverse").out == read(old)


def test_a_move_that_carried_an_edit_can_be_applied_again():
    run("patch", *pair("cpu: {add: 1, mul: 1}\ngpu: {div: 1}", "cpu: {mul: 1}\ngpu: {div: 1, add: 1}"), "-o", "up.yaml")
    write("ours.yaml", "cpu: {add: 7, mul: 1}\ngpu: {div: 1}")
    for _ in range(2):
        run("apply", "up.yaml", "ours.yaml", "--write")
        assert read("ours.yaml") == "cpu: {mul: 1}\ngpu: {div: 1, add: 7}"


def test_an_edited_file_is_not_removed():
    run("patch", tree("old", OLD), tree("new", NEW), "-o", "up.yaml")
    ours = {**OLD, "gone.yaml": "g: [p, mine]\n"}
    assert "mine" in run("apply", "up.yaml", tree("target", ours), "--write", code=1).err
    assert contents("target") == ours


def test_one_file_of_a_trees_patch():
    run("patch", tree("old", OLD), tree("new", NEW), "-o", "up.yaml")
    assert "--include" in refusal("apply", "up.yaml", write("ours.yaml", "s: [a, b]"))
    assert run("apply", "up.yaml", "ours.yaml", "--include", "a b.yaml").out == "s: [a, b, n]"


def patch_of(changes, path="a.yaml"):
    return write(
        "up.yaml", f"format: 1\nfiles:\n- path: {path}\n  sections:\n  - section: s\n    changes:\n    - {changes}\n"
    )


def test_a_patch_can_be_written_by_hand():
    run("apply", patch_of("{add: on, comment: why}"), write("a.yaml", "s:\n- a\n"), "--write")
    assert read("a.yaml") == "s:\n- a\n- 'on'  # why\n"
    assert briefs("a.yaml", write("b.yaml", "s: [a, on]")) == []


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ("{ad: n}", "up.yaml:7: unknown key 'ad'; did you mean 'add'?"),
        ("{change: a, old: 1}", "'new' is missing"),
        ("n", "expected a mapping"),
    ],
)
def test_a_bad_patch_is_named(changes, message):
    assert message in refusal("apply", patch_of(changes), write("a.yaml", "s: [a]"))


def test_a_later_format_is_refused():
    assert "upgrade" in refusal("apply", write("up.yaml", "format: 2\nfiles: []"), write("a.yaml", "[a]"))


@pytest.mark.parametrize("path", ["../outside/a.yaml", "{cwd}/outside/a.yaml", "link/a.yaml", ".git/a.yaml"])
def test_a_path_never_leads_outside_the_target(path):
    write("outside/a.yaml", "s: [a]")
    Path(tree("target", {}), "link").symlink_to("../outside")
    assert "outside" in refusal("apply", patch_of("{add: n}", path.format(cwd=Path.cwd())), "target", "--write")
    assert read("outside/a.yaml") == "s: [a]"
