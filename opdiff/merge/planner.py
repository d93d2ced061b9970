"""Upstream's steps against the user's tree: each is drafted, found already done, or found in conflict."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator
from dataclasses import replace

from opdiff.compare.matching import pair_by_content
from opdiff.dialects import GENERIC, Meaning
from opdiff.merge.dispatch import merge_dispatch
from opdiff.merge.finder import steps_between, steps_inside
from opdiff.merge.slots import Slot, contents, signature_of, slots
from opdiff.merge.steps import Action, Level, Predecessors, Step
from opdiff.merge.values import StepMaker
from opdiff.model import Keys
from opdiff.shapes.records import entry_of, set_members
from opdiff.splice.draft import Draft
from opdiff.splice.geometry import Geometry
from opdiff.splice.morph import morph
from opdiff.splice.outcome import Conflict, Prefer
from opdiff.tree import Map, Node, Remarks, Scalar, Seq, canonical, children, is_empty


class Planner:
    """`root` stands at the path `prefix`. `base` and `upstream` are the old and new trees, where they are known."""

    def __init__(
        self, root: Node, maker: StepMaker, prefer: Prefer, *,
        source: Geometry | None = None, base: Node | None = None, upstream: Node | None = None,
        prefix: Keys = (),
    ) -> None:  # fmt: skip
        self.root, self.maker, self.prefer = root, maker, prefer
        self.source, self.base, self.upstream, self.prefix = source, base, upstream, prefix
        self.draft = Draft()
        self.conflicts: list[Conflict] = []
        self.done: list[Step] = []
        self.attention: list[tuple[int, str]] = []
        self.carried: set[Keys] = set()  # where the user's edits are already taken care of
        self._index: dict[int, dict[str, list[Slot]]] = {}
        self._missed: set[Keys] = set()
        self._promoted: dict[int, tuple[Slot, Seq]] = {}

    def plan(self, steps: Iterable[Step]) -> Draft:
        for step in sorted(steps, key=lambda step: (0, len(step.path)) if step.action is Action.RENAME else (1, 0)):
            self._take(step)
        for slot, members in self._promoted.values():
            if self.draft.is_touched(members):
                self.draft.replace(slot.parent, slot.value, self.draft.result(members))
        return self.draft

    def find(self, step: Step) -> list[Slot]:
        """The user's members at a step's path."""
        parents, depth = self._parents(step)
        found = (self._members(parent, step, depth).get(step.path[-1], ()) for parent in parents)
        return [slot for group in found for slot in group] if depth == len(step.path) - 1 else []

    def _members(self, node: Node, step: Step, depth: int) -> dict[str, list[Slot]]:
        if id(node) not in self._index:
            members = self._index[id(node)] = slots(node, _id_field(step, depth))
            for name, slot in [(name, slot) for name, found in members.items() for slot in found if slot.key is None]:
                if "(" in (signature := signature_of(slot.value, _id_field(step, depth))) and signature != name:
                    members.setdefault(signature, []).append(slot)
        return self._index[id(node)]

    def _parents(self, step: Step) -> tuple[list[Node], int]:
        """The collections as far down the step's path as the target has it, and how far that is."""
        nodes, path = [self.root], step.path
        for depth in range(len(self.prefix), len(path) - 1):
            found = [slot for node in nodes for slot in self._members(node, step, depth).get(path[depth], ())]
            found = self._meant(step, found, depth) or self._renamed_by_user(step, nodes[0], depth)
            if not found:
                return nodes, depth
            nodes = [
                self._as_list(slot) if GENERIC.meaning(path[depth]) is Meaning.SET else slot.value for slot in found
            ]
        return nodes, len(path) - 1

    def _meant(self, step: Step, found: list[Slot], depth: int) -> list[Slot]:
        """Of the user's overloads of an op, the one that upstream has."""
        if len(found) < 2 or depth != len(step.section) or step.level is not Level.OP:
            return found
        signatures = [signature_of(slot.value, step.id_field) for slot in found]
        if len(set(signatures)) == 1:
            return found
        return [slot for slot, signature in zip(found, signatures, strict=True) if signature in step.signatures]

    def _renamed_by_user(self, step: Step, parent: Node, depth: int) -> list[Slot]:
        """A section that the target holds under a name of its own."""
        original, siblings = self._in(self.base if 0 < depth < len(step.section) else None, step, depth)
        if original is None:
            return []
        members = self._members(parent, step, depth)
        upstreams = self._in(self.upstream, step, depth)[1].names
        own = {
            name: contents(slot.value)
            for name, (slot, *_) in members.items()
            if name not in siblings.names and type(slot.value) is type(original.value) and name not in upstreams
        }
        name = pair_by_content({step.path[depth]: contents(original.value)}, own).get(step.path[depth])
        if name is None:
            return []
        self.attention.append(
            (_line(members[name][0]), f"'{name}' is taken to be upstream's '{step.path[depth]}', renamed")
        )
        return members.setdefault(step.path[depth], members[name])

    def has_place_for(self, step: Step) -> bool:
        return self._parents(step)[1] == len(step.path) - 1

    def _as_list(self, slot: Slot) -> Node:
        """`tags: core` is a list of one."""
        if not isinstance(slot.value, Scalar) or is_empty(slot.value):
            return slot.value
        return self._promoted.setdefault(id(slot.value), (slot, Seq([copy.copy(slot.value)], "[")))[1]

    def _take(self, step: Step) -> None:
        if step.only_respells:
            return
        if any(step.path[:length] in self._missed for length in range(len(step.path) if self._missed else 0)):
            return
        parents, depth = self._parents(step)
        if depth < len(step.path) - 1:
            self._dropped_by_user(step, parents[0], depth)
            return
        for parent in parents:
            members = self._members(parent, step, depth)
            found = members.get(step.path[-1], [])
            if step.action is Action.RENAME:
                self._rename(step, members, found)
            elif step.action is Action.REMOVE:
                self._remove(step, members, found)
            elif not _can_hold(parent, step):
                self._reshaped_by_user(step, parent)
            elif step.action is Action.OVERLOADS:
                self._overloads(step, parent, members, found)
            elif found:
                for slot in self._meant(step, found, depth) or found:
                    self._change(step, slot)
            elif step.action is Action.ADD or self._theirs_wins(step.path, parent.line, step.old, None, step.new):
                self._insert(step, parent, members)

    def _theirs_wins(
        self, path: Keys, line: int, base: Node | None, ours: Node | None, theirs: Node | None, can: bool = True
    ) -> bool:
        """Record a conflict; `can` is whether there is a way to take upstream's side."""
        settled = self.prefer if can or self.prefer == "ours" else None
        values = [canonical(node) if node else None for node in (base, ours, theirs)]
        self.conflicts.append(
            Conflict(max(line, 1), " > ".join(path[1:]) or "the document", values[0], values[1], values[2], settled)
        )
        return settled == "theirs"

    def _insert(self, step: Step, parent: Node, members: dict[str, list[Slot]]) -> None:
        assert step.new
        if step.before is None:
            after = next((group[-1].value for group in reversed(members.values()) if group[-1].parent is parent), None)
        else:
            nearest = (members[name][0] for name in step.before.nearest_first() if name in members)
            after = next((slot.value for slot in nearest if slot.parent is parent), None)
        self.draft.insert(parent, after, step.key, step.new)
        members.setdefault(step.path[-1], []).append(Slot(parent, step.key, step.new))
        self.done.append(step)

    def _dropped_by_user(self, step: Step, parent: Node, depth: int) -> None:
        """Upstream changed something inside an op or section that the target does not have."""
        agrees = step.action is Action.RENAME or (step.action is Action.REMOVE and len(step.names) == 1)
        if agrees:
            if step.level is Level.OP:
                self.attention.append(
                    (0, f"upstream took ops out of '{'/'.join(step.section[1:])}', which the target does not have")
                )
            return
        path = step.path[: depth + 1]
        self._missed.add(path)
        original, before = self._in(self.upstream, step, depth)
        whole = replace(step, action=Action.ADD, section=path[:-1], names=path[-1:], before=before)
        whole = replace(whole, new=original.value, key=original.key) if original else whole
        can = original is not None and _can_hold(parent, whole)
        if self._theirs_wins(step.path, parent.line, step.old, None, step.new, can):
            self._insert(whole, parent, self._members(parent, step, depth))

    def _in(self, node: Node | None, step: Step, depth: int) -> tuple[Slot | None, Predecessors]:
        """The member at one depth of a step's path, in one of upstream's trees."""
        found, names = None, []
        for level in range(len(self.prefix), depth + 1):
            members = slots(node, _id_field(step, level))
            if step.path[level] not in members:
                return None, Predecessors()
            found, names = members[step.path[level]][0], list(members)
            node = found.value
        return found, Predecessors(names, names.index(step.path[depth]))

    def _reshaped_by_user(self, step: Step, parent: Node) -> None:
        """The target has another kind of value where upstream has a collection that it changed."""
        above = replace(step, section=step.path[:-2], names=step.path[-2:-1])
        self._missed.add(above.path)
        original, _ = self._in(self.upstream, step, len(step.path) - 2)
        if self._theirs_wins(step.path, parent.line, step.old, parent, step.new, original is not None) and original:
            for slot in self.find(above):
                self.draft.replace(slot.parent, slot.value, original.value)

    def _rename(self, step: Step, members: dict[str, list[Slot]], found: list[Slot]) -> None:
        name = step.new_name
        if found and name in members:
            mine = members[name][0]
            if all(slot.key is None and isinstance(slot.value, Scalar) for slot in found):
                self._remove(replace(step, action=Action.REMOVE, old=found[0].value), members, found)
                return
            if not self._theirs_wins(step.path, mine.value.line, None, mine.value, found[0].value):
                return
            for slot in members[name]:
                self.draft.delete(slot.parent, slot.value)
        for slot in found:
            assert isinstance(step.new, Scalar)
            label = slot.key or entry_of(slot.value, step.id_field).label
            if label is not None:
                text = label.text.replace(step.path[-1], name, 1)
                holder = slot.parent if label is slot.key or label is slot.value else slot.value
                self.draft.replace(holder, label, Scalar(text, label.style or step.new.style))
        if found:
            members[name] = members.pop(step.path[-1])
            self.done.append(step)

    def _remove(self, step: Step, members: dict[str, list[Slot]], found: list[Slot]) -> None:
        assert step.old
        edited = next((slot for slot in found if self._is_edited(step, slot)), None)
        if found and (not edited or self._theirs_wins(step.path, _line(edited), step.old, edited.value, None)):
            for slot in found:
                self._delete(slot)
            self.draft.disposable.update(comments_of(step.old))
            del members[step.path[-1]]
            self.done.append(step)

    def _delete(self, slot: Slot) -> None:
        """A Python class that also holds code loses only its lists. A key must not live on through a merge key."""
        node = slot.value
        if self.source and node.style == "module" and node.start in self.source.document.classes_with_code:
            for (inner,) in slots(node, None).values():
                self._delete(inner)
        else:
            self.draft.delete(slot.parent, node)
            for source in slot.parent.merged() if isinstance(slot.parent, Map) and slot.key else ():
                for inherited in slots(source, None).get(slot.key.text if slot.key else "", ()):
                    self._delete(inherited)

    def _is_edited(self, step: Step, slot: Slot) -> bool:
        """Taking ops out of a section that upstream dropped agrees with upstream, so that is no edit."""
        assert step.old
        base = slot._replace(value=step.old)
        if step.path in self.carried or base.identity == slot.identity:
            return False
        return any(
            not (step.level is Level.SECTION and own.action is Action.REMOVE and len(own.names) == 1)
            and not any(own.path[:length] in self.carried for length in range(len(own.path) + 1))
            for own in steps_between(step, base, slot, self.maker)
            if not own.only_respells
        )

    def _change(self, step: Step, slot: Slot) -> None:
        """Also an addition that finds its name taken."""
        assert step.new
        have = slot.identity
        if have == slot._replace(value=step.new).identity:
            return
        is_name = slot.key is None and isinstance(slot.value, Scalar)
        if (have == slot._replace(value=step.old).identity) if step.old else (is_name and step.key is None):
            self._overwrite(step, slot, step.new)
        elif step.action is Action.ADD and step.key is None and isinstance(step.new, Scalar):
            return  # the user has the op already, as a record
        elif step.meaning is Meaning.BACK_ENDS and isinstance(slot.value, Map) and isinstance(step.new, Map):
            merged, clashes = merge_dispatch(step.old, slot.value, step.new, self.prefer)
            for name, *values in clashes:
                self._theirs_wins((*step.path, name), _line(slot), values[0], values[1], values[2])
            if canonical(merged) != have:
                self._overwrite(step, slot, merged)
        elif (inner := self._finer_steps(step, slot)) is not None:
            for finer in inner:
                self._take(finer)
        elif self._theirs_wins(step.path, _line(slot), step.old, slot.value, step.new):
            self._overwrite(step, slot, step.new)

    def _finer_steps(self, step: Step, slot: Slot) -> Iterable[Step] | None:
        """Both sides changed a value; if it has members, they may have changed different ones."""
        old, new = step.old, step.new
        assert new
        if step.meaning is Meaning.SET and not any(isinstance(node, Map) for node in (old, new, slot.value)):
            return steps_inside(step, Seq(set_members(old)) if old else None, Seq(set_members(new)), self.maker)
        if step.level is Level.SECTION and is_empty(new) and old is None:
            return ()
        if type(slot.value) is not type(new) and not (step.level is Level.SECTION and is_empty(slot.value)):
            return None
        return steps_inside(step, None if step.key is None and isinstance(old, Scalar) else old, new, self.maker)

    def _overwrite(self, step: Step, slot: Slot, new: Node) -> None:
        morph(self.draft, slot.parent, slot.value, new)
        self.done.append(step)
        was, now = (((node and node.remarks) or Remarks()).beside for node in (step.old, step.new))
        source = self.source
        if (
            was.strip() != now.strip()
            and source
            and source.is_written(slot.parent)
            and isinstance(slot.parent, Seq | Map)
        ):
            place = source.place(slot.parent, slot.value)
            present = source.beside(source.members(slot.parent)[place]) if place is not None else None
            if (present[1] if present else "").strip() == was.strip():
                self.draft.comment(slot.parent, slot.value, "  " + now if now.startswith("#") else now)

    def _overloads(self, step: Step, parent: Node, members: dict[str, list[Slot]], found: list[Slot]) -> None:
        """Records that share a name are told apart by their whole content."""
        assert step.old and step.new
        old, new = ({canonical(item): item for item in children(side)} for side in (step.old, step.new))
        have = {canonical(slot.value) for slot in found}
        known, dropped = old.keys() | new.keys(), old.keys() - new.keys()
        missing = {signature_of(old[text], step.id_field) for text in dropped - have}
        edited = [
            s for s in found if canonical(s.value) not in known and signature_of(s.value, step.id_field) in missing
        ]
        if edited and not self._theirs_wins(
            step.path, _line(edited[0]), step.old, Seq([s.value for s in found]), step.new
        ):
            return
        leaving = [s for s in found if s in edited or canonical(s.value) in dropped]
        for item in (item for text, item in new.items() if text not in old and text not in have):
            before = Predecessors([step.path[-1]], 1) if members.get(step.path[-1]) else step.before
            self._insert(replace(step, new=item, before=before), parent, members)
        for slot in leaving:
            self.draft.delete(slot.parent, slot.value)
            self.done.append(step)


def _id_field(step: Step, depth: int) -> str | None:
    return step.id_field if depth <= len(step.section) else "name"


def _line(slot: Slot) -> int:
    return (slot.key or slot.value).line


def _can_hold(parent: Node, step: Step) -> bool:
    return is_empty(parent) or isinstance(parent, Seq if step.key is None else Map)


def comments_of(node: Node) -> Iterator[str]:
    if node.remarks:
        yield from (*node.remarks.above, node.remarks.beside.strip())
    for child in children(node):
        yield from comments_of(child)
