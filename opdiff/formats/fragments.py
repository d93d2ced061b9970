"""A file's hunks as the old and new fragments of it that they show. What they do not show is said, not guessed."""

from __future__ import annotations

import logging
import re
from collections.abc import Callable, Iterator

from opdiff import formats
from opdiff.config import ReadOptions
from opdiff.errors import OpdiffError
from opdiff.formats.base import Format
from opdiff.formats.catalogue import CatalogueBuilder
from opdiff.formats.detect import choose_format, format_by_extension
from opdiff.formats.registry import FORMATS
from opdiff.formats.unified import DiffedFile, Hunk, Row
from opdiff.model import UNPLACED, Document, Tree
from opdiff.tree import Map, Node, Pair, Scalar, Seq, collections, from_data, is_blank, stream_of

log = logging.getLogger("opdiff")

_QUOTED_ITEM = re.compile(r"""\s*["']([^"'\\]+)["'],?\s*(?:#.*)?""")
_TOP_KEY = re.compile(r"""["']?([^\s#"'-][^"'#]*?)["']? *:\s*(?:&\S+\s*)?(?:#.*)?""")
_INSIDE_AN_ENTRY = "\0"  # in place of a section's name


def documents(patch: DiffedFile, reading: ReadOptions) -> tuple[Document, Document]:
    """What a diff shows of the old and the new file."""
    builder = _Builder(patch, reading)
    is_whole = None in (patch.old_path, patch.new_path)
    if builder.format.read_for_editing is None and (builder.format.lines_stand_alone or is_whole):
        old, new = (_catalogue(patch, side, builder.path, reading) for side in (0, 1))
        return old, new
    for hunk in patch.hunks:
        builder.add(hunk)
    for doubt, (line, *others) in builder.doubts.items():
        log.warning("%s:%d: %s%s", builder.path, line, doubt, f" (and {len(others)} more)" * bool(others))
    texts = ["".join(row.text for hunk in patch.hunks for row in hunk.sides[side]) for side in (0, 1)]
    old, new = (
        Tree(text=text, format=builder.format.name, root=stream_of(_join(roots)))
        for text, roots in zip(texts, builder.roots, strict=True)
    )
    return old, new


def _catalogue(patch: DiffedFile, side: int, path: str, reading: ReadOptions) -> Document:
    """One side's rows, read at their own line numbers."""
    rows = {row.number: row.text for hunk in patch.hunks for row in hunk.sides[side]}
    if not rows:
        return CatalogueBuilder("", reading.format or "").build()
    text = "".join(rows.get(number, "\n") for number in range(1, max(rows) + 1))
    return formats.parse(text.encode(), path, reading)


