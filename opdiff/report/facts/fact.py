"""`Fact`, the one statement from which every report of a diff is built."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from enum import IntEnum, StrEnum
from typing import TypeVar

from msgspec import Struct, structs

from opdiff.model import Aspect, ChangeKind, FieldChange
from opdiff.model.commits import Commit
from opdiff.report.markup import Code, Phrase

_Key = TypeVar("_Key", bound=Hashable)
_Member = TypeVar("_Member")

_SHORT_COMPARISON = 100  # characters of both sides


class Effect(StrEnum):
    """What a change means to a package's users. The values are the words of a headline."""

    REMOVED = "removed"
    DENIED = "denied"
    DEPRECATED = "deprecated"
    ADDED = "added"
    UNSUPPORTED = "listed as unsupported"
    ALLOWED = "no longer denied"
    MOVED = "moved"
    RENAMED = "renamed"
    CHANGED = "changed"
    DEPENDENCIES = "dependencies"
    SETTING = "settings"
    REFILED = "refiled"  # an op that only went to another file of its list


class Concern(IntEnum):
    """What a change within an op is about, with the most important first."""

    SIGNATURE = 0
    LOST_SUPPORT = 1
    GAINED_SUPPORT = 2
    DETAIL = 3


class Comparison(Struct, frozen=True):
    """An old and a new value to show side by side. A side that lacks the value has an empty text."""

    label: str
    old: str
    new: str

    @property
    def is_short(self) -> bool:
        """Whether it fits one line. A signature never does, since its arguments are read against each other."""
        return self.label != "signature" and len(self.old + self.new) <= _SHORT_COMPARISON


class Fact(Struct, frozen=True):
    """One thing that happened to one op, or else to a section, a file or a setting."""

    effect: Effect
    kind: ChangeKind
    section: str
    op: str  # empty if the fact is about no op
    path: str
    line: int
    breaking: bool = False
    is_internal: bool = False  # whether the package's users cannot act on it, so that a changelog leaves it out
    text: Phrase = ()  # what happened; empty if a heading such as "Removed" says it all
    remark: Phrase = ()  # what follows the op's name, such as upstream's advice
    aliases: tuple[str, ...] = ()  # those that came or went with the op
    alias_of: str | None = None
    definition: str = ""  # the file that defines a Python op, which tells it from another of the same name
    is_constant: bool = False  # whether `op` is the name of a number or a dtype
    link: str | None = None
    section_title: str | None = None
    commits: tuple[Commit, ...] = ()
    setting: FieldChange | None = None
    comparisons: tuple[Comparison, ...] = ()  # values that the text leaves out

    # For a change within an op:
    concern: Concern = Concern.DETAIL
    breaks_saved_models: bool = False  # and only those, so that calls in code still work
    is_predicate: bool = False  # whether the text can follow "12 ops"
    member: str | None = None  # a name that ends the text; those of facts with one text are listed together
    gist: Fact | None = None  # the same without its values, for when many ops differ only in those
    full_text: Phrase = ()  # the text with its values, once the gist has taken its place
    names_every_op: bool = False  # whether its line names the ops however many they are

    @property
    def is_within_op(self) -> bool:
        """Whether an op's fields or dependencies changed, as against its name or place."""
        return bool(self.op) and self.effect in (Effect.CHANGED, Effect.DEPENDENCIES)

    @property
    def is_unplaced(self) -> bool:
        """Whether it is about lines of a unified diff that does not show their op."""
        return self.setting is not None and self.setting.aspect is Aspect.UNPLACED

    @property
    def words(self) -> Phrase:
        """The text and its member."""
        return self.text if self.member is None else (*self.text, Code(self.member))

    @property
    def wording(self) -> Hashable:
        """A key that is equal for facts that say the same, of whatever op."""
        return self.concern, self.text, self.member

    def saying(
        self, *text: str, is_predicate: bool = False, member: str | None = None, gist: Fact | None = None
    ) -> Fact:
        """Return the fact in other words."""
        return structs.replace(self, text=text, is_predicate=is_predicate, member=member, gist=gist)


def internal(fact: Fact, is_internal: bool = True) -> Fact:
    """Return a fact that a changelog leaves out, if `is_internal` is set."""
    return structs.replace(fact, is_internal=True) if is_internal else fact


def grouped(members: Iterable[_Member], key: Callable[[_Member], _Key]) -> dict[_Key, list[_Member]]:
    """Return the members by key, in the order in which each key first appears."""
    groups: dict[_Key, list[_Member]] = {}
    for member in members:
        groups.setdefault(key(member), []).append(member)
    return groups
