"""CSV and TSV, as spreadsheets save them."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from opdiff import limits
from opdiff.errors import OpdiffError
from opdiff.read.formats.table.grid import Grid, Row
from opdiff.read.formats.table.headings import best_op_columns

_DELIMITERS = "\t;,"
_SAMPLE_ROWS = 30
_SAMPLE_CHARACTERS = 20_000


def grid(text: str, key: str | None) -> Grid:
    """The one table of a file. `key` is the heading of its op column, if the user gave it."""
    delimiter = max(_DELIMITERS, key=lambda candidate: _rows_split_by(candidate, text))
    limits.check_values(text.count(delimiter))
    rows = list(_rows(text, delimiter))
    if not rows:
        raise OpdiffError("the table is empty: it has not even a header")
    position = _header_position(rows[:_SAMPLE_ROWS], key)
    header = rows[position]
    width = len(header.cells)
    limits.check_values(width * len(rows))
    body = [row for row in rows[position + 1 :] if not row.cells[0].startswith("#")]
    return Grid(header, [_fitted(row, width) for row in body])


def _rows_split_by(delimiter: str, text: str) -> int:
    sample = io.StringIO(text[:_SAMPLE_CHARACTERS], newline="")
    rows = islice(csv.reader(sample, delimiter=delimiter, skipinitialspace=True), _SAMPLE_ROWS)
    return sum(len(row) > 1 for row in rows)


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for raw_cells in reader:
            cells = [cell.strip() for cell in raw_cells]
            if any(cells):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise OpdiffError(f"not valid CSV: {error}; look at the quotes in this row", line=line) from None


def _header_position(rows: list[Row], key: str | None) -> int:
    """The first row that names an op column and is no title. Failing that, the widest, for the error to quote."""
    for position, row in enumerate(rows):
        if best_op_columns(row.cells, key) and not _is_title(row, rows[position + 1 :], key):
            return position
    widths = [len(row.filled) for row in rows]
    return widths.index(max(widths))


def _is_title(row: Row, below: list[Row], key: str | None) -> bool:
    """A title such as "Supported ops" reads like a header, but has the real one under it."""
    for distance, other in enumerate(below[:5]):
        if best_op_columns(other.cells, key):
            if len(other.filled) > len(row.filled):
                return True
            return distance == 0 and " " in row.filled[0] and len(other.filled) == len(row.filled)
    return False


def _fitted(row: Row, width: int) -> Row:
    if len(row.cells) == width:
        return row
    if any(row.cells[width:]):
        cause = f"the row has {len(row.cells)} cells and the header {width}; quote a cell that holds the separator"
        raise OpdiffError(cause, line=row.line)
    return Row(row.line, (row.cells + [""] * width)[:width])
