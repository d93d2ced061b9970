"""schema."""

from __future__ import annotations

from pathlib import Path

import click

from opdiff import files
from opdiff.cli.output import write

SCHEMAS = Path(__file__).resolve().parent.parent / "schemas"


@click.command()
@click.argument(
    "name", type=click.Choice(["diff", "show", "log", "findings", "impact", "subgraph", "coverage", "support"])
)
def schema(name: str) -> None:
    """Print the JSON Schema of a --format json document.

    \b
    Example:
      opdiff schema diff > diff.schema.json
    """
    write(files.read_bytes(SCHEMAS / f"{name}.json"))
