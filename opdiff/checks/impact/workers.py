"""Many Python files parsed and walked on several cores. In a large code base that is most of the work.

Each worker is a fresh process. A process pool would import the caller's main module again on macOS and Windows, which
a script that calls `opdiff.impact` does not expect.
"""

from __future__ import annotations

import ast
import gc
import os
import pickle
import re
import symtable
import sys
import warnings
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from importlib.util import decode_source
from subprocess import DEVNULL, PIPE, Popen

from opdiff import limits
from opdiff.checks.impact.references import Mentions, Wanted, mentions_in
from opdiff.errors import OpdiffError

_BYTES_FOR_A_WORKER = 1_000_000  # with less, starting it costs more than it saves
_MOST_WORKERS = 8
_PIPE_BYTES = 1 << 20  # the most that Linux grants; with less, workers wait while the caller resolves names
_FEW_WORDS = 40  # up to here, looking for each word is quicker than splitting a file into words
_WORD = re.compile(rb"\w+")
_WORKER = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import work; work()"


class WordFilter:
    """Tells whether a file has one of some words, without parsing it."""

    def __init__(self, words: frozenset[str]) -> None:
        self._words = {word.encode() for word in words}
        self._odd_words = {word for word in self._words if not _WORD.fullmatch(word)}

    def passes(self, data: bytes) -> bool:
        """Whether one of the words stands in the file."""
        if any(word in data for word in self._odd_words):
            return True
        if len(self._words) <= _FEW_WORDS:
            return any(_has_word(data, word) for word in self._words)
        return not self._words.isdisjoint(_WORD.findall(data))


def _has_word(data: bytes, word: bytes) -> bool:
    return word in data and bool(re.search(rb"%s\b(?<!\w%s)" % (re.escape(word), re.escape(word)), data))


class CodeReader:
    """Finds what Python files say of a package."""

    def __init__(self, wanted: Wanted) -> None:
        self.wanted = wanted
        self.packages = WordFilter(wanted.packages)
        self.words = WordFilter(wanted.words)

    def may_mention(self, data: bytes) -> bool:
        """Whether a file is worth walking."""
        return self.packages.passes(data) or self.words.passes(data)

    def read(self, data: bytes) -> Mentions:
        """One file, which must be valid Python even if it mentions nothing."""
        with python_errors():
            text = decode_source(data)  # in the encoding that the file declares
            if self.may_mention(data):
                return mentions_in(ast.parse(text), self.wanted)
            symtable.symtable(text, "", "exec")  # the quickest check of syntax
        return Mentions([], [], [], set())

    def read_in_workers(self, files: Mapping[str, bytes]) -> Iterator[tuple[str, Mentions]]:
        """Those files that workers could read, as they come. The caller reads the others, and so gets their errors."""
        worthwhile = sum(map(len, files.values())) // _BYTES_FOR_A_WORKER
        count = min(worthwhile, os.cpu_count() or 1, _MOST_WORKERS)
        if count < 2 or not sys.executable:
            return
        paths = sorted(files, key=lambda path: len(files[path]), reverse=True)
        command = [sys.executable, "-I", "-c", _WORKER, *filter(None, sys.path)]
        with suppress(OSError, EOFError, pickle.UnpicklingError), ExitStack() as stack:
            pipes = []
            for _ in range(count):
                worker = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, pipesize=_PIPE_BYTES)
                stack.enter_context(worker)
                assert worker.stdin and worker.stdout
                pipes.append((worker.stdin, worker.stdout))
            for start, (tasks, _) in enumerate(pipes):
                with tasks:
                    pickle.dump((self.wanted, [files[path] for path in paths[start::count]]), tasks)
            for place, path in enumerate(paths):
                if mentions := pickle.load(pipes[place % count][1]):  # written by `work`, never by an input
                    yield path, mentions


def work() -> None:
    """What a worker runs."""
    gc.disable()
    wanted, texts = pickle.load(sys.stdin.buffer)
    reader = CodeReader(wanted)
    for data in texts:
        mentions = None
        with suppress(OpdiffError):
            mentions = reader.read(data)
        pickle.dump(mentions, sys.stdout.buffer)


@contextmanager
def python_errors() -> Iterator[None]:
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
