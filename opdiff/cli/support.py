"""support."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

import opdiff
from opdiff.cli import options
from opdiff.cli.output import exit_code, say, show

_FORMAT_OF_SUFFIX = {".json": "json", ".md": "markdown", ".csv": "csv", ".html": "html"}


@click.command()
@click.argument("targets", nargs=-1, required=True, metavar="TARGET...")
@click.option("--for", "mine", multiple=True, metavar="MINE", help="A model, an op list, code, or a folder of those.")
@click.option("--backend", "backends", multiple=True, metavar="NAME", help="Keep to this back end.")
@click.option("--update", type=options.PATH, metavar="FILE", help="Keep the matrix current in this Markdown page.")
@click.option("--check", is_flag=True, help="With --update: write nothing, and exit 1 if the page is stale.")
@click.option(
    "--format",
    type=click.Choice(["text", *_FORMAT_OF_SUFFIX.values()]),
    help="[default: as the name of --output says, or text]",
)
@options.output
@options.section
@options.sources
def support(
    targets: tuple[str, ...], update: Path | None, check: bool, format: str | None, output: Path | None, **rest: Any
) -> int:
    """Show which ops some releases support, and whether they run your models.

    A TARGET is any source, or the name of a package for all its snapshots. Exits 1 if a column does not run one of
    your files.

    \b
    Examples:
      opdiff support onnxruntime --for model.onnx
      opdiff support OperatorKernels.md --backend cuda --for models/
      opdiff support ops.yaml --update docs/ops.md --check
    """
    if check and not update:
        raise click.UsageError("--check goes with --update FILE")
    if update and (output or format not in (None, "markdown")):
        raise click.UsageError("--update writes Markdown into its own file, so it takes no --format or --output")
    result = opdiff.support(*targets, **rest)
    if not update:
        show(result, format or _FORMAT_OF_SUFFIX.get(output.suffix.lower() if output else ""), output)
        return exit_code(result.errors, not result.passed)
    from opdiff.api.support import update_page

    was_stale = update_page(result, update, check=check)
    if not was_stale:
        say(f"{update} is up to date")
    elif check:
        say(f"{update} is stale; run this without --check to update it")
    else:
        say(f"updated {update}")
    return int((check and was_stale) or not result.passed)
