"""Op lists that span files, and which file became which."""

import pytest
from helpers import brief, contents, report, run, tree, write

ONE_LIST = '[[file]]\npath = "*.yaml"\nlist = "Kernels"\n'


def by_file(old, new, **options):
    files = report("diff", tree("old", old), tree("new", new), **options)["files"]
    return {file["path"]: (file["status"], *map(brief, file["changes"])) for file in files}


def definition(op, dtype="tensor"):
    return f"{op}:\n  args:\n    x: {{dtype: {dtype}}}\n"


def definitions(folder, *ops):
    return {f"{folder}/{op}.yaml": definition(op) for op in ops}


def failing():
    return {
        finding["op"] for finding in report("check", "old", "new", code=None)["findings"] if finding["level"] == "error"
    }


def test_an_op_that_changes_its_file_is_moved_and_breaks_nothing():
    write("opdiff.toml", ONE_LIST)
    old = {"a.yaml": "ops: [add, {op: mul, k: 1}, qr]", "b.yaml": "ops: [conv]"}
    new = {"a.yaml": "ops: [add]", "b.yaml": "ops: [conv, {op: mul, k: 2}]"}
    assert by_file(old, new) == {
        "a.yaml": ("changed", "removed ops qr"),
        "b.yaml": ("changed", "moved ops mul", "changed ops mul k"),
    }
    file = report("diff", "old", "new")["files"][1]
    assert (file["list"], file["changes"][0]["old_path"], failing()) == ("Kernels", "a.yaml", {"qr"})


def test_a_file_that_only_gives_an_op_away_is_not_called_form():
    write("opdiff.toml", ONE_LIST)
    files = by_file({"a.yaml": "[add, mul]", "b.yaml": "[conv]"}, {"a.yaml": "[add]", "b.yaml": "[conv, mul]"})
    assert files["a.yaml"] == ("changed",)


def test_an_op_that_an_untouched_file_still_lists_is_not_removed():
    write("opdiff.toml", ONE_LIST)
    old, new = {"a.yaml": "[add, mul]", "b.yaml": "[mul, exp]"}, {"a.yaml": "[add, exp]", "b.yaml": "[mul, exp]"}
    assert by_file(old, new) == {"a.yaml": ("changed",)}


def test_settings_stay_with_their_file():
    write("opdiff.toml", ONE_LIST)
    old = {"a.yaml": "ops: [add]\nlimit: 1", "b.yaml": "ops: [mul]\nlimit: 2"}
    assert by_file(old, old | {"b.yaml": "ops: [mul]\nlimit: 1"}) == {"b.yaml": ("changed", "setting_changed limit")}


def test_a_list_of_one_file_stays_one_file_whatever_it_is_called():
    write("opdiff.toml", ONE_LIST)
    assert by_file({"a.yaml": "[add]"}, {"z.yaml": "[mul]"}) == {"z.yaml": ("changed", "removed add", "added mul")}


def test_an_unreadable_file_of_a_list_hides_no_other():
    write("opdiff.toml", ONE_LIST)
    old, new = {"a.yaml": "[add]", "b.yaml": "[mul]"}, {"a.yaml": "[add", "b.yaml": "[]"}
    assert by_file(old, new, code=2) == {"a.yaml": ("unreadable",), "b.yaml": ("changed", "removed mul")}


def test_other_files_stay_separate_lists():
    by_file({"a.yaml": "ops: [add]", "b.yaml": "ops: [mul]"}, {"a.yaml": "ops: [mul]", "b.yaml": "ops: [add]"})
    assert failing() == {"add", "mul"}


@pytest.mark.parametrize("folder", ["defs", "moved"])
def test_a_folder_with_one_op_in_each_file_is_one_list(folder):
    files = by_file(definitions("defs", "add", "exp", "mul"), definitions(folder, "add", "exp", "div"))
    assert files["defs/mul.yaml"] == ("removed", "removed mul")
    assert files[f"{folder}/div.yaml"] == ("added", "added div")
    assert failing() == {"mul"}


def test_a_folder_of_records_is_one_list():
    old, new = ({f"{n}.yaml": f"name: {op}\ninputs: [x]\n" for n, op in enumerate(ops)} for ops in ("abc", "bca"))
    assert {change for _, *changes in by_file(old, new).values() for change in changes} == {
        "moved a",
        "moved b",
        "moved c",
    }


def test_our_edit_follows_a_definition_into_its_renamed_file():
    old = tree("old", definitions("d", "add", "mul"))
    new = tree("new", definitions("d", "add") | {"d/mul_op.yaml": definition("mul")})
    ours = tree("ours", definitions("d", "add") | {"d/mul.yaml": definition("mul", "int")})
    run("migrate", ours, "--from", old, "--to", new, "--write")
    assert contents("ours") == definitions("d", "add") | {"d/mul_op.yaml": definition("mul", "int")}


def test_the_files_of_a_moved_folder_pair_by_name_before_content():
    full, less = "ops: [add, mul, div, abs]", "ops: [add, mul, div]"
    assert by_file({"x/cpu.yaml": full, "x/gpu.yaml": less}, {"y/cpu.yaml": less, "y/gpu.yaml": full}) == {
        "y/cpu.yaml": ("changed", "removed ops abs"),
        "y/gpu.yaml": ("changed", "added ops abs"),
    }


@pytest.mark.parametrize("name", ["{}.yaml", "{}/ops.yaml"])
def test_however_many_are_alike(name):
    old, new = ({f"{side}/{name.format(n)}": "ops: [add, mul]" for n in range(60)} for side in "ab")
    files = report("diff", tree("old", old), tree("new", new))["files"]
    assert [file["old_path"][1:] for file in files] == [file["path"][1:] for file in files] and len(files) == 60
