"""A table as rows of plain text, whichever notation it came in."""

from typing import NamedTuple


class Row(NamedTuple):
    """One row. It has as many cells as its table has columns."""

    line: int
    cells: list[str]
    bold: bool = False  # whether every cell that holds anything starts in bold

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell]


class Grid(NamedTuple):
    """A header and the rows under it, less the empty ones."""

    header: Row
    rows: list[Row]
    headings: tuple[str, ...] = ()  # the page's headings above the table, outermost first
    on_page: bool = False  # a page holds tables about anything, where a CSV file is chosen for its one table

    def values(self, column: int) -> set[str]:
        """The distinct texts in a column."""
        return {row.cells[column] for row in self.rows} - {""}
