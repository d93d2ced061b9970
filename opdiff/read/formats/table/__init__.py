"""Tables of ops in Markdown, CSV and TSV.

`markdown` and `delimited` turn text into grids, `columns` finds what each column holds, and `ops` reads the rows.
"""

import re

from opdiff.config import ReadOptions
from opdiff.model import Catalogue
from opdiff.read.formats.table import delimited, ops

_RULE_UNDER_HEADER = r"^[ \t]*+\|?[ \t]*+:?-++:?[ \t]*+\|[ \t|:-]*+\r?$"


def read_markdown(text: str, options: ReadOptions) -> Catalogue:
    """The ops in the tables of a Markdown page."""
    from opdiff.read.formats.table import markdown

    grids, unread = markdown.grids(text)
    return ops.catalogue(text, "markdown", grids, options.key, unread)


def read_table(text: str, options: ReadOptions) -> Catalogue:
    """The ops in a CSV or TSV file, or in a Markdown table that goes by another name."""
    if re.search(_RULE_UNDER_HEADER, text, re.M):
        return read_markdown(text, options)
    return ops.catalogue(text, "table", [delimited.grid(text, options.key)], options.key, [])
