"""Results to standard output or a file; everything else to standard error."""

from __future__ import annotations

import logging
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import click

import opdiff
from opdiff.errors import OpdiffError
from opdiff.report.markup import visible

_WIDTH_WITHOUT_TERMINAL = 100
_LEAST_WIDTH = 40


def say(message: str) -> None:
    """Print a line on standard error. If that cannot be written, there is nowhere left to complain."""
    with suppress(OSError):
        if "tqdm" in sys.modules:  # a progress bar may be showing
            sys.modules["tqdm"].tqdm.write(visible(message), file=sys.stderr)
        else:
            print(visible(message), file=sys.stderr)


class _Stderr(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(f"{record.levelname.lower()}: " * (record.levelno > logging.INFO) + record.getMessage())


@contextmanager
def report_to_stderr() -> Iterator[None]:
    logger, handler = logging.getLogger("opdiff"), _Stderr()
    level = logger.level
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)


def write(content: str | bytes, output: Path | None = None) -> None:
    data = content if isinstance(content, bytes) else content.encode(errors="backslashreplace")
    if output and str(output) != "-":
        from opdiff.files import writing

        writing.write(output, data)
        return
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        return  # the reader has all that it wants, and the exit code still stands
    except OSError as error:
        raise OpdiffError(error.strerror or str(error), "standard output") from None


def write_lines(lines: Iterable[str], output: Path | None = None) -> None:
    write("".join(f"{visible(line)}\n" for line in lines), output)


def show(result: object, format: str | None, output: Path | None, **options: Any) -> None:
    on_terminal = output is None and sys.stdout.isatty()
    color = on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    width = _WIDTH_WITHOUT_TERMINAL
    if on_terminal:
        import shutil

        width = max(shutil.get_terminal_size().columns, _LEAST_WIDTH)
    write(opdiff.render(result, format, color=color, width=width, **options), output)


def show_summary(result: object, verbose: bool) -> None:
    with suppress(OSError):
        click.echo(opdiff.render(result, verbose=verbose), nl=False, err=True)


def exit_code(errors: Iterable[OpdiffError], found_something: bool = False) -> int:
    errors = list(errors)
    for error in errors:
        say(f"error: {error}")
    return 2 if errors else int(found_something)
