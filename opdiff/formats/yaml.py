"""YAML, built in one pass over ruamel.yaml's parser events."""

from __future__ import annotations

import copy
import re
import warnings
from collections.abc import Iterable
from typing import Any

from _ruamel_yaml import CParser
from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from opdiff import limits
from opdiff.config import ReadOptions
from opdiff.errors import OpdiffError
from opdiff.formats.base import Format
from opdiff.model import Tree
from opdiff.tree import Map, Node, Scalar, Seq, canonical, children, is_blank, stream_of

_STANDARD = "tag:yaml.org,2002:"
_TRANSPARENT_TAGS = {_STANDARD + name for name in ("map", "seq", "set", "omap", "merge")}
_TYPE_TAGS = {_STANDARD + name for name in ("int", "float", "bool", "null")}


def read(text: str, options: ReadOptions) -> Tree:
    """The documents of a YAML file. An alias shares the nodes below its anchor."""
    return _parse(text, copy_aliases=False)


def read_for_editing(text: str, options: ReadOptions) -> Tree:
    """The same, but each alias gets nodes of its own, so that an edit can tell them apart."""
    return _parse(text, copy_aliases=True)


def _parse(text: str, copy_aliases: bool) -> Tree:
    """Try the C parser first: it is some 25 times quicker, but knows only YAML 1.1's syntax."""
    try:
        return _Builder(text, copy_aliases).build(iter(CParser(text).get_event, None))
    except (YAMLError, UnicodeError) as error:
        # On a large file a second opinion is slow, so ask only about `[aten::add]`, which the C parser refuses.
        if len(text) > limits.MIB and "unexpected ':'" not in str(error):
            raise _syntax_error(error, text) from None
    try:
        with warnings.catch_warnings(action="ignore"):
            return _Builder(text, copy_aliases).build(YAML(typ="rt").parse(text))
    # ruamel.yaml lets these out on odd directives, escapes and comments.
    except (YAMLError, AssertionError, NotImplementedError, ValueError, OverflowError, LookupError) as error:
        raise _syntax_error(error, text) from None


def _syntax_error(error: Exception, text: str) -> OpdiffError:
    mark = getattr(error, "problem_mark", None)
    line = mark.line + 1 if mark else text.count("\n", 0, getattr(error, "position", 0)) + 1
    lines = text.split("\n")
    line = min(line, len(lines))
    if re.match(r" *(?:- *)?\t|[^#]*:\t", lines[line - 1]):
        return OpdiffError("a tab is used for indentation; YAML needs spaces", line=line)
    problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
    context, start = getattr(error, "context", None), getattr(error, "context_mark", None)
    where = f" ({context} that starts on line {start.line + 1})" if context and start else ""
    return OpdiffError(f"not valid YAML: {problem}{where}", line=line)


