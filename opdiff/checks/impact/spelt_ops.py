"""The ops that a Python module uses, whatever became of them."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import NamedTuple

from opdiff.checks.impact.references import CALLED, Wanted
from opdiff.checks.impact.workers import CodeReader
from opdiff.read.dialects.spellings import METHOD, spelling_in


class SpeltOp(NamedTuple):
    """One use. It is not sure if it is a method of a value whose class is not written out."""

    line: int
    spelling: str
    overload: str | None
    is_sure: bool


def ops_used(data: bytes, spellings: Collection[str]) -> Iterator[SpeltOp]:
    """Each use of one of some spellings in a module. Raises OpdiffError if that is not valid Python."""
    packages = frozenset(filter(str.isidentifier, (spelling.partition(".")[0] for spelling in spellings)))
    words = frozenset(spelling.rpartition(".")[2] for spelling in spellings)
    for reference in CodeReader(Wanted(packages, words)).read(data).references:
        path = reference.path
        if not (path.startswith(METHOD) or CALLED in path):
            if spelt := spelling_in(path, spellings):
                yield SpeltOp(reference.line, spelt.spelling, spelt.overload, is_sure=True)
        elif reference.call and (method := METHOD + path.rpartition(".")[2]) in spellings:
            yield SpeltOp(reference.line, method, None, is_sure=path.replace(CALLED, "", 1) in spellings)
