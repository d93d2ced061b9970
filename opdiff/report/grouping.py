"""Grouping and ordering that the parts of a report share."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
Member = TypeVar("Member")


def grouped(members: Iterable[Member], key: Callable[[Member], Key]) -> dict[Key, list[Member]]:
    """The members by key, in the order in which each key first appears."""
    groups: dict[Key, list[Member]] = {}
    for member in members:
        groups.setdefault(key(member), []).append(member)
    return groups


def alphabetical(name: str) -> tuple[str, str]:
    """A sort key that keeps `Add` beside `add`."""
    return name.casefold(), name
