"""What each of the user's files needs: a model by its nodes, a list by its entries, and code by its calls."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from opdiff.checks.impact import notebooks
from opdiff.checks.impact.search import OCCASIONAL_LISTS
from opdiff.checks.offers import Offer
from opdiff.checks.support.target import Target, lists_ops, offers_in
from opdiff.errors import OpdiffError
from opdiff.model import DType, Row
from opdiff.model.names import spells_overloads
from opdiff.model.needs import Model, Need
from opdiff.read.reader import File, Reader

_CODE = (".py", ".pyi", notebooks.SUFFIX)


class Needs(NamedTuple):
    """The needs of one file. `doubt` says why they may not be all. `unchecked` are calls that no target lists."""

    path: str
    needs: Sequence[Need]
    model: Model | None = None
    doubt: str = ""
    unchecked: tuple[str, ...] = ()


class NeedsReader:
    """Reads the user's files. The targets tell which names in them are ops."""

    def __init__(self, targets: Sequence[Target], reader: Reader) -> None:
        self._targets = targets
        self._reader = reader

    def read(self, file: File, path: str) -> Needs | None:
        """None for a file of a folder that turns out to use no op."""
        reading = self._reader.reading(file.path)
        is_chosen = file.release.single or bool(reading.format or reading.pattern or reading.title)
        try:
            found = self._of_list(file, path, is_chosen=is_chosen)
        except OpdiffError:
            if not file.path.endswith(_CODE) and (is_chosen or not file.path.endswith(OCCASIONAL_LISTS)):
                raise
            found = Needs(path, ())
        if found.needs or found.model:
            return found
        return found._replace(doubt="no op was found in it") if is_chosen else None

    def _of_list(self, file: File, path: str, *, is_chosen: bool) -> Needs:
        """A section that is only come across counts if the targets know one of its names."""
        oplist = self._reader.op_list(file)
        if isinstance(oplist.document, Model):
            return Needs(path, oplist.document.needs, oplist.document)
        sections = list(filter(lists_ops, oplist.sections.values()))
        by_section: dict[str, list[Offer]] = {}
        for offer in offers_in(sections, file.path, self._reader.config.policy):
            by_section.setdefault(offer.op.section.name if offer.op else "", []).append(offer)
        needs = []
        for offers in by_section.values():
            listed = list(_listed_needs(offers))
            is_trusted = is_chosen and not file.path.endswith(_CODE)
            if is_trusted or any(target.find(need) for need in listed for target in self._targets):
                needs += listed
        return Needs(path, needs)


def _listed_needs(offers: Iterable[Offer]) -> Iterator[Need]:
    """Each opset and dtype that a list gives an op is needed. Its back ends are not: those are the columns."""
    wanted = [offer for offer in offers if offer.is_usable and not offer.is_generated]
    any_overload = not spells_overloads(offer.name for offer in wanted)
    for name, domain, op, _ in wanted:
        rows = {Row()}
        if op:
            rows = {Row(None, row.opsets, *_typed(row)) for row in op.support.rows}
        where = f"line {op.entries[0].line}" if op else ""
        for row in sorted(rows, key=repr):
            yield Need(name, domain, (row,), where, any_overload)


def _typed(row: Row) -> tuple[str | None, DType | None]:
    if isinstance(row.dtype, DType):
        return row.parameter, row.dtype
    return None, None
