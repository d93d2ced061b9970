"""changelog and log."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

import opdiff
from opdiff.cli import options
from opdiff.cli.output import exit_code, say
from opdiff.cli.output import show as show_result


@click.command()
@click.argument("sources", nargs=-1, required=True, metavar="OLD NEW [NEWER]... | git:A..B | NAME | DIFF_FILE")
@click.option("--format", type=click.Choice(["markdown", "rst", "html"]), help=options.FORMAT_HELP % "markdown")
@options.output
@click.option("--template", type=options.PATH, metavar="FILE", help="Your own Jinja2 template.")
@click.option("--update", type=options.PATH, metavar="FILE", help="Put each release in its place in this changelog.")
@click.option("--force", is_flag=True, help="With --update, replace opdiff's text even if it was edited.")
@click.option("--from", "since", metavar="VERSION", help="With NAME, start after this version.")
@click.option("--to", "until", metavar="VERSION", help="With NAME, end with this version.")
@click.option("--version", metavar="VERSION", help="What to call the newest release.")
@click.option("--date", metavar="TEXT", help="A date for the newest release's heading.")
@click.option("--commits", is_flag=True, help="Name the pull request or commit behind each change.")
@options.verbose
@options.section
@options.sources
def changelog(
    sources: tuple[str, ...], format: str | None, output: Path | None, update: Path | None, force: bool, **rest: Any
) -> int:
    """Write the changelog of two or more sources, of a range of git tags, or of a package's snapshots.

    \b
    Examples:
      opdiff changelog old.whl new.whl --update CHANGELOG.md
      opdiff changelog git:v1.0..v2.0 --commits
      opdiff changelog mindstudio-probe --format html -o history.html
    """
    if update and output:
        raise click.UsageError("give --update or --output, not both")
    look = {name: rest.pop(name) for name in ("template", "date", "verbose")}
    look["filters"] = options.filters(rest)
    result = opdiff.changelog(*sources, **rest)
    if update:
        changed = opdiff.update_changelog(result, update, format=format, force=force, **look)
        say(f"{update}: {'updated' if changed else 'already up to date'}")
    else:
        if not look["template"]:  # the format would change how a template's output is escaped
            format = format or options.implied_format(output)
        show_result(result, format, output, **look)
    return exit_code(result.errors)


@click.command()
@click.argument("name", metavar="NAME | git:A..B")
@click.option("--op", metavar="NAME", help="Tell only this op's life.")
@options.formats("text", "json")
@options.section
@options.file_choice
@options.reading
@options.store
def log(name: str, op: str | None, format: str, output: Path | None, **rest: Any) -> int:
    """List the changes across a package's snapshots or a range of git tags, oldest first.

    \b
    Examples:
      opdiff log git:v1.0.. --op add
      opdiff log mindstudio-probe --op to --section tensor
    """
    result = opdiff.history(name, op, **rest)
    show_result(result, format, output, filters=options.filters(rest))
    return exit_code(result.errors)
