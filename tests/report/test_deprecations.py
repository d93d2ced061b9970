"""Deprecations under their own heading, and upstream's advice."""

from helpers import pair, report, run, wheel

TENSORFLOW = 'op {{ name: "Inv" input_arg {{ name: "x" type: DT_FLOAT }} {} }}\n'
NOTICE = 'deprecation { version: 17 explanation: "Use <Reciprocal>" }'


def onnx(version, *schemas):
    text = "".join(f"ONNX_OPERATOR_SET_SCHEMA({op}, {since}, OpSchema(){rest});\n" for op, since, rest in schemas)
    return wheel(version, {"onnx/defs/math/defs.cc": text}, name="onnx")


def test_a_deprecation_has_its_own_heading_in_every_report():
    sides = pair(TENSORFLOW.format(""), TENSORFLOW.format(NOTICE), "pbtxt")
    text = run("changelog", *sides).out
    assert '### Deprecated\n\n- `Inv` (in GraphDef version 17): "Use \\<Reciprocal\\>"\n' in text
    assert "Changed" not in text and "1 op deprecated" in text
    assert "Deprecated\n  ! Inv" in run("diff", *sides).out
    page = run("diff", *sides, "--format", "html").out
    assert ">Deprecated<" in page and "Use &lt;Reciprocal&gt;" in page
    [finding] = report("check", *sides)["findings"]
    assert (finding["rule"], finding["level"], finding["advice"]) == ("op-deprecated", "warning", "Use <Reciprocal>")


def test_a_removal_quotes_the_advice_and_is_no_rename():
    sides = pair("qr: {deprecated: Use `linalg_qr`.}\nabs: {}\n", "linalg_qr: {}\nabs: {}\n")
    assert '"Use `linalg_qr`."' in run("changelog", *sides).out.partition("### Added")[0]
    [finding] = report("check", *sides, code=1)["findings"]
    assert (finding["rule"], finding["advice"]) == ("op-removed", "Use `linalg_qr`.")


def test_an_opset_that_deprecates_is_no_gain():
    old = onnx("1", ("Scatter", 9, ""), ("Norm", 18, ""), ("Abs", 6, ""))
    deprecated = [("Scatter", 9, ""), ("Scatter", 11, ".Deprecate()"), ("Norm", 18, ".Deprecate()")]
    text = run("changelog", old, onnx("2", *deprecated, ("Abs", 6, ""), ("Abs", 13, ""))).out
    changed, _, notices = text.partition("### Deprecated")
    assert "`Scatter` (in opset 11)" in notices and "`Norm` (in opset 18)" in notices
    assert "**Breaking:** `Norm`: lost support" in changed  # its only version is now refused
    assert "Abs" in changed and "Scatter" not in changed
