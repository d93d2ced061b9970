"""Logs that name ops, such as `2024/05/17 21:44:13 skip func: add`."""

import re

from opdiff.config import ReadOptions
from opdiff.errors import OpdiffError
from opdiff.model import Document
from opdiff.tree import Node, Scalar, Seq, stream_of

# Where line breaks were lost, a name can run straight into the next entry's date, time or words.
_NEXT_ENTRY = r"\d{4}[/-]\d\d[/-]\d\d|\d\d:\d\d:\d\d|skip\s+func:"
_WRAPPED = (
    rf"\s+(?=\S+(?:[ \t]*$|\s+(?:{_NEXT_ENTRY})))"  # a name on the next line counts only if nothing else is there
)
_SKIP_FUNC = rf"skip\s+func:(?:[ \t]*|{_WRAPPED})((?:(?!{_NEXT_ENTRY})(?:\w|(?:[.-]|::)(?=\w)))+)"


def parse(text: str, reading: ReadOptions) -> Document:
    try:
        pattern = re.compile(reading.pattern or _SKIP_FUNC, re.M)
    except re.error as error:
        raise OpdiffError(f"the pattern '{reading.pattern}' is not a regular expression: {error}") from None
    group = next((name for name in ("op", "name") if name in pattern.groupindex), min(pattern.groups, 1))
    lines = text.replace("\r\n", "\n")
    items: list[Node] = []
    line, counted = 1, 0
    for match in pattern.finditer(lines):
        if name := (match[group] or "").strip():
            line += lines.count("\n", counted, match.start(group))
            counted = match.start(group)
            items.append(Scalar(name, '"', line))
    if not items and text.strip():
        wanted = f"the pattern '{reading.pattern}'" if reading.pattern else "'skip func: NAME'; give --pattern REGEX"
        raise OpdiffError(f"nothing in the log matches {wanted}")
    return Document(text, "log", stream_of([Seq(items, "lines", 1)]), literal_spans=((0, len(text)),))
