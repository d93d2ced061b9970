"""Unified diffs as input."""

from helpers import briefs, changes, commit, git, refusal, report, run, write

WEB = (
    "demo 1.0__py3-none-any.whl → 1.1__py3-none-any.whl\n\np/ops.yaml\n\n"
    "@@ -1,2 +1,3 @@\n-ops:\n-  - a\n+ops:\n+  - a\n+  - b"
)
LONG = "".join(f"  - op{number}\n" for number in range(20))


def git_diff(old, new, name="ops.yaml"):
    commit({name: old})
    write(name, new)
    return write("change.diff", git("diff").stdout)


def test_a_web_viewers_diff_gives_versions_path_and_lines():
    diff = report("diff", write("pasted.txt", WEB))
    assert (diff["old"], diff["new"]["version"]) == ({"name": "demo", "version": "1.0"}, "1.1")
    assert diff["files"][0]["path"] == "p/ops.yaml"
    assert diff["files"][0]["changes"] == [{"kind": "added", "section": "ops", "op": "b", "line": 3}]
    assert "## [1.1]" in run("changelog", "pasted.txt").out


def test_gits_hunk_header_names_the_section():
    old = f"a:\n{LONG}b:\n{LONG}"
    new = f"a:\n{LONG}b:\n{LONG.replace('op9', 'new')}"
    assert changes(git_diff(old, new)) == changes("git:HEAD:ops.yaml", "ops.yaml")


def test_a_section_out_of_sight_is_not_guessed():
    text = "ops.yaml\n@@ -1,2 +1,3 @@\n a:\n   - x\n+  - y\n@@ -40,1 +41,2 @@\n   - z\n+  - w\n"
    assert briefs(write("a.diff", text)) == ["added (unknown section, line 41) w", "added a y"]
    assert "too little context" in run("diff", "a.diff").err


def test_lines_of_an_op_out_of_sight_are_shown_as_they_stand():
    old = "- func: a()\n" + "".join(f"  k{number}: 1\n" for number in range(12))
    [change] = changes(git_diff(old, old.replace("k9: 1", "k9: 2")))
    assert (change["kind"], change["old"], change["new"]) == ("setting_changed", "k9: 1", "k9: 2")


def test_a_key_removed_amid_a_list_removes_no_op():
    old = f"a:\n{LONG}b:\n{LONG.replace('op', 'other')}"
    assert {change["kind"] for change in changes(git_diff(old, old.replace("b:\n", "")))} == {
        "moved",
        "section_removed",
    }
    assert "beyond the hunk" in run("diff", "change.diff").err


def test_a_graphs_edges_are_not_taken_for_ops():
    old = "".join(f"- name: {op}\n  depends:\n{LONG.replace('- ', '- name: ')}" for op in "ab")
    new = old.replace("  - name: op9\n", "", 1) + "- name: c\n"
    assert [change["op"] for change in changes(git_diff(old, new)) if "op" in change] == ["c"]


def test_new_and_renamed_files():
    commit({"a.yaml": f"s:\n{LONG}", "notes.md": "x\n"})
    git("mv", "a.yaml", "算子.yaml")
    commit({"b.yaml": "t: [k]\n", "notes.md": "y\n"})
    files = report("diff", "-", stdin=git("show").stdout)["files"]
    assert [(f["path"], f["old_path"], f["status"]) for f in files] == [
        ("b.yaml", None, "added"),
        ("算子.yaml", "a.yaml", "cosmetic"),
    ]


def test_what_is_no_whole_diff_is_refused():
    assert "not a unified diff" in refusal("diff", write("a.yaml", "ops: [a]"))
    assert "not a whole unified diff" in refusal("diff", write("cut.txt", WEB.replace("+1,3", "+1,9")))
    assert "text diff, not an op list" in refusal("show", write("web.txt", WEB))
