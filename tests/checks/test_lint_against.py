"""`lint --against`."""

import pytest
from helpers import refusal, report, tree, write

KNOWN = """\
- func: add.Tensor(Tensor self, Tensor other) -> Tensor
- func: sqrt(Tensor self) -> Tensor
  autogen: sqrt.out
- func: or(Tensor self) -> Tensor
- func: softmax(Tensor self, int dim) -> Tensor
- func: linalg_svd(Tensor A) -> Tensor
  python_module: linalg
"""


def messages(text, *flags, against=None):
    against = against or write("known.yaml", KNOWN)
    findings = report("lint", write("own.yaml", text), "--against", against, *flags, code=None)["findings"]
    return [finding["message"] for finding in findings]


@pytest.mark.parametrize(
    "names",
    [
        "[aten::add.Tensor, aten.add.Tensor, aten.sqrt.default, torch.ops.aten.sqrt.out]",
        "[add, aten::sqrt]",
        "[torch.add, torch.linalg.svd]",
    ],
)
def test_spellings_of_known_ops(names):
    assert messages(names) == []


@pytest.mark.parametrize(
    ("name", "nearest"),
    [
        ("qr", None),
        ("softmin", None),
        ("quantized::other", None),
        ("sfotmax", "softmax"),
        ("aten::soft_max", "aten::softmax"),
        ("add.Scalar", "add.Tensor"),
        ("add", "add.Tensor"),
    ],
)
def test_a_nearest_name_is_given_only_when_it_is_near(name, nearest):
    hint = f"; the nearest is '{nearest}'" if nearest else ""
    assert messages(f"[{name}, sqrt.out]") == [f"'{name}' is not a known op{hint}"]


def test_an_op_of_another_namespace_is_not_its_own_nearest_name():
    assert messages("[quantized::softmax]") == ["'quantized::softmax' is not a known op; the nearest is 'softmax'"]


def test_a_copied_signature_is_compared_whatever_its_spacing():
    assert messages("- func: aten::softmax(Tensor  self,int dim)->Tensor") == []
    [message] = messages("- func: softmax(Tensor self, int axis) -> Tensor")
    assert message == "the signature of 'softmax' is not the real one: axis is now dim"


def test_the_known_side_can_be_narrowed():
    known = tree("known", {"a.yaml": "cpu: [add]\ngpu: [mul]", "b.yaml": "cpu: [div]"})
    assert messages("[add, mul, div]", against=known) == []
    narrowed = messages("[add, mul, div]", "--against-include", "a.yaml", "--against-section", "cpu", against=known)
    assert narrowed == ["'mul' is not a known op", "'div' is not a known op"]
    assert "need --against" in refusal("lint", "own.yaml", "--against-section", "cpu")
