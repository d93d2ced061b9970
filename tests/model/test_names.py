import subprocess
import sys
import tomllib

import pytest
from helpers import write

from opdiff.model import OpName
from opdiff.shipped import Words, profile_names, profile_text


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("add.Tensor", ("", "add", "Tensor")),
        ("linalg.qr", ("linalg", "qr", "")),
        ("paddle.add", ("paddle", "add", "")),
        ("prims.add", ("prims", "add", "")),
        ("torch.ops.mine.add", ("mine", "add", "")),
        ("torch.ops.mine.add.out", ("mine", "add", "out")),
        ("executorch.add", ("", "executorch", "add")),  # a profile's package, but not one of its namespaces
    ],
)
def test_profiles_say_which_parts_of_a_name_are_namespaces(text, parts):
    assert OpName.parse(text) == OpName(*parts)


@pytest.mark.parametrize("key", ["namespaces", "modules", "dispatchers", "dtype_modules", "op_prefixes"])
def test_the_words_of_the_profiles_are_those_that_a_toml_parser_finds(key):
    tables = [tomllib.loads(profile_text(name))["profile"] for name in profile_names()]
    assert Words(key).listed == {word for table in tables for word in table.get(key, ())} != set()


def test_a_diff_of_two_files_parses_no_profile():
    write("old.yaml", "version: 1\nmine: [add]\nmint.ops: {my_op: 1}\n")
    write("new.yaml", "version: 1\nmine: [div]\nmint.ops: {paddle.div: 1}\n")
    code = "import sys, opdiff; opdiff.diff('old.yaml', 'new.yaml'); print('tomllib' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
