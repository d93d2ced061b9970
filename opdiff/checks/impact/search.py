"""One of the user's files, searched as code, as an op list, or as both."""

from __future__ import annotations

import ast
import logging
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib.util import decode_source

from opdiff import limits
from opdiff.checks.impact import notebooks
from opdiff.checks.impact.findings import UseFinding, findings_of
from opdiff.checks.impact.list_uses import ListSearch, mentions
from opdiff.checks.impact.parsing import check_syntax, known_to_parse
from opdiff.checks.impact.python_uses import has_names_in_strings, uses_in_code, uses_in_strings
from opdiff.checks.impact.references import References
from opdiff.checks.impact.upgrade import Upgrade
from opdiff.checks.impact.uses import ListUse, Use
from opdiff.checks.lint import holds_ops
from opdiff.config import ReadOptions
from opdiff.errors import OpdiffError
from opdiff.files import blaming
from opdiff.model import OpList, Tree
from opdiff.read import formats
from opdiff.read.oplist import op_lists
from opdiff.read.reader import File, Reader
from opdiff.tree import Node, Scalar, children

log = logging.getLogger("opdiff")

# In a tree, most files of these kinds are no op lists, so one is parsed only if it has the name of a changed op.
OCCASIONAL_LISTS = (".json", ".txt", ".csv", ".tsv", ".md", ".config", ".pbtxt", ".bzl")

_PYTHON = (".py", ".pyi")
_PROSE = (".txt", ".md")
_CELL_BORDER = re.compile(r"[|,\n]")
_CELL_PADDING = " \t\r`*-"
_FEW_WORDS = 40  # up to here, looking for each word is quicker than splitting a file into words
_WORD = re.compile(rb"\w+")


