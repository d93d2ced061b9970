"""Reading modules and notebooks."""

import io
import json

import pytest
from helpers import commit, pair, read, run, tree, write

from opdiff import limits
from opdiff.files.notebooks import notebook_without_outputs

NEW = "- func: flip(Tensor self) -> Tensor\n"
OLD = NEW + "- func: qr(Tensor self) -> Tensor\n"


def test_a_file_that_does_not_parse_is_named_and_the_rest_are_read():
    files = {
        "broken.py": "x = 1\ndef f(:\n",
        "also.py": "torch.qr(\n",
        "nul.py": "\0",
        "latin.py": "# coding: latin-1\nimport torch\ntorch.qr('é')\n".encode("latin-1"),
    }
    result = json.loads(run("impact", *pair(OLD, NEW), tree("src", files), "--format", "json", code=2).out)
    assert [error["file"] for error in result["errors"]] == ["src/also.py", "src/broken.py", "src/nul.py"]
    assert [(finding["path"], finding["line"]) for finding in result["findings"]] == [("latin.py", 3)]


def notebook(*cells):
    listed = [{"cell_type": kind, "source": source.splitlines(keepends=True)} for kind, source in cells]
    return json.dumps({"cells": listed}, indent=1)


def test_a_notebook_is_searched_as_one_module_with_the_lines_of_its_file():
    text = notebook(
        ("code", "%matplotlib inline\n!pip install x\nimport torch as t"),
        ("markdown", "t.qr(x)"),
        ("code", "ls -l data set"),
        ("code", "if x:\n    !ls\ny = 1\n%time t.qr(y)\n"),
    )
    result = run("impact", *pair(OLD, NEW), tree("src", {"study.ipynb": text}), "--format", "json", code=1)
    [finding] = json.loads(result.out)["findings"]
    assert "%time t.qr(y)" in text.splitlines()[finding["line"] - 1]
    assert result.err.count("this cell is not valid Python") == 1


def test_json_that_is_no_notebook_is_named():
    result = run("impact", *pair(OLD, NEW), write("a.ipynb", '["qr"]'), code=2)
    assert "a.ipynb" in result.err and "not a Jupyter notebook" in result.err


@pytest.mark.parametrize("magic", ["%%timeit y = torch.qr(x)\npass", "%timeit -n 10 -q torch.qr(x)"])
def test_the_statement_of_a_magic_is_read(magic):
    run("impact", *pair(OLD, NEW), write("a.ipynb", notebook(("code", "import torch"), ("code", magic))), code=1)


def with_output(output):
    cells = [
        {"cell_type": "code", "outputs": [output], "source": ['import torch  # ]} " \\']},
        {"cell_type": "code", "outputs": [], "source": ["torch.qr(x)"]},
    ]
    return json.dumps({"cells": cells, "metadata": {"widgets": {"state": {"of": output}}}}, indent=1)


def findings_in(*mine):
    result = json.loads(run("impact", *pair(OLD, NEW), *mine, "--format", "json", code=1).out)
    return [(finding["path"], finding["line"]) for finding in result["findings"]]


def line_of_finding(path):
    [(_, line)] = findings_in(path)
    return read(path).splitlines()[line - 1].strip()


def test_a_notebooks_outputs_may_be_deeper_and_denser_than_the_limits(monkeypatch):
    monkeypatch.setattr(limits, "VALUES", 500)
    output = {"data": {"deep": json.loads("[" * 150 + "]" * 150), "many": list(range(1000)), "text": '"]}\\'}}
    assert line_of_finding(write("a.ipynb", with_output(output))) == '"torch.qr(x)"'


@pytest.mark.parametrize("chunk_size", [1, 2, 3, 7, 1000])
def test_outputs_are_dropped_wherever_a_chunk_ends(monkeypatch, chunk_size):
    monkeypatch.setattr(limits, "MIB", chunk_size)
    text = with_output({"text": ['\\"[', "\\\\", '{"'], "data": {"a": [[1], {}]}})
    kept = notebook_without_outputs(io.BytesIO(text.encode()), len(text))
    assert json.loads(kept) == json.loads(with_output({}))
    assert kept.count(b"\n") == text.count("\n")


USE = "import torch\ntorch.qr(x)\n"


def test_a_script_without_an_extension_is_known_by_its_first_line():
    files = {
        "bin/train": "#!/usr/bin/env python3\n" + USE,
        "bin/serve": "#!/usr/bin/env -S uv run --script\n" + USE,
        "bin/old": "#!/usr/bin/python\n" + USE,
        "bin/setup": "#!/bin/sh\npython <<EOF\n" + USE + "EOF\n",
        "bin/program": b"\x7fELF\0\xff",
        "README": USE,
    }
    assert findings_in(tree("src", files), "--exclude", "bin/old") == [("bin/serve", 3), ("bin/train", 3)]


def test_a_named_script_needs_no_first_line():
    assert line_of_finding(write("train", USE)) == "torch.qr(x)"
    assert line_of_finding(write("ops", "- flip\n- qr\n")) == "- qr"


def test_a_notebooks_outputs_may_be_larger_than_the_limit_for_a_file(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", limits.MIB)
    notebook = write("a.ipynb", with_output({"data": {"image/png": "A" * 2 * limits.MIB}}))
    assert line_of_finding(notebook) == '"torch.qr(x)"'


def test_a_notebook_in_git_may_be_as_large(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", limits.MIB)
    commit({"a.ipynb": with_output({"data": {"image/png": "A" * 2 * limits.MIB}})})
    assert "'qr' was removed" in run("impact", *pair(OLD, NEW), "git:HEAD", code=1).out
