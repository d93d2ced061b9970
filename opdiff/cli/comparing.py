"""diff, show, changelog and log."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

import opdiff
from opdiff import files
from opdiff.cli import options
from opdiff.cli.output import exit_code, say, write
from opdiff.cli.output import show as show_result


@click.command()
@click.argument("old")
@click.argument("new", required=False)
@options.formats("text", "json", "markdown", "html")
@click.option("--exit-code", "signal_differences", is_flag=True, help="Exit 1 if more than form changed.")
@options.verbose
@options.section
@options.sources
def diff(
    old: str, new: str | None, format: str, output: Path | None, signal_differences: bool, verbose: bool, **rest: Any
) -> int:
    """Show what changed between two sources, or what a unified diff means.

    \b
    Examples:
      opdiff diff old.whl new.whl
      opdiff diff git:v1.0 . --section 'mint.*' --format json
      git diff v1.0 | opdiff diff -
    """
    result = opdiff.diff(old, new, **rest)
    show_result(result, format, output, verbose=verbose)
    return exit_code(result.errors, signal_differences and result.differs)


@click.command()
@click.argument("source")
@options.formats("text", "json")
@options.verbose
@options.section
@options.sources
def show(source: str, format: str, output: Path | None, verbose: bool, **rest: Any) -> int:
    """List the sections and ops that opdiff sees in a source.

    \b
    Examples:
      opdiff show ops.yaml
      opdiff show package.whl --section tensor
    """
    result = opdiff.show(source, **rest)
    show_result(result, format, output, verbose=verbose)
    return exit_code(result.errors)


@click.command()
@click.argument("sources", nargs=-1, required=True, metavar="OLD NEW [NEWER]... | NAME | DIFF_FILE")
@click.option("--format", type=click.Choice(["markdown", "rst", "html"]), help="[default: markdown]")
@options.output
@click.option("--template", type=options.PATH, metavar="FILE", help="Your own Jinja2 template.")
@click.option("--update", type=options.PATH, metavar="FILE", help="Put each release in its place in this changelog.")
@click.option("--force", is_flag=True, help="With --update, replace opdiff's text even if it was edited.")
@click.option("--from", "since", metavar="VERSION", help="With NAME, start after this version.")
@click.option("--to", "until", metavar="VERSION", help="With NAME, end with this version.")
@click.option("--version", metavar="VERSION", help="What to call the newest release.")
@click.option("--date", metavar="TEXT", help="A date for the newest release's heading.")
@options.verbose
@options.section
@options.sources
def changelog(
    sources: tuple[str, ...], format: str | None, output: Path | None, update: Path | None, force: bool, **rest: Any
) -> int:
    """Write the changelog of two or more sources, or of a package's snapshots.

    \b
    Examples:
      opdiff changelog old.whl new.whl --update CHANGELOG.md
      opdiff changelog mindstudio-probe --format html -o history.html
    """
    if update and output:
        raise click.UsageError("give --update or --output, not both")
    look = {name: rest.pop(name) for name in ("template", "date", "verbose")}
    result = opdiff.changelog(*sources, **rest)
    if update:
        changed = opdiff.update_changelog(result, update, format=format, force=force, **look)
        say(f"{update}: {'updated' if changed else 'already up to date'}")
    else:
        show_result(result, format, output, **look)
    return exit_code(result.errors)


@click.command()
@click.argument("name")
@click.option("--op", metavar="NAME", help="Tell only this op's life.")
@options.formats("text", "json")
@options.section
@options.file_choice
@options.reading
@options.store
def log(name: str, op: str | None, format: str, output: Path | None, **rest: Any) -> int:
    """List the changes across a package's snapshots, oldest first.

    \b
    Example:
      opdiff log mindstudio-probe --op to --section tensor
    """
    result = opdiff.history(name, op, **rest)
    show_result(result, format, output)
    return exit_code(result.errors)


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


SCHEMAS = Path(__file__).resolve().parent.parent / "schemas"


@click.command()
@click.argument("name", type=click.Choice(["diff", "show", "log", "findings", "impact", "subgraph", "coverage"]))
def schema(name: str) -> None:
    """Print the JSON Schema of a --format json document.

    \b
    Example:
      opdiff schema diff > diff.schema.json
    """
    write(files.read_bytes(SCHEMAS / f"{name}.json"))
