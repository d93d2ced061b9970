"""[[rename]]: ops that the user declares to have been renamed."""

from collections.abc import Iterable

from opdiff.config.scope import Scope
from opdiff.config.tables import Table, TomlFile


class Renames:
    """The declared renames. Those that share a scope are looked up together, so that many cost little."""

    def __init__(self, declared: Iterable[tuple[Scope, str, str]] = ()) -> None:
        self._runs: list[tuple[Scope, dict[str, str]]] = []
        for scope, old, new in declared:
            if not self._runs or self._runs[-1][0] != scope:
                self._runs.append((scope, {}))
            self._runs[-1][1][old] = new

    def within(self, paths: Iterable[str], section: str) -> dict[str, str]:
        """Old name to new name. `paths` are the names that one file or list goes by; later ones win."""
        found: dict[str, str] = {}
        for path in paths:
            for scope, names in self._runs:
                if scope.covers(path, section):
                    found.update(names)
        return found

    def anywhere(self) -> dict[str, str]:
        """The same, whatever their scopes."""
        return {old: new for _, names in self._runs for old, new in names.items()}


def declared_renames(toml: TomlFile, data: Table) -> Renames:
    """The [[rename]] tables."""
    keys = dict.fromkeys(("path", "section", "from", "to"), str)
    declared = []
    for table, _ in toml.each(data, "rename", keys, required=["from", "to"]):
        declared.append((Scope(table.get("path"), table.get("section")), table["from"], table["to"]))
    return Renames(declared)
