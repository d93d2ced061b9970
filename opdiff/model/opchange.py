"""What happened to one op, to one section, and to one setting."""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from opdiff.model.deprecation import Deprecation
from opdiff.model.documents import Side
from opdiff.model.op import Op
from opdiff.model.oplist import Keys
from opdiff.model.signature import Difference

if TYPE_CHECKING:
    from opdiff.model.capabilities import Capability


class ChangeKind(StrEnum):
    """What happened. Each kind equals the text that JSON gives it."""

    ADDED = "added"
    REMOVED = "removed"
    MOVED = "moved"
    RENAMED = "renamed"
    CHANGED = "changed"
    DEPENDENCY_ADDED = "dependency_added"
    DEPENDENCY_REMOVED = "dependency_removed"
    SECTION_ADDED = "section_added"
    SECTION_REMOVED = "section_removed"
    SECTION_RENAMED = "section_renamed"
    SETTING_CHANGED = "setting_changed"

    def __repr__(self) -> str:
        return repr(self.value)


class Aspect(StrEnum):
    """What a change outside the ops is about."""

    VALUE = "value"
    CODE = "code"  # code that affects a list and is not run
    SHAPE = "shape"  # a list became a table, or the reverse
    UNPLACED = "unplaced"  # lines of a text diff whose op is out of sight


class FieldChange(Struct, frozen=True):
    """A value of an op, or a setting, as it was and as it is.

    `absent` names the side that lacks the field, which tells that apart from a null. `side` is the side whose file
    `line` is in. `in_signature` and `in_support` say what the op's dialect reads from the field, and
    `is_harmless` that the dialect or the configuration lets it change freely.
    """

    field: Keys
    old: Any
    new: Any
    absent: Literal["old", "new"] | None
    line: int
    side: Side = "new"
    aspect: Aspect = Aspect.VALUE
    in_signature: bool = False
    in_support: bool = False
    is_harmless: bool = False


class EdgeChange(Struct, frozen=True):
    """A dependency that a graph's node gained or lost."""

    dependency: str
    is_added: bool
    line: int


class Verdict(Struct, frozen=True):
    """What an op's change means to its users, whatever the configured levels and waivers.

    `is_gone` is set if it could be used and was removed, renamed or denied. `lost` breaks them, and `weakened` may.
    `unjudged` holds the values that it lost or changed and that no dialect understands. None of those breaks
    anything if `counts` is unset, as in a deny list or for an op that never worked.
    """

    is_gone: bool = False
    differences: tuple[Difference, ...] = ()
    lost: tuple[Capability, ...] = ()
    weakened: tuple[Capability, ...] = ()
    gained: tuple[Capability, ...] = ()
    unjudged: tuple[FieldChange, ...] = ()
    counts: bool = True
    left_backends: tuple[str, ...] = ()  # those whose section it left for another
    served_by: str | None = None  # another overload, which takes the calls that this one no longer does

    @property
    def breaks_calls(self) -> bool:
        """Whether a call that worked no longer does, or does something else."""
        return self.counts and any(difference.breaking for difference in self.differences)

    @property
    def doubtful_losses(self) -> list[Capability]:
        """What it may have lost altogether, as against what it surely has only in part now."""
        return [capability for capability in self.weakened if not capability.in_full]

    @property
    def breaks_support(self) -> bool:
        """Whether the op lost something that it could do."""
        return self.counts and bool(self.lost or self.left_backends)


class OpChange(Struct):
    """One op as it was and as it is, under the section and name that it has now or had last.

    `kind` is added, removed, moved or renamed, or changed if the op stayed where it was. `line` is that of its entry,
    in the old file if it was removed. `old_path` is the file of the same list that it left. `hint` is a similar new
    name, and `reason` that of the waiver for its removal. `notice` is what the new release says of a removed op.
    """

    kind: ChangeKind
    section: str
    name: str
    line: int
    old: Op | None
    new: Op | None
    fields: tuple[FieldChange, ...] = ()
    edges: tuple[EdgeChange, ...] = ()
    old_section: str | None = None
    old_path: str | None = None
    hint: str | None = None
    reason: str | None = None
    notice: Deprecation | None = None
    in_deny_list: bool = False
    is_internal: bool = False  # whether its section is of no concern to the package's users
    is_constant: bool = False  # whether the name that came or went is that of a number or a dtype
    section_title: str | None = None  # what a changelog calls its section
    on_removal: str | None = None  # what a changelog says of an op that leaves its section
    is_doubtful: bool = False  # whether the profile says that an op may work without its entry
    verdict: Verdict = Verdict()

    @property
    def side(self) -> Side:
        """The side whose file `line` is in."""
        return "new" if self.new else "old"

    @property
    def only_changes_file(self) -> bool:
        """Whether the op went to another file of its list and stayed in its section."""
        return self.old_path is not None and self.old_section == self.section

    @property
    def new_deprecation(self) -> Deprecation | None:
        """The op's deprecation, if this release is the first to announce it."""
        if self.old and self.new and not self.old.deprecation:
            return self.new.deprecation
        return None

    @property
    def was_deprecated(self) -> bool:
        """Whether the old release had deprecated the op."""
        return bool(self.old and self.old.deprecation)

    @property
    def advice(self) -> str | None:
        """Upstream's own words on what to use, for an op that is removed or newly deprecated."""
        deprecations = [self.new_deprecation]
        if self.old and not self.new:
            deprecations = [self.old.deprecation, self.notice]
        return next((deprecation.advice for deprecation in deprecations if deprecation and deprecation.advice), None)


class SectionChange(Struct, frozen=True):
    """A section that was added, removed or renamed. `line` is in the old file if it was removed."""

    kind: ChangeKind
    section: str
    line: int
    old_section: str | None = None
    in_deny_list: bool = False
    reason: str | None = None
    lists_needs: bool = False
    is_internal: bool = False  # whether it is of no concern to the package's users
    is_reworded: bool = False  # whether it is a page's heading, whose new name means the same

    @property
    def side(self) -> Side:
        """The side whose file `line` is in."""
        return "old" if self.kind is ChangeKind.SECTION_REMOVED else "new"

    @property
    def breaking(self) -> bool:
        """Whether users of the section lose it."""
        if self.lists_needs or self.is_reworded:
            return False
        if self.kind is ChangeKind.SECTION_REMOVED:
            return not self.in_deny_list
        return self.kind is ChangeKind.SECTION_RENAMED
