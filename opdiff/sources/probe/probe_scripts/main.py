"""Running one script, and handing its report or its failure back in a file."""

from __future__ import annotations

import json
import os
import sys
from importlib import import_module, metadata

from .common import ProbeError


def main(script: str, name: str, answer_file: str) -> None:
    """Write the answer and end the process at once, whatever threads and exit handlers a framework has left."""
    os.chdir(os.path.dirname(answer_file))
    sys.argv[1:] = []
    try:
        text = json.dumps(_answer(script, name))
    except ProbeError as error:
        text = json.dumps({"error": str(error)})
    except (Exception, SystemExit) as error:
        cause = " ".join(str(error).split())[:500]
        text = json.dumps({"error": f"failed in {sys.executable}: {type(error).__name__}: {cause}"})
    with open(answer_file, "w", encoding="ascii") as stream:
        stream.write(text)
    os._exit(0)


def _answer(script: str, name: str) -> dict[str, object]:
    try:
        distribution = metadata.distribution(name)
    except metadata.PackageNotFoundError:
        hint = "name the environment's interpreter with --python"
        raise ProbeError(f"{name} is not installed for {sys.executable}; {hint}") from None
    report = import_module(f".ask_{script}", __package__).report(distribution)
    return {"version": distribution.version, "report": {"probe": script, **report}}
