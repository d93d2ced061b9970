"""Migrations and patches whose target is a folder, and the search for a single file's ancestor."""

from pathlib import Path

import pytest
from helpers import contents, refusal, run, tree, wheel, write

import opdiff

KEPT = {"kept.yaml": "ops: [sin, cos]\n"}


def migrate(old, new, mine, **options):
    """Each side also has a file that nobody changes."""
    old, new, mine = (tree(name, {**KEPT, **files}) for name, files in (("old", old), ("new", new), ("mine", mine)))
    return opdiff.migrate(mine, old, new, **options)


def test_a_changed_file_that_we_lack_is_mentioned_by_a_migration():
    edit = migrate({"a.yaml": "[a]"}, {"a.yaml": "[a, b]"}, {})
    [file] = edit.files
    assert (edit.conflicts, file.after) == ([], None)
    assert "the target has no copy" in file.attention[0][1]


@pytest.mark.parametrize(("prefer", "count"), [(None, 1), ("theirs", 1), ("ours", 0)])
def test_a_changed_file_that_we_lack_is_a_conflict_for_a_patch(prefer, count):
    patch = opdiff.make_patch(tree("old", {"a.yaml": "[a]"}), tree("new", {"a.yaml": "[a, b]"}))
    edit = opdiff.apply(patch.encode(), tree("mine", KEPT), prefer=prefer)
    assert [conflict.story for conflict in edit.conflicts] == ["you removed this file; upstream changed it"] * count


def test_a_file_that_both_sides_add_is_merged():
    migrate({}, {"a.yaml": "s: [a]\n"}, {"a.yaml": "s: [m]\n"}).write()
    assert contents("mine") == {**KEPT, "a.yaml": "s: [a, m]\n"}


REMOVED = "# upstream's\nlevel: 1\ns: [a, b]\nt: [c]\n"


@pytest.mark.parametrize(
    ("ours", "words"),
    [
        (REMOVED + "# mine\n", "with the comment # mine"),
        (REMOVED.replace("a, b", "a, b, m"), "with m added"),
        (REMOVED + "u: []\n", "with u section_added"),
        (REMOVED.replace("1", "2"), "with level setting_changed"),
    ],
)
def test_what_would_be_lost_with_a_removed_file_is_named(ours, words):
    sides = {"a.yaml": REMOVED}, {}, {"a.yaml": ours}
    assert [conflict.ours for conflict in migrate(*sides).conflicts] == [words]
    migrate(*sides, prefer="ours").write()
    assert contents("mine") == {**KEPT, "a.yaml": ours}
    migrate(*sides, prefer="theirs").write()
    assert contents("mine") == KEPT


def test_a_file_from_which_we_only_took_ops_is_removed():
    migrate({"a.yaml": REMOVED}, {}, {"a.yaml": "# upstream's\nlevel: 1\ns: [a]\n"}).write()
    assert contents("mine") == KEPT


MOVE = {"here.yaml": "[a, b]"}, {"there.yaml": "[a, b]"}


def test_a_file_is_not_moved_onto_another():
    with pytest.raises(opdiff.OpdiffError, match="this file exists too"):
        migrate(*MOVE, {"here.yaml": "[a, b]", "there.yaml": "[mine]"})


def test_a_link_is_not_moved():
    write("mine/real.txt", "[a, b]")
    Path("mine/here.yaml").symlink_to("real.txt")
    with pytest.raises(opdiff.OpdiffError, match="move the link first"):
        migrate(*MOVE, {})


def test_a_patch_may_name_a_file_only_once():
    item = "- path: kept.yaml\n  sections:\n  - {section: ops, changes: [{add: tan}]}\n"
    assert "names this file twice" in refusal(
        "apply", write("p.yaml", f"format: 1\nfiles:\n{item * 2}"), tree("m", KEPT)
    )


@pytest.mark.parametrize(("old", "new"), [("all/kept.yaml", "all"), ("all", "all/kept.yaml")])
def test_a_folder_cannot_follow_a_single_file(old, new):
    tree("all", KEPT)
    assert "is a folder" in refusal("migrate", tree("mine", KEPT), "--from", old, "--to", new)


