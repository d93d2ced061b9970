"""A changelog says what a change does to the package's users, and not how the package's files record it."""

import re

import pytest
from helpers import pair, run, wheel, write

import opdiff

NPU = "torch_npu/csrc/aten/npu_native_functions%s.yaml"
NEW_ORDER = "arguments are now in the order `b, c, a`; `a` now defaults to `0`"
BY_KEYWORD = "`b` should now be passed by keyword"
FUNC = "- func: f(Tensor a) -> Tensor\n"


def changelog(*arguments):
    return re.sub(r"\n +(?=[^ -])", " ", run("changelog", *arguments).out)


def items(*arguments):
    return re.findall(r"^ *- (.*)", changelog(*arguments), re.M)


def releases(name, old, new):
    return wheel("1.0", old, name=name), wheel("1.1", new, name=name)


def tensorrt(converted, decomposed):
    def registered(decorator, ops):
        return "".join(f"@{decorator}(torch.ops.aten.{op}.default)\ndef {op}(): ...\n" for op in ops.split())

    return {
        "torch_tensorrt/dynamo/conversion/aten.py": registered("dynamo_tensorrt_converter", converted),
        "torch_tensorrt/dynamo/lowering/_decompositions.py": registered("register_torch_trt_decomposition", decomposed),
    }


def test_an_op_that_a_list_leaves_to_another_still_works():
    sides = releases("torch-tensorrt", tensorrt("add mul sin", "cos repeat"), tensorrt("add repeat", "cos mul sin"))
    assert not re.search("Breaking|Removed", changelog(*sides))
    assert "removed" not in run("check", *sides).out
    assert [change.breaking for _, change in opdiff.diff(*sides).changes() if change.kind == "removed"] == [False] * 3


def test_the_list_that_stands_in_need_not_have_changed():
    sides = releases("torch-tensorrt", tensorrt("add mul sin", "mul"), tensorrt("add", "mul"))
    title, line = items(*sides)
    assert title == "Dynamo converters" and line.startswith("**Breaking:** `aten.sin`: no longer converted.")


def test_a_removal_that_the_profile_doubts_reads_as_doubtful():
    sides = releases("torch-tensorrt", tensorrt("add", "cos alias"), tensorrt("add", "cos"))
    title, line = items(*sides)
    assert title == "Decompositions" and line.startswith("`aten.alias`: no longer decomposed.")


def test_a_private_constant_is_shown_as_users_know_it():
    def files(*targets):
        code = "@register_op(opset_version=_IOS{}_TARGET)\nclass gru: ...\n"
        return {f"coremltools/converters/mil/mil/ops/defs/iOS{one}/rnn.py": code.format(one) for one in targets}

    assert items(*releases("coremltools", files(17), files(17, 18))) == ["MIL operators", "`gru`: gained opset `iOS18`"]


def test_a_section_that_came_or_went_is_only_named():
    sides = pair("cpu: [a]\nold: [b]", "cpu: [a]\nfused: [c]")
    assert items(*sides) == ["**Breaking:** `old`: `b`", "`fused`: `c`"]
    assert "new section" in run("diff", *sides).out


def test_a_doubtful_loss_is_told_to_the_author_alone():
    sides = pair(FUNC, FUNC + "  dispatch: {CompositeExplicitAutograd: k}")
    assert items(*sides) == []
    assert "is in doubt, so the changelog tells of it only with --verbose: f\n" in run("changelog", *sides).err
    assert "may have lost backend `NestedTensor*`" in changelog(*sides, "--verbose")


def test_an_op_that_is_bound_by_hand_is_older_than_its_entry():
    sides = pair(FUNC, FUNC + "- {func: dim(Tensor self) -> int, manual_cpp_binding: True}")
    assert items(*sides) == [] and "dim" in run("diff", *sides).out


def test_a_change_to_saved_models_says_what_to_do():
    sides = pair(*(f"- func: f(Tensor a, *, {arguments}) -> Tensor" for arguments in ("int b=0", "int c=0, int b=0")))
    assert items(*sides)[0].startswith("**Export saved models again:** `f`: gained argument `c=0` ahead of `b`")
    assert all("1 op require saved models" in changelog(*sides, "--format", one) for one in ("markdown", "html"))
    assert all("Export saved models again" in run("diff", *sides, "--format", one).out for one in ("text", "html"))


def test_an_op_of_two_files_and_two_sections_is_removed_once():
    def files(*ops):
        text = f"supported: [{', '.join(ops)}]\ncustom:\n" + "".join(f"- func: {op}() -> Tensor\n" for op in ops)
        return {NPU % "": text, NPU % "_by_codegen": text}

    sides = releases("torch-npu", files("f", "g"), files("f"))
    assert items(*sides) == ["Custom NPU operators", "**Breaking:** `g`"]
    assert "1 op removed" in changelog(*sides)
    assert {file.path for file, _ in opdiff.diff(*sides).changes()} == {NPU % "_by_codegen"}


