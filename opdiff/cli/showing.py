"""The commands that look into one source: show and init."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

import opdiff
from opdiff.cli import options
from opdiff.cli.output import exit_code, write
from opdiff.cli.output import show as show_result


@click.command()
@click.argument("source")
@options.formats("text", "json")
@click.option("--explain", is_flag=True, help="Say which profile, format, shape and dialect, and why.")
@options.verbose
@options.section
@options.sources
def show(source: str, format: str, output: Path | None, verbose: bool, **rest: Any) -> int:
    """List the sections and ops that opdiff sees in a source.

    \b
    Examples:
      opdiff show ops.yaml --explain
      opdiff show package.whl --section tensor
    """
    result = opdiff.show(source, **rest)
    show_result(result, format, output, verbose=verbose)
    return exit_code(result.errors)


@click.command()
@click.argument("source")
@click.argument("new", required=False)
@options.output
@options.file_choice
@options.places
def init(source: str, new: str | None, output: Path | None, **rest: Any) -> int:
    """Look for the ops in a source, and print an opdiff.toml that reads them.

    Given a NEW release too, the configuration fits both, and is tried on them.

    \b
    Examples:
      opdiff init my_package-1.0.whl my_package-2.0.whl > opdiff.toml
      opdiff init . --exclude 'legacy/*'
    """
    write(opdiff.init(source, new, **rest), output)
    return 0
