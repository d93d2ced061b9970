"""What a pasted diff does not show, and numbers that are too large."""

from helpers import pair, refusal, run, write

HUNK = "--- a/a.yaml\n+++ b/a.yaml\n@@ -1,2 +1,3 @@\n ops:\n   - add\n+  - sub\n"


def test_the_files_that_it_only_mentions_are_named():
    mentions = "Only in old: gone.yaml\nBinary files a/x.onnx and /dev/null differ\n"
    assert "only names them: old/gone.yaml, x.onnx" in run("diff", write("change.diff", HUNK + mentions)).err


def test_a_huge_number_in_a_hunk_header():
    text = HUNK.replace("-1,2", f"-{'9' * 5000},2")
    assert "change.diff:3: a number in this hunk header is too large" in refusal("diff", write("change.diff", text))


def test_a_huge_number_in_a_list():
    assert "a.py:1: a number has too many digits" in refusal("show", write("a.py", f"OPS = ['a']; X = 0x{'9' * 5000}"))
    schema = "- func: f(Tensor x, int[" + "9" * 5000 + "] a={}) -> Tensor"
    assert "a defaults to 2" in run("check", *pair(schema.format(1), schema.format(2)), code=1).out
