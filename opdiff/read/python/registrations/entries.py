"""The entries that the configured rules find at the sites of a Python file."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cache

from opdiff import limits
from opdiff.config.registrations import Registration
from opdiff.errors import OpdiffError
from opdiff.model import UnreadCode
from opdiff.model.names import NAMESPACES
from opdiff.read.formats.catalogue import CatalogueBuilder
from opdiff.read.formats.pattern import compile_pattern, parts_of
from opdiff.read.python.registrations.names import Name, Value, names_in, resolved
from opdiff.read.python.registrations.sites import Definition, Kind, Site, SiteFinder, class_attributes
from opdiff.read.python.source import parse_module

_COMPLAINT = "is given a name that cannot be read without running the code"


def add_entries(text: str, rules: Sequence[Registration], builder: CatalogueBuilder) -> list[UnreadCode]:
    """Add every registered op to `builder`. Returns the registrations whose names cannot be read."""

    @cache
    def rules_for(kind: Kind, mark: str) -> list[Registration]:
        return [rule for rule in rules if _is_marked(mark, getattr(rule, kind))]

    finder = SiteFinder(lambda kind, mark: bool(rules_for(kind, mark)), with_calls=any(rule.call for rule in rules))
    unread = []
    try:
        for site in finder.find(parse_module(text)):
            for rule in rules_for(site.kind, site.mark):
                unread += _add_site(site, rule, builder)
    except RecursionError:
        raise limits.too_deep() from None
    except ValueError as error:  # such as a number too long to be written out
        raise OpdiffError(f"a registration cannot be read: {error}") from None
    return list(dict.fromkeys(unread))


def _is_marked(mark: str, glob: str | None) -> bool:
    """`register` also stands for `registry.register`, since that depends on how it was imported."""
    return glob is not None and (fnmatchcase(mark, glob) or fnmatchcase(mark, f"*.{glob}"))


def _text_of(name: Name, rule: Registration) -> str:
    """Where a variable names its op, `lax.add_p` is `add_p`, whichever module it is reached through."""
    if name.is_string or rule.pattern:
        return name.text
    if rule.variable_names and name.text.partition(".")[0] not in NAMESPACES:
        return name.text.rpartition(".")[2]
    return name.text


def _add_site(site: Site, rule: Registration, builder: CatalogueBuilder) -> list[UnreadCode]:
    unread = []
    added = set()
    attributes = _attributes(site, rule)
    for name in names_at(site, rule):
        if not (name.is_read or (name.is_variable and rule.variable_names)):
            unread.append(UnreadCode(site.mark, name.line, name.text, _COMPLAINT))
            continue
        op, section, from_name = _take_apart(_text_of(name, rule), rule)
        # A function may give its own name again as an alias.
        mention = (op, section, *from_name.items())
        if op and (site.kind == "variable" or mention not in added):
            added.add(mention)
            builder.add(op, name.line, section=section, attributes=attributes | from_name, condition=site.condition)
    return unread


def _take_apart(name: str, rule: Registration) -> tuple[str, str, dict[str, object]]:
    """The op, section and attributes in a name. The op is empty if the rule's pattern does not match."""
    if not rule.pattern:
        return name, rule.section, {}
    match = compile_pattern(rule.pattern).fullmatch(name)
    if not match:
        return "", "", {}
    op, section, attributes = parts_of(match)
    return op or name, section or rule.section, attributes


def _unpacks_keywords(node: ast.expr) -> bool:
    """`register(**options)` may name the op out of sight."""
    return isinstance(node, ast.Call) and not all(keyword.arg for keyword in node.keywords)


def names_at(site: Site, rule: Registration) -> list[Name]:
    """The names that one site registers, read or not."""
    if site.is_opaque or isinstance(site.node, ast.stmt):
        return [Name(ast.unparse(site.node), site.node.lineno, is_read=False)]
    if site.kind == "variable":
        contents = ast.copy_location(ast.Starred(site.node), site.node)
        return list(names_in(Value(contents, site.variables), pairs=True))
    names: list[Name] = []
    for slot, argument in arguments_at(site).items():
        if slot in rule.names or (isinstance(slot, int) and "*" in rule.names):
            names += names_in(Value(argument, site.variables))
    takes_own_name = rule.own_name
    if takes_own_name is None:
        takes_own_name = not names and not _unpacks_keywords(site.node)
    if site.definition and takes_own_name:
        names.insert(0, Name(site.definition.name, site.definition.lineno))
    if not names or (rule.own_name and not site.definition):
        names.append(Name(ast.unparse(site.node), site.node.lineno, is_read=False))
    return names


def arguments_at(site: Site) -> dict[int | str, ast.expr]:
    """The arguments by position or keyword. A decorated class's `target = "add"` counts as a keyword."""
    arguments: dict[int | str, ast.expr] = {}
    if isinstance(site.node, ast.Call):
        arguments.update(enumerate(site.node.args))
        arguments.update({keyword.arg: keyword.value for keyword in site.node.keywords if keyword.arg})
    for name, value in class_attributes(site.definition):
        arguments.setdefault(name, value)
    return arguments


def _attributes(site: Site, rule: Registration) -> dict[str, object]:
    attributes: dict[str, object] = {}
    for slot, argument in arguments_at(site).items():
        if slot in rule.attributes:
            attributes[str(slot)] = _plain_data(Value(argument, site.variables))
    if rule.methods and isinstance(site.definition, ast.ClassDef):
        methods = [node.name for node in site.definition.body if isinstance(node, Definition)]
        if chosen := [name for name in methods if fnmatchcase(name, rule.methods)]:
            attributes["methods"] = chosen
    return attributes


def _plain_data(value: Value) -> object:
    """A literal as data, and any other expression as its code."""
    node = resolved(value).node
    if isinstance(node, ast.Constant) and isinstance(node.value, str | int | float | None):
        return node.value
    if isinstance(node, ast.List | ast.Tuple | ast.Set):
        return [_plain_data(Value(item, {})) for item in node.elts]
    return ast.unparse(value.node)
