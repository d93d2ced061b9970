"""What a change means once the package's profile and its other lists are taken into account."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from functools import cache, partial

from opdiff.config.profiles import Profile
from opdiff.errors import OpdiffError
from opdiff.model import ChangeKind, Diff, OpChange, Release, Verdict
from opdiff.read.reader import File, Reader
from opdiff.shapes.vocabulary import is_dtype

_CONSTANTS = ("e", "euler_gamma", "inf", "nan", "newaxis", "pi")  # as in NumPy, which array libraries follow


def reconsider(diff: Diff, reader: Reader) -> None:
    """Correct the ops that came or went, each of which was judged by its own list alone."""
    profile = reader.profile
    titles = profile.interchangeable if profile else ()
    still_listed = cache(partial(_names_in, diff.new, titles, reader))
    for file in diff.files:
        for change in file.ops:
            if change.kind in (ChangeKind.ADDED, ChangeKind.REMOVED):
                change.is_constant = _is_constant(change, profile)
            if not (profile and change.kind is ChangeKind.REMOVED):
                continue
            if file.title in titles and change.name in still_listed():
                change.verdict = Verdict()
            change.is_doubtful = profile.config.policy.level("op-removed", file.path, change.section) == "warning"


def _names_in(release: Release, titles: Collection[str], reader: Reader) -> set[str]:
    """Return the ops of a release's lists with these titles."""
    names: set[str] = set()
    for path in release.files:
        if reader.options_for(path).title in titles:
            with suppress(OpdiffError):  # it is reported as unreadable in its turn
                sections = reader.quiet().op_list(File(release, path)).sections
                names.update(op for section in sections.values() for op in section.ops)
    return names


def _is_constant(change: OpChange, profile: Profile | None) -> bool:
    """Return whether a public name of a Python module is a number or a dtype."""
    op = change.new or change.old
    if op is None or op.dialect != "python" or op.signatures or not op.name.islower():
        return False
    return is_dtype(op.name) or op.name in (*_CONSTANTS, *(profile.constants if profile else ()))
