"""The tree of what a Python file's names hold once its statements have been followed."""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterator

from opdiff import limits
from opdiff.model import Tree, UnreadCode
from opdiff.read.python.conditions import Condition, as_text, both
from opdiff.read.python.evaluator import Follower
from opdiff.read.python.objects import Binding, Budget, Collection, Member, Scope, TooLargeError
from opdiff.read.python.source import Source
from opdiff.read.python.unread import Code, changes_to_lists, guarded
from opdiff.read.python.usage import names_in_code
from opdiff.tree import Map, Node, Scalar, Seq, canonical, kind, stream_of


def followed_tree(source: Source) -> Tree:
    """Raises TooLargeError if the lists grow past the limits."""
    follower = Follower(source)
    follower.follow(source.module.body, follower.module)
    bindings = list(_bindings(follower.module))
    deletions = {code: names for code in follower.code if (names := _deleted_names(code))}
    pieces = [(code.prefix, code.statement) for code in follower.code if code not in deletions]
    used = names_in_code([*pieces, *follower.expressions], (binding.name for binding in bindings))

    deleted = set().union(*deletions.values())
    helpers = _helpers(bindings, _possible_helpers(follower, deleted) - used.keys(), follower.budget)
    deletions_of_helpers = {code for code, names in deletions.items() if names <= helpers}
    statements = [code for code in follower.code if code not in deletions_of_helpers]
    unread, other_code = _sort_code(statements, set(_collections(bindings)))

    builder = _Builder(follower.budget)
    root = builder.scope(follower.module)
    for binding in follower.overwritten:
        if binding.name in used:  # code may have taken its ops before the name got another value
            value = canonical(builder.value(binding.value, binding.name))
            other_code.append(f"{binding.name} = {value}")
    return Tree(
        text=source.text,
        format="python",
        root=stream_of([root]),
        tight_comments=True,
        self_contained=follower.only_literals,
        literal_spans=source.strings_with_hashes(),
        unread_code=tuple(sorted([*follower.unread, *unread], key=lambda found: found.line)),
        other_code=(*other_code, *follower.class_headings, *builder.unshown),
        conditions=builder.conditions,
        names_in_code=used,
        helpers=frozenset(helpers),
    )


def _bindings(scope: Scope) -> Iterator[Binding]:
    for binding in scope.names.values():
        yield binding
        if isinstance(binding.value, Scope):
            yield from _bindings(binding.value)


def _deleted_names(code: Code) -> set[str]:
    """The names of a statement that does nothing but delete names."""
    if not isinstance(code.statement, ast.Delete):
        return set()
    targets = code.statement.targets
    if not all(isinstance(target, ast.Name) for target in targets):
        return set()
    return {code.prefix + ast.unparse(target) for target in targets}


def _possible_helpers(follower: Follower, deleted: set[str]) -> set[str]:
    """The private or deleted names that other lists are built from, and whose whole content is known."""
    private = {name for name in follower.drawn_on if name in deleted or _is_private(name)}
    return private - {found.name for found in follower.unread}


def _collections(bindings: list[Binding]) -> dict[str, Collection]:
    return {binding.name: binding.value for binding in bindings if isinstance(binding.value, Collection)}


def _is_private(name: str) -> bool:
    return name.rpartition("/")[2].startswith("_") and not name.endswith("__")


def _helpers(bindings: list[Binding], candidates: set[str], budget: Budget) -> set[str]:
    """The candidates that can be left out, because each of their members shows in a collection that stays."""
    if not candidates:
        return set()
    collections = _collections(bindings)
    shown: set[Scalar | Collection] = set()
    waiting = [collection for name, collection in collections.items() if name not in candidates]
    while waiting:
        for member in waiting.pop():
            budget.spend()
            if isinstance(member.value, Collection) and member.value not in shown:
                waiting.append(member.value)
            shown.update((member.key or member.value, member.value))
    helpers = set()
    for name in candidates & collections.keys():
        if all((member.key or member.value) in shown for member in collections[name]):
            helpers.add(name)
    return helpers


def _sort_code(statements: list[Code], lists: set[str]) -> tuple[list[UnreadCode], list[str]]:
    """The code that bears on lists, and the statements that do anything else."""
    unread: list[UnreadCode] = []
    other = []
    for code in statements:
        changes = changes_to_lists(code, lists)
        unread += changes.unread
        if changes.is_all:
            lists.update(found.name for found in changes.unread)  # later code may alter what this builds
        else:
            other.append(guarded(ast.dump(code.statement), code.condition))
    return unread, other


class _Builder:
    """Turns values into nodes. A collection that is held twice gives two nodes."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.conditions: dict[Node, str] = {}
        self.unshown: list[str] = []  # what no op's entry may show, such as the condition on a setting

    def scope(self, scope: Scope) -> Map:
        """A module or a class. Of an enum, these are the names that are not its members."""
        pairs = [(binding.key, self.value(binding.value, binding.name)) for binding in scope.names.values()]
        return Map(pairs, "module", scope.place.line, scope.place.start, scope.place.end)

    def value(self, value: Scalar | Collection | Scope, owner: str, condition: Condition = (), depth: int = 0) -> Node:
        """`owner` is the name that holds the value, and `condition` that of the members around it."""
        if isinstance(value, Scalar):
            return value
        if isinstance(value, Scope):
            return self._class(value, owner)
        if depth >= limits.NESTING:
            raise TooLargeError
        members = [self._member(member, owner, condition, depth) for member in value]
        place = value.place.line, value.place.start, value.place.end
        if value.is_mapping:
            return Map([(key, node) for key, node in members if key], "{", *place)
        sequence = Seq([node for _, node in members], "[", *place)
        sequence.python_type = value.python_type
        return sequence

    def _class(self, scope: Scope, owner: str) -> Node:
        names = self.scope(scope)
        if scope.enum_members is None:
            return names
        if names.pairs:
            self.unshown.append(f"{owner} has {canonical(names)}")
        return self.value(scope.enum_members, owner)

    def _member(self, member: Member, owner: str, outer: Condition, depth: int) -> tuple[Scalar | None, Node]:
        self.budget.spend()
        condition = both(outer, member.condition)
        key, node = member.key, self.value(member.value, owner, condition, depth + 1)
        if not condition:
            return key, node
        # The same scalar may stand elsewhere without the condition.
        key, node = copy.copy(key), copy.copy(node)
        self.conditions[key or node] = as_text(condition)
        if member.condition and (depth or key or kind(node) != "text"):
            self.unshown.append(guarded(f"{owner} has {canonical(key or node)}", member.condition))
        return key, node
