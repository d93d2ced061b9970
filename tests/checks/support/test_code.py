"""Python code as a subject."""

import json

import pytest
from helpers import report, run, tree, wheel, write

OLD = "- func: relu(Tensor self) -> Tensor\n- func: add.Tensor(Tensor self, Tensor other) -> Tensor\n"
NEW = f"""{OLD}- func: add.Scalar(Tensor self) -> Tensor
- func: rms_norm(Tensor self) -> Tensor
  variants: function, method
"""


def statuses(mine, *targets):
    targets = targets or (write("old.yaml", OLD), write("new.yaml", NEW))
    [subject] = report("support", *targets, "--for", mine, code=None)["subjects"]
    return [cell["status"] for cell in subject["cells"]]


@pytest.mark.parametrize(
    ("code", "in_old"),
    [
        ("torch.relu(x)", "yes"),
        ("torch.rms_norm(torch.relu(x))", "no"),
        ("from torch import rms_norm as norm\nnorm(x)", "no"),
        ("torch.ops.aten.add(x, y)", "yes"),
        ("torch.ops.aten.add.Scalar(x)", "no"),
        ("x.rms_norm()", "unknown"),
        ("if hasattr(torch, 'rms_norm'):\n    torch.rms_norm(x)", "unknown"),
        ("OPS = ['relu', 'rms_norm']", "no"),
    ],
)
def test_the_oldest_release_for_some_code(code, in_old):
    assert statuses(write("mine.py", f"import torch\n{code}\n")) == [in_old, "yes"]


def test_one_release_cannot_tell_an_op_that_it_lacks_from_another_call():
    mine = write("mine.py", "import torch\ntorch.rms_norm(torch.relu(x))\n")
    assert statuses(mine, write("old.yaml", OLD)) == ["unknown"]
    assert "support is not checked: torch.rms_norm" in run("support", "old.yaml", "--for", mine).out


def test_other_calls_are_looked_for_in_the_modules():
    def torch(version, code):
        return wheel(
            version, {"torchgen/packaged/ATen/native/native_functions.yaml": OLD, "torch/__init__.py": code}, "torch"
        )

    old, new = torch("1.0", "def save(): ...\n"), torch("2.0", "def save(): ...\ndef compile(): ...\n")
    assert statuses(write("mine.py", "import torch\ntorch.save(torch.relu(x))\n"), old) == ["yes"]
    assert statuses(write("mine.py", "import torch\ntorch.compile(torch.relu(x))\n"), old, new) == ["no", "yes"]


def test_a_folder_of_code():
    cell = {"cell_type": "code", "source": ["import torch\n", "torch.rms_norm(x)\n"]}
    tree("src", {"a.ipynb": json.dumps({"cells": [cell]}), "plain.py": "print(1)\n", "bad.py": "def (:\n"})
    result = report("support", write("new.yaml", NEW), "--for", "src", code=2)
    assert [subject["path"] for subject in result["subjects"]] == ["src/a.ipynb"]
    assert [(error["file"], error["line"]) for error in result["errors"]] == [("src/bad.py", 1)]
