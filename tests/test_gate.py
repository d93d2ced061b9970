"""check and lint."""

import tomllib
from xml.etree import ElementTree

import pytest
from helpers import ROOT, pair, read, refusal, report, run, tree, wheel, write

from opdiff.analysis import gate, lint

RULES = [*gate.RULES, *lint.RULES, "unused-waiver"]


def findings(*arguments):
    return [(finding["rule"], finding["level"], finding["op"]) for finding in report(*arguments, code=None)["findings"]]


@pytest.mark.parametrize("rule", RULES)
def test_each_rule_has_a_fixture_that_trips_it_alone(rule):
    folder = ROOT / "tests" / "rules" / rule
    old, new = (next(folder.glob(f"{side}*")) for side in ("old", "new"))
    flags = [flag for path in folder.glob("opdiff.toml") for flag in ("--config", path)]
    if rule in lint.RULES:
        flags += ["--against", old] * (rule == "unknown-op")
        clean, tripped = [("lint", old, *flags)], ("lint", new, *flags)
    else:
        clean, tripped = [("check", side, side) for side in (old, new)], ("check", old, new, *flags)
    [finding] = report(*tripped, code=None)["findings"]
    assert finding["rule"] == rule and finding["path"] and finding["line"] >= 1
    assert not any(findings(*command) for command in clean)
    assert f"| `{rule}` | {finding['level']} |" in (ROOT / "docs" / "rules.md").read_text()


@pytest.mark.parametrize(
    ("new", "breaks"),
    [
        ("(Tensor a, int b=1, *, bool c=False) -> Tensor", False),
        ("(Tensor a, int b=2) -> Tensor out", False),
        ("(Tensor a, int b=1, *, bool c) -> Tensor", True),
        ("(Tensor x, int b=1) -> Tensor", True),
        ("(Tensor a, float b=1) -> Tensor", True),
        ("(int b=1, Tensor a) -> Tensor", True),
        ("(Tensor a, int b) -> Tensor", True),
        ("(Tensor a, *, int b=1) -> Tensor", True),
        ("(Tensor a, int c=0, int b=1) -> Tensor", True),
        ("(Tensor a, int b=1) -> Tensor[]", True),
    ],
)
def test_which_signature_changes_break(new, breaks):
    run("check", *pair("- func: f(Tensor a, int b=1) -> Tensor", f"- func: f{new}"), code=int(breaks))


@pytest.mark.parametrize(
    ("new", "bump"),
    [
        ("n: 1\ns: [a]", "major"),
        ("n: 1\ns: [a, b, c]", "minor"),
        ("n: 2\ns: [a, b]", "patch"),
        ("n: 1\ns: [b, a]", "none"),
    ],
)
def test_the_bump(new, bump):
    assert report("check", *pair("n: 1\ns: [a, b]", new), code=None)["bump"] == bump


def releases(old, new):
    return wheel(old, {"a.yaml": "s: [a, 'b[0]']"}), wheel(new, {"a.yaml": "s: [a]"})


@pytest.mark.parametrize(
    ("old", "new", "level"),
    [("1.0", "1.1", "error"), ("1.9", "2.0", "warning"), ("0.1", "0.2", "warning"), ("0.1", "0.1.1", "error")],
)
def test_a_major_release_may_break(old, new, level):
    assert findings("check", *releases(old, new)) == [("op-removed", level, "b[0]")]
    run("check", *releases(old, new), "--fail-on", "warning", code=1)


def test_a_back_end_that_leaves_a_list():
    files = pair("- {func: a(), dispatch: [CPU, CUDA]}", "- {func: a(), dispatch: [CPU]}")
    assert findings("check", *files) == [("dispatch-removed", "error", "a")]


def test_a_configured_path_matches_a_file_that_is_named_on_its_own():
    write("opdiff.toml", '[[override]]\npath = "ops.yaml"\ndeny = true\n')
    assert findings("check", write("1/ops.yaml", "[a]"), write("2/ops.yaml", "[a, b]")) == [("op-denied", "error", "b")]


def test_a_release_against_itself_is_said_and_a_broken_file_never_passes():
    release = wheel("1", {"a.yaml": "[a"})
    message = refusal("check", release, release)
    assert "compared with itself" in message and "a.yaml:1: not valid YAML" in message


