"""Bytes to a Document. Each format is a module with `parse(text, reading) -> Document`."""

from __future__ import annotations

import re
from importlib import import_module

from opdiff import files
from opdiff.config import FORMATS, ReadOptions
from opdiff.errors import OpdiffError, suggestion
from opdiff.formats.detect import detect_format, split_title
from opdiff.model import Document

_CONFLICT_MARKER = re.compile(r"^(?:<{7}|>{7})(?: |\r?$)", re.M)


def parse(data: bytes, path: str, reading: ReadOptions, *, for_editing: bool = False) -> Document:
    """Parse a file. Errors carry a line but no file name: the caller knows best what to call it."""
    text = files.decode(data)
    if "\0" in text:
        raise OpdiffError("not UTF-8 text: it holds NUL bytes", line=text.count("\n", 0, text.index("\0")) + 1)
    if ("<<<<<<<" in text or ">>>>>>>" in text) and (marker := _CONFLICT_MARKER.search(text)):
        line = text.count("\n", 0, marker.start()) + 1
        raise OpdiffError("a merge conflict marker is left in the file; resolve the conflict first", line=line)
    if text.startswith("```"):
        raise OpdiffError("the file starts with a Markdown code fence; remove the ``` lines", line=1)
    title, body = split_title(text)
    name = reading.format or ("log" if reading.pattern else detect_format(title or path, body))
    if name not in FORMATS:
        raise OpdiffError(f"unknown format '{name}'{suggestion(name, list(FORMATS))}")
    module = import_module(f"opdiff.formats.{name}")
    document: Document = (module.parse_round_trip if for_editing and name == "yaml" else module.parse)(body, reading)
    return document._replace(text=text, bom=data.startswith(b"\xef\xbb\xbf"))