class _Builder:
    def __init__(self, patch: DiffedFile, reading: ReadOptions) -> None:
        self.patch, self.reading = patch, reading
        self.path = patch.new_path or patch.old_path or ""
        self.format = _format_of(patch, self.path, reading)
        self.roots: tuple[list[Node], list[Node]] = [], []
        self.doubts: dict[str, list[int]] = {}
        texts = [row.text for hunk in patch.hunks for rows in hunk.sides for row in rows]
        self.top_level_records = any(re.match(r"- +\w+ ?:", text) for text in texts)
        # git repeats after @@ the last line that starts with a letter. That is no quoted or nested key.
        self.trust_header = not any(re.match(r"""["'\d]| +[^\s#-][^#]*:\s*$""", text) for text in texts)

    def add(self, hunk: Hunk) -> None:
        if self.format.name == "yaml" and not hunk.at_top:
            for piece, section in self._pieces(hunk):
                self._read(piece, section)
        else:
            self._read(hunk, None if hunk.at_top or self.format.name == "text" else _INSIDE_AN_ENTRY)
        if any(row.changed and _TOP_KEY.fullmatch(row.text.rstrip()) for rows in hunk.sides for row in rows):
            self.trust_header = False

    def _pieces(self, hunk: Hunk) -> Iterator[tuple[Hunk, str | None]]:
        """A hunk is the tail of an entry, then whole items of a list whose key is out of sight, then whole keys."""
        orphans, keyed = _cut(hunk, lambda row: _indent(row) == 0 and not row.text.startswith("- "))
        depth = min((_indent(row) for rows in orphans.sides for row in rows if _has_data(row)), default=0)
        tail, items = _cut(orphans, lambda row: _indent(row) == depth and row.text.lstrip().startswith("- "))
        yield tail, _INSIDE_AN_ENTRY
        if _differs(items):
            yield items, self._section_of(items, depth)
        if len({sum(not row.changed for row in rows) for rows in keyed.sides}) > 1:
            self._doubt(hunk, "a key came or went amid a list, so ops beyond the hunk changed section too")
        yield keyed, None

    def _section_of(self, items: Hunk, depth: int) -> str | None:
        key = _TOP_KEY.fullmatch(items.header)
        no_key_above = self.patch.from_git and not items.header and self.trust_header
        if depth and (self.top_level_records or no_key_above):
            return _INSIDE_AN_ENTRY
        if key and depth <= 2 and self.trust_header:
            self._doubt(
                items, "the section is the one that git names after @@, which passes over quoted and nested keys"
            )
            return key[1]
        return None if no_key_above or (self.top_level_records and not key) else self._unknown_section(items)

    def _read(self, piece: Hunk, section: str | None) -> None:
        if not _differs(piece):
            return
        try:
            trees = self._unplaced(piece) if section == _INSIDE_AN_ENTRY else self._parsed(piece, section)
        except OpdiffError:
            if None in (self.patch.old_path, self.patch.new_path):  # the whole file is here, so it is really broken
                raise
            trees = self._unplaced(piece)
        for side, nodes in zip(self.roots, trees, strict=True):
            side.extend(nodes)

    def _parsed(self, piece: Hunk, section: str | None) -> list[list[Node]]:
        parsed = [_parse_rows(rows, self.path, self.reading) for rows in piece.sides]
        return [[_under(section, root) for _, root in side.root.pairs if not is_blank(root)] for side in parsed]

    def _unplaced(self, piece: Hunk) -> list[list[Node]]:
        """Lines that cannot be parsed alone: names if that is all they are, else the lines as they stand."""
        changed = [[row for row in rows if row.changed and _has_data(row)] for rows in piece.sides]
        names = [[(row, _QUOTED_ITEM.fullmatch(row.text.rstrip())) for row in rows] for rows in changed]
        if not any(changed):
            return [[], []]
        line = next(row.number for rows in reversed(changed) for row in rows)
        if all(match for side in names for _, match in side):
            section = self._unknown_section(piece)
            lists = [Seq([Scalar(m[1], '"', row.number) for row, m in side if m], line=line) for side in names]
            return [[_under(section, listed)] for listed in lists]
        self._doubt(piece, "the hunk has too little context to tell which op its lines belong to")
        sides = [{f"line {line}": [row.text.strip() for row in rows]} if rows else {} for rows in changed]
        texts = [
            Map([(Scalar(k, '"', line), from_data("\n".join(v), line)) for k, v in s.items()], "module") for s in sides
        ]
        return [[Map([(Scalar(UNPLACED, '"', line), text)], "module")] for text in texts]

    def _unknown_section(self, piece: Hunk) -> str:
        return f"(unknown section, line {self._doubt(piece, 'the hunk has too little context to name its section')})"

    def _doubt(self, piece: Hunk, message: str) -> int:
        line = next(row.number for rows in reversed(piece.sides) for row in rows)
        self.doubts.setdefault(message, []).append(line)
        return line


def _format_of(patch: DiffedFile, path: str, reading: ReadOptions) -> Format:
    shown = "".join(row.text for hunk in patch.hunks for rows in hunk.sides for row in rows)
    format = choose_format(path, shown, reading).format
    is_named = reading.format or format_by_extension(path)
    return format if is_named or format.read_for_editing is None else FORMATS["text"]


def _has_data(row: Row) -> bool:
    return row.text.strip()[:1] not in ("", "#")


def _indent(row: Row) -> int:
    return len(row.text) - len(row.text.lstrip(" "))


def _differs(piece: Hunk) -> bool:
    old, new = ([row.text for row in rows if _has_data(row)] for rows in piece.sides)
    return old != new


def _cut(hunk: Hunk, starts: Callable[[Row], bool]) -> tuple[Hunk, Hunk]:
    """Split both sides before their first row of data that satisfies `starts`."""
    old, new = hunk.sides
    a, b = (next((n for n, row in enumerate(rows) if _has_data(row) and starts(row)), len(rows)) for rows in hunk.sides)
    return hunk._replace(sides=(old[:a], new[:b])), hunk._replace(sides=(old[a:], new[b:]))


def _parse_rows(rows: list[Row], path: str, reading: ReadOptions) -> Tree:
    document = formats.parse("".join(row.text for row in rows).encode(), path, reading)
    if not isinstance(document, Tree):
        raise OpdiffError("a part of this file cannot be read by itself")
    shift = rows[0].number - 1 if rows else 0
    for collection in collections(document.root):
        for node in collection.items if isinstance(collection, Seq) else (n for pair in collection.pairs for n in pair):
            node.line += shift
    return document


def _under(section: str | None, node: Node) -> Node:
    return node if section is None else Map([(Scalar(section, '"', node.line), node)], line=node.line)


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
