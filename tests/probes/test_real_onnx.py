"""The probes of the real onnx and ONNX Runtime, held to what these do with a model."""

import onnx
import onnxruntime
import pytest
import yaml
from helpers import run
from onnx import helper
from onnxruntime.capi import onnxruntime_pybind11_state as registry

import opdiff


def probe(name):
    [data] = opdiff.load(f"probe:{name}").files.values()
    return yaml.load(data, yaml.CSafeLoader)


@pytest.fixture(scope="module")
def runtime():
    return probe("onnxruntime")


def loads(op, ir_version, opset):
    x, y = (helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1]) for name in "xy")
    graph = helper.make_graph([helper.make_node(op, ["x"], ["y"])], "g", [x], [y])
    model = helper.make_model(graph, ir_version=ir_version, opset_imports=[helper.make_opsetid("", opset)])
    try:
        onnxruntime.InferenceSession(model.SerializeToString(), providers=["CPUExecutionProvider"])
    except (registry.Fail, registry.InvalidArgument, registry.NotImplemented):
        return False
    return True


@pytest.mark.parametrize("name", ["onnx", "onnxruntime"])
def test_a_second_probe_has_the_same_bytes(name):
    run("snapshot", "add", f"probe:{name}")
    assert "already stored" in run("snapshot", "add", f"probe:{name}").err


def test_the_limits_are_those_of_loading(runtime):
    ir_version, opset = runtime["ir_version"], runtime["opsets"]["ai.onnx"]
    assert loads("Abs", ir_version, opset)
    assert not loads("Abs", ir_version + 1, opset) and not loads("Abs", ir_version, opset + 1)


def test_every_kernel_is_there(runtime):
    for kernel in registry.get_all_opkernel_def():
        first, last = kernel.version_range
        opsets = first if first == last else f"{first}+" if last > 1000 else f"{first}-{last}"
        rows = runtime["ops"][kernel.domain or "ai.onnx"][kernel.op_name]["kernels"][kernel.provider][opsets]
        for parameter, types in kernel.type_constraints.items():
            tensors = {each[len("tensor(") : -1] for each in types if each.startswith("tensor(")}
            assert any(tensors <= set(row.get(parameter, "").split()) for row in rows)


def test_a_function_op_is_marked(runtime):
    ops = runtime["ops"]["ai.onnx"]
    assert ops["Mish"]["schemas"][18]["function"] and loads("Mish", 8, 18)
    assert ops["SequenceMap"]["schemas"][17]["function"]
    assert "function" not in ops["Abs"]["schemas"][1] and not loads("Abs", 8, 1)


def test_every_version_of_every_schema(runtime):
    domains = probe("onnx")["ops"]
    for schema in onnx.defs.get_all_schemas_with_history():
        version = domains[schema.domain or "ai.onnx"][schema.name]["schemas"][schema.since_version]
        assert version.get("deprecated", False) == schema.deprecated
        assert version.get("attributes", {}).keys() == schema.attributes.keys()
    ops = domains["ai.onnx"]
    assert ops["Clip"]["schemas"][11]["inputs"] == ["T input", "T? min", "T? max"]
    assert ops["LeakyRelu"]["schemas"][6]["attributes"] == {"alpha": "float = 0.01"}
    assert ops["Softsign"]["schemas"][1]["bodies"][18][-1].startswith("output = Div(input, ")
    assert ops["TopK"]["schemas"][11] == runtime["ops"]["ai.onnx"]["TopK"]["schemas"][11]