class Search:
    """Finds what an upgrade does to files. `listed_ops` counts the ops of all the lists that it has read."""

    def __init__(self, upgrade: Upgrade, reader: Reader) -> None:
        self.listed_ops = 0
        self._upgrade = upgrade
        self._reader = reader
        self._words = {word.encode() for word in upgrade.words}
        self._odd_words = {word for word in self._words if not _WORD.fullmatch(word)}
        self._known_to_parse: set[str] = set()

    def prepare(self, files: Iterable[File]) -> None:
        """Check the syntax of all the code at once, which is quicker than file by file."""
        code = {}
        for file in files:
            if file.path.endswith(_PYTHON):
                with suppress(OpdiffError):  # it is reported when its turn comes
                    code[file.path] = file.data
        self._known_to_parse = known_to_parse(code)

    def findings_in(self, file: File, shown_path: str) -> list[UseFinding]:
        """The findings in a file. An op that is both a list's entry and a string in code is told once, as the entry."""
        with blaming(file.location):
            uses = list(self._uses(file))
        found: dict[tuple[object, ...], UseFinding] = {}
        in_lists = set()
        for use in uses:
            for use_finding in findings_of(use, shown_path):
                finding = use_finding.finding
                place = finding.line, use_finding.upgraded.old.name.name
                if isinstance(use, ListUse):
                    in_lists.add(place)
                    found.setdefault((finding, use.text), use_finding)
                elif place not in in_lists:
                    found.setdefault((finding,), use_finding)
        return list(found.values())

    def _uses(self, file: File) -> Iterator[Use]:
        reading = self._reader.reading(file.path)
        is_configured = _says_how_to_read(reading)
        if file.path.endswith(notebooks.SUFFIX) and not is_configured:
            if self._mentions_an_op(file.data):
                with _python_errors():
                    found = References(notebooks.module_of(file))
                yield from uses_in_code(found, self._upgrade)
        elif file.path.endswith(_PYTHON) or reading.format == "python":
            yield from self._uses_in_python(file, is_configured=is_configured)
        elif file.release.single:
            oplist = self._op_list(file)
            if not any(map(holds_ops, oplist.sections.values())):
                log.warning("%s shows no op; `opdiff show --explain` tells how it was read", file.location)
            yield from self._uses_in_data(file, oplist, trusted=True)
        elif is_configured or not file.path.endswith(OCCASIONAL_LISTS):
            yield from self._uses_in_data(file, self._op_list(file), trusted=is_configured)
        elif self._mentions_an_op(file.data):
            try:
                yield from self._uses_in_data(file, self._op_list(file), trusted=False)
            except OpdiffError as error:
                if not self._is_prose(file):
                    log.warning("%s has the name of a changed op, but is no op list: %s", file.location, error.cause)

    def _is_prose(self, file: File) -> bool:
        """In prose, no op stands alone on a line, in a table's cell or between commas."""
        if not file.path.endswith(_PROSE):
            return False
        cells = _CELL_BORDER.split(file.data.decode(errors="replace"))
        return not any(self._upgrade.named(cell.strip(_CELL_PADDING)) for cell in cells)

    def _uses_in_python(self, file: File, *, is_configured: bool) -> Iterator[Use]:
        with _python_errors():
            if not self._mentions_an_op(file.data):
                if file.path not in self._known_to_parse:
                    check_syntax(file.data, file.path)
                return
            found = References(ast.parse(decode_source(file.data)))  # in the encoding that the file declares
        if is_configured:
            yield from self._uses_in_list(file, self._op_list(file), trusted=True)
        elif has_names_in_strings(found, self._upgrade):
            with suppress(OpdiffError):  # the module is valid, and simply holds no list that can be read
                uses = self._uses_in_list(file, self._op_list(file), trusted=False)
                yield from (use for use in uses if not use.doubt)
        yield from uses_in_code(found, self._upgrade)

    def _op_list(self, file: File) -> OpList:
        """The reader's own way would keep every file, and warn of all the code in a program."""
        reading = self._reader.reading(file.path)
        [oplist] = op_lists([formats.parse(file.data, file.path, reading)], reading)
        return oplist

    def _uses_in_list(self, file: File, oplist: OpList, *, trusted: bool) -> Iterator[ListUse]:
        config = self._reader.config
        chosen = file.release.single or _says_how_to_read(self._reader.forced.over(config.reading(file.path)))
        self.listed_ops += oplist.op_count
        return ListSearch(oplist, file.path, self._upgrade, config.policy, trusted=trusted, chosen=chosen).uses()

    def _uses_in_data(self, file: File, oplist: OpList, *, trusted: bool) -> Iterator[Use]:
        """Beside the entries, a value such as `torch_op: aten::qr` names an op as a string in code does."""
        yield from self._uses_in_list(file, oplist, trusted=trusted)
        if isinstance(oplist.document, Tree):
            names = {entry.label for section in oplist.sections.values() for entry in mentions(section)}
            values = [(value.line, value.text) for value in _scalars(oplist.document.root) if value not in names]
            yield from uses_in_strings(values, self._upgrade)

    def _mentions_an_op(self, data: bytes) -> bool:
        if any(word in data for word in self._odd_words):
            return True
        if len(self._words) <= _FEW_WORDS and not any(word in data for word in self._words):
            return False
        return not self._words.isdisjoint(_WORD.findall(data))


def _says_how_to_read(reading: ReadOptions) -> bool:
    return bool(reading.format or reading.pattern or reading.title)


def _scalars(node: Node) -> Iterator[Scalar]:
    if isinstance(node, Scalar):
        yield node
    for child in children(node):
        yield from _scalars(child)


@contextmanager
def _python_errors() -> Iterator[None]:
    """Turn the errors of Python's parser into ours."""
    try:
        with warnings.catch_warnings(action="ignore"):  # bad escapes are the file's own business
            yield
    except SyntaxError as error:
        raise OpdiffError(f"not valid Python: {error.msg}", line=error.lineno) from None
    except ValueError as error:
        raise OpdiffError(f"not valid Python: {error}") from None
    except (RecursionError, MemoryError):
        raise limits.too_deep() from None
