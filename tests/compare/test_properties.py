"""Laws that hold for generated lists in generated styles, with PyYAML, json and ast as the independent readers."""

from collections import Counter

from helpers import loose, write
from hypothesis import given
from hypothesis import strategies as st
from styles import Writer, load, meaning, name_lists, names, related

import opdiff

randoms = st.randoms(use_true_random=True)
suffixes = st.sampled_from(["yaml", "yaml", "yaml", "json", "py"])


def spell(data, random, suffix="yaml", author="upstream"):
    return getattr(Writer(random, author), suffix)(data)


def shuffled(data, random):
    """The same data in another order, with some ops repeated."""
    if isinstance(data, list):
        return random.sample(data, len(data)) + random.sample(data, random.randint(0, len(data)))
    if isinstance(data, dict) and not data.keys() & {"rtol", "atol", "shapes"}:
        return {key: shuffled(data[key], random) for key in random.sample(list(data), len(data))}
    return data


def applied(patch, text, suffix, **options):
    edit = opdiff.apply(patch.encode(), write(f"target.{suffix}", text), **options)
    assert not edit.conflicts
    return edit.files[0].after.decode()


def migrated(old, new, ours, suffix="yaml", **options):
    name = f"ops.{suffix}"
    edit = opdiff.migrate(write(f"ours.{suffix}", ours), loose(old, name), loose(new, name), **options)
    assert not edit.conflicts
    return edit.files[0].after.decode()


def whole_line_comments(text):
    return Counter(
        line.strip() for line in text.removeprefix("\ufeff").splitlines() if line.strip().startswith("# user")
    )


@given(related(2), randoms, st.booleans())
def test_no_changes_exactly_when_the_data_agree(sides, random, alike):
    a, b = sides[0], shuffled(sides[0], random) if alike else sides[1]
    diff = opdiff.diff(loose(spell(a, random)), loose(spell(b, random)))
    assert (not list(diff.changes())) == (meaning(a) == meaning(b))


anything = st.recursive(
    st.sampled_from(["x", "y", "a/b", 1, 2.5, True]),
    lambda inner: (
        st.lists(inner, min_size=1, max_size=3)
        | st.dictionaries(st.sampled_from(["a", "b", "a/b", "name", "op", "ops"]), inner, min_size=1, max_size=3)
    ),
    max_leaves=12,
)


def with_one_leaf_changed(data, random):
    """A copy in which one scalar, at any depth, has a value that the original holds nowhere."""
    if isinstance(data, dict):
        place = random.choice(list(data))
    elif isinstance(data, list):
        place = random.randrange(len(data))
    else:
        return random.choice(["z", 7])
    changed = data.copy()
    changed[place] = with_one_leaf_changed(data[place], random)
    return changed


@given(anything, randoms, st.booleans())
def test_one_changed_leaf_is_reported_whatever_the_shape(data, random, backwards):
    sides = [loose(spell(side, random)) for side in (data, with_one_leaf_changed(data, random))]
    if backwards:
        sides.reverse()
    assert list(opdiff.diff(*sides).changes())


@given(related(2), randoms, suffixes)
def test_a_patch_gives_the_new_data_repeats_and_reverses(sides, random, suffix):
    a, b = sides
    old, new = (loose(spell(side, random, suffix), f"ops.{suffix}") for side in sides)
    patch, copy = opdiff.make_patch(old, new), spell(a, random, suffix, "user")
    forward = applied(patch, copy, suffix)
    assert meaning(load(forward, suffix)) == meaning(b)
    assert applied(patch, forward, suffix) == forward
    back = applied(patch, forward, suffix, reverse=True)
    assert meaning(load(back, suffix)) == meaning(a)
    assert not whole_line_comments(copy) - whole_line_comments(back)


@given(related(1), randoms, suffixes)
def test_an_empty_patch_gives_the_same_bytes(sides, random, suffix):
    old, new, copy = (spell(sides[0], random, suffix) for _ in range(3))
    patch = opdiff.make_patch(loose(old, f"a.{suffix}"), loose(new, f"a.{suffix}"))
    assert applied(patch, copy, suffix) == copy


# The two sections have no name in common, so nothing moves; test_merge_properties.py has the moves.
other_names = names.map(lambda found: [f"t.{name}" for name in found])
three_versions = st.tuples(*[st.fixed_dictionaries({"ops": names, "tensor": other_names})] * 3)


@given(three_versions, randoms, suffixes)
def test_a_merge_is_the_set_arithmetic(sides, random, suffix):
    old, new, ours = sides
    texts = spell(old, random, suffix), spell(new, random, suffix), spell(ours, random, suffix, "user")
    result = load(migrated(*texts, suffix), suffix)
    for section in old:
        was, now, mine = (set(side[section]) for side in sides)
        assert sorted(result[section]) == sorted(mine - (was - now) | (now - was))


@given(three_versions, randoms)
def test_untouched_lines_keep_their_bytes_and_order(sides, random):
    old, new, ours = sides
    writer = Writer(random, "user")
    writer.flow, writer.chatty = 0, 0.3
    lines = writer.block(ours, "")
    copy = "".join(line + writer.newline for line in lines)
    leaving = {writer.scalar(name) for section in old for name in set(old[section]) - set(new[section])}
    is_item = lambda line: line.lstrip().startswith("-")  # noqa: E731
    untouched = [
        line
        for line in copy.splitlines(keepends=True)
        if line.lstrip().startswith("#") or (is_item(line) and not any(name in line for name in leaving))
    ]
    result = iter(migrated(spell(old, random), spell(new, random), copy).splitlines(keepends=True))
    assert all(line in result for line in untouched)


@given(related(3), randoms, suffixes, st.sampled_from(["ours", "theirs"]))
def test_no_whole_line_comment_of_the_users_disappears(sides, random, suffix, prefer):
    old, new = (spell(side, random, suffix) for side in sides[:2])
    ours = spell(sides[2], random, suffix, "user")
    result = migrated(old, new, ours, suffix, prefer=prefer)
    load(result, suffix)
    assert not whole_line_comments(ours) - whole_line_comments(result)


@given(related(2), randoms, suffixes)
def test_a_restyled_copy_migrates_to_the_new_data(sides, random, suffix):
    old, new = (spell(side, random, suffix) for side in sides)
    result = migrated(old, new, spell(sides[0], random, suffix, "user"), suffix)
    assert meaning(load(result, suffix)) == meaning(sides[1])


@given(name_lists, name_lists, randoms)
def test_an_unchanged_copy_becomes_the_new_version_byte_for_byte(a, b, random):
    old, new = spell(a, random), spell(b, random)
    assert migrated(old, new, old) == new
