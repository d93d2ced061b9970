"""The geometry of a document's text: where each member of a collection starts and ends, and its comments."""

from __future__ import annotations

import re
from collections import Counter
from functools import cached_property
from typing import NamedTuple

from opdiff.errors import OpdiffError
from opdiff.files import newline_of
from opdiff.formats.comments import comments
from opdiff.model import Tree
from opdiff.tree import Map, Node, Remarks, Scalar, Seq, children, collections, is_blank

LINE_STYLES = ("block", "lines", "module", "stream")

_GAP = r"(?:\s+|#[^\n]*)*+"
_DASH = re.compile(r"(?:\s+|#[^\n]*|[&!]\S*)*+-")
_COLON = re.compile(r"[ \t]*:")
_COMMA = re.compile(rf"{_GAP},")
_BESIDE = re.compile(r"(?:[ \t]*,)?([ \t]*#[^\r\n]*)")
_PROPERTIES = re.compile(r"(?:[ \t]+[&!]\S*)*")


class Extent(NamedTuple):
    """An item with its dash, or a key with its value. `head` is just past the dash or the colon."""

    key: Scalar | None
    value: Node
    start: int
    head: int
    end: int


def is_block(node: Node) -> bool:
    return not isinstance(node, Scalar) and node.style in LINE_STYLES and node.alias_of is None


