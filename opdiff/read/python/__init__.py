"""Python source, read with `ast` and never executed: the lists and constants of a module and of its classes."""

from __future__ import annotations

from opdiff import limits
from opdiff.config import ReadOptions
from opdiff.model import Tree
from opdiff.read.formats.base import Format


def read(text: str, options: ReadOptions) -> Tree:
    """The lists as the module builds them, as far as that can be told without running it."""
    from opdiff.read.python.followed import followed_tree
    from opdiff.read.python.objects import TooLargeError
    from opdiff.read.python.source import Source

    try:
        return followed_tree(Source(text))
    except (TooLargeError, RecursionError):
        # The literals can still be compared, and the code that builds on them is then reported as unread.
        return read_for_editing(text, options)


def read_for_editing(text: str, options: ReadOptions) -> Tree:
    """Just what is written as literals."""
    from opdiff.read.python.source import Source
    from opdiff.read.python.written import written_tree

    try:
        return written_tree(Source(text))
    except RecursionError:
        raise limits.too_deep() from None


FORMAT = Format(
    name="python",
    read=read,
    read_for_editing=read_for_editing,
    extensions=(".py", ".bzl"),
    clues=(r"^\w+(?: *:[^=\n]+)? *= *(?:\w+\()?[\[({]",),
)
