"""The uses of changed ops in an op list."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import PurePosixPath

from opdiff.analysis.impact.upgrade import Upgrade
from opdiff.analysis.impact.uses import ListUse, of_overload
from opdiff.analysis.lint import holds_ops
from opdiff.config import Policy
from opdiff.dialects import DIALECTS
from opdiff.model import Entry, OpList, OpName, Section
from opdiff.model.names import spells_overloads
from opdiff.shapes import vocabulary as words
from opdiff.shapes.records import dependencies
from opdiff.tree import EXPRESSION

_BACK_END_SETTINGS = ("backend", "back_end", "device")
_MAY_HOLD_NO_OPS = "this may be no list of ops"


class ListSearch:
    """One of the user's op lists. Unless it is `trusted` to be one, a section must look like a list of these ops."""

    def __init__(self, oplist: OpList, path: str, upgrade: Upgrade, policy: Policy, *, trusted: bool) -> None:
        self._sections = list(oplist.sections.values())
        self._path = path
        self._upgrade = upgrade
        self._policy = policy
        self._trusted = trusted or words.holds_ops(PurePosixPath(path).stem)
        self._other_framework = None if trusted else _other_framework(path, upgrade.old.dialects)
        self._back_end = _declared_back_end(oplist)
        self._spells_overloads = any(spells_overloads(section.entries) for section in self._sections)

    def uses(self) -> Iterator[ListUse]:
        """Each entry, and each edge of a graph, that names an op to which something happened."""
        for section in filter(holds_ops, self._sections):
            doubt = self._doubt(section)
            for entry in _mentions(section):
                if use := self._use(section, entry, doubt):
                    yield use

    def _doubt(self, section: Section) -> str | None:
        if self._other_framework:
            return f"this list may be about {self._other_framework}"
        if not self._surely_holds_ops(section):
            return _MAY_HOLD_NO_OPS
        return None

    def _surely_holds_ops(self, section: Section) -> bool:
        if self._trusted or self._back_end or words.holds_ops(section.path[-1]):
            return True
        known = sum(OpName.parse(text).name in self._upgrade.old.families for text in section.entries)
        return known > 1 and known * 2 > len(section.entries)

    def _use(self, section: Section, entry: Entry, doubt: str | None) -> ListUse | None:
        name = OpName.parse(entry.name)
        fates = self._upgrade.named(entry.name)
        if not fates:
            return None
        copied = DIALECTS[section.dialect].signature(entry)
        spelling = self._upgrade.spelling_of(entry.name)
        exact = of_overload(fates, name)
        # A signature is that of one overload. A name that is no overload's own can only stand for them all.
        means_one = bool(name.overload) or bool(exact and (copied or self._spells_overloads))
        whole = bool(spelling) or not means_one
        if not whole:
            fates = exact
        in_same_section = [fate for fate in fates if section.name and fate.old.section.name == section.name]
        back_end = section.path[-1] if section.path[-1].lower() in words.BACK_ENDS else self._back_end
        return ListUse(
            line=entry.line,
            fates=in_same_section or fates,
            whole=whole,
            spelling=spelling,
            doubt=None if name.namespace else doubt,
            section=section.name,
            text=entry.name,
            copied=copied,
            back_end=back_end,
            in_deny_list=self._policy.denies(self._path, section.name),
            follows_section=bool(in_same_section),
        )


def _mentions(section: Section) -> Iterator[Entry]:
    """Expressions in a Python list are left out: they are code, whose names are followed to their imports."""
    for entries in section.entries.values():
        for entry in entries:
            if entry.label is None or entry.label.tag != EXPRESSION:
                yield entry
            if section.graph:
                for name, line in dependencies(entry).items():
                    yield Entry(name, line, None)


def _other_framework(path: str, upstreams: set[str]) -> str | None:
    """A package that serves several frameworks keeps a folder for each, and they share many names of ops."""
    frameworks = {name for name, dialect in DIALECTS.items() if dialect.python}
    folders = [folder for folder in PurePosixPath(path).parts[:-1] if folder in frameworks]
    if folders and upstreams & frameworks and upstreams.isdisjoint(folders):
        return folders[-1]
    return None


def _declared_back_end(oplist: OpList) -> str | None:
    for keys, leaf in oplist.settings.items():
        if len(keys) == 1 and keys[0].lower() in _BACK_END_SETTINGS:
            value = json.loads(leaf.json)
            if isinstance(value, str):
                return value
    return None
