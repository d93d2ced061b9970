"""Every command matches names in the same way."""

import pytest
from helpers import briefs, pair, report, run, write


def both(mine, theirs, *flags, suffix="yaml"):
    first, second = pair(mine, theirs, suffix)
    return report("coverage", first, "--against", second, *flags)["both"]


@pytest.mark.parametrize(
    "backend",
    [
        "supported: [add]\nunsupported: [fft]",
        "ops: [add, fft]\nblacklist: [fft]",
        "- {op: add}\n- {op: fft, supported: false}",
        "add: {cpu: true}\nfft: {cpu: false}",
    ],
)
def test_an_unsupported_op_covers_nothing(backend):
    assert both("[add, fft]", backend) == both(backend, "[add, fft]") == ["add"]
    mine, other = pair("ops: [add, fft]", backend)
    assert "'fft' is known, but as an op that is not supported" in run("lint", mine, "--against", other, code=1).out
    run("lint", write("skip.yaml", "skipped: [fft]"), "--against", other)


def test_a_deny_list_can_be_asked_about():
    assert both("[add, fft]", "supported: [add]\nunsupported: [fft]", "--against-section", "unsupported") == ["fft"]


def test_a_domain_is_part_of_a_name():
    mine, theirs = "ai.onnx;20;Gelu,Relu\ncom.microsoft;1;Gelu\n", "com.microsoft;1;Gelu,Relu\n"
    assert both(mine, theirs, suffix="config") == ["com.microsoft::Gelu"]
    assert both(mine, theirs, "--drop-namespace", suffix="config") == ["Gelu", "Relu"]
    names = write("mine.txt", "Relu\nai.onnx::Gelu\n")
    assert report("coverage", names, "--against", "new.config")["both"] == ["Relu"]


@pytest.mark.parametrize(
    ("mine", "theirs", "expected"),
    [
        ("[tosa.add, chlo.erf, own]", "[add, erf]", ["add", "erf"]),
        ("[stablehlo.add, stablehlo.dot]", "[tosa.add, tosa.mul]", ["add"]),
        ("[add.Tensor, mul.Tensor]", "[add.Tensor, div.Tensor]", ["add.Tensor"]),
        ("[select.int, mul]", "[select, int]", ["select.int"]),
    ],
)
def test_any_namespace_can_be_dropped(mine, theirs, expected):
    assert both(mine, theirs, "--drop-namespace") == expected


def test_a_declared_rename_holds_in_any_spelling():
    write("opdiff.toml", '[[rename]]\nfrom = "qr"\nto = "linalg_qr"\n')
    files = pair("ops: [aten::qr, aten::qr.Q]", "ops: [aten::linalg_qr]")
    assert briefs(*files) == ["removed ops aten::qr.Q", "renamed ops aten::linalg_qr"]