class _Builder:
    def __init__(self, text: str, copy_aliases: bool) -> None:
        self.text = text
        self.copy_aliases = copy_aliases
        self.anchors: dict[str, Node] = {}
        self.measures: dict[Node, tuple[int, int]] = {}
        self.aliased = 0

    def build(self, stream: Iterable[Any]) -> Tree:
        # Pasted from a web page, these pass for part of a name and would quietly change the structure.
        if "\xa0" in self.text and (found := re.search(r"^ *+(?:-|[\w.]++:)?\xa0", self.text, re.M)):
            line = self.text.count("\n", 0, found.start()) + 1
            raise OpdiffError("a no-break space (U+00A0) stands where YAML needs an ordinary one", line=line)
        documents: list[Node] = []
        siblings = documents
        opened: list[tuple[Any, list[Node]]] = []
        literal_spans = []
        scalar_event = events.ScalarEvent
        node: Node
        for event in stream:
            kind = type(event)
            if kind is scalar_event:
                mark = event.start_mark
                node = Scalar(event.value, event.style or "", mark.line + 1, mark.index, event.end_mark.index)
                if node.style:
                    self._tidy_quoted(node)
                    if "#" in node.text:
                        literal_spans.append((node.start, node.end))
            elif kind is events.MappingStartEvent or kind is events.SequenceStartEvent:
                if len(opened) >= limits.NESTING:
                    raise limits.too_deep(event.start_mark.line + 1)
                opened.append((event, siblings))
                siblings = []
                continue
            elif kind is events.MappingEndEvent or kind is events.SequenceEndEvent:
                end, members = event.end_mark.index, siblings
                event, siblings = opened.pop()
                node = self._collection(event, members, end)
            else:
                if kind is events.AliasEvent:
                    siblings.append(self._alias(event, len(opened)))
                continue
            if event.ctag is not None:
                _apply_tag(node, str(event.tag))
            if event.anchor is not None:
                self.anchors[event.anchor] = node
            siblings.append(node)
        root = stream_of([node for node in documents if not is_blank(node)], len(self.text))
        has_aliases = self.aliased > 0
        return Tree(
            text=self.text,
            format="yaml",
            root=root,
            has_aliases=has_aliases,
            self_contained=not has_aliases and "%TAG" not in self.text,
            literal_spans=tuple(literal_spans),
        )

    def _tidy_quoted(self, node: Scalar) -> None:
        if node.style == ">":
            node.text = node.text.replace("\a", "")  # the round-trip parser marks each fold with a bell
        elif node.style == '"' and not node.text.isascii():
            node.text = node.text.encode("utf-16", "surrogatepass").decode("utf-16")  # joins JSON-style pairs

    def _collection(self, event: Any, members: list[Node], end: int) -> Node:
        mark = event.start_mark
        if type(event) is events.SequenceStartEvent:
            return Seq(members, "[" if event.flow_style else "block", mark.line + 1, mark.index, end)
        keys = [
            key if type(key) is Scalar else Scalar(canonical(key), '"', key.line, key.start, key.end)
            for key in members[::2]
        ]
        pairs = list(zip(keys, members[1::2], strict=True))
        return Map(pairs, "{" if event.flow_style else "block", mark.line + 1, mark.index, end)

    def _alias(self, event: Any, depth: int) -> Node:
        line = event.start_mark.line + 1
        original = self.anchors.get(event.anchor)
        if original is None:
            raise OpdiffError(f"the alias *{event.anchor} has no complete anchor before it", line=line)
        size, height = self._measure(original)
        self.aliased += size
        if self.aliased > limits.ALIASED_NODES:
            raise OpdiffError(f"aliases expand past the limit of {limits.ALIASED_NODES:,} values", line=line)
        if depth + height > limits.NESTING:
            raise limits.too_deep(line)
        node = _clone(original) if self.copy_aliases else copy.copy(original)
        node.alias_of, node.line, node.start, node.end = original, line, event.start_mark.index, event.end_mark.index
        self.measures[node] = size, height
        return node

    def _measure(self, node: Node) -> tuple[int, int]:
        """Size once expanded, in which a long text counts as several values, and height."""
        if isinstance(node, Scalar):
            return 1 + len(node.text) // 100, 0
        if node not in self.measures:
            keys = [key for key, _ in node.pairs] if isinstance(node, Map) else []
            below = [self._measure(child) for child in (*keys, *children(node))]
            self.measures[node] = 1 + sum(size for size, _ in below), 1 + max((h for _, h in below), default=0)
        return self.measures[node]


def _clone(node: Node) -> Node:
    clone = copy.copy(node)
    if isinstance(clone, Seq):
        clone.items = [_clone(item) for item in clone.items]
    elif isinstance(clone, Map):
        clone.pairs = [(copy.copy(key), _clone(value)) for key, value in clone.pairs]
        clone.fields = Map(clone.pairs).fields
    return clone


def _apply_tag(node: Node, tag: str) -> None:
    if isinstance(node, Scalar) and tag in ("!", _STANDARD + "str"):
        node.style = node.style or '"'
    elif isinstance(node, Scalar) and tag in _TYPE_TAGS:
        node.style = ""
    elif tag not in _TRANSPARENT_TAGS and tag != "!":
        node.tag = tag.replace(_STANDARD, "!!") if tag.startswith((_STANDARD, "!")) else f"!<{tag}>"


FORMAT = Format(
    name="yaml",
    read=read,
    read_for_editing=read_for_editing,
    extensions=(".yaml", ".yml"),
    clues=(
        # A key that opens a list or mapping.
        r"^[^\s#]+ ?:(?:[ \t]+[\[{&]|[ \t]*(?:#.*)?\r?\n(?:[ \t]*(?:#.*)?\r?\n)*+(?: *- | +\S+:\s))",
        # A list item that is a name or a record.
        r"^- +(?:\w+ ?: |\S+[ \t]*(?:#.*)?\r?$)|\A\s*[\[{]",
        # Nothing but `name: value` lines.
        r"\A(?:[ \t]*+(?:#.*+)?\r?\n)*+\S+: +\S+(?:[ \t]*+(?:#.*+)?\r?\n(?:\S+: +\S+)?)*+\Z",
    ),
)
