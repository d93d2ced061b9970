"""What `opdiff check --accept` writes."""

from __future__ import annotations

import glob
import tomllib
from collections.abc import Iterable
from pathlib import Path

from opdiff import files
from opdiff.config import Config
from opdiff.errors import OpdiffError
from opdiff.model import Finding
from opdiff.splice.emit import double_quoted


def append_waivers(config: Config, findings: Iterable[Finding], reason: str, until: str | None) -> Path:
    """`until` keeps a waiver for this release from excusing the same break in a later one."""
    if not reason.strip():
        raise OpdiffError("a waiver needs a reason")
    path = config.toml.path or Path("opdiff.toml")
    before = files.read_bytes(path) if config.toml.path else b""
    header = "[[tool.opdiff.waive]]" if path.name == "pyproject.toml" else "[[waive]]"
    tables = []
    for finding in findings:
        exact = {"rule": finding.rule, "path": finding.path, "section": finding.section, "op": finding.op}
        fields = {name: glob.escape(value) for name, value in exact.items() if value is not None}
        fields |= {"until": until} if until else {}
        tables.append(
            "".join([f"{header}\n", *(f"{k} = {double_quoted(v)}\n" for k, v in {**fields, "reason": reason}.items())])
        )
    gap = "" if not before else "\n" if before.endswith(b"\n") else "\n\n"
    after = before + (gap + "\n".join(dict.fromkeys(tables))).replace("\n", files.newline_of(config.toml.text)).encode()
    try:
        tomllib.loads(files.decode(after))
    except tomllib.TOMLDecodeError:
        raise OpdiffError(f"cannot add {header} to waivers that are written inline", str(path)) from None
    files.write(path, after)
    return path
