"""Run by `impact_truth.py` in an environment that has torch: which of the references on standard input work there?"""

import dis
import importlib
import inspect
import json
import re
import sys
import warnings

NAMESPACES = """
    Tensor autograd cuda cuda.amp distributed distributions fft fx hub jit linalg multiprocessing nn nn.Module
    nn.functional nn.init nn.quantized nn.utils onnx optim optim.Optimizer optim.lr_scheduler profiler quantization
    serialization sparse special testing utils.data
"""


def every_name() -> list[str]:
    """The names without an underscore at their start, in torch and the namespaces above."""
    owners = ["torch", *(f"torch.{name}" for name in NAMESPACES.split())]
    return [f"{owner}.{name}" for owner in owners for name in dir(lookup(owner)) if not name.startswith("_")]


def lookup(name: str) -> object:
    """What a dotted name is, with submodules imported on the way. One that has a `:` is imported from up to there."""
    module, colon, rest = name.partition(":")
    if not colon:
        module, _, rest = name.partition(".")
    found = importlib.import_module(module)
    for part in filter(None, rest.split(".")):
        if inspect.ismodule(found) and not hasattr(found, part):
            importlib.import_module(f"{found.__name__}.{part}")
        found = getattr(found, part)
    return found


def only_raises(function: object) -> bool:
    """Whether a function has no way to return, and says that it was removed."""
    if not inspect.isfunction(function):
        return False
    if function.__code__.co_names[:1] == ("_linalg_utils",) or "torch._linalg_utils" in function.__code__.co_names:
        return only_raises(lookup(f"torch._linalg_utils.{function.__code__.co_names[1]}"))  # it only hands on
    returns = any(step.opname.startswith("RETURN") for step in dis.get_instructions(function))
    return not returns and bool(re.search("removed|deprecated", str(function.__code__.co_consts)))


def binds(function: object, call: dict) -> bool:
    """Compiled functions without a signature are taken to bind."""
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return True
    bind = signature.bind_partial if call["unpacks"] else signature.bind
    try:
        bind(*[None] * call["positional"], **dict.fromkeys(call["keywords"]))
    except TypeError:
        return False
    return True


def state_of(name: str, call: dict | None) -> str:
    """`works`, `gone` or `misfit`; or `unknown` if a third package is missing."""
    try:
        found = lookup(name)
    except ImportError as error:
        return "gone" if (error.name or "").startswith("torch") else "unknown"
    except AttributeError:
        return "gone"
    except RuntimeError:  # a class that another package would register
        return "unknown"
    if only_raises(found):
        return "gone"
    return "works" if call is None or binds(found, call) else "misfit"


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    asked = json.load(sys.stdin)
    print(json.dumps(every_name() if asked is None else [state_of(*reference) for reference in asked]))
