"""The gate over a project's life: pull requests, tags, and waivers that run out."""

import pytest
from helpers import commit, git, read, refusal, run, write


@pytest.mark.parametrize("base", ["git:previous", "git:HEAD"])
def test_a_waiver_from_an_untagged_tree_holds_for_one_release(base):
    commit({"ops.yaml": "[add, mul]"}, tag="v1.0")
    commit({"README": "An untagged commit."})
    write("ops.yaml", "[add]")
    run("check", base, ".", "--accept", "Back soon.")
    assert 'after = "1.0"' in read("opdiff.toml")
    commit({}, tag="v1.1")
    run("check", "git:previous", ".", "--fail-on", "warning")
    commit({"ops.yaml": "[add, mul]"}, tag="v1.2")
    assert "note: this waiver ran out" in run("check", "git:previous", ".", "--fail-on", "warning").out
    commit({"README": "Another."})
    write("ops.yaml", "[add]")
    assert "its waiver ran out with the release after 1.0" in run("check", base, ".", code=1).out
    commit({}, tag="v1.3")
    newer, _, older = run("changelog", "git:v1.0..").out.partition("## [1.2]")
    assert "Back soon." in older and "Back soon." not in newer


def test_a_waiver_from_before_the_first_tag():
    commit({"ops.yaml": "[add, mul]"})
    write("ops.yaml", "[add]")
    run("check", "git:HEAD", ".", "--accept", "Not ready.")
    git("tag", "v1.0")
    run("check", "git:HEAD", ".", code=1)


def test_a_waiver_has_one_end():
    commit({"ops.yaml": "[add]", "opdiff.toml": '[[waive]]\nuntil = "2"\nafter = "1"\nreason = "x"\n'})
    assert "opdiff.toml:1: a waiver takes 'until' or 'after'" in refusal("check", "git:HEAD", ".")


def test_a_release_may_leave_the_ops_alone():
    commit({"ops.yaml": "[add]"}, tag="v1.0")
    commit({"README": "New."}, tag="v1.1")
    assert not run("check", "git:v1.0", "git:v1.1").err
    assert "itself" in run("check", "ops.yaml", write("copy.yaml", "[add]")).err