class Geometry:
    def __init__(self, document: Tree) -> None:
        self.document = document
        self.newline = newline_of(document.text)
        # Every line ends in a newline here; whoever edits takes the extra one off again.
        self.padded = bool(document.text) and not document.text.endswith("\n")
        self.text = document.text + self.newline * self.padded
        self._members: dict[int, list[Extent]] = {}
        self._places: dict[int, dict[int, int]] = {}

    def line_start(self, offset: int) -> int:
        return self.text.rfind("\n", 0, offset) + 1

    def next_line(self, offset: int) -> int:
        return self.text.find("\n", offset) + 1 or len(self.text)

    def line_at(self, offset: int) -> str:
        return self.text[self.line_start(offset) : self.next_line(offset)]

    def lead(self, offset: int) -> str:
        """What stands before `offset` on its line."""
        return self.text[self.line_start(offset) : offset]

    def starts_line(self, offset: int) -> bool:
        while offset and self.text[offset - 1] in " \t":
            offset -= 1
        return not offset or self.text[offset - 1] == "\n"

    def indent(self, offset: int) -> str:
        """The white space that lines something up under `offset`."""
        return re.sub(r"[^\t]", " ", self.lead(offset))

    def comma_after(self, member: Extent) -> int | None:
        found = _COMMA.match(self.text, member.end)
        return found.end() - 1 if found else None

    def after_properties(self, offset: int) -> int:
        """Past any anchor and tag that follow on the same line."""
        found = _PROPERTIES.match(self.text, offset)
        return found.end() if found else offset

    def members(self, node: Seq | Map) -> list[Extent]:
        if id(node) not in self._members:
            found: list[Extent] = []
            for key, value in node.pairs if isinstance(node, Map) else ((None, item) for item in node.items):
                if key is not None and node.style != "stream":
                    colon = _COLON.match(self.text, key.end)
                    start, head = key.start, colon.end() if colon else key.end
                elif node.style == "block":
                    dash = _DASH.match(self.text, found[-1].end if found else self._first_dash(node))
                    if not dash:
                        raise OpdiffError("this list is laid out in a way that opdiff cannot edit", line=value.line)
                    start, head = dash.end() - 1, dash.end()
                else:
                    start = head = value.start
                found.append(Extent(key, value, start, head, self._end(value, head)))
            self._members[id(node)] = found
        return self._members[id(node)]

    def _first_dash(self, node: Node) -> int:
        # For a list that is not indented under its key, the round-trip parser's mark lies just past the dash.
        return node.start - (self.text[node.start - 1 : node.start] == "-")

    def _end(self, value: Node, head: int) -> int:
        if isinstance(value, Seq | Map) and is_block(value):
            members = self.members(value)
            return value.end if value.style == "module" or not members else members[-1].end
        if is_blank(value) and value.alias_of is None:
            return self.after_properties(head)
        if value.style in ("|", ">") and value.alias_of is None:
            return self._block_scalar_end(value)
        return value.end

    def _block_scalar_end(self, value: Node) -> int:
        """The parsers' marks take in the blank lines and comments that follow."""
        assert isinstance(value, Scalar)
        last = value.text.rstrip().rpartition("\n")[2].split()[-1:]
        lines = self.text[value.start : value.end].split("\n")
        while len(lines) > 1 and (not lines[-1].strip() or lines[-1].split()[-1:] != last):
            lines.pop()
        return value.start + len("\n".join(lines).rstrip("\r"))

    def place(self, parent: Seq | Map, value: Node) -> int | None:
        if id(parent) not in self._places:
            self._places[id(parent)] = {id(child): place for place, child in enumerate(children(parent))}
        return self._places[id(parent)].get(id(value))

    @cached_property
    def comments(self) -> dict[int, str]:
        return dict(comments(self.document))

    @cached_property
    def comment_counts(self) -> Counter[str]:
        return Counter(self.comments.values())

    @cached_property
    def written(self) -> set[int]:
        """The collections that stand in the text in their own right, and not through an alias."""
        return {id(node) for node in collections(self.document.root)}

    def is_written(self, node: Node) -> bool:
        """Whether a collection stands in the text in its own right, and not through an alias."""
        return id(node) in self.written

    def comment_on_line(self, line_start: int) -> str | None:
        """The line's comment, if that is all it holds."""
        line = self.text[line_start : self.next_line(line_start)]
        return self.comments.get(line_start + len(line) - len(line.lstrip(" \t")))

    def above(self, member: Extent) -> list[int]:
        """The starts of the comment lines that stand directly above a member, top first."""
        starts: list[int] = []
        line = self.line_start(member.start) if self.comments and self.starts_line(member.start) else 0
        while line and self.comment_on_line(line := self.line_start(line - 1)) is not None:
            starts.append(line)
        return starts[::-1]

    def beside(self, member: Extent) -> re.Match[str] | None:
        """The comment at the end of a member's own line; group 1 is it, with the space before it."""
        if is_block(member.value) and (
            self.document.format != "yaml" or not self.starts_line(self.first_start(member))
        ):
            return None
        found = _BESIDE.match(self.text, self.after_properties(member.head) if is_block(member.value) else member.end)
        return found if found and self.document.format != "json" else None

    def first_start(self, member: Extent) -> int:
        value = member.value
        inner = self.members(value) if isinstance(value, Seq | Map) else []
        return inner[0].start if inner else value.start

    def spaced(self, member: Extent) -> bool:
        """Whether a blank line stands above a member and its comments."""
        if not self.starts_line(member.start):
            return False
        top = min([self.line_start(member.start), *self.above(member)])
        return top > 0 and not self.line_at(top - 1).strip()

    def annotate(self, parent: Seq | Map, value: Node, shared: Counter[str] | None = None) -> None:
        """Attach comments to a member and all inside it. Those above it count only if `shared` has fewer of them."""
        place = self.place(parent, value)
        if place is None or id(parent) not in self.written:
            return
        member = self.members(parent)[place]
        above = [self.comment_on_line(start) or "" for start in self.above(member)]
        heading = above[-1] if above else ""
        if shared is not None:
            above = [comment for comment in above if self.comment_counts[comment] > shared[comment]]
        beside = self.beside(member) if self.comments else None
        value.remarks = Remarks(tuple(above), beside[1].rstrip() if beside else "", self.spaced(member), heading)
        if isinstance(value, Seq | Map):
            for child in children(value):
                self.annotate(value, child)

    @cached_property
    def habits(self) -> Habits:
        """How the document indents and quotes, by its first example of each."""
        steps: dict[type, str] = {}
        styles = set()
        for node in collections(self.document.root):
            styles.add((type(node), node.style) if children(node) else None)
            if isinstance(node, Map) and node.style == "block" and len(steps) < 2:
                for member in self.members(node):
                    if is_block(member.value) and type(member.value) not in steps:
                        extra = len(self.lead(self.first_start(member))) - len(self.lead(member.start))
                        steps[type(member.value)] = " " * extra
        indented = re.search(r"^([ \t]+)\S", self.text, re.M)
        quote = re.search(r"""[\[({,]\s*(["'])""", self.text) if self.document.format == "python" else None
        return Habits(
            steps.get(Map) or steps.get(Seq) or "  ",
            steps.get(Seq, steps.get(Map, "  ")),
            indented[1] if indented else "    ",
            quote[1] if quote else '"',
            (Seq, "[") in styles and (Seq, "block") not in styles,
            " :" if self.text.count(" : ") > self.text.count(": ") / 2 else ":",
        )

    def mostly_spaced(self, members: list[Extent]) -> bool:
        sample = members[1:21]
        return sum(map(self.spaced, sample)) * 2 > len(sample)


class Habits(NamedTuple):
    map_indent: str = "  "
    list_indent: str = "  "
    flow_indent: str = "    "
    quote: str = '"'
    flow_lists: bool = False
    colon: str = ":"
