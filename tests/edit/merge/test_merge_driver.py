"""The git merge driver: data by name, and comments and code by line."""

import pytest
import yaml
from helpers import read, run, write


def drive(base, ours, theirs, path="ops.yaml", code=0):
    """What the driver leaves in our file, and what it says."""
    files = [write(name, text) for name, text in (("base", base), ("ours", ours), ("theirs", theirs))]
    flags = ["--path", path] if path else []
    result = run("merge-driver", *files, *flags, code=code)
    return read("ours"), result.err


def lines(names):
    return "".join(f"- {name}\n" for name in names)


def test_the_other_sides_order_arrives_where_git_can_merge_it():
    assert drive(lines("abcde"), lines("abcdem"), lines("bacde"))[0] == lines("bacdem")


def test_an_op_that_both_sides_add_in_different_places_is_listed_once():
    assert drive(lines("abcde"), lines("abcden"), lines("nabcde"))[0] == lines("abcden")


def test_a_clash_that_git_would_miss_is_a_conflict():
    base = "cpu:\n- a\n- b\nnpu:\n- c\n- d\n"
    merged, _ = drive(base, base + "- n\n", base.replace("- a", "- n\n- a"), code=1)
    assert "<<<<<<<" in merged


def test_both_sides_may_add_the_file():
    assert drive("", lines("m"), lines("t"))[0] == lines("tm")


def test_without_a_path_the_file_is_yaml():
    merged, _ = drive('{"s": ["a"]}', '{"s": ["a", m]}', '{"s": ["t", "a"]}', path=None)
    assert yaml.safe_load(merged) == {"s": ["t", "a", "m"]}


def test_a_comment_is_merged_by_line():
    merged, said = drive(lines("abc"), lines("abcm"), "# head\n" + lines("abct"))
    assert merged == "# head\n" + lines("abctm")
    assert "did not arrive" not in said


def test_a_comment_that_does_not_fit_is_a_warning():
    merged, said = drive("# old\n" + lines("abc"), "# mine\n" + lines("abcm"), "# new\n" + lines("abct"))
    assert merged == "# mine\n" + lines("abctm")
    assert "'# new' did not arrive" in said


def module(ops, result):
    return f"OPS = {list(ops)}\n\n\ndef f():\n    return {result}\n"


def test_code_is_merged_by_line():
    assert drive(module("a", 1), module("am", 1), module("ta", 2), "ops.py")[0] == module("tam", 2)


def test_code_that_both_sides_changed_is_a_conflict():
    merged, _ = drive(module("a", 1), module("am", 3), module("ta", 2), "ops.py", code=1)
    markers = "<<<<<<< ours\n    return 3\n=======\n    return 2\n>>>>>>> theirs\n"
    assert merged == module("tam", 1).replace("    return 1\n", markers)


def test_a_name_that_our_own_code_uses_does_not_go():
    base = "A = ['a']\nB = ['b']\n"
    _, said = drive(base, base + "\n\nprint(B)\n", "A = ['a']\n", "ops.py", code=1)
    assert "your code uses this name" in said


@pytest.mark.parametrize(("last", "code"), [("d", 0), ("mine", 1)])
def test_a_file_that_cannot_be_read_goes_to_git(last, code):
    broken = "a: [\nb\nc\n%s\n"
    merged, said = drive(broken % "d", f"# mine\n{broken % last}", broken % "theirs", code=code)
    assert "handing over to git merge-file" in said
    assert merged.startswith("# mine\n") and "\ntheirs\n" in merged
    assert ("<<<<<<<" in merged) == bool(code)
