"""Following the path of a reference, such as `torch.eye().T`, through the Python modules of one release."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import islice

from opdiff.errors import OpdiffError
from opdiff.model import Release
from opdiff.python.resolver import Resolver
from opdiff.python.resolver.definition import Branch, Definition, DefinitionKind, UnknownReason, unknown
from opdiff.python.resolver.imports import BrokenImport, ImportGraph, lost_modules, with_parents
from opdiff.python.resolver.module import ModuleCache
from opdiff.usage.paths import CALLED

_NEAREST_MODULES = 40  # in which to look for an import that fails; a large framework loads a thousand


@dataclass(frozen=True, eq=False, slots=True)
class Resolved:
    """What a path leads to, and the `owner` that it is an attribute of. `path` ends at the first part that fails."""

    path: str
    definition: Definition
    owner: Resolved | None = None

    @property
    def is_instance(self) -> bool:
        """Whether it is an instance of the class that `definition` is."""
        return self.definition.exists and self.path.endswith(CALLED)

    @property
    def is_on_instance(self) -> bool:
        """Whether it is an attribute of an instance, and not of a class or a module."""
        return self.owner is not None and self.owner.is_instance

    @property
    def works(self) -> bool:
        """Whether it is known to exist, and to do more than raise an error."""
        return self.definition.exists and not self.fails

    @property
    def branch(self) -> Branch:
        """When it is bound, and all that leads to it."""
        return self.owner.branch.then(self.definition.branch) if self.owner else self.definition.branch

    @property
    def fails(self) -> bool:
        """Whether no code defines it, or it only raises an error."""
        return self.definition.is_undefined or self.definition.only_raises

    @property
    def is_from_stub(self) -> bool:
        """Whether all that is known of it comes from a `.pyi` file."""
        return self.definition.path.endswith(".pyi")

    @property
    def name(self) -> str:
        """What a report calls it: its path, or `Class.name` if it is an attribute of an instance."""
        if self.owner and self.owner.is_instance:
            return f"{self.owner.definition.name.rpartition('.')[2]}.{self.path.rpartition('.')[2]}"
        return self.path


class PythonApi:
    """The Python modules of one release."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._graph = ImportGraph(resolver)
        self._resolved: dict[tuple[str, str], Resolved] = {}
        self._loads = cache(self._is_loaded)
        self._serves = cache(resolver.serves)
        self._submodules_on = cache(self._submodules_to_load)
        self._heads: dict[Definition, bool] = {}
        self._lost: dict[str, set[str]] = {}

    @property
    def packages(self) -> Iterable[str]:
        """The names of its top-level packages and modules."""
        return self._resolver.roots

    @property
    def errors(self) -> Iterable[OpdiffError]:
        """Why some of the modules that were needed so far could not be read."""
        return self._resolver.faults.values()

    def find(self, path: str, module: str = "") -> Resolved:
        """Return what a path leads to. Its start `module` is looked for as an import does, and not as an attribute."""
        key = path, module if "." in module and path.startswith(module) else ""
        if key not in self._resolved:
            self._resolved[key] = self._resolve(*key)
        return self._resolved[key]

    def has_file_for(self, module: str) -> bool:
        """Return whether a module has a file or a folder of its own."""
        return self._resolver.files_of(module) is not None

    def is_starred(self, module: str, name: str) -> bool:
        """Return whether `from module import *` may bind a name."""
        return self._resolver.through_star(module, name).kind is not DefinitionKind.MISSING

    def is_overriding(self, method: Resolved) -> bool:
        """Return whether a method is known to stand in for one of a base, since its file calls that through `super`."""
        return f").{method.path.rpartition('.')[2]}(" in self._resolver.text_of(method.definition)

    def is_mentioned(self, attribute: Resolved) -> bool:
        """Return whether the code or the docstring of a class has the name of an attribute."""
        text = self._resolver.text_of(attribute.owner.definition) if attribute.owner else ""
        return bool(re.search(rf"\b{re.escape(attribute.path.rpartition('.')[2])}\b", text))

    def file_has(self, definition: Definition, text: str) -> bool:
        """Return whether a text stands anywhere in the file of a definition."""
        return text.encode() in self._resolver.bytes_of(definition.path)

    def has_head_of(self, definition: Definition, other: PythonApi) -> bool:
        """Return whether this release has the first line and the decorators of another's definition, in the same file.

        That is far quicker to tell than what the name is here.
        """
        if definition not in self._heads:
            own, others = (api._resolver.bytes_of(definition.path) for api in (self, other))
            lines = others.split(b"\n", definition.line)[definition.line - 1 : definition.line]
            head = [*lines, *(f"@{text.partition('(')[0]}".encode() for text in definition.decorators)]
            is_definition = bool(lines and others) and definition.kind is not DefinitionKind.MODULE
            self._heads[definition] = is_definition and all(line in own for line in head)
        return self._heads[definition]

    def may_alias(self, module: str) -> bool:
        """Return whether some code may offer a module that has no file."""
        return self._graph.may_alias(module)

    def unloaded_module(self, path: str, imports: frozenset[str], *, is_thorough: bool = False) -> str | None:
        """Return a submodule on a path that these imports are not known to load, and so may be no attribute.

        Unless it `is_thorough`, only the nearest imports are followed.
        """
        for name in self._submodules_on(path.partition(CALLED)[0]):
            if not self._loads(imports, name, is_thorough):
                return name
        return None

    def _submodules_to_load(self, path: str) -> list[str]:
        """Return the submodules on a path that are attributes of their packages only once they are imported."""
        submodules = []
        for name in with_parents(path)[1:]:
            found = self.find(name).definition
            package, _, own = name.rpartition(".")
            is_module = found.kind is DefinitionKind.MODULE and found.name == name and self._resolver.has_source(name)
            if is_module and not self._serves(package, own):
                submodules.append(name)
        return submodules

    def _is_loaded(self, imports: frozenset[str], name: str, is_thorough: bool) -> bool:
        package = name.rpartition(".")[0]
        if is_thorough:
            return name in self._graph.loaded(sorted(imports | {package}))
        if any(f"{one}.".startswith(f"{name}.") for one in imports):
            return True
        nearby = islice(self._graph.loaded([package], within=package), _NEAREST_MODULES)
        return (
            name in self._graph.loaded_directly([package])
            or name in self._graph.loaded_directly(imports)
            or name in nearby
        )

    def broken_import(self, name: str, old: PythonApi) -> BrokenImport | None:
        """Return the import of a file that only `old` has, if importing a name runs into one."""
        top = name.partition(".")[0]
        if top not in self._lost:
            self._lost[top] = lost_modules(old._resolver, self._resolver, top)
        return self._graph.broken_import([name], self._lost[top], _NEAREST_MODULES)

    def _resolve(self, path: str, module: str) -> Resolved:
        if path.endswith(CALLED):
            return Resolved(path, self._result_of(self.find(path.removesuffix(CALLED), module)))
        head, _, name = path.rpartition(".")
        if not head:
            return Resolved(path, self._resolver.module(name))
        owner = self.find(head, head if path == module else module)
        if not owner.works:
            return owner
        if path == module:
            return Resolved(path, self._resolver.module(path), owner)
        if owner.definition.made_by:
            maker = self._resolver.resolve_near(owner.definition, owner.definition.made_by)
            if maker.kind is DefinitionKind.CLASS:
                owner = Resolved(head + CALLED, maker.within(owner.branch))
        found = self._resolver.member(owner.definition, name)
        if not (found.exists or module) and owner.definition.name != head and self.has_file_for(head):
            hidden = self._resolver.member(self._resolver.module(head), name)  # a function may hide its own module
            found = hidden if hidden.exists and not found.is_undefined else found
        return Resolved(path, found, owner)

    def _result_of(self, called: Resolved) -> Definition:
        """Return the class of what a call returns, if all its overloads agree."""
        definition = called.definition
        if called.works and definition.kind is DefinitionKind.CLASS and not called.is_instance:
            return definition
        results = {signature.returns.strip("'\"") for signature in definition.signatures}
        if called.works and definition.kind is DefinitionKind.FUNCTION and len(results) == 1:
            if results == {"Self"} and called.owner and called.owner.is_instance:
                return called.owner.definition
            if (result := self._resolver.resolve_near(definition, *results)).kind is DefinitionKind.CLASS:
                return result
        return unknown(called.path + CALLED, UnknownReason.COMPUTED)


@contextmanager
def open_apis(releases: Sequence[Release]) -> Iterator[list[PythonApi]]:
    """Give the API of each release for the length of a block. A module that several share is parsed once."""
    cache = ModuleCache()
    with ExitStack() as stack:
        yield [PythonApi(stack.enter_context(Resolver(release, cache))) for release in releases]
