"""Small ONNX models and archives of torch.export."""

import json
import zipfile
from pathlib import Path

import onnx
import onnx.parser
from helpers import write


def onnx_model(path, text, opsets='"" : 17', ir_version=8):
    """A model from ONNX's own text syntax."""
    model = onnx.parser.parse_model(f"<ir_version: {ir_version}, opset_import: [{opsets}]>\n{text}")
    return write(path, model.SerializeToString())


def chain(path, *ops, dtype="double", opset=17, ir_version=8, weights=0):
    """Ops of one input and one output, one after another, in nodes called node0, node1 and so on."""
    nodes = [onnx.helper.make_node(op, [f"v{n}"], [f"v{n + 1}"], name=f"node{n}") for n, op in enumerate(ops)]
    element = getattr(onnx.TensorProto, dtype.upper())
    ends = [[onnx.helper.make_tensor_value_info(f"v{n}", element, [2])] for n in (0, len(ops))]
    unused = onnx.helper.make_tensor("w", onnx.TensorProto.UINT8, [weights], bytes(weights), raw=True)
    graph = onnx.helper.make_graph(nodes, "g", *ends, [unused])
    imports = [onnx.helper.make_opsetid("", opset)]
    return write(path, onnx.helper.make_model(graph, ir_version=ir_version, opset_imports=imports).SerializeToString())


def torch_graph(*targets, dtype=7):
    """A target may come with a further argument, such as a graph."""
    nodes = []
    for number, target in enumerate(targets):
        target, *further = target if isinstance(target, tuple) else (target,)
        arguments = [{"name": "", "arg": argument} for argument in ({"as_tensor": {"name": "x"}}, *further)]
        nodes.append({"target": target, "inputs": arguments, "outputs": [], "name": f"node{number}"})
    return {"nodes": nodes, "tensor_values": {"x": {"dtype": dtype}}}


def exported(path, *targets, member="model/models/model.json", weights=0, dtype=7):
    """An archive laid out as torch.export.save does it."""
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(member, json.dumps({"graph_module": {"graph": torch_graph(*targets, dtype=dtype)}}))
        archive.writestr("model/data/weights/weight_0", bytes(weights))
    return Path(path)
