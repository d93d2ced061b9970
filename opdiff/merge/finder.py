"""What upstream did between two versions of a file, as steps."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from opdiff.compare.matching import pair_by_content, renames_made
from opdiff.merge.slots import Slot, Slots, contents, identity, signature_of, slots
from opdiff.merge.steps import Action, Level, Predecessors, Step
from opdiff.model import Keys
from opdiff.shapes.layout import Layout, Role
from opdiff.shapes.records import entry_of, is_unordered
from opdiff.splice.emit import as_text, name_scalar
from opdiff.splice.geometry import Geometry
from opdiff.tree import Map, Node, Scalar, Seq, children, is_blank, is_empty, kind


def _by_signature(old: Slots, new: Slots, id_field: str | None) -> tuple[Slots, Slots]:
    """Overloads go by their whole signatures, where those tell them apart."""
    split = set()
    for name in {name for side in (old, new) for name, found in side.items() if len(found) > 1}:
        sides = [{identity(s): signature_of(s.value, id_field) for s in side.get(name, ())} for side in (old, new)]
        if max(map(len, sides)) > 1 and all(len(set(s.values()) - {name}) == len(s) for s in sides):
            split.add(name)

    def respelt(side: Slots) -> Slots:
        result: Slots = {}
        for name, slot in ((name, slot) for name, found in side.items() for slot in found):
            result.setdefault(signature_of(slot.value, id_field) if name in split else name, []).append(slot)
        return result

    return (respelt(old), respelt(new)) if split else (old, new)


class StepFinder:
    """Without sources, steps carry no comments; without a layout, there are no sections to be found below the start."""

    def __init__(
        self,
        layout: Layout,
        sources: tuple[Geometry, Geometry] | None = None,
        renames: Callable[[str], Mapping[str, str]] = lambda _: {},
    ) -> None:
        self.layout = layout
        self.sources = sources
        self.renames = renames

    def documents(self, old: Map, new: Map) -> list[Step]:
        return list(self._group(Step("change", "section", (), ()), old, new))

    def inside(self, at: Step, old: Node | None, new: Node) -> Iterator[Step] | None:
        """The steps within a member; None if the two values can only replace each other."""
        same_kind = old is None or (type(old) is type(new) and old.tag == new.tag)
        if at.subject == "section" and not at.names[1:] and isinstance(new, Seq | Map):
            role = self.layout.get(at.path) or Role()
            if same_kind or (old is not None and is_empty(old)):
                if _role_of(new, role) == "group":
                    return self._group(at, old, new)
                if _role_of(new, role) != "setting":
                    return self._ops(at, old, new, role)
        if same_kind and isinstance(new, Map) and new.fields and (old is None or children(old)) and not at.is_dispatch:
            return self._attributes(at, old, new)
        if same_kind and isinstance(new, Seq) and (is_unordered(at.path[-1]) or self._is_node_of_graph(at)):
            return self._attributes(at, old, new)
        return None

    def _is_node_of_graph(self, at: Step) -> bool:
        role = self.layout.get(at.section)
        return at.subject == "op" and len(at.names) == 1 and role is not None and role.map == "graph"

    def _group(self, at: Step, old: Node | None, new: Node) -> Iterator[Step]:
        before, after = slots(old, None), slots(new, None)
        before, after = _without_bare_classes(before, after), _without_bare_classes(after, before)
        gone, come = (
            {
                name: contents(s[0].value)
                for name, s in these.items()
                if name not in those and self._is_section((*at.path, name), s[0].value)
            }
            for these, those in ((before, after), (after, before))
        )
        paired = pair_by_content(gone, come) if at.path else {}
        renamed = {a: b for a, b in paired.items() if type(before[a][0].value) is type(after[b][0].value)}
        for name, new_name in renamed.items():
            self.layout.setdefault((*at.path, new_name), self.layout.get((*at.path, name), Role()))

        def place(name: str, values: Iterable[Node]) -> Step:
            is_section = any(self._is_section((*at.path, name), value) for value in values)
            return Step("change", "section" if is_section else "setting", at.path, (name,))

        return self._compare(place, before, after, renamed)

    def _is_section(self, path: Keys, value: Node) -> bool:
        role = self.layout.get(path) or Role()
        if isinstance(value, Scalar):
            return role.null_is_section and is_empty(value)
        return _role_of(value, role) != "setting"

    def _ops(self, at: Step, old: Node | None, new: Node, role: Role) -> Iterator[Step]:
        id_field = role.id_field or at.id_field
        before, after = _by_signature(slots(old, id_field), slots(new, id_field), id_field)
        renamed = renames_made(self.renames("/".join(at.path[1:])), before, after)

        def place(name: str, values: Iterable[Node]) -> Step:
            signatures = tuple(signature_of(value, id_field) for value in values if isinstance(new, Seq))
            subject: Level = "setting" if name in role.settings else "op"
            return Step("change", subject, at.path, (name,), id_field=id_field, signatures=signatures)

        return self._compare(place, before, after, renamed)

    def _attributes(self, at: Step, old: Node | None, new: Node) -> Iterator[Step]:
        """The fields of a mapping, or the members of a list of tags or dependencies."""
        subject: Level = "op" if at.subject == "op" else "setting"

        def place(name: str, _: Iterable[Node]) -> Step:
            return Step(
                "change", subject, at.section, (*at.names, name), id_field=at.id_field, signatures=at.signatures
            )

        return self._compare(place, slots(old, "name"), slots(new, "name"), {})

    def _compare(
        self,
        place: Callable[[str, Iterable[Node]], Step],
        before: dict[str, list[Slot]],
        after: dict[str, list[Slot]],
        renamed: Mapping[str, str],
    ) -> Iterator[Step]:
        for name, new_name in renamed.items():
            yield replace(place(name, [before[name][0].value]), action="rename", new=name_scalar(new_name))
        before = {renamed.get(name, name): found for name, found in before.items()}
        old_names, new_names, new_spellings = list(before), list(after), set(renamed.values())
        for number, (name, found) in enumerate(before.items()):
            if name not in after:
                yield self._whole(place(name, [found[0].value]), "remove", found, Predecessors(old_names, number))
        for number, (name, found) in enumerate(after.items()):
            if name not in before:
                yield self._whole(place(name, [found[0].value]), "add", found, Predecessors(new_names, number))
                continue
            old, new = ({identity(slot): slot for slot in side} for side in (before[name], found))
            if old.keys() == new.keys():
                continue
            first, second = before[name][0], found[0]
            at = place(name, [first.value, second.value])
            if len(old) > 1 or len(new) > 1:
                yield replace(
                    at,
                    action="overloads",
                    old=self._variants(0, old.values()),
                    new=self._variants(1, new.values()),
                    before=Predecessors(new_names, number),
                )
            elif name in new_spellings:
                yield from (step for step in self.changes(at, first, second) if not _only_respells(step, first, second))
            else:
                yield from self.changes(at, first, second)

    def changes(self, at: Step, old: Slot, new: Slot) -> Iterable[Step]:
        emptied = at.subject == "section" and is_empty(new.value) and not isinstance(old.value, Scalar)
        hollow = Seq([]) if isinstance(old.value, Seq) else Map([])
        inner = self.inside(at, old.value, hollow if emptied and not old.value.tag else new.value)
        if inner is not None:
            return inner
        self._annotate(0, old)
        self._annotate(1, new)
        return [replace(at, old=old.value, new=new.value, key=new.key)]

    def _whole(self, at: Step, action: Action, found: list[Slot], before: Predecessors) -> Step:
        side = int(action == "add")
        distinct = {identity(slot): slot for slot in found} if len(found) > 1 else {"": found[0]}
        if len(distinct) > 1:
            were, are = (self._variants(side, distinct.values() if side == n else ()) for n in (0, 1))
            return Step("overloads", at.subject, at.section, at.names, were, are, None, before, at.id_field)
        self._annotate(side, found[0])
        key, value = found[0].key, found[0].value
        if side:
            key, value = self._names_as_text(at, key, value)
        old, new = (None, value) if side else (value, None)
        return Step(action, at.subject, at.section, at.names, old, new, key, before, at.id_field)

    def _variants(self, side: int, found: Iterable[Slot]) -> Seq:
        found = list(found)
        for slot in found:
            self._annotate(side, slot)
        return Seq([slot.value for slot in found])

    def _annotate(self, side: int, slot: Slot) -> None:
        if self.sources and isinstance(slot.parent, Seq | Map):
            self.sources[side].annotate(slot.parent, slot.value, self.sources[1 - side].comment_counts)

    def _names_as_text(self, at: Step, key: Scalar | None, value: Node) -> tuple[Scalar | None, Node]:
        """New names are quoted wherever PyYAML would otherwise read a bool, a null or a number."""
        if at.subject == "section" and isinstance(value, Seq) and not value.tag:
            value = copy.copy(value)
            value.items = [
                as_text(item) if isinstance(item, Scalar) else item for item in value.items if not is_blank(item)
            ]
        elif at.subject == "section" and isinstance(value, Map) and self.layout.get(at.path, Role()).map == "group":
            value = copy.copy(value)
            inner = {name: Step("add", "section", at.path, (name,)) for name in value.fields}
            value.pairs = [
                (k, self._names_as_text(inner[name], None, v)[1] if self._is_section(inner[name].path, v) else v)
                for name, (k, v) in value.fields.items()
            ]
            value.fields = Map(value.pairs).fields
        elif at.subject == "op" and key is None and isinstance(value, Scalar):
            value = as_text(value)
        elif at.subject == "op" and key is not None and len(at.names) == 1 and kind(key) != "number":
            key = as_text(key)
        return key, value


def _without_bare_classes(side: Slots, other: Slots) -> Slots:
    """A Python class without lists that comes or goes is a change to code."""
    return {
        name: found
        for name, found in side.items()
        if name in other or found[0].value.style != "module" or children(found[0].value)
    }


def _role_of(node: Node, role: Role) -> str:
    return role.list if isinstance(node, Seq) else role.map


def _only_respells(step: Step, old: Slot, new: Slot) -> bool:
    """Whether a step would only do again what the op's rename does."""
    labels = [entry_of(slot.value, step.id_field).label for slot in (old, new) if slot.key is None]
    if len(labels) < 2 or step.old is not labels[0] or step.new is not labels[1]:
        return False
    return len({label.text.partition("(")[2] for label in labels if label}) == 1
