"""A change that names its place and never counts to it, and the changes that undo some."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from opdiff.model import Keys
from opdiff.shapes.records import DISPATCH
from opdiff.splice.emit import name_scalar
from opdiff.tree import Node, Scalar

Action = Literal["add", "remove", "change", "rename", "overloads"]
Level = Literal["op", "section", "setting"]


class Predecessors(NamedTuple):
    """The names that precede a member upstream. A view, since a copy for each member would be quadratic."""

    names: Sequence[str] = ()
    end: int = 0

    def nearest_first(self) -> Iterator[str]:
        return (self.names[place] for place in range(self.end - 1, -1, -1))


@dataclass(frozen=True, slots=True)
class Step:
    """`section + names` is the path from the root. `key` is None for a list's item; `before` is None for "last"."""

    action: Action
    subject: Level
    section: Keys
    names: Keys
    old: Node | None = None
    new: Node | None = None
    key: Scalar | None = None
    before: Predecessors | None = None
    id_field: str | None = None
    signatures: tuple[str, ...] = ()  # of the op, old and new, to tell it from an overload of the user's

    @property
    def path(self) -> Keys:
        return self.section + self.names

    @property
    def is_dispatch(self) -> bool:
        """A dispatch table changes as a whole, because its keys regroup the back ends."""
        return self.subject == "op" and len(self.names) > 1 and self.names[-1] == DISPATCH

    @property
    def new_name(self) -> str:
        assert self.action == "rename" and isinstance(self.new, Scalar)
        return self.new.text


def reverse(steps: Sequence[Step]) -> list[Step]:
    """The steps that undo these. Renames are made first, so every other path is respelt with the old names."""
    old_names = {(*step.path[:-1], step.new_name): step.path[-1] for step in steps if step.action == "rename"}

    def respelt(path: Keys) -> Keys:
        return tuple(old_names.get(path[: depth + 1], name) for depth, name in enumerate(path))

    undone = []
    for step in steps:
        path, depth = respelt(step.path), len(step.section)
        if step.action == "rename":
            parent = respelt(step.path[:-1])
            undone.append(
                replace(
                    step, section=parent[:depth], names=(*parent[depth:], step.new_name), new=name_scalar(step.path[-1])
                )
            )
            continue
        before = step.before
        if before and old_names:
            before = Predecessors([old_names.get((*step.path[:-1], name), name) for name in before.names], before.end)
        opposite: dict[Action, Action] = {"add": "remove", "remove": "add"}
        action = opposite.get(step.action, step.action)
        undone.append(
            replace(
                step, action=action, section=path[:depth], names=path[depth:], old=step.new, new=step.old, before=before
            )
        )
    return undone


class FilePatch(NamedTuple):
    """An added file has no `old_path` and a removed one no `path`; `content` is then its text."""

    path: str | None
    old_path: str | None
    steps: Sequence[Step] = ()
    content: bytes | None = None
    format: str = "yaml"

    def reversed(self) -> FilePatch:
        return self._replace(path=self.old_path, old_path=self.path, steps=reverse(self.steps))
