"""A unified diff, from git or a web viewer, as the old and new fragments of each file that it shows."""

from __future__ import annotations

import logging
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from unidiff.errors import UnidiffParseError
from unidiff.patch import PatchSet

from opdiff import formats
from opdiff.config import Reading
from opdiff.errors import OpdiffError
from opdiff.formats.detect import format_by_extension
from opdiff.model import Document
from opdiff.tree import Map, Node, Pair, Scalar, Seq, collections, from_data, is_blank, stream_of

log = logging.getLogger("opdiff")

_VERSION = r"v?(\d[\w.+!]*?)(?:(?:__|-)\S*)?"
_TITLE = re.compile(
    rf"^\s*(?:([A-Za-z][\w.-]*)[ @-]+)?{_VERSION} *(?:→|->|=>|\.\.\.?| to ) *(?:\1[ @-]+)?{_VERSION}\s*$", re.M
)
_PATH_LINE = re.compile(r"([\w.][\w./@+-]*\.\w+)(?: +(?:CHANGED|ADDED|RENAMED|DELETED|REMOVED))?\s*")
_QUOTED_ITEM = re.compile(r"""\s*["']([^"'\\]+)["'],?\s*(?:#.*)?""")
_TOP_KEY = re.compile(r"""["']?([^\s#"'-][^"'#]*?)["']? *:\s*(?:&\S+\s*)?(?:#.*)?""")
_INSIDE_AN_ENTRY = "\0"  # in place of a section's name


class Row(NamedTuple):
    number: int
    text: str
    changed: bool


class Hunk(NamedTuple):
    sides: tuple[list[Row], list[Row]]
    header: str
    at_top: bool


class FilePatch(NamedTuple):
    old_path: str | None
    new_path: str | None
    hunks: list[Hunk]
    from_git: bool


def title(text: str) -> tuple[str | None, str | None, str | None]:
    """The package and its two versions, where a line above the first hunk gives them."""
    found = _TITLE.search(re.split(r"(?m)^(?:@@ |diff |--- )", text, maxsplit=1)[0])
    return (found[1], found[2], found[3]) if found else (None, None, None)


def split(text: str, fallback_path: str) -> list[FilePatch]:
    try:
        patched = PatchSet(_with_file_headers(text, fallback_path))
    except UnidiffParseError as error:
        raise OpdiffError(f"not a whole unified diff: {str(error).strip()}") from None
    from_git = bool(re.search(r"^diff --git ", text, re.M))
    return [
        FilePatch(*_paths(file.source_file, file.target_file), [_hunk(hunk) for hunk in file], from_git)
        for file in patched
        if not file.is_binary_file
    ]


def _with_file_headers(text: str, path: str) -> Iterator[str]:
    """Web viewers print a bare path where git prints --- and +++."""
    needs_header = True
    for line in re.findall(r"[^\n]*\n", text if text.endswith("\n") else text + "\n"):
        if line.startswith("@@ ") and needs_header:
            yield from (f"--- a/{path}\n", f"+++ b/{path}\n")
        if line.startswith(("@@ ", "+++ ")):
            needs_header = False
        elif bare := _PATH_LINE.fullmatch(line):
            path, needs_header = bare[1], True
        is_content = line[0] in " +-" and not line.startswith(("--- ", "+++ "))
        yield line if is_content else line.rstrip("\r\n") + "\n"


def _paths(*names: str) -> tuple[str | None, str | None]:
    def clean(name: str) -> str | None:
        if name.startswith('"'):  # git quotes and escapes names that are not ASCII
            name = name.strip('"').encode().decode("unicode_escape").encode("latin-1").decode(errors="replace")
        return None if name == "/dev/null" else re.sub(r"^[ab]/", "", name)

    return clean(names[0]), clean(names[1])


def _hunk(hunk: Any) -> Hunk:
    old = [Row(line.source_line_no, line.value, line.is_removed) for line in hunk if line.source_line_no]
    new = [Row(line.target_line_no, line.value, line.is_added) for line in hunk if line.target_line_no]
    at_top = hunk.source_start <= (1 if hunk.source_length else 0)
    return Hunk((old, new), hunk.section_header.strip(), at_top)


def documents(patch: FilePatch, reading: Reading) -> tuple[Document, Document]:
    """Both sides, as far as the hunks show them."""
    path = patch.new_path or patch.old_path or ""
    is_yaml = (reading.format or format_by_extension(path)) == "yaml"
    roots: list[list[Node]] = [[], []]
    texts = ["".join(row.text for hunk in patch.hunks for row in hunk.sides[side]) for side in (0, 1)]
    format_name = "yaml"
    for hunk in patch.hunks:
        for piece, section in _yaml_pieces(hunk, patch, path) if is_yaml else [(hunk, None)]:
            if any(row.changed and _has_data(row) for rows in piece.sides for row in rows):
                try:
                    if section == _INSIDE_AN_ENTRY or not (is_yaml or hunk.at_top or not format_by_extension(path)):
                        raise OpdiffError("the hunk starts inside an entry")
                    parsed = [_parse_rows(rows, path, reading) for rows in piece.sides]
                    format_name = parsed[1].format
                    trees = [
                        [_under(section, root) for _, root in doc.root.pairs if not is_blank(root)] for doc in parsed
                    ]
                except OpdiffError as error:
                    if None in (patch.old_path, patch.new_path):  # the whole file is here, so it is really broken
                        raise
                    trees = _without_context(piece, path, error.cause)
                for side, nodes in zip(roots, trees, strict=True):
                    side.extend(nodes)
    old, new = (Document(text, format_name, stream_of(_join(nodes))) for text, nodes in zip(texts, roots, strict=True))
    return old, new


