"""Ops that Python code registers with decorators, calls or tables, as a format."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

from opdiff import limits
from opdiff.config import ReadOptions
from opdiff.config.schema import Registration
from opdiff.errors import OpdiffError
from opdiff.model import ParsedOps, UnreadCode
from opdiff.model.names import NAMESPACES
from opdiff.model.parsed_ops import ParsedOpsBuilder
from opdiff.model.patterns import compile_pattern, parts_of
from opdiff.python.registrations.sites import Name, Site, SiteFinder, required_words, unread_name
from opdiff.python.syntax import DefinitionNode, Source
from opdiff.python.values import TooLargeError, as_text, conjunction
from opdiff.shapes.vocabulary import is_dtype

_UNCONFIGURED = (Registration(decorator="*register*"), Registration(variable="__all__"))
_UNREADABLE_NAME = "is given a name that cannot be read without running the code"
_OPSET_TABLE = re.compile("(?i)opset|version")
_SUPPORT_TABLE = re.compile("(?i)(?<!un)support")
_TOO_LARGE = "cannot be read in full, since the file's values grow too large"


def read(text: str, options: ReadOptions) -> ParsedOps:
    """Return one entry for each registered name. A file that cannot match any rule is not even parsed."""
    builder = ParsedOpsBuilder(text, "registrations")
    configured = options.registrations or _UNCONFIGURED
    rules = [rule for rule in configured if all(word in text for word in required_words(rule))]
    try:
        unread = _add_entries(text, rules, builder) if rules else []
    except RecursionError:
        raise limits.too_deep() from None
    except ValueError as error:  # such as a number too long to be written out
        raise OpdiffError(f"a registration cannot be read: {error}") from None
    if options.ignore:
        unread = [found for found in unread if not re.fullmatch(options.ignore, found.code)]
    return builder.build(from_source_code=True, unread_code=dict.fromkeys(unread))


def _add_entries(text: str, rules: Sequence[Registration], builder: ParsedOpsBuilder) -> list[UnreadCode]:
    """Add every registered op to `builder`, and return the registrations whose names cannot be read."""
    finder = SiteFinder(Source(text), rules)
    unread = []
    try:
        finder.find()
    except TooLargeError:
        unread.append(UnreadCode(rules[0].mark, 1, text, _TOO_LARGE))
    for site in finder.sites:
        for rule in finder.rules_for(site.kind, site.mark):
            unread += _add_site(site, rule, builder)
    return unread


def _text_of(name: Name, rule: Registration) -> str:
    """Return an op's name. With `variable_names`, `lax.add_p` is `add_p`, whichever module it comes through."""
    if name.is_string or rule.pattern:
        return name.text
    if rule.variable_names and name.text.partition(".")[0] not in NAMESPACES:
        return name.text.rpartition(".")[2]
    return name.text


def _add_site(site: Site, rule: Registration, builder: ParsedOpsBuilder) -> list[UnreadCode]:
    """Add the ops of one site to `builder`, and return the names there that cannot be read."""
    unread = []
    added = set()
    condition = site.condition
    for keyword in (*rule.unless, *rule.unless_false):
        switch = site.arguments.get(keyword)
        is_off_when = keyword in rule.unless
        if switch and not switch.is_constant:
            condition = conjunction(condition, (f"not {switch.data}" if is_off_when else str(switch.data),))
        elif switch and bool(switch.data) == is_off_when:
            return []
    attributes = _attributes(site, rule)
    names = _names_at(site, rule)
    respellings = _respellings([name.text for name in names]) if site.definition else ()
    for name in names:
        if not (name.is_read or (name.is_variable and rule.variable_names)):
            unread.append(UnreadCode(site.mark, name.line, name.text, _UNREADABLE_NAME))
            continue
        op, section, from_name = _split_name(_text_of(name, rule), rule)
        # A function may give its own name again as an alias.
        mention = (op, section, *from_name.items())
        if op and (site.kind == "variable" or mention not in added):
            added.add(mention)
            when = as_text(conjunction(condition, name.condition)) or None
            fields = attributes | from_name | _held_under(name, site.mark)
            builder.add(
                op,
                name.line,
                section=section,
                attributes=fields,
                condition=when,
                is_respelling=name.text in respellings,
            )
    return unread


def _respellings(names: list[str]) -> set[str]:
    """Return the names that differ from another only in punctuation. Of `a::b`, `a.b` and `a_b`, the first is kept."""
    in_order = sorted(names, key=lambda name: ("::" in name, "." in name))
    preferred = {re.sub(r"::|\.", "_", name): name for name in in_order}
    return set(names) - set(preferred.values())


def _held_under(name: Name, table: str) -> dict[str, object]:
    """Return what a table holds under an op, in the field that says what that means."""
    value = name.value
    if value is None:
        return {}
    if isinstance(value, list) and any(is_dtype(str(item)) for item in value):
        return {"dtypes": value}
    if _OPSET_TABLE.search(table) and value == []:
        return {"supported": False}
    if _OPSET_TABLE.search(table) and isinstance(value, list):
        return {"opsets": value}
    if isinstance(value, bool) and _SUPPORT_TABLE.search(table):
        return {"supported": value}
    return {"value": value}


def _split_name(name: str, rule: Registration) -> tuple[str, str, dict[str, object]]:
    """Return the op, section and attributes in a name. The op is "" if the rule's pattern does not match."""
    if not rule.pattern:
        return name, rule.section, {}
    match = compile_pattern(rule.pattern).fullmatch(name)
    if not match:
        return "", "", {}
    op, section, attributes = parts_of(match)
    return op or name, section or rule.section, attributes


def _unpacks_keywords(node: ast.expr) -> bool:
    """Return whether a call has `**options`, which may name the op out of sight."""
    return isinstance(node, ast.Call) and not all(keyword.arg for keyword in node.keywords)


def _names_at(site: Site, rule: Registration) -> list[Name]:
    """Return the names that one site registers, whether or not they can be read."""
    if site.node is None:
        return site.arguments[0].names
    names: list[Name] = []
    for slot, argument in site.arguments.items():
        if slot in rule.names or (isinstance(slot, int) and "*" in rule.names):
            names += argument.names
    takes_own_name = rule.own_name
    if takes_own_name is None:
        takes_own_name = not names and not _unpacks_keywords(site.node)
    if site.definition and takes_own_name:
        names.insert(0, Name(site.definition.name, site.definition.lineno))
    if not names or (rule.own_name and not site.definition):
        names.append(unread_name(site.node))
    return names


def _attributes(site: Site, rule: Registration) -> dict[str, object]:
    attributes: dict[str, object] = {}
    for slot, argument in site.arguments.items():
        if slot in rule.attributes:
            attributes[str(slot)] = _respelt(argument.data, *rule.respell) if rule.respell else argument.data
    if rule.methods and isinstance(site.definition, ast.ClassDef):
        methods = [node.name for node in site.definition.body if isinstance(node, DefinitionNode)]
        if chosen := [name for name in methods if fnmatchcase(name, rule.methods)]:
            attributes["methods"] = chosen
    return attributes


def _respelt(value: object, written: str, shown: str) -> object:
    """Return `shown` if a value has the form `written`. A star stands for the same text in both."""
    start, _, end = written.partition("*")
    if isinstance(value, str) and value.startswith(start) and value.endswith(end):
        return shown.replace("*", value.removeprefix(start).removesuffix(end))
    return value
