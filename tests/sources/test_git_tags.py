"""Versions from tags, and `git:previous`."""

from pathlib import Path

import pytest
from helpers import commit, git, refusal, report, run, wheel, write


def release(*tags, path="ops.yaml"):
    """A commit for each tag, each with an op of its own. None makes an untagged one."""
    for tag in tags:
        text = Path(path).read_text() if Path(path).exists() else "ops:\n"
        commit({path: f"{text}- op{len(text)}\n"}, tag=tag)


def versions(old="git:previous", new="."):
    diff = report("diff", old, new)
    return diff["old"]["version"], diff["new"]["version"]


@pytest.mark.parametrize(
    ("tag", "version"),
    [
        ("v1.1.0", "1.1.0"),
        ("1.1", "1.1"),
        ("v2", "2"),
        ("demo-v1.1.0", "1.1.0"),
        ("tf2onnx-1.14.0-rc1", "1.14.0rc1"),
        ("packages/demo/v1.1", "1.1"),
        ("demo@1.1.0", "1.1.0"),
        ("nightly-2024-01-05", None),
        ("ci/12345", None),
    ],
)
def test_the_version_in_a_tag(tag, version):
    release(tag)
    assert [report("show", source)["version"] for source in (f"git:{tag}", "git:HEAD", ".")] == [version] * 3


def test_a_tagged_clean_tree_is_compared_with_the_tag_before():
    release("v1.9", "v1.10", None)
    git("tag", "-a", "-m", "annotated", "v1.11")
    assert versions() == versions(new="git:HEAD") == ("1.10", "1.11")
    assert versions("git:previous:ops.yaml", "ops.yaml") == ("1.10", "1.11")
    assert versions(new="git:v1.10") == ("1.9", "1.10")
    assert "git:previous: reading v1.10" in run("diff", "git:previous", ".").err


def test_an_untagged_commit_is_compared_with_the_last_tag():
    release("v1.0", "v1.1", None)
    assert versions() == ("1.1", None)


@pytest.mark.parametrize("edit", ["change", "add", "delete"])
def test_a_changed_tree_is_compared_with_its_own_tag(edit):
    release("v1.0")
    release("v1.1", path="more.yaml")
    if edit == "delete":
        Path("ops.yaml").unlink()
    else:
        write("ops.yaml" if edit == "change" else "new.yaml", "ops: [other]\n")
    assert versions() == ("1.1", None)
    assert "HEAD's own tag" in run("diff", "git:previous", ".").err


def test_what_a_release_job_leaves_in_the_tree_does_not_make_it_its_own_predecessor():
    commit({"VERSION": "dev", ".gitignore": "build/\n"})
    release("v1.0", "v1.1")
    for name in ("VERSION", "report.xml", "build/ops.yaml"):
        write(name, "[a]")
    assert versions() == ("1.0", "1.1")
    assert versions(new="build") == ("1.0", None)


def test_pre_releases_and_tags_on_the_same_commit_are_passed_over():
    release("v1.0", "v1.1rc1", "v1.1rc2")
    assert versions() == ("1.0", "1.1rc2")
    git("tag", "v1.1")
    git("tag", "v1")
    assert versions() == ("1.0", "1.1")


def test_a_pre_release_serves_where_there_is_nothing_else():
    release("v1.0rc1", None)
    assert versions() == ("1.0rc1", None)


def test_tags_on_other_branches():
    release("v1.0")
    git("checkout", "-b", "maintenance")
    release("v1.0.1")
    git("checkout", "main")
    release(None, path="more.yaml")
    assert versions() == ("1.0", None)
    release("v2.0")
    assert versions() == ("1.0.1", "2.0")
    git("checkout", "maintenance")
    release(None)
    assert versions() == ("1.0.1", None)


def test_several_packages_in_one_repository():
    for tag in ("a-v1.0", "b-v5.0", "a-v1.1", "b-v6.0"):
        release(tag, path=f"packages/{tag[0]}/ops.yaml")
    assert versions() == ("5.0", "6.0")
    assert versions(new="git:a-v1.1") == ("1.0", "1.1")
    assert versions("git:previous:packages/a", "packages/a") == ("1.1", None)
    assert versions("git:a-v1.0", ".") == ("1.0", None)  # b's 6.0 would pass for a major release of a
    release(None)
    assert "git:a-v1.1, git:b-v6.0" in refusal("diff", "git:previous", ".")


def test_the_tag_before_a_wheel_and_a_chain_of_them():
    release("v1.0", "v1.1", "v1.2")
    assert versions(new=wheel("1.1", {"ops.yaml": "[a]"})) == ("1.0", "1.1")
    changelog = run("changelog", "git:previous", "git:previous", ".").out
    assert "[1.2]" in changelog and "[1.1]" in changelog


def test_two_folders_of_a_tagged_tree_are_not_both_the_release():
    commit({"old/ops.yaml": "[a]", "new/ops.yaml": "[b]"}, tag="v1.0")
    assert versions("old", "new") == (None, None)


def test_no_earlier_tag(monkeypatch):
    assert "not a git repository" in refusal("show", "git:previous")
    release("v1.0")
    assert "no version tag comes before" in refusal("diff", "git:previous", ".")
    release("v1.1")
    git("clone", "--depth", "1", Path.cwd().as_uri(), "../shallow")
    monkeypatch.chdir("../shallow")
    assert "git fetch --unshallow --tags" in refusal("check", "git:previous", ".")


def test_a_branch_that_is_named_previous_still_opens():
    release(None)
    git("branch", "previous")
    assert "branch or tag named 'previous'" in run("show", "git:previous").err
