"""Python is code: a merge keeps what it means."""

import pytest
from helpers import briefs, migrate, pair, read, run, write


def values(text):
    scope = {}
    exec(text, scope)
    return {name: value for name, value in scope.items() if name.isupper()}


def merged(base, theirs, ours, *flags):
    return values(migrate(base, theirs, f"# ours\n{ours}", *flags, suffix="py").out)


@pytest.mark.parametrize("spelling", ["None", "()", "[]", "set()"])
def test_an_emptied_section_takes_upstreams_spelling(spelling):
    base, theirs = 'S = {"a": ("add",), "b": ["mul"]}\n', f'S = {{"a": {spelling}, "b": ["mul"]}}\n'
    assert merged(base, theirs, base) == values(theirs)
    write("up.yaml", run("patch", *pair(base, theirs, "py")).out)
    assert values(run("apply", "up.yaml", write("copy.py", base)).out) == values(theirs)


def test_so_it_does_in_yaml():
    assert migrate("s: [a]\nt: [x]\n", "s:\nt: [x]\n", "s:\n- a\nt: [x, m]\n").out == "s:\nt: [x, m]\n"


def test_a_section_that_keeps_our_op_keeps_our_spelling():
    assert merged('A = ("a",)\n', "A = []\n", 'A = ("a", "m")\n') == {"A": ("m",)}


def test_none_is_no_empty_list():
    assert briefs(*pair("A = ()\nB = ['b']\n", "A = None\nB = ['b']\n", "py")) == [
        "section_removed A",
        "setting_changed A",
    ]
    migrate('A = ["a"]\n', "A = None\n", 'A = ["a", "m"]\n', suffix="py", code=1)
    migrate('A = ["a"]\n', 'A = ["a", "n"]\n', "A = None\n", suffix="py", code=1)


@pytest.mark.parametrize("theirs", ["OPS = []\n", "OPS = ()\n", 'OPS = ["n"]\n'])
def test_a_starred_item_stays(theirs):
    assert "m" in merged('OPS = ["a"]\n', theirs, 'MINE = ["m"]\nOPS = ["a", *MINE]\n')["OPS"]


@pytest.mark.parametrize("theirs", ['X = ["q"]\n', 'OPS = None\nX = ["q"]\n', 'G = {"k": ["a"]}\nX = ["q"]\n'])
def test_a_list_with_our_starred_item_does_not_go_in_silence(theirs):
    migrate('OPS = ["a"]\nX = ["q"]\n', theirs, 'M = ["m"]\nOPS = ["a", *M]\nX = ["q"]\n', suffix="py", code=1)


@pytest.mark.parametrize("use", ['OPS.append("mine")', "def f():\n    return OPS", 'ALL = [*OPS, "z"]', "ALL = OPS"])
@pytest.mark.parametrize("theirs", ['X = ["q"]\n', 'NEW = ["a", "b"]\nX = ["q"]\n'])
def test_removing_or_renaming_a_name_that_our_code_uses_is_a_conflict(use, theirs):
    base = 'OPS = ["a", "b"]\nX = ["q"]\n'
    assert "your code uses this name, on line " in migrate(base, theirs, f"{base}{use}\n", suffix="py", code=1).err
    assert "OPS" in merged(base, theirs, f"{base}{use}\n", "--prefer", "ours")


def test_a_list_that_our_code_builds_is_not_written_a_second_time():
    ours = 'X = ["q"]\nOPS = sorted(X)\n'
    result = migrate('X = ["q"]\n', 'X = ["q"]\nOPS = ["a"]\n', ours, "--prefer", "theirs", suffix="py", code=1)
    assert "your code builds this list" in result.err


def test_the_driver_takes_upstreams_code_with_its_rename():
    base, theirs = (f'{name} = ["a", "b"]\n\n\nALL = sorted({name})\n' for name in ("OPS", "NEW"))
    paths = write("base", base), write("ours", base.replace('"b"', '"b", "m"')), write("theirs", theirs)
    run("merge-driver", *paths, "--path", "ops.py")
    assert values(read("ours")) == {"NEW": ["a", "b", "m"], "ALL": ["a", "b", "m"]}


def test_a_patch_says_that_it_leaves_code_out():
    assert "its code changed too" in run("patch", *pair("A = sorted(B)\n", "A = sorted(C)\n", "py")).err
