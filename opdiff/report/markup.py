"""Users' text made safe for each output. A phrase is a tuple of prose and Code, so that one wording serves them all."""

from __future__ import annotations

import math
import re
import textwrap
import unicodedata
from collections.abc import Callable, Iterable, Sequence


class Code(str):
    """The part of a phrase that is a name or a value, and is set as code."""

    __slots__ = ()


class Link(str):
    """The part of a phrase that leads to a URL. Its `text` is prose or Code, and an output without links shows that."""

    text: str
    url: str

    def __new__(cls, text: str, url: str) -> Link:
        link = super().__new__(cls, text)
        link.text, link.url = text, url
        return link


Phrase = tuple[str, ...]

_MOST_COLUMNS = 8
_GUTTER = 2
_COLOURS = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
_UNBROKEN = "\0"  # a space inside code, until the line is wrapped


def phrase(wording: str, *values: object) -> Phrase:
    """Each {} in `wording` takes one value, as code."""
    first, *rest = wording.split("{}")
    parts = [first]
    for value, prose in zip(values, rest, strict=True):
        parts += [Code(value), prose]
    return tuple(parts)


def joined(phrases: Sequence[Phrase], separator: str) -> Phrase:
    """Several phrases as one, with prose between them."""
    parts: list[str] = []
    for one in phrases:
        parts += [separator, *one]
    return tuple(parts[1:])


def code_list(names: Iterable[str]) -> Phrase:
    """Names as code, with commas between them."""
    return joined([(Code(name),) for name in names], ", ")


def linked(text: str, url: str | None) -> str:
    """A part of a phrase, as a link if there is a URL."""
    if url:
        return Link(text, url)
    return text


def count(number: int, noun: str) -> str:
    """A number with its noun, such as "1 op" or "1,200 ops"."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}s"


def visible(text: object) -> str:
    """With control and invisible characters spelt out."""
    text = str(text)
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


def width(text: str) -> int:
    """How many cells of a terminal a text takes."""
    if text.isascii():
        return len(text)
    return len(text) + sum(unicodedata.east_asian_width(character) in "WF" for character in text)


def speller(
    prose: Callable[[str], str], code: Callable[[str], str], link: Callable[[Link, str], str]
) -> Callable[[str | Phrase], str]:
    """What spells a phrase for one output. `link` gets a link and its text as already spelt."""

    def spell_part(part: str) -> str:
        if isinstance(part, Link):
            return link(part, spell_part(part.text))
        if isinstance(part, Code):
            return code(visible(part) or '""')
        return prose(visible(part))

    def spell(value: str | Phrase) -> str:
        if isinstance(value, tuple):
            return "".join(map(spell_part, value))
        return spell_part(value)

    return spell


def _markdown_code(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    if text[0] in "` " or text[-1] in "` ":
        text = f" {text} "
    return f"{fence}{text}{fence}"


def _rst_code(text: str) -> str:
    if text != text.strip():
        text = f'"{text}"'
    if "`" in text:
        return ":literal:`" + re.sub(r"([`\\])", r"\\\1", text) + "`"
    return f"``{text}``"


def _rst_link(link: Link, text: str) -> str:
    """rst has no code within a link."""
    return "`" + re.sub(r"([`\\<>])", r"\\\1", visible(link)) + f" <{link.url}>`__"


def _escaper(pattern: str) -> Callable[[str], str]:
    return lambda text: re.sub(pattern, r"\\\g<0>", text)


_markdown_prose = _escaper(r"[\\`*\[\]<>|&~$]|#(?!\d)|(?<![^\W_])_|_(?![^\W_])|(?<!\S)[-+=](?=[-=\s])")

plain = speller(str, str, lambda link, text: text)
markdown = speller(_markdown_prose, _markdown_code, lambda link, text: f"[{text}]({link.url})")
rst = speller(_escaper(r"[\\`*|]|_(?![^\W_])|(?<!\S)[-+](?=\s)|:(?=:|$)(?<=::)"), _rst_code, _rst_link)


def markdown_cell(value: str | Phrase) -> str:
    """For a cell of a table, where a bar counts even inside code."""
    return re.sub(r"(?<!\\)\|", r"\\|", markdown(value))


def bullet(text: str, indent: int = 0) -> str:
    """Markdown or rst as a list item, wrapped without breaking code or starting a line with what reads as a list."""
    glued = re.sub(r"(?<!\\)(`+).*?(?<!`)\1(?!`)| (?=\d+[.)])", lambda span: span[0].replace(" ", _UNBROKEN), text)
    first, later = " " * indent + "- ", " " * (indent + 2)
    lines = textwrap.wrap(
        glued, 100, initial_indent=first, subsequent_indent=later, break_long_words=False, break_on_hyphens=False
    )
    return "\n".join(lines).replace(_UNBROKEN, " ")


def columns(names: Sequence[str], indent: int, line_width: int) -> str:
    """Names in aligned columns, read downwards, as `ls` sets them."""
    cells = [visible(name) for name in names]
    if not cells:
        return ""
    widths = list(map(width, cells))
    for number in range(min(len(cells), _MOST_COLUMNS), 0, -1):
        height = math.ceil(len(cells) / number)
        spans = [max(widths[top : top + height]) + _GUTTER for top in range(0, len(cells), height)]
        if indent + sum(spans) - _GUTTER <= line_width:
            break
    lines = []
    for row in range(height):
        padded = [cell + " " * (span - width(cell)) for cell, span in zip(cells[row::height], spans, strict=False)]
        lines.append(" " * indent + "".join(padded).rstrip())
    return "\n".join(lines)


def fill(text: str, indent: int, line_width: int) -> str:
    """Wrap a line of the terminal that already stands `indent` columns in."""
    if indent + len(text) <= line_width and text.isprintable() and text == text.strip():
        return text  # as most lines are, and textwrap is slow
    pad = " " * indent
    lines = textwrap.wrap(
        text,
        line_width,
        initial_indent=pad,
        subsequent_indent=pad + "  ",
        break_long_words=False,
        break_on_hyphens=False,
    )
    return "\n".join(lines)[indent:]


def painted(text: str, colour: str) -> str:
    """A text in one of a terminal's colours."""
    return f"\x1b[{_COLOURS[colour]}m{text}\x1b[0m" if text else text


def github(value: object, is_property: bool = False) -> str:
    """For a workflow command, where a property also reserves the colon and the comma."""
    return re.sub("[%:,]" if is_property else "%", lambda found: f"%{ord(found[0]):02X}", visible(value))


def dot(text: str) -> str:
    """A quoted name for Graphviz."""
    return '"' + visible(text).replace("\\", "\\\\").replace('"', '\\"') + '"'


def mermaid(text: str) -> str:
    """A quoted label for Mermaid."""
    return '"' + re.sub(r"[^\w:. -]", lambda found: f"#{ord(found[0])};", visible(text)) + '"'
