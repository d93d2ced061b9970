"""The ways in which Python code says that something is deprecated, and the advice that it gives."""

from __future__ import annotations

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Iterator
from functools import lru_cache

from opdiff import files
from opdiff.model import Deprecation
from opdiff.python.syntax import DefinitionNode, FunctionNode, last_name, parse_module

Constants = Callable[[str], ast.expr | None]  # what a module assigns to a name

_LONGEST_ADVICE = 600
_WORDS_OF_ADVICE = {"please", "use", "the", "class", "function", "instead"}
# Not `deprecate_kwarg` or `deprecated_args`, which are about arguments.
_DECORATOR = re.compile(r"_*(\w+_)?deprecat(ed?|ion)(_?(func|function|method|class|api|op|warning))?", re.I)
_VERSION = re.compile(r"v?\d+([.-]\w+)+|\d+")
_REPLACEMENT_KEYWORD = re.compile(r"update_to|alternative|replacement|replaced_by|substitute|use_instead|new(_name)?")
_CATEGORY = re.compile(r"\w*(Deprecation|Future)Warning")
_SAYS_REMOVED = re.compile(r"deprecat|\bremoved\b|no longer", re.I)
_DIRECTIVE = re.compile(r"^\.\. deprecated:: *(\S*)(.*(?:\n+ +.*)*)", re.M)
_THIS = r"this (?:function|method|class|api|op|operator|operation|interface|layer|alias)"
_IS_DEPRECATED = r"(?:is|was|has\s+been)\s+(?:now\s+|being\s+)?deprecated"
_REPLACES = re.compile(r"\buse\b|\busing\b|instead|in favou?r of|replace|renamed", re.I)
_LEAD_IN = re.compile(r"(?<=\.)\n.*(?:\bwith|:)$")  # a last line that announces a block of code
_SINCE = re.compile(r"deprecated (?:since|in|from|as of) (?:\w+ )?v?(\d+(?:\.\d+)+)", re.I)


@lru_cache(maxsize=8)
def deprecations_in(data: bytes) -> dict[str, Deprecation]:
    """Return the deprecations in a file by op, from its functions and from calls such as `add_doc(pkg.op, "...")`."""
    notices = {}
    for statement in parse_module(files.decode(data)).body:
        match statement:
            case ast.FunctionDef(name):
                name, deprecation = name.lstrip("_"), from_definition(statement)
            case ast.Expr(ast.Call(_, [op, docstring])) | ast.Assign(_, ast.Call(_, [op, docstring])):
                name = last_name(op) or text_in(op)
                deprecation = from_docstring(text_in(docstring), name)
            case _:
                continue
        if deprecation:
            notices[name] = deprecation
    return notices


def from_definition(node: DefinitionNode, constants: Constants = lambda _: None) -> Deprecation | None:
    """Return what the decorators, docstring or first statements say, preferring one that names a replacement."""
    found = [_from_decorator(decorator, constants) for decorator in node.decorator_list]
    found.append(from_docstring(ast.get_docstring(node, False) or "", node.name))
    if isinstance(node, ast.ClassDef):
        found.append(_from_constructor(node, constants))
    else:
        found += [from_raise(node), _from_warning(node, constants)]
    return min(filter(None, found), key=_vagueness, default=None)


def _vagueness(deprecation: Deprecation) -> tuple[bool, bool]:
    return not _REPLACES.search(deprecation.advice), not deprecation.advice


def from_message(text: str, since: str | None = None) -> Deprecation:
    """Return a deprecation whose advice is `text` on one line, with Sphinx roles reduced to backticks."""
    text = re.sub(r"(?::\w+)+:`[~!]?([^`<]*?)\s*(?:<[^`]*>)?`", r"`\1`", text).replace("``", "`")
    advice = textwrap.shorten(text, _LONGEST_ADVICE, placeholder=" ...")
    if not since and (named := _SINCE.search(advice)):
        since = named[1]
    return Deprecation(advice, since or None)


