"""snapshot add, list and verify."""

from __future__ import annotations

from typing import Any

import click

import opdiff
from opdiff.cli import options
from opdiff.cli.output import write_lines
from opdiff.report.markup import count


@click.group()
def snapshot() -> None:
    """Keep releases' op lists byte for byte, to be named as NAME@VERSION.

    \b
    Examples:
      opdiff snapshot add dist/*.whl
      opdiff snapshot add mindstudio-probe --all
      opdiff snapshot add 'mindstudio-probe>=1.0,<2'
      opdiff snapshot add conf/ --name my-ops --version 1.2
    """


@snapshot.command()
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@click.option("--all", "every_release", is_flag=True, help="Store every release of the named package on the index.")
@click.option("--name", help="The package's name, if its metadata does not say.")
@click.option("--version", help="Its version, likewise.")
@click.option("--force", is_flag=True, help="Replace a stored version whose content differs.")
@options.file_choice
@options.places
def add(sources: tuple[str, ...], **rest: Any) -> None:
    """Store sources. Repeating this is safe, and resumes where it stopped."""
    opdiff.add_snapshots(*sources, **rest)


@snapshot.command("list")
@click.argument("name", required=False)
@options.store
def list_(name: str | None, store: str | None) -> None:
    """List the snapshots, oldest first."""
    snapshots = opdiff.list_snapshots(name, store=store)
    labels = [f"{stored.name}@{stored.version}" for stored in snapshots]
    width = max(map(len, labels), default=0)
    lines = []
    for label, stored in zip(labels, snapshots, strict=True):
        size = count(len(stored.digests), "file")
        lines.append(f"{label:{width}}  {size:>9}  {stored.origin}")
    write_lines(lines)


@snapshot.command()
@click.argument("name", required=False)
@options.store
def verify(name: str | None, store: str | None) -> int:
    """Check each file against its manifest; exit 1 on a fault."""
    faults = opdiff.verify_snapshots(name, store=store)
    write_lines(map(str, faults))
    return 1 if faults else 0
