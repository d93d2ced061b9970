"""JSON. The standard library judges the syntax; a scan of the tokens adds the positions that it does not keep."""

import json
import re

from opdiff import limits
from opdiff.config import ReadOptions
from opdiff.errors import OpdiffError
from opdiff.formats.base import Format
from opdiff.model import Tree
from opdiff.tree import Map, Node, Scalar, Seq, from_data, stream_of

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\[\]{}\n]|[^\s,:\[\]{}"]+')


def _cause(error: ValueError, text: str) -> str:
    offset = getattr(error, "pos", 0)
    before, after = text[:offset].rstrip(), text[offset : offset + 2]
    if after.startswith(("//", "/*", "#")):
        return "JSON has no comments"
    if before.endswith(",") and after.startswith(("]", "}")):
        return "a trailing comma"
    return getattr(error, "msg", str(error)) if text.strip() else "the file is empty"


def read(text: str, options: ReadOptions) -> Tree:
    try:
        json.loads(text)
    except RecursionError:
        raise limits.too_deep() from None
    except ValueError as error:
        raise OpdiffError(f"not valid JSON: {_cause(error, text)}", line=getattr(error, "lineno", None)) from None
    siblings: list[Node] = []
    opened: list[tuple[int, int, list[Node]]] = []
    line = 1
    for token in _TOKEN.finditer(text):
        word = token[0]
        if word == "\n":
            line += 1
        elif word in "[{":
            if len(opened) >= limits.NESTING:
                raise limits.too_deep(line)
            opened.append((line, token.start(), siblings))
            siblings = []
        elif word in "]}":
            members = siblings
            first_line, start, siblings = opened.pop()
            if word == "]":
                siblings.append(Seq(members, "[", first_line, start, token.end()))
            else:
                keys = [key for key in members[::2] if isinstance(key, Scalar)]
                siblings.append(Map(list(zip(keys, members[1::2], strict=True)), "{", first_line, start, token.end()))
        else:
            node = from_data(json.loads(word), line)
            node.start, node.end = token.span()
            siblings.append(node)
    return Tree(
        text=text, format="json", root=stream_of(siblings), literal_spans=((0, len(text)),), self_contained=True
    )


FORMAT = Format(
    name="json", read=read, read_for_editing=read, extensions=(".json",), clues=(r'\A\s*(?:\{\s*["}]|\[\s*["{\[\]])',)
)
