"""check and lint."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

import opdiff
from opdiff.cli import options
from opdiff.cli.output import exit_code, show

_reporting = options.together(
    options.formats("text", "json", "github", "junit"),
    click.option("--fail-on", type=click.Choice(["error", "warning"]), default="error", show_default=True),
    options.section,
    options.sources,
)


@click.command()
@click.argument("old")
@click.argument("new")
@click.option("--accept", metavar="REASON", help="Add waivers for the findings that fail now.")
@_reporting
def check(old: str, new: str, format: str, output: Path | None, **rest: Any) -> int:
    """Fail if a release breaks its op lists, and say which version bump it calls for.

    \b
    Examples:
      opdiff check my-package==latest dist/*.whl --format github
      opdiff check old.whl new.whl --accept 'arange breaks dumping'
    """
    report = opdiff.check(old, new, **rest)
    show(report, format, output)
    return exit_code(report.errors, not report.passed)


@click.command()
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@click.option("--against", metavar="LIST", help="Report names that this list lacks.")
@click.option("--fix", is_flag=True, help="Remove duplicates and quote ambiguous names, in place.")
@_reporting
def lint(sources: tuple[str, ...], format: str, output: Path | None, **rest: Any) -> int:
    """Find slips in op lists: malformed names, duplicates, things that are no ops.

    \b
    Examples:
      opdiff lint ops.yaml --fix
      opdiff lint ops.yaml --against native_functions.yaml
    """
    report = opdiff.lint(*sources, **rest)
    show(report, format, output)
    return exit_code(report.errors, not report.passed)
