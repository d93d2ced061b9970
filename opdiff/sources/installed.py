"""`installed:NAME`: a distribution's files, found through its metadata and never imported."""

from __future__ import annotations

import json
import re
import subprocess
import sys
from functools import partial
from importlib import metadata
from pathlib import Path

from opdiff import files
from opdiff.errors import OpdiffError
from opdiff.model import Release
from opdiff.sources import NAME
from opdiff.sources.base import Member, gather
from opdiff.sources.request import Request, normalise

# The first entry would be the current folder, where a stray json.py could stand in for the real one.
_PRINT_PATH = "import sys; sys.path[:] = filter(None, sys.path); import json; print(json.dumps(sys.path))"


def read(spelling: str, request: Request) -> Release:
    name = spelling.removeprefix("installed:")
    search = _search_path(request.python) if request.python else sys.path
    found = next(iter(metadata.distributions(name=name, path=search)), None) if re.fullmatch(NAME, name) else None
    if found is None:
        hint = "" if request.python else "; name the environment's interpreter with --python"
        raise OpdiffError(f"not installed for {request.python or sys.executable}{hint}", spelling)
    if found.files is None:
        raise OpdiffError("its installer kept no list of its files; give its folder instead", spelling)
    members = (
        Member(file.as_posix(), 0, partial(files.read_bytes, Path(str(file.locate()))))
        for file in found.files
        if file.parts[0] != ".." and request.wants(file.as_posix())
    )
    return gather(spelling, members, normalise(found.name), found.version)


def _search_path(python: str) -> list[str]:
    try:
        done = subprocess.run([python, "-c", _PRINT_PATH], capture_output=True, timeout=60, check=True, input=b"")
        return [str(entry) for entry in json.loads(done.stdout.splitlines()[-1])]
    except OSError as error:
        raise OpdiffError(f"cannot be run: {error.strerror}", python) from None
    except (subprocess.SubprocessError, ValueError, IndexError, TypeError):
        raise OpdiffError("does not answer as a Python interpreter", python) from None