def test_levels_per_section_and_deny_lists():
    write(
        "opdiff.toml",
        '[rules]\nop-removed = "warning"\n[[override]]\nsection = "t"\nrules = {op-removed = "off"}\n'
        '[[override]]\nsection = "skip"\ndeny = true\n',
    )
    assert findings("check", *pair("s: [k, a]\nt: [k, b]\nskip: [k, c]", "s: [k]\nt: [k]\nskip: [k]")) == [
        ("op-removed", "warning", "a")
    ]


@pytest.mark.parametrize(("until", "code"), [("1.1", 0), ("1.0.9", 1)])
def test_a_waiver_runs_out(until, code):
    write("opdiff.toml", f'[[waive]]\nop = "b*"\nuntil = "{until}"\nreason = "Slow."\n')
    run("check", *releases("1.0", "1.1"), code=code)
    assert ("`b[0]` (Slow.)" in run("changelog", *releases("1.0", "1.1")).out) == (code == 0)


def test_accept_appends_exact_waivers():
    before = "[tool.opdiff]  # ours\n[tool.other]\nx = 1"
    write("pyproject.toml", before)
    run("check", *releases("1.0", "1.1"), "--accept", 'It is "slow".')
    [waiver] = tomllib.loads(read("pyproject.toml"))["tool"]["opdiff"]["waive"]
    assert read("pyproject.toml").startswith(before) and waiver["reason"] == 'It is "slow".'
    assert findings("check", *releases("1.0", "1.1")) == [("op-removed", "note", "b[0]")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('\n[[waive]]\nreson = "x"', "opdiff.toml:3: unknown key 'reson'; did you mean 'reason'?"),
        ('\n[[waive]]\nop = "x"', "opdiff.toml:2: [[waive]] needs 'reason'"),
        ('[rules]\nop-remove = "off"', "opdiff.toml:2: unknown rule 'op-remove'; did you mean 'op-removed'?"),
        ('[rules]\nop-removed = "warn"', "did you mean 'warning'?"),
        ('[waive]\nreason = "x"', "written [[waive]]"),
        ("a = \n", "opdiff.toml:1: not valid TOML"),
    ],
)
def test_bad_configuration(text, message):
    write("opdiff.toml", text)
    assert message in refusal("check", *pair("[a]", "[a]"))


def test_ci_formats_escape():
    old, new = tree("old", {"a,b.yaml": 's: [a, "<100%\\n&\\e>"]'}), tree("new", {"a,b.yaml": "s: [a]"})
    assert run("check", old, new, "--format", "github", code=1).out == (
        "::error file=new/a%2Cb.yaml,line=1,title=op-removed::'<100%25\\n&\\x1b>' was removed from section 's'\n"
    )
    [failure] = ElementTree.fromstring(run("check", old, new, "--format", "junit", code=1).out).iter("failure")
    assert "<100%" in failure.get("message")


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("a.yaml", "ops:\n- add\n- mul,\n", "comma"),
        ("a.yaml", "ops:\n- add\n- mul\u200b\n", "U+200B"),
        ("a.yaml", "ops:\n- add\n  mul\n", "'-' missing"),
        ("a.yaml", "ops:\n  -add\n  -mul\n", "space after each '-'"),
        ("a.txt", "add\nmul\ndiv\nbool astype\n", "a space"),
        ("a.py", "OPS = [\n 'add'\n 'mul',\n]", "comma missing"),
    ],
)
def test_malformed_names(name, text, fault):
    assert fault in run("lint", write(name, text), code=1).out


@pytest.mark.parametrize(
    "text",
    [
        "stack: [site-packages/my dir/a.py, a/b.py, debugpy]",
        "white_list: []\nport: 1\nhost: x",
        "notes: [Fix it, Ship it]",
        "- name: a(x)\n- name: a(y)",
        "ops: [add]\ninput_dtypes: [float32, float32]\nlayers: [conv, relu, conv]\nmaintainers: [al, Bob Smith]",
    ],
)
def test_what_lint_leaves_alone(text):
    assert findings("lint", write("a.yaml", text)) == []


def test_fix():
    run(
        "lint",
        write("a.yaml", "ops:  # c\r\n- add\r\n- on\r\n# again\r\n- add\r\n- mul\r\n"),
        "--fix",
        "--fail-on",
        "warning",
    )
    assert read("a.yaml") == "ops:  # c\r\n- add\r\n- 'on'\r\n# again\r\n- mul\r\n"
    assert "a file or a folder" in refusal("lint", wheel("1", {"a.yaml": "[a, a]"}), "--fix")
