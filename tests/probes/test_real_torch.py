"""The probes of the real torch and torchvision."""

import subprocess
import sys

import yaml

import opdiff


def ops_of(name):
    [data] = opdiff.load(f"probe:{name}").files.values()
    return {name: op for ops in yaml.load(data, yaml.CSafeLoader)["ops"].values() for name, op in ops.items()}


def test_torch_has_every_op_of_its_dispatcher():
    question = "import torch; print(*torch._C._dispatch_get_all_op_names())"
    ops = ops_of("torch")
    assert ops.keys() == set(subprocess.check_output([sys.executable, "-c", question], text=True).split())
    assert ops["aten::relu"]["func"] == "aten::relu(Tensor self) -> Tensor"
    assert "QuantizedCPU" in ops["quantized::add"]["dispatch"].split()


def test_torchvision_has_its_own_ops_and_none_that_torch_loads_for_it():
    ops = ops_of("torchvision")
    assert "CPU" in ops["torchvision::nms"]["dispatch"].split()
    assert {name.partition("::")[0] for name in ops} <= {"torchvision", "image", "video_reader"}
