"""The command line: parse arguments, call the API, print, choose the exit code."""

from __future__ import annotations

from importlib import import_module

import click

from opdiff import __version__
from opdiff.cli.output import report_to_stderr, say
from opdiff.errors import OpdiffError

_MODULES = {
    "comparing": ("diff",),
    "histories": ("changelog", "log"),
    "schemas": ("schema",),
    "showing": ("show", "init"),
    "git": ("git-diff",),
    "editing": ("patch", "apply", "migrate", "merge-driver"),
    "gating": ("check", "lint"),
    "impact": ("impact",),
    "support": ("support",),
    "graphs": ("graph", "coverage"),
    "snapshots": ("snapshot",),
}


class _Commands(click.Group):
    """Builds only the command that is asked for: start-up is most of the time that a diff takes."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in _MODULES.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = next((module for module, names in _MODULES.items() if cmd_name in names), None)
        return getattr(import_module(f"opdiff.cli.{module}"), cmd_name.replace("-", "_")) if module else None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, message="opdiff %(version)s")
def cli() -> None:
    """What really changed in a package's operator lists.

    \b
    A source is a file, folder, wheel, zip, sdist or -, or one of:
      NAME@VERSION     a snapshot in --store
      NAME==VERSION    a release on the package index
      git:REV[:PATH]   a revision of this repository
      installed:NAME   an installed distribution
      probe:NAME       the ops that an installed framework reports; this imports it

    \b
    Examples:
      opdiff diff old.whl new.whl
      opdiff changelog torch==2.13.0 torch==2.14.1
      opdiff migrate our_ops.yaml --from old.whl --to new.whl --write
      opdiff impact torch==2.13.0 torch==2.14.1 src/
      opdiff support onnxruntime --for model.onnx
      opdiff check my-package==latest dist/new.whl

    Exit codes: 0 done; 1 findings, conflicts, or differences under --exit-code; 2 could not do it.
    """


def run(arguments: list[str] | None = None) -> int:
    """Run one command and return its exit code."""
    with report_to_stderr():
        try:
            return int(cli.main(arguments, "opdiff", standalone_mode=False) or 0)
        except click.ClickException as error:
            error.show()
            return 2
        except OpdiffError as error:
            say(f"error: {error}")
            return 2
        except MemoryError:
            say("error: out of memory")
            return 2
        except click.Abort:
            return 130  # as a shell reports an interrupt
