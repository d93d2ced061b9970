"""[[file.register]]: how a package's Python code registers its ops."""

from __future__ import annotations

from msgspec import Struct, structs

from opdiff.config.tables import Arguments, Expected, Regex, Strings, Table, TomlFile

_MARKS = ("decorator", "call", "variable", "function")
_KEYS: dict[str, Expected] = {
    **dict.fromkeys(_MARKS, str),
    "names": Arguments,
    "own_name": bool,
    "variable_names": bool,
    "attributes": Strings,
    "unless": Strings,
    "unless_false": Strings,
    "methods": str,
    "section": str,
    "pattern": Regex,
}


class Registration(Struct, frozen=True):
    """One way of registering an op. One of the first four fields is a glob for the name that marks it."""

    decorator: str | None = None
    call: str | None = None
    variable: str | None = None
    function: str | None = None  # a function or method that is found by its name, which is the op's
    names: tuple[int | str, ...] = (0,)  # the positions and keywords of the arguments that name ops
    own_name: bool | None = None  # whether a decorated definition's name is an op's; None: if no argument names one
    variable_names: bool = False  # whether `register(add_p)` names the op add_p
    attributes: tuple[str, ...] = ()  # the keywords whose values are compared
    unless: tuple[str, ...] = ()  # the keywords that, when true, make it register nothing
    unless_false: tuple[str, ...] = ()  # those that do so when false
    methods: str | None = None  # a glob for the methods of a decorated class whose names are compared
    section: str = ""
    pattern: str | None = None  # what a name must match; its groups take the name apart

    @property
    def mark(self) -> str:
        """The glob for the decorator, call, variable or function."""
        return self.decorator or self.call or self.variable or self.function or ""

    @property
    def settings(self) -> Table:
        """The keys that its table needs, which are those that differ from the defaults."""
        defaults = structs.asdict(Registration())
        return {key: value for key, value in structs.asdict(self).items() if value != defaults[key]}


def registrations_of(toml: TomlFile, file_table: Table) -> tuple[Registration, ...] | None:
    """The [[file.register]] tables of one [[file]], if it has any."""
    registrations = []
    for table in file_table.get("register", ()):
        toml.check(table, _KEYS, "register")
        marks = [key for key in _MARKS if table.get(key)]
        if len(marks) != 1:
            cause = "[[file.register]] needs exactly one of 'decorator', 'call', 'variable' and 'function'"
            raise toml.error(cause, file_table["path"] if isinstance(file_table["path"], str) else "register")
        lists = {key: tuple(table[key]) for key in ("names", "attributes", "unless", "unless_false") if key in table}
        registrations.append(Registration(**(table | lists)))
    return tuple(registrations) or None
