"""Ops that Python code registers with decorators, calls or tables. The code is parsed with `ast` and never run."""

from __future__ import annotations

import re

from opdiff.config import ReadOptions
from opdiff.config.registrations import Registration
from opdiff.model import Catalogue
from opdiff.read.formats.base import Format
from opdiff.read.formats.catalogue import CatalogueBuilder

_UNCONFIGURED = (Registration(decorator="*register*"), Registration(variable="__all__"))


def read(text: str, options: ReadOptions) -> Catalogue:
    """One entry for each name that is registered. A file that mentions no mark is not even parsed."""
    builder = CatalogueBuilder(text, "registrations")
    rules = [rule for rule in options.registrations or _UNCONFIGURED if _may_hold(text, rule)]
    if not rules:
        return builder.build(amid_code=True)
    from opdiff.read.python.registrations.entries import add_entries

    unread = add_entries(text, rules, builder)
    if options.ignore:
        unread = [found for found in unread if not re.fullmatch(options.ignore, found.code)]
    return builder.build(amid_code=True, unread_code=unread)


def _may_hold(text: str, rule: Registration) -> bool:
    return all(word in text for word in re.split(r"[*?.]|\[.*?\]", rule.mark))


FORMAT = Format(name="registrations", read=read)
