"""Input that must be refused by name, and input that must never give a traceback."""

import contextlib
import warnings
import zipfile

import pytest
from helpers import loose, refusal, wheel, write
from hypothesis import given
from hypothesis import strategies as st

import opdiff

BOMB = "a0: &a0 [x, y]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12))
REFUSED = {
    "syntax": ("a.yaml", "ops:\n- a\n b: c\n", "a.yaml:3: not valid YAML"),
    "duplicate key": ("a.yaml", "s: [a]\ns: [b]\n", "a.yaml:2: duplicate key 's' (first on line 1)"),
    "duplicate JSON key": ("a.json", '{"s": 1,\n"s": 2}', "a.json:2: duplicate key"),
    "tab": ("a.yaml", "s:\n\t- a\n", "a.yaml:2: a tab"),
    "conflict marker": ("a.txt", "a\n<<<<<<< HEAD\n", "a.txt:2: a merge conflict marker"),
    "latin-1": ("a.yaml", "s:\n- é".encode("latin-1"), "a.yaml:2: not UTF-8"),
    "utf-16": ("a.txt", "add".encode("utf-16-le"), "not UTF-8"),
    "deep YAML": ("a.yaml", "[" * 5000 + "]" * 5000, "nested deeper"),
    "deep JSON": ("a.json", "[" * 5000 + "]" * 5000, "nested deeper"),
    "deep Python": ("a.py", "A = " + "[" * 150 + "]" * 150, "nested deeper"),
    "deep through aliases": (
        "a.yaml",
        "- &a0 [x]\n" + "".join(f"- &a{n + 1} [*a{n}]\n" for n in range(200)),
        "nested deeper",
    ),
    "alias bomb": ("a.yaml", BOMB, "aliases expand"),
    "recursive alias": ("a.yaml", "&a [*a]", "no complete anchor"),
    "JSON": ("a.json", '{"a": [1,]}', "trailing comma"),
    "JSON comment": ("a.json", "[\n// c\n]", "a.json:2: not valid JSON: JSON has no comments"),
    "code fence": ("a.yaml", "```yaml\n- a\n```\n", "a.yaml:1: the file starts with a Markdown code fence"),
    "no-break space": ("a.yaml", "s:\n  -\xa0a\n", "a.yaml:2: a no-break space"),
    "Python": ("a.py", "A = [\n", "a.py:1: not valid Python"),
    "ORT": ("a.config", "d;1;A\nd;x;B\n", "a.config:2: expected"),
    "not a zip": ("a.whl", "text", "a.whl: not a zip archive"),
    "not a tar": ("a.tar.gz", "text", "a.tar.gz: not a tar archive"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refusal(case):
    name, content, message = REFUSED[case]
    assert message in refusal("show", write(name, content))


def test_a_missing_file():
    assert refusal("show", "absent.yaml") == "error: absent.yaml: No such file or directory\n"


def test_a_member_past_the_size_limit():
    assert "a.yaml: larger than the limit of 64 MiB" in refusal("show", wheel("1", {"a.yaml": b" " * (64 * 2**20 + 1)}))


def test_too_many_members(monkeypatch):
    monkeypatch.setattr("opdiff.limits.ARCHIVE_MEMBERS", 2)
    assert "limit of 2 members" in refusal("show", wheel("1", {"a.yaml": "", "b.yaml": ""}))


@pytest.mark.parametrize("second", ["p/a.yaml", "./p/a.yaml"])
def test_a_path_stored_twice(second):
    with zipfile.ZipFile("twice.zip", "w") as archive, warnings.catch_warnings(action="ignore"):
        archive.writestr("p/a.yaml", "[a]")
        archive.writestr(second, "[b]")
    assert "holds p/a.yaml twice" in refusal("show", "twice.zip")


PIECES = {
    "yaml": [
        "- ",
        "a",
        "b",
        "name",
        "depends",
        "tags",
        "dispatch",
        ": ",
        ":",
        "\n",
        "\n  ",
        "[",
        "]",
        "{",
        "}",
        ", ",
        "&x ",
        "*x",
        "<<",
        "? ",
        "|",
        "'",
        '"',
        "\\",
        " #c",
        "---\n",
        "!t ",
        "1",
        "(",
        "\r\n",
    ],
    "json": ["[", "]", "{", "}", ",", ":", '"a"', '"name"', '"\\ud800"', "1", "1e999", "null", "\n"],
    "py": [
        "A = ",
        "B = ",
        "[",
        "]",
        "(",
        ")",
        "{",
        "}",
        ",",
        ":",
        "'a'",
        "'é'",
        "x",
        "*",
        "\n",
        " #c",
        "set()",
        ";",
        "class K:\n  ",
        "A += ",
        "-1",
    ],
    "txt": ["a", "b.c", " ", "#", "\n", "skip func:", "d;1;", "A{", "}", ",", "!x;", "a.yaml\n", "- "],
    "diff": [
        "a.yaml\n",
        "--- a/a.py\n+++ b/a.py\n",
        "@@ -1,1 +1,1 @@\n",
        "@@ -5,1 +5,2 @@ s:\n",
        "-- a\n",
        "+- b\n",
        "+  k: 1\n",
        " s:\n",
        "diff --git a/x.yaml b/y.yaml\n",
    ],
}
noise = st.sampled_from(list(PIECES)).flatmap(
    lambda suffix: st.tuples(st.just(suffix), *[st.lists(st.sampled_from(PIECES[suffix]), max_size=9).map("".join)] * 3)
)


@given(noise)
def test_noise_gives_a_result_or_our_own_error(sample):
    suffix, *texts = sample
    old, new = (loose(text, f"a.{suffix}") for text in texts[:2])
    target = write(f"target.{suffix}", texts[2])
    for attempt in (
        lambda: opdiff.diff(old, new),
        lambda: opdiff.changelog(old, new),
        lambda: opdiff.diff(new),
        lambda: opdiff.check(old, new),
        lambda: opdiff.migrate(target, old, new, prefer="theirs"),
        lambda: opdiff.apply(opdiff.make_patch(old, new).encode(), target, prefer="ours"),
        lambda: opdiff.lint(target, fix=True),
    ):
        with contextlib.suppress(opdiff.OpdiffError):
            assert opdiff.render(attempt()).encode()


@pytest.mark.parametrize(
    ("old", "new", "total", "line"),
    [
        ('["", add]', "[add]", "1 op removed", '- Breaking: ""'),
        ("[add]", '["", add]', "1 op added", '+ ""'),
        ('"": {a: 1}\nadd: {a: 1}', '"": {a: 2}\nadd: {a: 1}', "1 op changed", '~ "": a is now 2 (was 1)'),
    ],
)
def test_an_empty_name_is_shown_and_counted(old, new, total, line):
    report = opdiff.render(opdiff.diff(loose(old, "ops.yaml"), loose(new, "ops.yaml")))
    assert total in report
    assert line in report


DENSE = {
    "a.yaml": "- a\n" * 6,
    "flow.yaml": "[a, b, c, d, e, f, g]",
    "a.json": "[1, 2, 3, 4, 5, 6, 7]",
    "a.py": "A = [a, b, c, d, e, f, g]",
    "a.txt": "a\r" * 6,
    "a.config": "d;1;A,B,C,D,E,F,G",
    "a.log": "skip func: a " * 6,
    "a.csv": "op\n" + "a\n" * 6,
    "a.md": "|op|\n|-|\n|a|\n",
    "a.pbtxt": "op { name: 'A' } " * 6,
}


@pytest.mark.parametrize("name", DENSE)
def test_too_many_entries(name, monkeypatch):
    monkeypatch.setattr("opdiff.limits.ENTRIES", 5)
    assert f"{name}: more entries than the limit of 5" in refusal("show", write(name, DENSE[name]))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "- - - - - - a"),
        ("a.json", '{"a": {"b": {"c": 1}}}'),
        ("a.csv", "op,a,b\nadd\nmul\n"),
        ("a.config", "d;1,2,3;A,B"),
        ("a.pbtxt", "op { name: 'A' a: [1, 2, 3, 4] }"),
    ],
)
def test_too_many_values(name, text, monkeypatch):
    monkeypatch.setattr("opdiff.limits.VALUES", 5)
    assert "more values than the limit of 5" in refusal("show", write(name, text))
