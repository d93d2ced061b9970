"""What a changelog's first sentence counts as one op."""

from helpers import run, tree, wheel


def test_two_functions_of_one_name_are_two_ops_and_two_names_of_one_function_are_not():
    def files(arguments):
        own = f"def reshape({arguments}): ...\n"
        return {"tiny/__init__.py": "from tiny.lax import reshape\n", "tiny/lax.py": own, "tiny/numpy.py": own}

    sides = tree("old", files("x, shape")), tree("new", files("x"))
    assert "affect 2 ops" in run("changelog", *sides, "--api", "tiny.lax", "--api", "tiny.numpy").out
    assert "affect 1 op." in run("changelog", *sides, "--api", "tiny.lax", "--api", "tiny").out


def test_constants_are_counted_apart():
    code = "import math\npi = math.pi\nraw = float16 = VarType.X\ndef add(x): ...\ndef sin(x): ...\n__all__ = %r\n"
    old = wheel("1.0", {"paddle/__init__.py": code % ["add"]}, name="paddlepaddle")
    new = wheel("1.1", {"paddle/__init__.py": code % ["add", "sin", "pi", "raw", "float16"]}, name="paddlepaddle")
    text = run("changelog", old, new).out
    assert "1 op added; 3 constants added." in text and "constants: `float16`, `pi`, `raw`" in text


def test_an_op_that_two_lists_write_differently_counts_once():
    old = tree("old", {"a_ops.yaml": "[mul]", "b_ops.yaml": "ops: [mul]"})
    new = tree("new", {"a_ops.yaml": "[mul, add.out]", "b_ops.yaml": "ops: [mul, add_out]"})
    assert "1 op added." in run("changelog", old, new).out


def test_two_names_that_one_list_has_count_as_two():
    old, new = tree("old", {"ops.yaml": "[mul]"}), tree("new", {"ops.yaml": "[mul, std.dim, std_dim]"})
    assert "2 ops added." in run("changelog", old, new).out