def test_a_sparse_kernel_is_support_for_sparse_tensors():
    with_kernel, with_another = (f"{FUNC}  sparse: {kernel}" for kernel in ("op_api", "acl_op"))
    assert items(*pair(with_kernel, FUNC)) == ["**Breaking:** `f`: lost support for sparse tensors"]
    assert items(*pair(FUNC, with_kernel)) == ["`f`: gained support for sparse tensors"]
    assert not items(*pair(with_kernel, with_another))


def test_a_further_handler_is_a_new_conversion():
    def files(*opsets):
        handlers = "".join(f"    def version_{opset}(cls): ...\n" for opset in opsets)
        return {"tf2onnx/onnx_opset/math.py": f"@tf_op('Sum')\nclass Sum:\n{handlers}"}

    assert items(*releases("tf2onnx", files(7), files(7, 18)))[1] == (
        "`Sum`: gained a new conversion for opset `18` and later"
    )
    assert items(*releases("tf2onnx", files(7), files(7, 9, 10)))[1].endswith("new conversions for opsets `9`, `10`")
    assert items(*releases("tf2onnx", files(7), files(5, 7)))[1].startswith("`Sum`: gained opset `5")


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("a, b=0, c=0", "a, *, c=0, b=0", "**Breaking:** `f`: `b`, `c` are now keyword-only"),
        ("a, b, c", "b, a, *, c", "**Breaking:** `f`: `c` is now keyword-only; arguments are now in the order `b, a`"),
        ("a, b=0", "b=0, c=0, a=0", "**Breaking:** `f`: gained argument `c=0` ahead of `a`; " + NEW_ORDER),
        ("a, b=0, c=0", "a, *args, b=0, c=0", "`f`: `b`, `c` should now be passed by keyword"),
        ("a, b", "a, *args, b", "**Breaking:** `f`: gained argument `*args` ahead of `b`; `b` is now keyword-only"),
        ("a, b=0, **more", "a, *args, b=0", "**Breaking:** `f`: lost argument `**more`; " + BY_KEYWORD),
        ("a, b, c", "a, c, *, b", "**Breaking:** `f`: `b` is now keyword-only; arguments are now in the order `a, c`"),
        ("a, *args, b=0", "a, *, b=0", "**Breaking:** `f`: stopped taking further arguments by position (`*args`)"),
        ("a, **kwargs", "a, b=0", "`f`: replaced `**kwargs` with named arguments; gained argument `b=0`"),
    ],
)
def test_a_signature_is_told_as_callers_see_it(old, new, line):
    sides = releases("tiny", *({"tiny/__init__.py": f"def f({one}): ...\n"} for one in (old, new)))
    assert items(*sides, "--api", "tiny")[-1] == line


def test_a_section_with_a_title_stands_under_it():
    write("opdiff.toml", '[[override]]\nsection = "fused"\ntitle = "Fused *kernels*"\n')
    sides = pair("cpu: [a]\nfused: [b]", "cpu: [a, c]\nfused: [b, d]")
    assert items(*sides) == ["`cpu`: `c`", "Fused \\*kernels\\*", "`d`"]
    assert "Fused" not in run("diff", *sides).out


def test_a_change_to_saved_models_comes_before_a_harmless_one():
    old = "- func: a() -> Tensor\n- func: z(*, int b=0) -> Tensor"
    new = "- func: a(int c=0) -> Tensor\n- func: z(*, int c=0, int b=0) -> Tensor"
    assert [line.split("`")[1] for line in items(*pair(old, new))] == ["z", "a"]


@pytest.mark.parametrize(("reason", "rest"), [("Please use class Pad", ""), ("Use Pad or Crop.", " Use Pad or Crop.")])
def test_a_replacement_is_recommended_once(reason, rest):
    code = f"@deprecated(update_to='tiny.Pad', reason={reason!r})\ndef pad(): ...\n"
    sides = releases("tiny", {"tiny/__init__.py": "def pad(): ...\n"}, {"tiny/__init__.py": code})
    assert items(*sides, "--api", "tiny")[-1] == f'`pad`: "Use `tiny.Pad` instead.{rest}"'


def test_kernels_that_the_same_ops_gained_share_a_line():
    def ops(backends):
        return "".join(f"- func: {op}() -> Tensor\n  dispatch:\n    {backends}: k\n" for op in "fgh")

    assert items(*pair(ops("CPU"), ops("CPU, MPS, XPU"))) == ["`f`, `g`, `h`: gained a kernel for `MPS`, `XPU`"]


def test_a_converters_other_spellings_are_no_further_ops():
    def files(code):
        return {"coremltools/converters/mil/frontend/torch/ops.py": f"@register_torch_op\ndef add(): ...\n{code}"}

    one = "@register_torch_op(torch_alias=['std.dim', 'ml.sdpa', 'ml::sdpa'])\ndef std_dim(): ...\n"
    two = "@register_torch_op(torch_alias=['scatter.reduce'])\ndef scatter(): ...\n"
    three = "@register_torch_op\ndef scatter_reduce(): ...\n"
    sides = releases("coremltools", files(""), files(one + two + three))
    assert items(*sides)[1] == "`ml::sdpa`, `scatter`, `scatter.reduce`, `scatter_reduce`, `std.dim`"
    assert "5 ops added" in changelog(*sides) and "std_dim" in run("diff", *sides).out


