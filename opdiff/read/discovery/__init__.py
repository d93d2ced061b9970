"""Looking through an unknown package for its ops, for `opdiff init`.

`code`, `functions`, `macros`, `data` and `modules` each offer candidates, and `likeness` says how much names look like
ops. `joining` makes one of those that are the same list. `proposal` turns the best into the tables of a configuration,
and keeps those that stand the `trial`.
"""

from collections.abc import Sequence

from opdiff.read.discovery import code, data, functions, joining, macros, modules
from opdiff.read.discovery.candidates import VENDORED, Candidate, Files, is_aside
from opdiff.read.discovery.proposal import Proposal, propose

SEARCHED = tuple(f"*{suffix}" for suffix in (*code.SUFFIXES, *macros.SUFFIXES, *data.SUFFIXES))

__all__ = ["SEARCHED", "VENDORED", "Proposal", "discover"]


def discover(releases: Sequence[Files]) -> Proposal:
    """What to read among the files of one release, or of an old and a new one, and how."""
    searched = list(map(_without_asides, releases))
    candidates = _candidates(searched[-1])
    if len(searched) > 1:
        candidates = joining.across_releases(_candidates(searched[0]), candidates)
    aside = {path for files in releases for path in files}.difference(*searched)
    return propose(joining.within_lists(candidates), searched, aside)


def _without_asides(files: Files) -> Files:
    return {path: content for path, content in files.items() if not is_aside(path)} or files


def _candidates(files: Files) -> list[Candidate]:
    found = [candidate for finder in (code, macros, data, modules, functions) for candidate in finder.candidates(files)]
    return [candidate for candidate in found if candidate.score]
