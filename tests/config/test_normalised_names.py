"""A list may say how its package normalises a name before it looks the op up."""

import pytest
from helpers import report, tree, write

import opdiff


@pytest.fixture(autouse=True)
def _configured():
    write(
        "opdiff.toml",
        """[[file]]
path = "ops.py"
register = [{ decorator = "converter" }]
lower_case = true
strip = '^aten::|_?\\.(tensor|scalar)$|_$'
""",
    )


def converters(folder, *names):
    return tree(folder, {"ops.py": f"@converter({list(names)})\ndef convert(node): ...\n"})


def test_names_that_normalise_alike_are_one_op():
    old = converters("old", "add", "add.tensor", "add_", "mul.scalar", "sum.dim")
    findings = opdiff.check(old, converters("new", "add", "mul")).findings
    assert [(finding.rule, finding.op) for finding in findings] == [("op-removed", "sum.dim")]


def test_another_lists_names_are_looked_up_as_the_package_would():
    mine = write("mine.txt", "aten::add_.Tensor\ntorch.ops.aten.sum.Dim\naten::add.out\n")
    result = report("coverage", mine, "--against", converters("theirs", "add", "sum.dim", "neg"))
    assert (result["only_list"], result["only_other"]) == (["aten::add.out"], ["neg"])


def test_an_op_that_both_branches_of_an_if_register_is_not_conditional():
    branches = "if OLD:\n    @converter('add')\n    def a(): ...\nelse:\n    @converter('add')\n    def b(): ...\n"
    assert opdiff.check(converters("old", "add"), tree("new", {"ops.py": branches})).findings == ()
