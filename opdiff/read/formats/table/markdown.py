"""The tables of a Markdown page, by markdown-it-py."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from opdiff.model import UnreadCode
from opdiff.read.formats.table.grid import Grid, Row

_MARKUP = re.compile(r"[*`\[<\\&]")
_RULE = re.compile(r"[ \t|:]*+-[ \t|:-]*+")
_TABLE_LIKE = re.compile(r"^[ \t]*+\|.*\||<table\b", re.M | re.I)
_TAG = re.compile(r"</?(\w+)")
_ALT = re.compile(r"""\balt=["']([^"']+)""", re.I)
_LINE_BREAKING_TAGS = {"br", "p", "li"}
_STYLING_TAGS = {"a", "b", "i", "u", "em", "strong", "code", "tt", "span", "div", "font", "ul", "ol", "nobr"}
_TEXT_OF_TAG = {
    "<sup>": " (",
    "</sup>": ")",
    "<sub>": " (",
    "</sub>": ")",
    "<del>": "~~",
    "</del>": "~~",
    "<s>": "~~",
    "</s>": "~~",
}


def grids(text: str) -> tuple[list[Grid], list[UnreadCode]]:
    """The page's tables, and the parts that look like tables but are none in Markdown."""
    page = _Page()
    tokens = iter(page.blocks.parse(_bridge_gaps(text), page.references))
    for token in tokens:
        if token.type == "heading_open":
            page.add_heading(int(token.tag[1]), next(tokens).content)
        elif token.type == "table_open":
            page.add_table(tokens)
        elif token.type in ("inline", "html_block"):
            page.check_prose(token)
    return page.grids, page.unread


def _bridge_gaps(text: str) -> str:
    """Make an empty row of a blank line or a comment amid a table. Markdown would end the table there."""
    lines = [*re.split(r"\r\n?|\n", text), ""]
    last_row = None
    for number, line in enumerate(lines):
        stripped = line.strip()
        if stripped.startswith("|"):
            starts_a_table = "|" in lines[number + 1] and _RULE.fullmatch(lines[number + 1])
            if last_row is not None and not starts_a_table:
                indent = line[: line.index("|")]
                lines[last_row + 1 : number] = [indent + "| |"] * (number - last_row - 1)
            last_row = number
        elif stripped and not (stripped.startswith("<!--") and stripped.endswith("-->")):
            last_row = None
    return "\n".join(lines)


class _Page:
    """Collects the tables of one page. Only headings and distinct cells are parsed for inline markup, which is slow."""

    def __init__(self) -> None:
        self.blocks = MarkdownIt("commonmark").enable("table").disable("inline")
        self.inlines = MarkdownIt("commonmark")
        self.references: dict[str, object] = {}
        self.plain_texts: dict[str, str] = {}
        self.headings: dict[int, str] = {}
        self.grids: list[Grid] = []
        self.unread: list[UnreadCode] = []

    def add_heading(self, level: int, source: str) -> None:
        self.headings = {outer: text for outer, text in self.headings.items() if outer < level}
        self.headings[level] = self._plain(source)

    def add_table(self, tokens: Iterator[Token]) -> None:
        rows = []
        sources: list[str] = []
        line = 0
        for token in tokens:
            if token.type == "tr_open":
                sources = []
                line = _line_of(token)
            elif token.type == "inline":
                sources.append(token.content)
            elif token.type == "tr_close":
                bold = all(source.startswith(("**", "<b>", "<strong>")) for source in sources if source)
                rows.append(Row(line, [self._plain(source) for source in sources], bold))
            elif token.type == "table_close":
                break
        body = [row for row in rows[1:] if any(row.cells)]
        self.grids.append(Grid(rows[0], body, tuple(self.headings.values()), on_page=True))

    def check_prose(self, token: Token) -> None:
        if _TABLE_LIKE.search(token.content) and not token.content.startswith("<!--"):
            content = " ".join(token.content.split())
            self.unread.append(UnreadCode("a table", _line_of(token), content, "is not valid Markdown, so is not read"))

    def _plain(self, source: str) -> str:
        if source not in self.plain_texts:
            text = source
            if _MARKUP.search(source):
                [inline] = self.inlines.parseInline(source, self.references)
                text = "".join(_text_of(token) for token in inline.children or ())
            lines = [" ".join(line.split()) for line in text.split("\n")]
            self.plain_texts[source] = "\n".join(filter(None, lines))
        return self.plain_texts[source]


def _line_of(token: Token) -> int:
    assert token.map
    return token.map[0] + 1


def _text_of(token: Token) -> str:
    if token.type == "html_inline":
        return _text_of_tag(token.content)
    if token.type == "image":
        return token.content or str(token.attrGet("src"))
    if token.markup in ("_", "__"):  # in `__and__` these are part of the name
        return token.markup
    return token.content


def _text_of_tag(html: str) -> str:
    tag = _TAG.match(html)
    if not tag or tag[1].lower() in _STYLING_TAGS:
        return ""
    if tag[1].lower() in _LINE_BREAKING_TAGS:
        return "\n"
    if tag[1].lower() == "img" and (alternative := _ALT.search(html)):
        return alternative[1]
    return _TEXT_OF_TAG.get(html, html)  # `Tensor<T>` holds no tag
