"""Users' text made safe for each output. A phrase is a tuple of prose and Code, so that one wording serves them all."""

from __future__ import annotations

import re
import textwrap
import unicodedata
from collections.abc import Callable, Sequence

from markupsafe import Markup, escape


class Code(str):
    __slots__ = ()


Phrase = tuple[str, ...]

_UNBROKEN = "\0"  # a space inside code, until the line is wrapped


def phrase(wording: str, *values: object) -> Phrase:
    """Each {} in `wording` takes one value, as code."""
    first, *rest = wording.split("{}")
    return (first, *(part for value, prose in zip(values, rest, strict=True) for part in (Code(value), prose)))


def joined(phrases: Sequence[Phrase], separator: str) -> Phrase:
    return tuple(part for one in phrases for part in (separator, *one))[1:]


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def visible(text: object) -> str:
    """With control and invisible characters spelt out."""
    text = str(text)
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def width(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def _speller(prose: Callable[[str], str], code: Callable[[str], str]) -> Callable[[str | Phrase], str]:
    def spell(value: str | Phrase) -> str:
        parts = value if isinstance(value, tuple) else (value,)
        return "".join(code(visible(p) or '""') if isinstance(p, Code) else prose(visible(p)) for p in parts)

    return spell


def _markdown_code(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " * (text[0] in "` " or text[-1] in "` ")
    return f"{fence}{padding}{text}{padding}{fence}"


def _rst_code(text: str) -> str:
    text = text if text == text.strip() else f'"{text}"'
    return ":literal:`" + re.sub(r"([`\\])", r"\\\1", text) + "`" if "`" in text else f"``{text}``"


def _escaper(pattern: str) -> Callable[[str], str]:
    return lambda text: re.sub(pattern, r"\\\g<0>", text)


plain = _speller(str, str)
markdown = _speller(_escaper(r"[\\`*\[\]<>|&~#$]|(?<![^\W_])_|_(?![^\W_])|(?<!\S)[-+=](?=[-=\s])"), _markdown_code)
rst = _speller(_escaper(r"[\\`*|]|_(?![^\W_])|(?<!\S)[-+](?=\s)|:(?=:|$)(?<=::)"), _rst_code)
_html = _speller(escape, lambda text: f"<code>{escape(text)}</code>")


def html(value: str | Phrase) -> Markup:
    return Markup(_html(value))


def markdown_cell(value: str | Phrase) -> str:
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
    widths = [width(cell) for cell in cells]
    for number in range(min(len(cells), 8), 0, -1):
        height = -(-len(cells) // number)
        spans = [max(widths[top : top + height]) + 2 for top in range(0, len(cells), height)]
        if indent + sum(spans) - 2 <= line_width or number == 1:
            rows = (zip(cells[row::height], widths[row::height], spans, strict=False) for row in range(height))
            return "\n".join(
                " " * indent + "".join(c + " " * (span - w) for c, w, span in row).rstrip() for row in rows
            )
    return ""


def fill(text: str, indent: int, line_width: int) -> str:
    """Wrap a line of the terminal that already stands `indent` columns in."""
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


def github(value: object, is_property: bool = False) -> str:
    """For a workflow command, where a property also reserves the colon and the comma."""
    return re.sub("[%:,]" if is_property else "%", lambda found: f"%{ord(found[0]):02X}", visible(value))


def dot(text: str) -> str:
    return '"' + visible(text).replace("\\", "\\\\").replace('"', '\\"') + '"'


def mermaid(text: str) -> str:
    return '"' + re.sub(r"[^\w:. -]", lambda found: f"#{ord(found[0])};", visible(text)) + '"'
