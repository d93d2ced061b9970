"""Laws of patches and merges, with PyYAML and Python itself as the independent readers."""

from collections import Counter

import yaml
from helpers import loose, write
from hypothesis import given
from hypothesis import strategies as st
from styles import Writer, related

import opdiff

randoms = st.randoms(use_true_random=True)

SPELLINGS = [
    "- func: f(int a)\n  tags: core\n  dispatch:\n    CPU, CUDA: k\n",
    "- func: f(int a)\n  tags: [core, core]\n  dispatch:\n    CUDA: k\n    CPU: k\n",
    "- func: f(int a)\n  tags: [core]\n  dispatch: {CPU: k, CUDA: j}\n",
    "- func: f(int a)\n- func: f(int a)\n",
    "- func: f(int a)\n- func: f(str a)\n",
    "- f(int a)\n",
    "- f\n",
    "- op: f\n",
    "- f: k\n",
    "f: k\n",
    "- {name: f, depends: [a, b]}\n",
    "- {name: f, depends: [{name: b}, {name: a}]}\n",
    "- {name: f, deps: [a, b]}\n",
    "- {name: f, depends: []}\n",
    "- {name: f, depends: []}\n- {name: __ROOT__, depends: []}\n",
    "f: {args: {x: {dtype: int}, y: {dtype: int}}}\n",
    "f: {args: {y: {dtype: int}, x: {dtype: int}}}\n",
    "ops:\n",
    "ops: []\n",
    "ops: {}\n",
    "ops: [f]\n---\nmore: [g]\n",
    "more: [g]\n---\nops: [f]\n",
    "[]\n",
    "",
]


def agree(old, new):
    """Whether diff sees changes exactly when the patch has some; and that patch, applied, leaves none."""
    patch = opdiff.make_patch(old, new)
    edit = opdiff.apply(patch.encode(), write("copy.yaml", old.files["ops.yaml"]))
    assert not edit.conflicts
    assert not list(opdiff.diff(loose(edit.files[0].after.decode()), new).changes()), patch
    return bool(list(opdiff.diff(old, new).changes())) == bool(yaml.safe_load(patch)["files"])


@given(st.sampled_from(SPELLINGS), st.sampled_from(SPELLINGS))
def test_no_changes_exactly_when_the_patch_is_empty_for_special_spellings(old, new):
    assert agree(loose(old), loose(new))


@given(related(2), randoms, st.booleans())
def test_no_changes_exactly_when_the_patch_is_empty(sides, random, alike):
    assert agree(loose(Writer(random).yaml(sides[0])), loose(Writer(random).yaml(sides[not alike])))


SECTIONS = ["CPU", "NPU", "SKIP"]
OPS = ["add", "mul", "div", "exp", "log", "cat"]
COMMENTS = ["# math", "# math", "# slow", None, None]
ANCHORS = {section: [f"{section.lower()}{number}" for number in range(4)] for section in SECTIONS}

places = st.sampled_from([*SECTIONS, None])
versions = st.fixed_dictionaries({op: st.tuples(places, st.sampled_from(COMMENTS)) for op in OPS})
edits = st.dictionaries(st.sampled_from(OPS), st.tuples(places, st.sampled_from(COMMENTS)), max_size=3)


def spell(version, suffix):
    """Each op in its one section, under its comment. The anchors stay put, so that the sections keep their identity."""
    lines = []
    for section in SECTIONS:
        lines.append(f"{section} = [" if suffix == "py" else f"{section}:")
        members = [(op, comment) for op, (place, comment) in version.items() if place == section]
        for op, comment in members + [(anchor, None) for anchor in ANCHORS[section]]:
            lines += [f"  {comment}"] * bool(comment) + [f'  "{op}",' if suffix == "py" else f"  - {op}"]
        lines += ["]"] * (suffix == "py")
    return "\n".join(lines) + "\n"


def places_in(text, suffix):
    data = {}
    if suffix == "py":
        exec(text, data)
    else:
        data = yaml.safe_load(text)
    return {op: [section for section in SECTIONS for name in data[section] if name == op] for op in OPS}


def comments_in(text):
    return Counter(line.strip() for line in text.splitlines() if line.strip().startswith("#"))


@given(versions, edits, edits, st.sampled_from(["yaml", "py"]), st.sampled_from(["ours", "theirs"]))
def test_each_op_ends_in_the_one_place_that_a_side_chose_and_shared_comments_stay(base, mine, other, suffix, prefer):
    sides = {"base": base, "ours": base | mine, "theirs": base | other}
    texts = {side: spell(version, suffix) for side, version in sides.items()}
    paths = {side: write(f"{side}.{suffix}", text) for side, text in texts.items()}
    edit = opdiff.migrate(paths["ours"], paths["base"], paths["theirs"], prefer=prefer)
    result = edit.files[0].after.decode()

    expected, disputed = {}, set()
    for op in OPS:
        was, ours, theirs = (version[op][0] for version in sides.values())
        place = ours if theirs == was else theirs
        if len({was, ours, theirs}) == 3:
            disputed.add(op)
            place = sides[prefer][op][0]
        expected[op] = [place] if place else []
    assert places_in(result, suffix) == expected
    assert {conflict.where for conflict in edit.files[0].conflicts} == disputed

    shared = comments_in(texts["base"]) & comments_in(texts["ours"]) & comments_in(texts["theirs"])
    assert not shared - comments_in(result)
