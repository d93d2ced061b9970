"""The one way in which the names of two lists are matched."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Generic, TypeVar

from msgspec import Struct, structs

from opdiff.model.names import NameRule, OpName, spells_overloads

Value = TypeVar("Value")


class _Filed(Struct, Generic[Value], frozen=True):
    name: OpName
    domain: str
    value: Value


class OpIndex(Generic[Value]):
    """Values filed under op names, to be found by any spelling of those.

    A name may come with the domain of its section. One that comes with none is that name in any domain.
    """

    def __init__(self) -> None:
        self.spells_overloads = False
        self._families: dict[str, list[_Filed[Value]]] = {}
        self._overloads: dict[tuple[str, str], list[_Filed[Value]]] = {}
        self._by_rule: dict[NameRule, dict[str, list[Value]]] = {}

    @staticmethod
    def of_names(names: Iterable[str]) -> OpIndex[str]:
        """An index in which each name finds its own spelling."""
        index: OpIndex[str] = OpIndex()
        for text in dict.fromkeys(names):
            index.add(text, text)
        return index

    def add(self, text: str, value: Value, domain: str = "", rule: NameRule | None = None) -> None:
        """File a value under a name. With a `rule`, it is also found by every name that normalises alike."""
        if rule:
            self._by_rule.setdefault(rule, {}).setdefault(rule.normalised(text), []).append(value)
        filed = _Filed(*_parsed(text, domain), value)
        self._families.setdefault(filed.name.name, []).append(filed)
        self._overloads.setdefault((filed.name.name, filed.name.overload), []).append(filed)
        self.spells_overloads = self.spells_overloads or spells_overloads([text])

    def find(self, text: str, domain: str = "", *, any_overload: bool = False) -> list[Value]:
        """What a name of another list means here. Where either list spells no overloads, a name stands for them all."""
        if found := self.by_rule(text):
            return found
        if self.spells_overloads and not any_overload:
            return self.exactly(text, domain)
        name, domain = _parsed(text, domain)
        return _matching(self._families.get(name.name, []), name, domain)

    def by_rule(self, text: str) -> list[Value]:
        """What the lists that normalise names would look up for this one."""
        found: list[Value] = []
        for rule, filed in self._by_rule.items():
            found += filed.get(rule.normalised(str(OpName.parse(text))), ())
        return found

    def exactly(self, text: str, domain: str = "") -> list[Value]:
        """What is filed under the very overload that a name spells."""
        name, domain = _parsed(text, domain)
        return _matching(self._overloads.get((name.name, name.overload), []), name, domain)

    @property
    def bare_names(self) -> Iterable[str]:
        """The names less their namespaces and overloads."""
        return self._families.keys()

    def family(self, bare_name: str) -> list[Value]:
        """All that is filed under one of those, in any namespace and overload."""
        return [filed.value for filed in self._families.get(bare_name, ())]


def _parsed(text: str, domain: str) -> tuple[OpName, str]:
    """In `com.microsoft::Gelu`, the name spells its domain itself."""
    name = OpName.parse(text)
    if "." in name.namespace and text.startswith(f"{name.namespace}::"):
        return structs.replace(name, namespace=""), name.namespace
    return name, domain


def _matching(candidates: list[_Filed[Value]], name: OpName, domain: str) -> list[Value]:
    found = []
    for filed in candidates:
        same_domain = not (domain and filed.domain) or domain == filed.domain
        if same_domain and name.shares_namespace(filed.name):
            found.append(filed.value)
    return found
