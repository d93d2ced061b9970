"""An op's attributes, from all of its rows."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from opdiff.formats.table import cells
from opdiff.formats.table.cells import Mark
from opdiff.formats.table.columns import Column, Role
from opdiff.formats.table.grid import Row

_RESERVED = ("supported", "partial", "backends", "partial_backends", "dtypes", "opsets")


@dataclass
class Attributes:
    """What the rows of one op say. A field is None if no column speaks of it."""

    line: int
    support: set[Mark] = field(default_factory=set)
    back_ends: dict[str, Mark] | None = None
    dtypes: set[str] | None = None
    opsets: set[int | str] | None = None
    texts: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    dtypes_of_parameter: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    dtypes_of_opset: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))

    def add_row(self, row: Row, columns: list[Column], cross: Mark) -> None:
        """Take in one more row. The back ends, types and opsets of a row that says "no" are not the op's."""
        is_supported = True
        for column in columns:
            if column.role is Role.SUPPORTED:
                cell = row.cells[column.position]
                if cell or row.line == self.line:  # a row that continues another need not repeat its answer
                    mark = self._mark(column, cell, cross)
                    self.support.add(mark)
                    is_supported = mark is not Mark.NO
        for column in columns:
            cell = row.cells[column.position]
            if not is_supported and column.role in (Role.BACK_ENDS, Role.DTYPES, Role.OPSETS):
                cell = ""
            self._add_cell(column, cell, cross)
            if column.role is Role.DTYPES and cell:
                self._add_dtype_details(cell, _first_opsets(row, columns))

    def add_text(self, heading: str, text: str) -> None:
        """Keep what is written under a heading as it is."""
        if text:
            self.texts[heading].add(text)

    def as_data(self) -> dict[str, object]:
        """The attributes as plain data, in which the order of rows and columns leaves no trace."""
        data: dict[str, object] = {}
        if self.support:
            data["supported"] = self.support != {Mark.NO}
            if data["supported"] and self.support != {Mark.YES}:
                data["partial"] = True
        if self.back_ends is not None:
            data["backends"] = sorted(self.back_ends)
            if partial := sorted(name for name, mark in self.back_ends.items() if mark is Mark.PARTLY):
                data["partial_backends"] = partial
        if self.dtypes is not None:
            data["dtypes"] = sorted(self.dtypes)
            data.update(self._dtype_details())
        if self.opsets is not None:
            data["opsets"] = sorted(self.opsets, key=_opset_order)
        for heading, texts in self.texts.items():
            name = f"{heading} (text)" if heading in _RESERVED else heading
            data[name] = "; ".join(sorted(texts)).replace("\r", "").replace("\n", "; ")
        return data

    def _add_dtype_details(self, cell: str, opsets: list[str]) -> None:
        for line in cell.split("\n"):
            parameter, equals, _ = line.partition("=")
            if equals:
                self.dtypes_of_parameter[parameter.strip()].update(cells.dtypes(line))
        for opset in opsets:
            self.dtypes_of_opset[opset].update(cells.dtypes(cell))

    def _dtype_details(self) -> dict[str, object]:
        """What `dtypes` alone would hide: a type that only some parameters or opsets have."""
        details: dict[str, object] = {}
        if len(self.dtypes_of_parameter) > 1:
            details["dtypes_of"] = {name: sorted(types) for name, types in self.dtypes_of_parameter.items()}
        every = self.dtypes or set()
        lacking = {opset: sorted(every - types) for opset, types in self.dtypes_of_opset.items() if types != every}
        if lacking:
            details["dtypes_not_in_opset"] = lacking
        return details

    def _add_cell(self, column: Column, cell: str, cross: Mark) -> None:
        match column.role:
            case Role.ONE_BACK_END:
                self._add_back_ends([column.heading], self._mark(column, cell, cross))
            case Role.BACK_ENDS:
                self._add_back_ends(cells.listed(cell), Mark.YES)
            case Role.ONE_DTYPE:
                is_ticked = self._mark(column, cell, cross) is not Mark.NO
                self._add_dtypes([column.heading] if is_ticked else [])
            case Role.DTYPES:
                self._add_dtypes(cells.dtypes(cell))
            case Role.OPSETS:
                self._add_opsets(column, cell)
            case Role.TEXT:
                self.add_text(column.heading, cell)

    def _mark(self, column: Column, cell: str, cross: Mark) -> Mark:
        """An answer that is not understood counts as a no, so that a gate does not pass it, and is kept as text."""
        answer = cells.answer(cell, cross)
        self.add_text(column.heading, answer.remark)
        return answer.mark or Mark.NO

    def _add_back_ends(self, names: list[str], mark: Mark) -> None:
        if self.back_ends is None:
            self.back_ends = {}
        if mark is not Mark.NO:
            for name in names:
                self.back_ends[name] = max(mark, self.back_ends.get(name, mark))

    def _add_dtypes(self, names: Iterable[str]) -> None:
        if self.dtypes is None:
            self.dtypes = set()
        self.dtypes.update(names)

    def _add_opsets(self, column: Column, cell: str) -> None:
        if self.opsets is None:
            self.opsets = set()
        if not cells.is_nothing(cell):
            opsets, remark = cells.opsets(cell) or ([], cell)
            self.opsets.update(opsets)
            self.add_text(column.heading, remark)


def _first_opsets(row: Row, columns: list[Column]) -> list[str]:
    """The opset at which each of a row's ranges starts. Its end moves from release to release."""
    for column in columns:
        if column.role is Role.OPSETS:
            ranges, _ = cells.opsets(row.cells[column.position]) or ([], "")
            return [str(_numbers(opsets)[0]) for opsets in ranges]
    return []


def _opset_order(opset: int | str) -> tuple[list[int], str]:
    return _numbers(opset), str(opset)


def _numbers(opset: int | str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", str(opset))]
