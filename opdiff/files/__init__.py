"""Reading files within the limits, and writing them so that each is whole, old or new."""

from opdiff.files.paths import check_relative, inside, refuse_twins
from opdiff.files.reading import blaming, decode, newline_of, read_bytes, read_text
from opdiff.files.writing import Rewrite, locked, rewrite_all, update_text, write, write_new

__all__ = [
    "Rewrite",
    "blaming",
    "check_relative",
    "decode",
    "inside",
    "locked",
    "newline_of",
    "read_bytes",
    "read_text",
    "refuse_twins",
    "rewrite_all",
    "update_text",
    "write",
    "write_new",
]
