"""Looking through an unknown package for its ops, for `opdiff init`.

`code`, `macros` and `data` each offer candidates, `likeness` says how much a set of names looks like ops, and
`proposal` turns the best candidates into the tables of a configuration.
"""

from collections.abc import Mapping

from opdiff.read.discovery import code, data, macros
from opdiff.read.discovery.candidates import VENDORED, is_aside
from opdiff.read.discovery.proposal import Proposal, propose

SEARCHED = tuple(f"*{suffix}" for suffix in (*code.SUFFIXES, *macros.SUFFIXES, *data.SUFFIXES))

__all__ = ["SEARCHED", "VENDORED", "Proposal", "discover"]


def discover(files: Mapping[str, bytes]) -> Proposal:
    """What to read among these files, and how."""
    searched = {path: content for path, content in files.items() if not is_aside(path)} or files
    candidates = [*code.candidates(searched), *macros.candidates(searched), *data.candidates(searched)]
    return propose(candidates, files, set(files) - set(searched))
