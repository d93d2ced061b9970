"""Every format that opdiff reads. Their clues are tried in this order."""

from opdiff.errors import OpdiffError, suggestion
from opdiff.read import python
from opdiff.read.formats import json, log, ort, pattern, pbtxt, table, text, yaml
from opdiff.read.formats.base import Format
from opdiff.read.python import registrations

_REGISTERED = (
    log.FORMAT,
    ort.FORMAT,
    pbtxt.FORMAT,
    json.FORMAT,
    text.FORMAT,
    python.FORMAT,
    yaml.FORMAT,
    table.FORMAT,
    table.MARKDOWN,
    pattern.FORMAT,
    registrations.FORMAT,
)

FORMATS = {format.name: format for format in _REGISTERED}


def format_named(name: str) -> Format:
    """The format that --as or the configuration names."""
    if name not in FORMATS:
        raise OpdiffError(f"unknown format '{name}'{suggestion(name, list(FORMATS))}")
    return FORMATS[name]