def from_docstring(docstring: str, name: str) -> Deprecation | None:
    """Return a `.. deprecated::` directive, or a paragraph that calls `name` itself deprecated."""
    if "deprecated" not in docstring.lower():
        return None
    docstring = inspect.cleandoc(docstring)
    if directive := _DIRECTIVE.search(docstring):
        advice = directive[2].strip().partition("\n\n")[0]
        if _VERSION.fullmatch(directive[1]):
            return from_message(advice, directive[1])
        return from_message(f"{directive[1]} {advice}")
    itself = rf"(?:{_THIS}|(?:the )?(?::\w+:)*[`'\"~]*(?:\w+\.)*{re.escape(name)}(?:\(\))?[`'\"]*(?: function| class)?)"
    sentence = rf"(?:^ *|(?<=[.:] )){itself}\s+{_IS_DEPRECATED}|^\W{{0,2}}deprecated\W*?[.:,!]"
    if said := re.search(sentence, docstring, re.I | re.M):
        paragraph, following, *_ = [*docstring[said.start() :].split("\n\n"), ""]
        if not _REPLACES.search(paragraph) and re.match(r" *(Please use|Use|Instead)\b", following):
            paragraph += f"\n{following}"
        return from_message(_LEAD_IN.sub("", paragraph))
    return None


def from_raise(node: FunctionNode) -> Deprecation | None:
    """Return the message of a function that only raises an error to say that it was removed."""
    for statement in _unconditional_statements(node):
        if isinstance(statement, ast.Raise) and _SAYS_REMOVED.search(message := text_in(statement)):
            return from_message(message)
    return None


def text_in(node: ast.AST) -> str:
    """Return the strings in an expression, joined. The fields of an f-string stay as they are written."""
    if isinstance(node, ast.Constant):
        return node.value if isinstance(node.value, str) else ""
    if isinstance(node, ast.FormattedValue):
        return f"{{{ast.unparse(node.value)}}}"
    return "".join(map(text_in, ast.iter_child_nodes(node)))


def _from_decorator(node: ast.expr, constants: Constants) -> Deprecation | None:
    if not _DECORATOR.fullmatch(last_name(node)):
        return None
    if not isinstance(node, ast.Call):
        return from_message("")
    versions: list[str] = []
    sentences: list[str] = []
    replacement = ""
    for keyword, value in [*(("", value) for value in node.args), *((k.arg or "", k.value) for k in node.keywords)]:
        text = text_in(constants(ast.unparse(value)) or value).strip()
        if _VERSION.fullmatch(text):
            versions += [] if "remov" in keyword else [text]
        elif text and _REPLACEMENT_KEYWORD.fullmatch(keyword):
            replacement = text
        elif text:
            sentences.append(text)
    if replacement:
        others = [sentence for sentence in sentences if not _only_recommends(sentence, replacement)]
        sentences = [f"Use `{replacement}` instead.", *others]
    return from_message(" ".join(sentences), versions[0] if versions else None)


def _only_recommends(sentence: str, name: str) -> bool:
    """Return whether a sentence says no more than "Please use class Name"."""
    words = {word.rpartition(".")[2].lower() for word in re.findall(r"[\w.]*\w", sentence)}
    return words - _WORDS_OF_ADVICE == {name.rpartition(".")[2].lower()}


def _from_constructor(node: ast.ClassDef, constants: Constants) -> Deprecation | None:
    """Return a warning in `__init__`, if it names the class or speaks of deprecation or removal."""
    for inner in node.body:
        warning = (
            _from_warning(inner, constants) if isinstance(inner, FunctionNode) and inner.name == "__init__" else None
        )
        if warning and (node.name in warning.advice or _SAYS_REMOVED.search(warning.advice)):
            return warning
    return None


def _from_warning(node: FunctionNode, constants: Constants) -> Deprecation | None:
    """Return a `DeprecationWarning` or `FutureWarning` that every call gives."""
    for statement in _unconditional_statements(node):
        if isinstance(statement, ast.Expr) and isinstance(call := statement.value, ast.Call):
            arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
            if "warn" in last_name(call) and any(_CATEGORY.fullmatch(last_name(value)) for value in arguments):
                return from_message(text_in(_value_of(arguments[0], node, constants)))
    return None


def _value_of(value: ast.expr, function: FunctionNode, constants: Constants) -> ast.expr:
    """Return the expression that was assigned to a variable, or else `value` itself."""
    for statement in _unconditional_statements(function):
        if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == ast.unparse(value):
            return statement.value
    return constants(ast.unparse(value)) or value


def _unconditional_statements(node: FunctionNode) -> Iterator[ast.stmt]:
    """Yield the statements that every call runs: those before the first branch, loop or return."""
    for statement in node.body:
        if not isinstance(statement, ast.Expr | ast.Assign | ast.Delete | ast.Import | ast.ImportFrom | ast.Raise):
            return
        yield statement
