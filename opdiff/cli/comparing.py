"""diff. It has a module to itself, since building other commands would add to its start-up."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

import opdiff
from opdiff.cli import options
from opdiff.cli.output import exit_code
from opdiff.cli.output import show as show_result


@click.command()
@click.argument("old")
@click.argument("new", required=False)
@click.option(
    "--format", type=click.Choice(["text", "json", "markdown", "rst", "html"]), help=options.FORMAT_HELP % "text"
)
@options.output
@click.option("--exit-code", "signal_differences", is_flag=True, help="Exit 1 if more than form changed.")
@options.verbose
@options.section
@options.sources
def diff(
    old: str,
    new: str | None,
    format: str | None,
    output: Path | None,
    signal_differences: bool,
    verbose: bool,
    **rest: Any,
) -> int:
    """Show what changed between two sources, or what a unified diff means.

    \b
    Examples:
      opdiff diff old.whl new.whl
      opdiff diff git:v1.0 . --section 'mint.*' --format json
      git diff v1.0 | opdiff diff -
    """
    result = opdiff.diff(old, new, **rest)
    show_result(
        result, format or options.implied_format(output), output, verbose=verbose, filters=options.filters(rest)
    )
    return exit_code(result.errors, signal_differences and result.differs)
