"""The shape guess: an example of each rule, and what keeps the guess steady."""

import pytest
from helpers import briefs, pair, report, run, write

from opdiff.read.shapes.rules import LISTS, MAPPINGS


def many(count, value="1"):
    return "{" + ", ".join(f"k{number}: {value}" for number in range(count)) + "}"


# rule: a file, and the sections that are seen in it
EXAMPLES = {
    "python-scope": ("A = ['x']\nB = 1\n", {"A": ["x"]}),
    "graph-markers": ("__BASE__: [b]\na: [b]\n", {"": ["a"]}),
    "rows-of-a-table": (
        "defaults: {a: {p: 1}, b: {p: 2}, c: {p: 3}}\nops: [x]",
        {"defaults": ["a", "b", "c"], "ops": ["x"]},
    ),
    "graph-name": ("deps: {a: [b]}\n", {"deps": ["a"]}),
    "dtype-lists": ("ops: {foo: [float32, weird]}\n", {"ops": ["foo"]}),
    "ops-beside-lists": ("add: {rtol: 1}\nskip: [mul]\n", {"": ["add"], "skip": ["mul"]}),
    "holds-lists": ("backend: XLA\nfast: [a]\n", {"fast": ["a"]}),
    "ops-below": ("ours: {abs: A}\ntheirs: {abs: B}\n", {"ours": ["abs"], "theirs": ["abs"]}),
    "described-ops": ("defaults: {add: {p: 1}}\nops: [x]\n", {"defaults": ["add"], "ops": ["x"]}),
    "table-of-settings": (f"ops: [x]\nenv: {many(12)}\n", {"ops": ["x"]}),
    "settings-names": ("backend: XLA\nversion: 1\n", {}),
    "empty-sections": ("a:\nb:\n", {"a": [], "b": []}),
    "lists-below": ("a: {fast: [x]}\n", {"a/fast": ["x"]}),
    "tables-below": (f"a: {many(24)}\n", {"a": [f"k{number}" for number in range(24)]}),
    "many-alike": (f"ops: [x]\nw: {many(12)}\n", {"ops": ["x"], "w": [f"k{number}" for number in range(12)]}),
    "ops-name": ("fast: [x]\nkernels: {a: 1}\n", {"fast": ["x"], "kernels": ["a"]}),
    "op-names": ("fast: [x]\nnorms: {batch_norm: 1}\n", {"fast": ["x"], "norms": ["batch_norm"]}),
    "recurring-fields": ("a: {p: 1}\nb: {p: 2}\n", {"": ["a", "b"]}),
    "table-below": ("kernels: {a: 1}\n", {"kernels": ["a"]}),
    "plain-mapping": ("a: b\nc: d\n", {"": ["a", "c"]}),
    "top-level-fields": ("a: {p: 1}\nb: {q: 2}\n", {"": ["a", "b"]}),
    "nothing-tells": ("ops: [x]\nrare: {limit: 1}\n", {"ops": ["x"]}),
    "numbers": ("ops: [x]\nsize: [3, 3]\n", {"ops": ["x"]}),
    "versions": ("ops: [x]\npython: [3.9, 3.10, v2.1.0, '>=2.0']\n", {"ops": ["x"]}),
    "records-with-op-lists": ("- {name: cpu, ops: [a]}\n", {"cpu/ops": ["a"]}),
    "other-names": ("authors: [ann]\n", {"authors": ["ann"]}),
    "list": ("[a]", {"": ["a"]}),
    "record-per-document": ("name: foo\nargs: {x: 1}\n", {"": ["foo"]}),
    "edges": ("- {name: a, depends: [b]}\n", {"": ["a"]}),
}


def test_each_rule_has_an_example():
    verdicts = [verdict for rules in (MAPPINGS, LISTS) for _, verdict in rules.table]
    assert {verdict.rule for verdict in (*verdicts, MAPPINGS.otherwise, LISTS.otherwise)} <= EXAMPLES.keys()


@pytest.mark.parametrize("rule", EXAMPLES)
def test_a_rule_decides_and_is_named(rule):
    text, expected = EXAMPLES[rule]
    [file] = report("show", write("a.py" if rule == "python-scope" else "a.yaml", text), "--explain")["files"]
    assert file["sections"] == expected
    assert any(f"[{rule}]" in line or f"[{rule}, a weak guess]" in line for line in file["explanation"])


def test_the_explanation_is_printed():
    text = " ".join(run("show", write("a.yaml", "a: b\n"), "--explain").out.split())
    assert "format: yaml, because the name ends in .yaml" in text
    assert "shape of the top level: ops, because it maps names to plain values [plain-mapping, a weak guess]" in text


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("add: {rtol: 1}\nmul: {rtol: 1}\n", "add: {rtol: 1}\nskip: []\n"),
        ("abs: T.abs\nmul: T.mul\n", "abs: T.abs\nsplit: [T.split, T.chunk]\n"),
        ("- {name: add, k: 1}\n- {name: mul, k: 1}\n", "- {name: add, k: 1}\n- {name: both, sub_ops: [add]}\n"),
        ("- {kernel: add, k: 1}\n- {kernel: mul, k: 1}\n", "- {kernel: add, k: 1}\n- {other: x, k: 2}\n"),
        ("g: {foo: a, mul: b}\nops: [x]\n", "g: {foo: a, more: [1], deep: {er: 1}}\nops: [x]\n"),
    ],
)
def test_what_the_new_side_adds_unmakes_no_op(old, new):
    removed = [brief for brief in briefs(*pair(old, new)) if brief.startswith("removed")]
    assert [brief.split()[-1] for brief in removed] == ["mul"]


def test_the_new_side_decides_where_the_old_has_no_ops():
    assert briefs(*pair("ops: [x]\nw: {k0: 1}\n", f"ops: [x]\nw: {many(12)}\n"))[0] == "added w k1"


def test_the_configuration_can_name_the_keys_that_hold_ops():
    write("opdiff.toml", '[[file]]\npath = "a.yaml"\nops = ["deep/*"]\n')
    [file] = report("show", write("a.yaml", "ops: [x]\ndeep: {rare: {limit: 1}, more: [y]}\n"))["files"]
    assert file["sections"] == {"deep/rare": ["limit"], "deep/more": ["y"]}
    assert file["settings"] == [{"field": ["ops"], "value": ["x"]}]


def test_overloads_that_are_named_after_a_type_are_not_dtypes():
    sides = pair("[select.int, pow.float, torch.int]", "[pow.float, torch.int]")
    assert "'select.int' was removed" in run("check", *sides, code=1).out