def _has_data(row: Row) -> bool:
    return row.text.strip()[:1] not in ("", "#")


def _indent(row: Row) -> int:
    return len(row.text) - len(row.text.lstrip(" "))


def _first_line(hunk: Hunk) -> int:
    return next(row.number for rows in reversed(hunk.sides) for row in rows)


def _cut(hunk: Hunk, starts: Callable[[Row], bool]) -> tuple[Hunk, Hunk]:
    """Split both sides before their first row of data that satisfies `starts`."""
    old, new = hunk.sides
    a, b = (next((n for n, row in enumerate(rows) if _has_data(row) and starts(row)), len(rows)) for rows in hunk.sides)
    return hunk._replace(sides=(old[:a], new[:b])), hunk._replace(sides=(old[a:], new[b:]))


def _yaml_pieces(hunk: Hunk, patch: FilePatch, path: str) -> Iterator[tuple[Hunk, str | None]]:
    """A hunk is the tail of an entry, then whole items of a list whose key is out of sight, then whole keys."""
    if hunk.at_top:
        yield hunk, None
        return
    orphans, keyed = _cut(hunk, lambda row: _indent(row) == 0 and not row.text.startswith("- "))
    rows = [row for side in orphans.sides for row in side if _has_data(row)]
    depth = min(map(_indent, rows), default=0)
    tail, items = _cut(orphans, lambda row: _indent(row) == depth and row.text.lstrip().startswith("- "))
    yield tail, _INSIDE_AN_ENTRY
    if any(row.changed and _has_data(row) for side in items.sides for row in side):
        key = _TOP_KEY.fullmatch(hunk.header)
        keys_changed = any(
            row.changed and _TOP_KEY.fullmatch(row.text.strip("\r\n"))
            for earlier in patch.hunks[: patch.hunks.index(hunk)]
            for side in earlier.sides
            for row in side
        )
        if key and depth <= 2 and not keys_changed:  # git repeats the last unindented key after @@
            yield items, key[1]
        elif patch.from_git and not hunk.header:  # so there is no key above: this is a top-level list
            yield items, None if depth == 0 else _INSIDE_AN_ENTRY
        else:
            yield items, _unknown_section(items, path)
    yield keyed, None


def _unknown_section(hunk: Hunk, path: str) -> str:
    line = _first_line(hunk)
    log.warning("%s:%d: the hunk has too little context to name its section", path, line)
    return f"(unknown section, line {line})"


def _parse_rows(rows: list[Row], path: str, reading: Reading) -> Document:
    document = formats.parse("".join(row.text for row in rows).encode(), path, reading)
    shift = rows[0].number - 1 if rows else 0
    for collection in collections(document.root):
        for node in collection.items if isinstance(collection, Seq) else (n for pair in collection.pairs for n in pair):
            node.line += shift
    return document


def _under(section: str | None, node: Node) -> Node:
    return node if section is None else Map([(Scalar(section, '"', node.line), node)], line=node.line)


def _without_context(hunk: Hunk, path: str, cause: str) -> list[list[Node]]:
    """Lines that cannot be parsed alone: names if that is all they are, else the lines as they stand."""
    changed = [[row for row in rows if row.changed and _has_data(row)] for rows in hunk.sides]
    names = [[(row, _QUOTED_ITEM.fullmatch(row.text.rstrip())) for row in rows] for rows in changed]
    line = _first_line(hunk)
    if all(match for side in names for _, match in side):
        section = _unknown_section(hunk, path)
        lists = [Seq([Scalar(m[1], '"', row.number) for row, m in side if m], line=line) for side in names]
        return [[_under(section, names)] for names in lists]
    log.warning("%s:%d: too little context to tell which op these lines belong to (%s)", path, line, cause)
    key = f"(unknown entry, line {line})"
    texts = ["\n".join(row.text.strip() for row in rows) for rows in changed]
    return [[Map([(Scalar(key, '"', line), from_data(text, line))] if text else [], "module")] for text in texts]


def _join(nodes: list[Node]) -> list[Node]:
    """Fragments of one file as few trees as possible: lists run together, and mappings join key by key."""
    joined: list[Node] = []
    if maps := [node for node in nodes if isinstance(node, Map)]:
        values: dict[str, list[Pair]] = {}
        for name, pair in (field for mapping in maps for field in mapping.fields.items()):
            values.setdefault(name, []).append(pair)
        pairs = [(same[0][0], _join([value for _, value in same])[0]) for same in values.values()]
        style = "module" if any(mapping.style == "module" for mapping in maps) else maps[0].style
        joined.append(Map(pairs, style, maps[0].line))
    if lists := [node for node in nodes if isinstance(node, Seq)]:
        joined.append(Seq([item for seq in lists for item in seq.items], line=lists[0].line))
    return joined + [node for node in nodes if isinstance(node, Scalar)]
