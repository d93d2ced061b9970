"""What Python's names hold while a module is followed. As in Python, two names can hold one collection."""

from __future__ import annotations

from collections import ChainMap, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from opdiff import limits
from opdiff.read.python.conditions import Condition, as_text, both
from opdiff.tree import Node, Scalar, canonical

SET_TYPES = ("set", "frozenset")


class TooLargeError(Exception):
    """Following a file's lists would take more than its budget, as when a list is doubled again and again."""


class Budget:
    """How many more members may be made. A longer file may make more."""

    def __init__(self, text: str) -> None:
        self._left = limits.ALIASED_NODES + len(text)

    def spend(self, amount: int = 1) -> None:
        """Raises TooLargeError once the budget is used up."""
        self._left -= amount
        if self._left < 0:
            raise TooLargeError


@dataclass(eq=False, slots=True)
class Member:
    """An item, or a key with its value, which is there if `condition` holds."""

    key: Scalar | None
    value: Scalar | Collection
    condition: Condition = ()

    @property
    def identity(self) -> str | Collection:
        """What makes two members of one collection the same."""
        return self.key.text if self.key else identity_of(self.value)

    def under(self, condition: Condition) -> Member:
        """A copy that needs a further condition."""
        return Member(self.key, self.value, both(condition, self.condition))


def identity_of(value: Scalar | Collection) -> str | Collection:
    """Equal scalars are the same value. A collection is the same only as itself."""
    return canonical(value) if isinstance(value, Scalar) else value


class Collection:
    """A list, tuple, set or dict. `place` is where it is written. Adding or removing a member takes constant time."""

    def __init__(self, python_type: str, place: Node, budget: Budget) -> None:
        self.python_type = python_type
        self.place = place
        self.budget = budget
        self.is_shared = False  # whether more than one name or collection may hold it
        self.has_double = False  # whether, under some condition, it is the same object as another collection
        self._members: dict[Member, None] = {}
        self._index: dict[str | Collection, deque[Member]] | None = None

    def __iter__(self) -> Iterator[Member]:
        return iter(self._members)

    @property
    def is_mapping(self) -> bool:
        """Whether its members have keys."""
        return self.python_type == "dict"

    def find(self, identity: str | Collection) -> Member | None:
        """The first member of this identity."""
        found = self._by_identity().get(identity)
        return found[0] if found else None

    def _by_identity(self) -> dict[str | Collection, deque[Member]]:
        """Most collections are never searched, so the index is made on first use."""
        if self._index is None:
            self._index = {}
            for member in self._members:
                self._index.setdefault(member.identity, deque()).append(member)
        return self._index

    def append(self, member: Member) -> None:
        """Add a member at the end, even if it repeats another."""
        self.budget.spend()
        self._members[member] = None
        if self._index is not None:
            self._index.setdefault(member.identity, deque()).append(member)

    def remove(self, identity: str | Collection) -> None:
        """Remove the first member of this identity, or all of them from a set."""
        found = self._by_identity()[identity]
        del self._members[found.popleft()]
        while found and self.python_type in SET_TYPES:
            del self._members[found.popleft()]

    def take_in(self, members: Sequence[Member], condition: Condition = ()) -> bool:
        """Add members as `extend` or `update` would. It refuses to make the value of a key conditional."""
        self.budget.spend(len(members))
        members = [member.under(condition) for member in members]
        if self.is_mapping and any(member.condition and self.find(member.identity) for member in members):
            return False
        has_no_repeats = self.is_mapping or self.python_type in SET_TYPES
        for member in members:
            present = self.find(member.identity) if has_no_repeats else None
            if present is None or (present.condition and member.condition):
                self.append(member)
            elif not member.condition:
                present.value, present.condition = member.value, ()
        return True

    def members_for(self, python_type: str) -> list[Member] | None:
        """What a collection of another type gets from this one: a list gets a dict's keys, and a dict no list."""
        if python_type == "dict":
            return list(self) if self.is_mapping else None
        return [Member(None, member.key or member.value, member.condition) for member in self]

    def copy_as(self, python_type: str) -> Collection | None:
        """A new collection with the same members, as `list(...)` and its kin make."""
        members = self.members_for(python_type)
        if members is None:
            return None
        copy = Collection(python_type, self.place, self.budget)
        copy.take_in(members)
        return copy


Value = Scalar | Collection
_Sightings = dict[tuple[str, Condition], Member]  # one member, by each term and own condition that it is there under


def one_of(alternatives: Sequence[tuple[str, Collection | None]]) -> Collection | None:
    """One collection for several, of which each is there if its term holds. It is None if they cannot be joined."""
    present = [(term, collection) for term, collection in alternatives if collection is not None]
    if len({collection.is_mapping for _, collection in present}) != 1:
        return None
    sightings: dict[str | Collection, _Sightings] = {}
    for term, collection in present:
        for member in collection:
            collection.budget.spend()
            sightings.setdefault(member.identity, {}).setdefault((term, member.condition), member)
    first = present[0][1]
    joined = Collection(first.python_type, first.place, first.budget)
    for seen in sightings.values():
        if len({identity_of(member.value) for member in seen.values()}) > 1:
            return None
        member = next(iter(seen.values()))
        joined.append(Member(member.key, member.value, _when_present(seen, len(alternatives), first.budget)))
    for _, collection in present:
        if collection.is_shared:
            collection.has_double = joined.has_double = joined.is_shared = True
    return joined


def _when_present(seen: _Sightings, alternatives: int, budget: Budget) -> Condition:
    own_conditions = {condition for _, condition in seen}
    if len(seen) == alternatives and len(own_conditions) == 1:
        return own_conditions.pop()
    ways = [both((term,), condition) for term, condition in seen]
    if len(ways) == 1:
        budget.spend(len(ways[0]))
        return ways[0]
    text = " or ".join(map(as_text, ways))
    budget.spend(len(text))
    return (text,)


@dataclass(eq=False)
class Binding:
    """A name and what it holds. `name` has its class's prefix, as in "Ops/CPU"."""

    name: str
    key: Scalar
    value: Scalar | Collection | Scope


@dataclass(eq=False)
class Scope:
    """The names of a module or a class. While a branch is followed, it binds names in a layer of its own."""

    prefix: str
    place: Node
    module: Scope | None = None
    names: ChainMap[str, Binding] = field(default_factory=ChainMap)
    enum_members: Collection | None = None

    def look_up(self, name: str) -> Binding | None:
        """What a name means here. As in Python, a class sees the module but not the classes around it."""
        if name in self.names:
            return self.names[name]
        return self.module.look_up(name) if self.module else None

    def bind(self, key: Scalar, value: Scalar | Collection | Scope) -> None:
        """Give a name its value. Names keep the order of their last assignments."""
        self.names.maps[0].pop(key.text, None)
        self.names[key.text] = Binding(self.prefix + key.text, key, value)
