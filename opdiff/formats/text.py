"""One name per line, with # comments."""

import re

from opdiff.config import ReadOptions
from opdiff.errors import OpdiffError
from opdiff.formats.base import Format
from opdiff.model import Tree
from opdiff.tree import Node, Scalar, Seq, stream_of

_LINE = re.compile(r"([ \t]*)((?!#)(?:[ \t]*+[^\s#][^ \t\r\n]*+)*+)?[^\r\n]*(?:\r\n?|\n|\Z)")
_NAME = re.compile(r"[\w.]+(?:(?:::?|[/@$-])[\w.]+)*")


def read(text: str, options: ReadOptions) -> Tree:
    items: list[Node] = []
    strays = []
    for number, line in enumerate(_LINE.finditer(text), 1):
        if line[2]:
            items.append(scalar := Scalar(line[2], '"', number, *line.span(2)))
            if not _NAME.fullmatch(scalar.text):
                strays.append(scalar)
    # A rare slip in a real list is for lint to report; anything more means that this is some other kind of file.
    if not options.format and strays:
        prose = [stray for stray in strays if len(re.split(r"[\s,;]+", stray.text)) > 2]
        if prose or len(strays) > max(len(items) // 10, len(items) > 3):
            first = (prose or strays)[0]
            cause = f"not a list of names: '{first.text[:60]}' is not one; name the format with --as FORMAT"
            raise OpdiffError(cause, line=first.line)
    return Tree(text=text, format="text", root=stream_of([Seq(items, "lines", 1, 0, len(text))]))


# The clue is to TOML and INI. They could pass for Python, and this reader refuses them.
FORMAT = Format(name="text", read=read, read_for_editing=read, clues=(r"^\[[\w.]+\][ \t]*\r?\n\w+ *=",))
