"""`git:A..B` as a history."""

import re
from pathlib import Path

import pytest
from helpers import commit, git, refusal, report, run


def release(*tags, path="ops.yaml"):
    """A commit for each tag, each with an op of its own. None makes an untagged one."""
    for tag in tags:
        text = Path(path).read_text() if Path(path).exists() else "ops:\n"
        commit({path: f"{text}- op{len(text.splitlines())}\n"}, tag=tag)


def versions(spelling):
    return re.findall(r"^## \[(.*)\]", run("changelog", spelling).out, re.M)


@pytest.mark.parametrize(
    ("spelling", "expected"),
    [
        ("git:v1.0..v1.10", ["1.10", "1.9"]),
        ("git:v1.9..", ["2.0rc1", "1.10"]),
        ("git:..v1.9", ["1.9"]),
        ("git:v1.10..HEAD", ["Unreleased", "2.0rc1"]),
        ("git:v1.0..v1.10rc1", ["1.10rc1", "1.9"]),
        ("git:v1.9~1..v1.10:ops.yaml", ["1.10", "1.9"]),
        ("git:v1.0..v1.10~1", ["1.10rc1", "1.9"]),
        ("git:v1.0..v1.9~1", ["Unreleased"]),
    ],
)
def test_a_range_has_its_ends_and_the_tags_between(spelling, expected):
    release("v1.0", None, "v1.9", "v1.10rc1", "v1.10", "nightly", "v2.0rc1", None)
    assert versions(spelling) == expected


def test_a_final_release_tells_what_its_candidates_brought():
    release("v1.0", "v1.1rc1", "v1.1")
    assert "`op2`, `op3`" in run("changelog", "git:v1.0..").out


def test_a_range_keeps_to_one_package_and_includes_its_branches():
    release("a-v1.0", "b-v1.1")
    git("switch", "-c", "fixes")
    release("a-v1.0.1")
    git("switch", "main")
    release("a-v1.2")
    assert versions("git:a-v1.0..") == ["1.2", "1.0.1"]


def test_the_log_of_a_range():
    release("v1.0", "v1.1")
    commit({"ops.yaml": "ops: [op1]"})
    events = report("log", "git:v1.0..HEAD", "--op", "op2")["events"]
    assert [(event["version"], event["kind"]) for event in events] == [("1.1", "added"), ("git:HEAD", "removed")]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("changelog", "git:v1.1..v1.0"), "v1.0 does not come after v1.1"),
        (("changelog", "git:v1.1.."), "no later version tag"),
        (("changelog", "git:v1.0...v1.1"), "a range is written"),
        (("changelog", "git:v0.9.."), "no such revision"),
        (("log", "git:v1.0..v3"), "no such revision"),
        (("diff", "git:v1.0..v1.1"), "only source of `changelog` or `log`"),
    ],
)
def test_a_wrong_range(arguments, cause):
    release("v1.0", "v1.1")
    assert cause in refusal(*arguments)
