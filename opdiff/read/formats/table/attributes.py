"""An op's attributes, from all of its rows."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from opdiff.read.formats.table import cells
from opdiff.read.formats.table.cells import Mark
from opdiff.read.formats.table.columns import Column, Role
from opdiff.read.formats.table.grid import Row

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
    dtypes_of_back_end: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    last_back_ends: list[str] = field(default_factory=list)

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
                self._add_parameters(cell)
        if self.dtypes is not None:
            self._place_dtypes(row, columns, cross, is_supported)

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

    def _add_parameters(self, cell: str) -> None:
        for line in cell.split("\n"):
            parameter, equals, _ = line.partition("=")
            if equals:
                self.dtypes_of_parameter[parameter.strip()].update(cells.dtypes(line))

    def _place_dtypes(self, row: Row, columns: list[Column], cross: Mark, is_supported: bool) -> None:
        """Note the opsets and back ends that a row's types are for. A merged cell names its back ends only once."""
        self.last_back_ends = _back_ends_named(row, columns) or self.last_back_ends
        dtypes = _dtypes_named(row, columns) + _ticked(row, columns, Role.ONE_DTYPE, cross)
        if not (is_supported and dtypes):
            return
        for opset in _first_opsets(row, columns):
            self.dtypes_of_opset[opset].update(dtypes)
        for back_end in self.last_back_ends + _ticked(row, columns, Role.ONE_BACK_END, cross):
            self.dtypes_of_back_end[back_end].update(dtypes)

    def _dtype_details(self) -> dict[str, object]:
        """What `dtypes` alone would hide: a type that only some parameters, opsets or back ends have."""
        details: dict[str, object] = {}
        if len(self.dtypes_of_parameter) > 1:
            details["dtypes_of"] = {name: sorted(types) for name, types in self.dtypes_of_parameter.items()}
        if lacking := self._lacking(self.dtypes_of_opset):
            details["dtypes_not_in_opset"] = lacking
        if self.dtypes_of_back_end:  # otherwise the types and the back ends stand in different tables
            of_each = {name: self.dtypes_of_back_end.get(name, set()) for name in self.back_ends or ()}
            if lacking := self._lacking(of_each):
                details["dtypes_not_on_backend"] = lacking
        return details

    def _lacking(self, dtypes_of_part: dict[str, set[str]]) -> dict[str, list[str]]:
        """The op's types that each part does not have."""
        every = self.dtypes or set()
        return {part: sorted(every - types) for part, types in dtypes_of_part.items() if types != every}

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


def _back_ends_named(row: Row, columns: list[Column]) -> list[str]:
    names = []
    for column in columns:
        if column.role is Role.BACK_ENDS:
            names += cells.listed(row.cells[column.position])
    return names


def _dtypes_named(row: Row, columns: list[Column]) -> list[str]:
    names: list[str] = []
    for column in columns:
        if column.role is Role.DTYPES:
            names += cells.dtypes(row.cells[column.position])
    return names


def _ticked(row: Row, columns: list[Column], role: Role, cross: Mark) -> list[str]:
    """The headings of the columns with this role under which a row says yes, or partly."""
    headings = []
    for column in columns:
        if column.role is role and cells.answer(row.cells[column.position], cross).mark not in (None, Mark.NO):
            headings.append(column.heading)
    return headings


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
