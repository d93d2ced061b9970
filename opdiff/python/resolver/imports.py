"""The modules that importing a module loads in turn, and the imports that lead to a file that is gone."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Set
from functools import cache, lru_cache
from itertools import accumulate, chain, islice
from typing import NamedTuple

from opdiff.python.resolver import Resolver
from opdiff.python.resolver.bindings import absolute_name
from opdiff.python.resolver.definition import DefinitionKind

_IMPORT = re.compile(rb"\n(?:from (\.*)([\w.]*) import +(\([^)]*|[^\n]*)|import ([^\n#]*))")
_WORD = re.compile(r"[\w.]+")


class BrokenImport(NamedTuple):
    """An import that is sure to run, of a module that the release lacks."""

    path: str
    line: int
    module: str


@lru_cache(maxsize=8192)
def with_parents(name: str) -> tuple[str, ...]:
    """Return `a`, `a.b` and `a.b.c`, the modules that `import a.b.c` loads."""
    return tuple(accumulate(name.split("."), lambda package, part: f"{package}.{part}"))


class ImportGraph:
    """The imports between the modules of one release."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._direct: dict[str, list[str]] = {}
        self._scan = cache(self._names_in_imports)
        self._loaded_by = cache(lambda name: list(filter(resolver.files_of, self._scan(name))))

    def loaded_directly(self, names: Iterable[str]) -> list[str]:
        """Return the modules of some imports, their packages, and what the statements of those are sure to import."""
        own = self._modules_in(names)
        for name in own:
            if name not in self._direct:
                self._direct[name] = self._modules_in(self._imports_of(name))
        return list(dict.fromkeys(chain(own, *(self._direct[name] for name in reversed(own)))))

    def loaded(self, names: Iterable[str], within: str = "") -> Iterator[str]:
        """Yield all the modules that some imports load, or those `within` a package, the nearest first."""
        level = [name for name in self.loaded_directly(names) if name.startswith(within)]
        seen = set(level)
        while level:
            yield from level
            self._resolver.release.modules.prefetch(filter(None, map(self._source_of, level)))
            imported = {found: None for name in level for found in self._loaded_by(name)}
            level = [name for name in imported if name not in seen and name.startswith(within)]
            seen.update(level)

    def broken_import(self, names: Collection[str], lost: Set[str], most: int | None = None) -> BrokenImport | None:
        """Return an import of one of the `lost` modules that importing `names` runs into, among the `most` nearest."""
        own = self._modules_in(names)
        for module in islice(self.loaded(names), most) if lost else ():
            if module in own or not lost.isdisjoint(self._scan(module)):
                for imported, line in self._imports_of(module).items():
                    if absent := self._absent_part(imported, lost):
                        return BrokenImport(self._source_of(module), line, absent)
        return None

    def may_alias(self, name: str) -> bool:
        """Return whether some module that its package loads may put a name in `sys.modules`."""
        loaded = self.loaded([name.rpartition(".")[0]])
        return any(self._resolver.mentions_alias(self._source_of(module), name, is_above=False) for module in loaded)

    def _absent_part(self, imported: str, lost: Collection[str]) -> str | None:
        """Return the lost module in an imported name. Its last part may be a name that the package binds instead."""
        for part in with_parents(imported):
            if part in lost and self._resolver.module(part).kind is DefinitionKind.MISSING:
                package, _, own = part.rpartition(".")
                if part != imported or self._resolver.member(self._resolver.module(package), own).is_undefined:
                    return part
        return None

    def _modules_in(self, names: Iterable[str]) -> list[str]:
        parts = {part: None for name in names for part in with_parents(name)}
        return [part for part in parts if self._resolver.files_of(part) is not None]

    def _source_of(self, name: str) -> str:
        files = self._resolver.files_of(name)
        return files.source or "" if files else ""

    def _imports_of(self, name: str) -> dict[str, int]:
        module = self._resolver.read(name, path) if (path := self._source_of(name)) else None
        return module.imports if module else {}

    def _names_in_imports(self, name: str) -> list[str]:
        """Return the names in a module's unindented imports, and their parents. This is far quicker than parsing it."""
        path = self._source_of(name)
        found = []
        for dots, source, names, plain in _IMPORT.findall(b"\n" + self._resolver.bytes_of(path)):
            words = _WORD.findall((names or plain).decode(errors="replace"))
            if not plain:
                module = absolute_name(source.decode(), len(dots), name, is_package=path.endswith("/__init__.py"))
                words = [module, *(f"{module}.{word}" for word in words)]
            found += words
        return list({part: None for one in found for part in with_parents(one)})


def lost_modules(old: Resolver, new: Resolver, package: str) -> set[str]:
    """Return the modules of a package that have a source in `old` and no file in `new`.

    Only a wheel is expected to have the files that a build generates.
    """
    if not new.release.modules.complete:
        return set()
    before, after = old.modules_of(package), new.modules_of(package)
    lost = {name: files.source for name, files in before.items() if files.source and name not in after}
    if new.release.origin.endswith(".whl"):
        return set(lost)
    return {name for name, path in lost.items() if not re.search(r"version|_pb2|__config__|generated|_gen\b", path)}