def test_a_folder_that_is_laid_out_otherwise_is_refused():
    old = tree("old", {"pkg/a.yaml": "[a]", "pkg/b.yaml": "[b]"})
    message = refusal("migrate", tree("mine", {"a.yaml": "[a]"}), "--from", old, "--to", tree("new", KEPT))
    assert "holds none of the files of old, such as pkg/a.yaml" in message


def test_an_ancestor_that_upstream_removed_is_named():
    old, new = tree("old", {**KEPT, "z.yaml": "[a, b]"}), tree("new", {**KEPT, "added.yaml": "[x]"})
    message = refusal("migrate", write("mine.yaml", "[a, b, m]"), "--from", old, "--to", new)
    assert "descends from z.yaml, which has no successor" in message


@pytest.mark.parametrize(
    ("files", "closest"),
    [
        pytest.param({"a.yaml": "[x]", "b.yaml": "[y]"}, "none", id="nothing alike"),
        pytest.param({"a.yaml": "[a, x, y, z, w, v]", "b.yaml": "[y]"}, "a.yaml (10%)", id="hardly alike"),
        pytest.param(
            {"a.yaml": "[a, b, c, d, e, x, y, z]", "b.yaml": "[a, b, c, d, e, x, y, z, w]"},
            "a.yaml (62%), b.yaml (56%)",
            id="about as alike",
        ),
    ],
)
def test_an_unclear_ancestor_is_asked_for(files, closest):
    arguments = write("mine.yaml", "[a, b, c, d, e]"), "--from", tree("old", files), "--to", tree("new", files)
    assert f"(closest: {closest})" in refusal("migrate", *arguments)


@pytest.mark.parametrize(
    ("reading", "names", "told"),
    [
        ("", ["a.csv"], ": a.csv\n"),
        ('format = "table"', ["a.dat", "b.dat", "c.dat"], ": a.dat and 2 more\n"),
        ("pattern = '(?P<op>x\\d)'", ["a.cc", "b.cc"], ": a.cc and 1 more\n"),
    ],
)
def test_files_that_a_profile_chose_and_that_cannot_be_edited_are_left_out(reading, names, told):
    write("opdiff.toml", f'profile = "torch"\n[[file]]\npath = {names}\nlist = "Tables"\n{reading}\n')
    native = "torchgen/packaged/ATen/native/native_functions.yaml"
    old = {native: "- func: f() -> ()\n", **dict.fromkeys(names, "Op,CPU\nx1,yes\n")}
    new = {native: "- func: g() -> ()\n", **dict.fromkeys(names, "Op,CPU\nx2,yes\n")}
    result = run("migrate", tree("mine", old), "--from", wheel("1", old), "--to", wheel("2", new), "--write")
    assert f"can compare but not edit this format{told}" in result.err
    assert contents("mine") == {**old, native: new[native]}


def test_a_file_that_we_moved_does_not_outlive_its_removal_in_silence():
    gone, other = "ops:\n- add\n- mul\n- sub\n", "ops:\n- exp\n"
    old, new = tree("a", {"gone.yaml": gone, "x.yaml": other}), tree("b", {"x.yaml": other})
    ours = tree("ours", {"mine/kept.yaml": gone + "- mine\n", "mine/own.yaml": "ops:\n- qr\n", "x.yaml": other})
    said = run("migrate", ours, "--from", old, "--to", new).err
    assert "mine/kept.yaml" in said and "upstream removed gone.yaml" in said
    assert "own.yaml" not in said


def test_a_patch_leaves_out_a_configured_file_that_cannot_be_edited():
    write("opdiff.toml", "[[file]]\npath = \"*.cc\"\npattern = 'KERNEL\\((?P<op>\\w+)\\)'\n")
    old, new = (tree(op, {"ops.yaml": f"ops: [add, {op}]\n", "k.cc": f"KERNEL({op})\n"}) for op in ("mul", "div"))
    result = run("patch", old, new)
    assert "div" in result.out and "k.cc" not in result.out and "k.cc" in result.err
