"""The probe of the real TensorFlow."""

import yaml

import opdiff


def test_definitions_and_kernels():
    [data] = opdiff.load("probe:tensorflow-cpu").files.values()
    ops = yaml.load(data, yaml.CSafeLoader)["ops"]["raw_ops"]
    assert list(ops["Conv2D"]["input_arg"]) == ["input", "filter"]
    assert ops["LeakyRelu"]["attr"]["alpha"]["default_value"] == {"f": 0.2}
    assert ops["TopK"]["deprecation"]["version"] == 7
    assert any("DT_FLOAT" in row["T"].split() for row in ops["AddV2"]["kernels"]["CPU"])
