"""Which formats each kind of result has, and the variables that its templates get."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from opdiff.errors import OpdiffError
from opdiff.report import documents
from opdiff.report.scope import IMPACT_FILTER_SENTENCES, Filters, scope_of

if TYPE_CHECKING:
    from opdiff.checks.graph import Graph
    from opdiff.checks.support.matrix import SupportMatrix
    from opdiff.compare.history import History
    from opdiff.edit.splice.outcome import Edit
    from opdiff.model import Diff
    from opdiff.model.changelog import Changelog

Variables = dict[str, Any]

_TERMINAL = ""  # in place of the name of a template, for the text that `Terminal` lays out


class Look(Struct, frozen=True):
    """How a result is to be rendered. `filters` are those that it was made with, for the report to name."""

    format: str
    verbose: bool
    filters: Filters


def _diff(result: Diff, look: Look) -> Variables:
    return _releases((result,), look, is_changelog=False)


def _changelog(result: Changelog, look: Look) -> Variables:
    return _releases(result.diffs, look, is_changelog=True)


def _releases(diffs: tuple[Diff, ...], look: Look, *, is_changelog: bool) -> Variables:
    from opdiff.report.release import ReleaseVariables
    from opdiff.report.topics import Depth

    depth = Depth.BRIEF
    if look.format == "html":
        depth = Depth.PAGE
    elif look.verbose:
        depth = Depth.VERBOSE
    ops_only = is_changelog and depth is Depth.BRIEF
    releases = [ReleaseVariables(diff, depth, look.filters, ops_only) for diff in reversed(diffs)]
    variables = {"name": releases[0].name, "releases": releases, "is_changelog": is_changelog}
    if look.format == "text":
        return variables
    from opdiff.report import page

    return variables | page.TEMPLATE_FUNCTIONS


def _history(result: History, look: Look) -> Variables:
    from opdiff.report.log import describe, revision_of

    scope = scope_of(look.filters, result.profile)
    return {"result": result, "describe": describe, "revision_of": revision_of, "scope": scope}


def _findings(result: object, look: Look) -> Variables:
    return {"result": result, "scope": scope_of(look.filters)}


def _upgrade(result: object, look: Look) -> Variables:
    return {"result": result, "scope": scope_of(look.filters, wording=IMPACT_FILTER_SENTENCES)}


def _graph(result: Graph, look: Look) -> Variables:
    from opdiff.edit.splice.emit import double_quoted, spell

    return {
        "edges": (result.reduced() if look.format == "python" else result).edges,
        "spell": spell,
        "quoted": double_quoted,
    }


def _edit(result: Edit, look: Look) -> Variables:
    if look.format != "unified":
        return {"result": result}
    from opdiff.edit.splice.lines import unified

    return {"files": unified(result.files)}


def _support(result: SupportMatrix, look: Look) -> Variables:
    from opdiff.report import support

    return support.variables(result)


def _support_document(result: SupportMatrix) -> documents.Fields:
    from opdiff.report import support

    return support.document(result)


def _as_it_is(result: object, look: Look) -> Variables:
    return {"result": result}


class Kind(Struct, frozen=True):
    """How one class of result is rendered."""

    templates: dict[str, str]  # by format; the first is the default
    json: Callable[[Any], documents.Fields] | None = None
    variables: Callable[[Any, Look], Variables] = _as_it_is


# By class name, so that rendering one kind of result does not import the modules of all the others.
_KINDS = {
    "Diff": Kind(
        {"text": _TERMINAL, "markdown": "diff.md", "rst": "diff.rst", "html": "report.html"}, documents.diff, _diff
    ),
    "Changelog": Kind({"markdown": "changelog.md", "rst": "changelog.rst", "html": "report.html"}, None, _changelog),
    "Listing": Kind({"text": "show.txt"}, documents.show),
    "History": Kind({"text": "log.txt"}, documents.log, _history),
    "Report": Kind(
        {"text": "findings.txt", "github": "findings.github", "junit": "findings.xml"}, documents.findings, _findings
    ),
    "UpgradeReport": Kind(
        {"text": "upgrade.txt", "markdown": "upgrade.md", "github": "findings.github", "junit": "findings.xml"},
        documents.findings,
        _upgrade,
    ),
    "Coverage": Kind({"text": "coverage.txt", "markdown": "coverage.md"}, documents.coverage),
    "SupportMatrix": Kind(
        {"text": "support.txt", "markdown": "support.md", "csv": "support.csv", "html": "support.html"},
        _support_document,
        _support,
    ),
    "Impact": Kind({"text": "impact.txt"}, documents.impact),
    "Subgraph": Kind(
        {"text": "subgraph.txt", "mermaid": "subgraph.mermaid", "dot": "subgraph.dot"}, documents.subgraph
    ),
    "Graph": Kind({"yaml": "graph.yaml", "python": "graph.py"}, None, _graph),
    "Edit": Kind({"text": "summary.txt", "unified": "patch.unified"}, None, _edit),
}


def render_result(
    result: object,
    format: str | None,
    template: Path | None,
    verbose: bool,
    extra: Variables,
    filters: Filters | None = None,
) -> str:
    """A result in one of its formats, or through a user's template. `extra` holds further template variables."""
    kind = _KINDS.get(type(result).__name__)
    if kind is None:
        raise OpdiffError(f"cannot render a {type(result).__name__}")
    format = format or next(iter(kind.templates))
    if format == "json" and kind.json:
        return documents.dumps(kind.json(result))
    if format not in kind.templates:
        choices = [*kind.templates, "json"] if kind.json else kind.templates
        raise OpdiffError(f"no format '{format}' here; choose from {', '.join(choices)}")
    look = Look(format, verbose, filters or {})
    variables = {"verbose": verbose, **extra, **kind.variables(result, look)}
    if kind.templates[format] == _TERMINAL and not template:
        from opdiff.report.terminal import Terminal

        return Terminal(verbose=verbose, color=extra["color"], width=extra["width"]).show(*variables["releases"])
    from opdiff.report.environment import render_own, render_users

    if template:
        return render_users(template, variables, as_html=format == "html")
    return render_own(f"{kind.templates[format]}.j2", variables)
