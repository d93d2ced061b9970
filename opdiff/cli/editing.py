"""patch, apply, migrate and merge-driver."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

import opdiff
from opdiff.cli import options
from opdiff.cli.output import say, show, show_summary, write

_destination = options.together(
    click.option("--write", "in_place", is_flag=True, help="Change TARGET itself."),
    options.output,
    options.prefer,
    click.option("--markers", is_flag=True, help="Write the merge with markers around each conflict."),
    click.option("--only-existing", is_flag=True, help="Update only the ops and fields that TARGET has."),
    options.verbose,
)


def _deliver(edit: opdiff.Edit, in_place: bool, output: Path | None, verbose: bool, prefer: str | None) -> int:
    if in_place and output:
        raise click.UsageError("give --write or --output, not both")
    if edit.conflicts and not edit.marked:
        show_summary(edit, verbose)
        sides = "ours" if prefer == "theirs" else "ours or theirs"
        say(f"Nothing was written. Settle the conflicts one by one with --markers, or all with --prefer {sides}.")
        return 1
    if in_place:
        edit.write()
    elif edit.root:
        show(edit, "unified", output)
    else:
        write(edit.files[0].after or b"", output)
    show_summary(edit, verbose)
    if any(b"<<<<<<<" in (file.after or b"") for file in edit.files if file.conflicts):
        say("Settle the conflicts above; look for <<<<<<< in the result.")
    elif edit.conflicts:
        say("Settle the conflicts above by hand; the result has your side of them.")
    return int(bool(edit.conflicts))


@click.command()
@click.argument("old")
@click.argument("new")
@options.formats("opdiff", "unified")
@options.sources
def patch(old: str, new: str, format: Any, output: Path | None, **rest: Any) -> None:
    """Write the changes between two sources as a patch.

    \b
    Examples:
      opdiff patch old.whl new.whl -o upgrade.opdiff.yaml
      opdiff patch old/ new/ --format unified | git apply
    """
    write(opdiff.make_patch(old, new, format, **rest), output)


@click.command()
@click.argument("patch_file", metavar="PATCH")
@click.argument("target")
@click.option("--reverse", is_flag=True, help="Undo the patch.")
@_destination
@options.file_choice
@options.reading
def apply(patch_file: str, target: str, in_place: bool, output: Path | None, verbose: bool, **rest: Any) -> int:
    """Apply a patch to a file or a tree, however it was customised.

    \b
    Example:
      opdiff apply upgrade.opdiff.yaml our_ops.yaml --write
    """
    return _deliver(opdiff.apply(patch_file, target, **rest), in_place, output, verbose, rest["prefer"])


@click.command()
@click.argument("target")
@click.option("--from", "old", required=True, metavar="OLD", help="The source that TARGET was copied from.")
@click.option("--to", "new", required=True, metavar="NEW", help="The source to carry it to.")
@_destination
@options.sources
def migrate(target: str, old: str, new: str, in_place: bool, output: Path | None, verbose: bool, **rest: Any) -> int:
    """Carry a customised file or tree to a new version, merging by name.

    \b
    Example:
      opdiff migrate our_ops.yaml --from mindstudio-probe@1.0.3 --to mindstudio-probe@1.1.0 --write
    """
    return _deliver(opdiff.migrate(target, old, new, **rest), in_place, output, verbose, rest["prefer"])


@click.command("merge-driver")
@click.argument("base")
@click.argument("ours")
@click.argument("theirs")
@click.argument("named", required=False, metavar="[PATH]")
@click.option("--path", metavar="PATH", help="git's %P, which tells the format; YAML is assumed without it.")
@click.option("--marker-size", type=click.IntRange(1, 200), default=7, metavar="N", help="git's %L.")
@options.config
def merge_driver(base: str, ours: str, theirs: str, named: str | None, path: str | None, **rest: Any) -> int:
    """Merge op lists for git; OURS is overwritten.

    \b
    Set-up:
      git config merge.opdiff.driver 'opdiff merge-driver %O %A %B --path %P'
      echo '*.yaml merge=opdiff' >> .gitattributes
    """
    edit = opdiff.merge_driver(base, ours, theirs, path=path or named, **rest)
    if edit.conflicts or edit.files[0].attention:
        show_summary(edit, verbose=False)
    return int(bool(edit.conflicts))
