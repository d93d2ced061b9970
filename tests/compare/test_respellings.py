"""An op whose name is only spelt in another way is the same op."""

import pytest
from helpers import briefs, migrate, pair, read, report, run


@pytest.mark.parametrize(
    ("old", "new"),
    [("aten.abs", "aten.abs.default"), ("add", "aten::add"), ("torch.ops.aten.add.out", "aten::add.out")],
)
def test_a_respelling_breaks_nothing(old, new):
    files = pair(f"ops:\n- mul\n- {old}\n", f"ops:\n- mul\n- {new}\n")
    assert briefs(*files) == [f"renamed ops {new}"]
    assert report("check", *files)["findings"] == []
    assert "major" not in run("check", *files).out
    assert "Breaking" not in run("changelog", *files).out


@pytest.mark.parametrize(
    ("old", "new"), [("add", "quantized::add"), ("Tensor.add", "add"), ("aten::add.out", "aten::add")]
)
def test_another_namespace_or_overload_is_another_op(old, new):
    files = pair(f"ops:\n- mul\n- {old}\n", f"ops:\n- mul\n- {new}\n")
    assert "[op-removed]" in run("check", *files, code=1).out


def test_what_a_respelt_op_lost_still_counts():
    files = pair("- {op: abs, dtypes: [half, int8]}\n", "- {op: 'aten::abs', dtypes: [half]}\n")
    [finding] = report("check", *files, code=1)["findings"]
    assert finding["message"] == "'aten::abs' lost dtype int8"


def test_a_migration_takes_the_new_spelling():
    migrate("ops:\n- add\n- mul\n", "ops:\n- aten::add\n- mul\n", "ops:\n- add\n- mul\n- mine\n", "--write")
    assert read("ours.yaml") == "ops:\n- aten::add\n- mul\n- mine\n"
