"""git-diff."""

from __future__ import annotations

from pathlib import Path

import click

import opdiff
from opdiff import files
from opdiff.cli.output import say, write
from opdiff.cli.output import show as show_result


@click.command("git-diff", context_settings={"ignore_unknown_options": True})
@click.argument(
    "arguments", nargs=-1, required=True, metavar="PATH OLD_FILE OLD_HEX OLD_MODE NEW_FILE NEW_HEX NEW_MODE"
)
def git_diff(arguments: tuple[str, ...]) -> None:
    """Act as git's external diff. A file that is no op list gets git's own diff.

    \b
    Example:
      GIT_EXTERNAL_DIFF='opdiff git-diff' git diff v1.0 -- '*.yaml'
    """
    if len(arguments) == 1:
        write(f"* Unmerged path {arguments[0]}\n")
        return
    if len(arguments) < 7:
        raise click.UsageError("git passes seven arguments; to compare two files yourself, use `opdiff diff`")
    path, sides = arguments[0], {"a": arguments[1], "b": arguments[4]}
    try:
        old, new = (
            opdiff.Release(f"{s}/{path}", {path: files.read_bytes(Path(f))}, single=True) for s, f in sides.items()
        )
        show_result(opdiff.diff(old, new), "text", None)
    except opdiff.OpdiffError as error:
        from opdiff.sources.git import run_git

        say(f"warning: {error}; showing git's own diff")
        write(run_git("diff", "--no-index", "--no-ext-diff", "--", *sides.values()).stdout)
