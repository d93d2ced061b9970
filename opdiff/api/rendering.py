"""Any result as text."""

from __future__ import annotations

from pathlib import Path

from opdiff.api.context import StrPath
from opdiff.report.results import render_result
from opdiff.report.scope import Filters


def render(
    result: object,
    format: str | None = None,
    *,
    template: StrPath | None = None,
    verbose: bool = False,
    date: str | None = None,
    color: bool = False,
    width: int = 100,
    filters: Filters | None = None,
) -> str:
    """What the command line prints for a result. `date` goes into the newest heading of a changelog.

    `filters` holds the `sections`, `include` and `exclude` that a diff or a history was made with, which it then names.
    """
    extra = {"date": date, "color": color, "width": width, "fragment": False, "marks": (None, None)}
    return render_result(result, format, Path(template) if template else None, verbose, extra, filters)
