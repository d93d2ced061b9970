"""The ops of a file whose format says what they are, so that no shape has to be guessed."""

from collections.abc import Iterable, Mapping

from opdiff import limits
from opdiff.model.documents import Document, Override, UnreadCode
from opdiff.model.oplist import Entry, Keys, Leaf, Section
from opdiff.model.support import Support
from opdiff.tree import Scalar, canonical, from_data


class ParsedOps(Document, frozen=True, kw_only=True, eq=False):
    """A parsed file that is already sections of ops, such as a table, a log or a model."""

    sections: dict[str, Section]
    settings: dict[Keys, Leaf]
    from_source_code: bool = False  # whether the ops were picked out of a program, which may change in other ways


class ParsedOpsBuilder:
    """Collects ops and settings in file order.

    `dialect` says what their attributes mean, if the format decides that.
    """

    def __init__(self, text: str, format: str, dialect: str = "generic") -> None:
        self.text = text
        self.format = format
        self.dialect = dialect
        self.sections: dict[str, Section] = {}
        self.settings: dict[Keys, Leaf] = {}
        self.overrides: list[Override] = []
        self.mentions = 0

    def section(self, name: str, line: int, domain: str = "") -> Section:
        """Return the section of that name, which starts at `line` if it is new."""
        if name not in self.sections:
            path = ("1", name) if name else ("1",)
            self.sections[name] = Section(name, path, line, None, {}, dialect=self.dialect, domain=domain)
        return self.sections[name]

    def add(
        self,
        op: str,
        line: int,
        *,
        section: str = "",
        attributes: Mapping[str, object] | None = None,
        condition: str | None = None,
        support: Support | None = None,
        is_respelling: bool = False,
    ) -> None:
        """Add one entry. `attributes` holds plain data: texts, numbers, lists and dicts.

        A format that reads the op's `support` itself passes that too, and the attributes then only sum it up.
        """
        self.mentions += 1
        if self.mentions > limits.ENTRIES:
            raise limits.too_many_entries()
        value = from_data(dict(attributes), line) if attributes else None
        entry = Entry(
            op, line, Scalar(op, '"', line), value, condition=condition, support=support, is_respelling=is_respelling
        )
        self.section(section, line).entries.setdefault(op, []).append(entry)

    def set(self, name: str, value: object, line: int) -> None:
        """Add a setting, which is a value that belongs to no op."""
        self.settings[name,] = Leaf(canonical(from_data(value)), line)

    def build(
        self, *, has_comments: bool = False, from_source_code: bool = False, unread_code: Iterable[UnreadCode] = ()
    ) -> ParsedOps:
        """Return the finished document. `has_comments` says whether a "#" starts a comment in this format."""
        return ParsedOps(
            text=self.text,
            format=self.format,
            sections=self.sections,
            settings=self.settings,
            literal_spans=() if has_comments else ((0, len(self.text)),),
            from_source_code=from_source_code,
            unread_code=tuple(unread_code),
            overrides=tuple(self.overrides),
        )
