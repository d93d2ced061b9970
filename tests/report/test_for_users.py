"""Each line of a changelog is something that the package's users can act on. The rest is for `diff` and `--verbose`."""

import re

import pytest
from helpers import changes, pair, run, tree, write

import opdiff

CONVERTERS = '[[file]]\npath = "*.py"\nregister = [{ decorator = "op", attributes = ["complex"] }]\n'
TORCH = "- func: f(%s) -> Tensor\n"


def items(*arguments):
    return re.findall(r"^ *- (.*)", re.sub(r"\n +(?=[^ -])", " ", run("changelog", *arguments).out), re.M)


def api(old, new):
    sides = (tree(side, {"tiny/__init__.py": f"{text}\n"}) for side, text in (("old", old), ("new", new)))
    return *sides, "--api", "tiny"


def assert_is_left_out(*arguments):
    for format in ("markdown", "rst", "html"):
        text = run("changelog", *arguments, "--format", format).out
        assert "No op was added, removed or changed" in text and not re.search("`f`|>f<|1 op", text)
    assert items(*arguments, "--verbose") and changes(*arguments)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (TORCH % "" + "  dispatch: {CPU: k}", TORCH % "" + "  dispatch: {CPU: j}"),
        (TORCH % "" + "  tags: [core]", TORCH % "" + "  tags: [core, pointwise]"),
        (TORCH % "float x=1", TORCH % "float x=1.0"),
        (TORCH % "Tensor ? x", TORCH % "Tensor? x"),
        ("- {name: f, doc: Old.}", "- {name: f, doc: New.}"),
        ("- {name: f, a: 1, b: 2}\n- {name: f, a: 1}", "- {name: f, a: 1, b: 2}"),
        ("- {name: g, supported: true}", "- {name: g, supported: true}\n- {name: f, supported: false}"),
        ("- {name: g, supported: true}\n- {name: f, supported: false}", "- {name: g, supported: true}"),
    ],
)
def test_what_only_the_package_notices(old, new):
    assert_is_left_out(*pair(old, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("x: List[int]", "x: list[int]"),
        ("x", "x: int"),
        ("mode=Mode.NEAREST", "mode='nearest'"),
        ("tol=DeprecatedArg()", "tol=None"),
        ("tol: int | DeprecatedArg = DeprecatedArg()", "tol: int | None = None"),
        ("*args", "*values"),
        ("*, a=1, b=2", "*, b=2, a=1"),
    ],
)
def test_a_respelt_python_signature(old, new):
    assert_is_left_out(*api(f"def f({old}): ...", f"def f({new}): ..."))


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("x=0", "x=0.0, y=1", "`f`: gained argument `y=1`"),
        ("x=Mode.NEAREST", "x=Mode.LINEAR", "`f`: `x` defaults to `Mode.LINEAR` (was `Mode.NEAREST`)"),
        ("x=0.5 * k", "x=1.5 * k", "`f`: `x` defaults to `1.5 * k` (was `0.5 * k`)"),
        ("x=1", "x=None", "`f`: `x` defaults to `None` (was `1`)"),
        ("x=1", "x=2, y=1", "**Breaking:** `f`: `x` defaults to `2` (was `1`); gained argument `y=1`"),
        ("x", "x, y", "**Breaking:** `f`: gained required argument `y`"),
    ],
)
def test_what_callers_notice_stays(old, new, line):
    assert items(*api(f"def f({old}): ...", f"def f({new}): ..."))[1:] == [line]


def test_a_field_stays_until_it_is_called_harmless():
    sides = pair("- {name: f, rtol: 1}", "- {name: f, rtol: 2}")
    assert items(*sides) == ["`f`: `rtol` is now `2` (was `1`)"]
    write("opdiff.toml", '[[override]]\nharmless = ["rtol"]\n')
    assert_is_left_out(*sides)


def test_an_internal_section():
    write("opdiff.toml", '[[override]]\nsection = "symint"\ninternal = true\n')
    assert_is_left_out(*pair("ops: [f, g]\nsymint: [f, g]", "ops: [f, g]"))


def test_a_condition_is_told_only_if_it_decides_whether_the_op_is_there():
    write("opdiff.toml", CONVERTERS)
    plain, guarded = "@op('f')\ndef f(): ...\n", "if old():\n    @op('f')\n    def f(): ...\n"
    assert_is_left_out(*pair(plain, f"{guarded}else:\n    @op('f')\n    def f(): ...\n", "py"))
    [line] = items(*pair(plain, guarded, "py"))
    assert line.endswith("`f`: now available only if `old()`")


def test_a_removal_says_that_it_was_announced():
    sides = api('def g(): ...\n@deprecated("Use `g`.")\ndef f(): ...', "def g(): ...")
    assert items(*sides)[1:] == ['**Breaking:** `f` (deprecated earlier): "Use `g`."']


def test_a_section_that_only_says_supported_is_not_named():
    sides = pair("supported: [add, qr]\ncustom: [f]", "supported: [add]\ncustom: [f, g]")
    assert items(*sides) == ["**Breaking:** `qr`", "`custom`: `g`"]


def test_an_op_that_leaves_its_backend_for_another_breaks():
    sides = pair("cpu: [add]\ncuda: [mul, relu]\n", "cpu: [add, relu]\ncuda: [mul]\n")
    assert items(*sides) == ["**Breaking:** `cpu`: moved here from `cuda`: `relu`"]


def test_a_switch_is_named_without_its_value():
    write("opdiff.toml", '[[override]]\nsupport = ["dynamic_shapes"]\n')
    assert items(*pair("- {name: f}", "- {name: f, dynamic_shapes: true}")) == [
        "`f`: gained support for `dynamic_shapes`"
    ]


def test_an_overload_that_takes_the_old_calls_is_named():
    old = "- func: f(Tensor x, *, int[]? y=None) -> Tensor\n"
    new = old.replace("int[]", "Tensor") + old.replace("f(", "f.List(")
    assert items(*pair(old, new))[-1].endswith("(the new overload `f.List` takes the old calls)")


def test_an_op_that_the_framework_still_serves_is_no_loss():
    write("torch.yaml", "- func: selu(Tensor x) -> Tensor\n- func: histc(Tensor x) -> Tensor\n  dispatch: {CPU: h}\n")
    sides = pair("supported: [abs, selu, histc]", "supported: [abs]")
    assert items(*sides) == ["**Breaking:** `histc`, `selu`"]
    assert "**Breaking:** `histc`\n" in opdiff.render(opdiff.changelog(*sides, against="torch.yaml"))
