"""The tables and keys of a configuration. Each key is declared here and nowhere else."""

from __future__ import annotations

from typing import Annotated

from msgspec import Meta, Struct, field, structs

from opdiff.globs import matches, matches_path

SHAPES = ("lists", "table", "tables", "graph", "record", "settings")
LEVELS = ("error", "warning", "note", "off")

Strings = tuple[str, ...]
NotBlank = Annotated[str, Meta(pattern=r"\S")]
Position = Annotated[int, Meta(ge=0)]


class TomlTable(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of a configuration, in which an unknown key is an error."""


class Registration(TomlTable, frozen=True):
    """[[file.register]]: one way in which Python code registers an op.

    Exactly one of the first five fields is set, to a glob for the name to look for.
    """

    decorator: str | None = None
    call: str | None = None
    variable: str | None = None
    function: str | None = None  # a function or method that is found by its name, which is the op's
    compared: str | None = None  # what a chain of `if` compares with the names of ops, such as `node.op_type`
    names: tuple[Position | str, ...] = (0,)  # the positions and keywords of the arguments that name ops
    own_name: bool | None = None  # whether a decorated definition's name is an op's; None: if no argument names one
    variable_names: bool = False  # whether `register(add_p)` names the op add_p
    attributes: Strings = ()  # the keywords whose values are compared
    respell: tuple[str, str] | None = None  # how to write their values: ["_V*_TARGET", "v*"] makes _V2_TARGET v2
    unless: Strings = ()  # the keywords that, when true, make it register nothing
    unless_false: Strings = ()  # those that do so when false
    methods: str | None = None  # a glob for the methods of a decorated class whose names are compared
    section: str = ""
    pattern: str | None = None  # what a name must match; its groups take the name apart

    @property
    def mark(self) -> str:
        """The glob for the decorator, call, variable, function or compared value."""
        return self.decorator or self.call or self.variable or self.function or self.compared or ""

    @property
    def settings(self) -> dict[str, object]:
        """The keys that must be written down, because they differ from the defaults."""
        defaults = structs.asdict(Registration())
        return {key: value for key, value in structs.asdict(self).items() if value != defaults[key]}


class ReadOptions(TomlTable, frozen=True):
    """How to read a file. None leaves a choice to opdiff."""

    format: str | None = None
    shape: str | None = None
    key: str | None = None  # the field that names a record
    pattern: str | None = None
    ops: Strings | None = None  # globs for the keys that hold ops; the rest of a tree is settings
    dialect: str | None = None
    title: str | None = field(default=None, name="list")  # the files that share one form one op list
    ignore: str | None = None  # a regular expression for the text or the unreadable names to pass over
    registrations: tuple[Registration, ...] | None = field(default=None, name="register")
    python: Strings | None = None  # templates for the ops' names in Python
    signatures: bool | None = None  # whether the ops that a Python file lists are looked up as its functions
    deprecations: Strings | None = None  # globs for the Python files that say which ops are deprecated
    link: str | None = None  # the URL of an op's documentation, with {op} and {section}
    lower_case: bool | None = None  # whether the package looks its ops up in lower case
    strip: str | None = None  # a regular expression for what it then takes off a name

    @property
    def names_a_list(self) -> bool:
        """Whether these options say that a file holds ops, whatever its extension."""
        return bool(self.format or self.pattern or self.title)

    @property
    def for_editing(self) -> ReadOptions:
        """These options for an edit. Ops that are registered only in variables stand in Python's literal tables."""
        if self.registrations and all(rule.variable for rule in self.registrations):
            return structs.replace(self, format="python", registrations=None)
        return self

    def over(self, weaker: ReadOptions) -> ReadOptions:
        """Return these options, with those of `weaker` where these leave a choice open."""
        chosen = {name: getattr(self, name) for name in ReadOptions.__struct_fields__}
        return structs.replace(weaker, **{name: value for name, value in chosen.items() if value not in (None, "")})

    def over_profile(self, profile: ReadOptions) -> ReadOptions:
        """Return `over(profile)`, without the profile's options that would keep these from taking effect."""
        if self.pattern or self.format not in (None, profile.format):
            profile = structs.replace(profile, format=None)
        if self.pattern or self.format not in (None, "pattern"):
            profile = structs.replace(profile, pattern=None, ignore=None)
        if self.shape or self.ops is not None:
            profile = structs.replace(profile, shape=None, ops=None)
        return self.over(profile)


class FileTable(ReadOptions, frozen=True, kw_only=True):
    """[[file]]: how to read the files that some globs match."""

    path: NotBlank | Annotated[Strings, Meta(min_length=1)]

    @property
    def globs(self) -> Strings:
        """The globs of `path`, which may be one or a list."""
        return (self.path,) if isinstance(self.path, str) else self.path

    @property
    def options(self) -> ReadOptions:
        """The options, with the format that `register` implies and the dialect that `signatures` implies."""
        implied = ReadOptions(
            format="registrations" if self.registrations else None, dialect="python" if self.signatures else None
        )
        return structs.replace(self, registrations=self.registrations or None).over(implied)


class ScopedTable(TomlTable, frozen=True):
    """A table that applies to the files and sections that its globs match. A glob that is left out matches all."""

    path: str | None = None
    section: str | None = None

    def applies_to(self, path: str, section: str | None) -> bool:
        """Return whether both globs match."""
        return matches_path(self.path, path) and matches(self.section, section)


class RenameTable(ScopedTable, frozen=True, kw_only=True):
    """[[rename]]: an op that the user declares to have been renamed."""

    old: NotBlank = field(name="from")
    new: NotBlank = field(name="to")


class OverrideTable(ScopedTable, frozen=True):
    """[[override]]: the levels of rules in some sections, whether those are deny lists, and what their fields mean."""

    deny: bool | None = None
    internal: bool | None = None  # whether the sections are the package's own bookkeeping, which a changelog omits
    title: str | None = None  # what a changelog calls the sections, in place of their list's title and their names
    on_removal: str | None = None  # what a changelog says of an op that leaves them
    rules: dict[str, str] = {}
    support: Strings = ()  # fields whose loss breaks an op
    harmless: Strings = ()  # globs for fields that may change freely


class WaiverTable(ScopedTable, frozen=True, kw_only=True):
    """[[waive]]: findings that are accepted, and why."""

    file: str | None = None  # one whole path, where `path` is a glob
    rule: str | None = None
    op: str | None = None
    reason: NotBlank
    until: str | None = None  # the last version that it is for
    after: str | None = None  # or the version before that one
    details: frozenset[str] | None = None  # a finding with any other detail is not waived


class BehaviourTable(TomlTable, frozen=True, kw_only=True):
    """[[behaviour]]: a change in what a Python function or class does, which its signature need not show."""

    name: NotBlank | Annotated[Strings, Meta(min_length=1)]  # as the user's code spells it
    since: NotBlank  # the first version with the new behaviour
    keyword: str | None = None  # a call that passes this argument is not affected
    advice: NotBlank

    @property
    def names(self) -> Strings:
        """The dotted names of `name`, which may be one or a list."""
        return (self.name,) if isinstance(self.name, str) else self.name


class ConfigTable(TomlTable, frozen=True):
    """The top level of a configuration."""

    include: Strings = ()
    exclude: Strings = ()
    api: Strings = ()  # the modules whose public names are ops
    profile: str | bool = True  # the name of the profile to use, or whether to look for one
    file: tuple[FileTable, ...] = ()
    rename: tuple[RenameTable, ...] = ()
    rules: dict[str, str] = {}
    override: tuple[OverrideTable, ...] = ()
    waive: tuple[WaiverTable, ...] = ()
    behaviour: tuple[BehaviourTable, ...] = ()
    support: Strings = ()
    harmless: Strings = ()
    allow_deprecated: bool = False  # whether removing what the old release had deprecated is a note


class LoweringTable(TomlTable, frozen=True):
    """[profile.lowering]: how the package rewrites the ops of an exported program before it looks for their kernels.

    Each glob is for a whole name, such as `aten::relu.default`.
    """

    kernels: Strings  # globs for the lists whose kernels every build has
    forms: dict[str, Strings]  # by glob, the first that matches: the names to look for, with {name} and {overload}
    needless: Strings = ()  # the ops that take no kernel from a list
    decomposed: Strings = ()  # those that may be replaced by other ops


class ProfileTable(TomlTable, frozen=True):
    """[profile]: how to recognise a package, and the words in its ops' names. Only shipped profiles have it."""

    packages: Strings  # globs for its names
    signs: Strings = ()  # the starts of paths that only it has
    probe: str | None = None  # the script that `probe:` runs for it
    namespaces: Strings = ()  # those that a list may leave out, as `aten`
    modules: Strings = ()  # namespaces that hold ops of their own, as `prims`
    dispatchers: Strings = ()  # two parts, after which comes any namespace, as `torch.ops`
    dtype_modules: Strings = ()
    op_prefixes: Strings = ()  # first words that mark a name as an op's, as `npu_`
    backend_of: str | None = None  # the framework whose composite kernels serve the ops that this backend drops
    constants: Strings = ()  # public names that are no ops, beside dtypes and the likes of `pi`
    interchangeable: Strings = ()  # the titles of lists that stand in for each other: an op works while one has it
    other_backends: str = ""  # how to get an answer for a backend that a probe lacks, as the end of a sentence
    lowering: LoweringTable | None = None