def test_a_switch_is_told_in_words():
    def files(option):
        code = f"@dynamo_tensorrt_converter(torch.ops.aten.log.default{option})\ndef log(): ...\n"
        return {"torch_tensorrt/dynamo/conversion/aten.py": code}

    sides = releases("torch-tensorrt", files(""), files(", supports_dynamic_shapes=True"))
    assert items(*sides)[1] == "`aten.log`: gained support for dynamic shapes"


@pytest.mark.parametrize(("new", "lines"), [("(int, A, B)", 0), ("(int, B)", 2)])
def test_a_default_that_only_allows_more_types_is_no_news(new, lines):
    sides = releases("tiny", *({"tiny/__init__.py": f"def f(types={one}): ...\n"} for one in ("(int, A)", new)))
    assert len(items(*sides, "--api", "tiny")) == lines


def test_several_changes_to_several_ops_follow_their_names():
    old, new = ("".join(f"- func: {op}({one}) -> Tensor\n" for op in "fghi") for one in ("int a", "*, int a, int b=0"))
    assert items(*pair(old, new)) == [
        "**Breaking:** `f`, `g`, `h`, `i`: `a` is now keyword-only; gained argument `b=0`"
    ]


def test_a_further_module_is_a_further_name():
    code = "@keras_export({})\ndef sort(x): ...\n"
    names = ["keras.ops.sort", "keras.ops.numpy.sort"]
    sides = releases("keras", *({"keras/src/ops/numpy.py": code.format(one)} for one in (names[:1], names)))
    assert items(*sides)[1] == "`sort`: became available in the module `numpy`"


def test_a_list_that_is_gone_allows_nothing():
    kept = {"msprobe/pytorch/hook_module/support_wrap_ops.yaml": "torch: [add]"}
    gone = {"msprobe/pytorch/online_dispatch/torch_ops_config.yaml": "aten_ops_blacklist: [to]\nadjusted: [mul]"}
    assert items(*releases("mindstudio-probe", kept | gone, kept)) == [
        "PyTorch online dispatch: removed altogether",
        "**Breaking:** `adjusted`: `mul`",
    ]


def test_a_new_star_that_shifts_an_argument_still_breaks():
    sides = releases("tiny", *({"tiny/__init__.py": f"def f({one}): ...\n"} for one in ("a=0, b=0", "b=0, *args, a=0")))
    assert "signature-broken" in run("check", *sides, "--api", "tiny", code=1).out


@pytest.mark.parametrize(("old", "new"), [("  device_check: NoCheck\n", ""), ("", "  cpp_no_default_args: [b]\n")])
def test_a_loss_that_comes_from_no_field_of_support_is_told(old, new):
    func = "- func: f(Tensor a, int b=0) -> Tensor\n"
    sides = pair(func + old, func + new)
    assert "f: " in run("diff", *sides).out and "is in doubt" in run("changelog", *sides).err


def test_calls_are_not_said_to_be_safe_if_they_may_break():
    old, new = (f"- func: f({one}) -> Tensor" for one in ("int[] a, *, int b=0", "int[4] a, *, int c=0, int b=0"))
    [line] = items(*pair(old, new))
    assert line.startswith("**Export saved models again:**") and "need no change" not in line


def test_a_title_is_not_given_to_another_sections_ops():
    write("opdiff.toml", '[[file]]\npath = "b.yaml"\nlist = "B"\n[[override]]\nsection = "fused"\ntitle = "Fused"\n')
    many = "".join(f"{section}: {[f'{section}{n}' for n in range(60)]}\n" for section in ("fused", "plain"))
    sides = releases("tiny", {"a.yaml": "[add]"}, {"a.yaml": "[add]", "b.yaml": many})
    assert items(*sides, "--include", "*.yaml")[0] == "B"


def test_the_advice_on_a_removal_follows_many_ops_too():
    write("opdiff.toml", '[[override]]\npath = "b.yaml"\non_removal = "use a"\n')
    sides = releases("tiny", {"a.yaml": "[add]", "b.yaml": str([f"op{n}" for n in range(101)])}, {"a.yaml": "[add]"})
    assert items(*sides, "--include", "*.yaml")[1].endswith(": use a")


def test_a_waiver_of_a_new_order_names_every_argument_that_remains():
    sides = releases("tiny", *({"tiny/__init__.py": f"def f({one}): ...\n"} for one in ("a, b, c", "b, a, *, c")))
    details = ["made_keyword_only: c", "arguments_reordered: b, a, c"]
    write("opdiff.toml", f'[[waive]]\nop = "f"\nreason = "agreed"\ndetails = {details}\n')
    assert "passed" in run("check", *sides, "--api", "tiny").out
