"""PEP 440 versions."""

from bisect import bisect_left
from collections.abc import Collection, Iterable

from packaging.version import InvalidVersion, Version


def parse_version(text: str | None) -> Version | None:
    """Return the version that a text spells, or None if it spells none."""
    if not text:
        return None
    try:
        return Version(text)
    except InvalidVersion:
        return None


def builds_of(wanted: str, known: Collection[Version]) -> list[Version]:
    """Return the known versions that `wanted` names. As in pip, 2.13.0 is 2.13.0+cpu if there is no plain one."""
    version = parse_version(wanted)
    exact = [other for other in known if other == version]
    if exact:
        return exact
    return [other for other in known if Version(other.public) == version]


def nearest(wanted: str, known: Iterable[Version], count: int = 6) -> str:
    """Return the known versions around `wanted`, for a message. If it is no version, return the latest."""
    ordered = sorted(set(known))
    place = len(ordered)
    if version := parse_version(wanted):
        place = bisect_left(ordered, version)
    first = max(0, min(place - count // 2, len(ordered) - count))
    return ", ".join(map(str, ordered[first : first + count])) or "none"


def breaking_release(old: str | None, new: str | None) -> str | None:
    """Return the kind of release that a step is, in words, if that kind may break things."""
    before, after = parse_version(old), parse_version(new)
    if before is None or after is None:
        return None
    if (after.epoch, after.major) > (before.epoch, before.major):
        return "a major release"
    if (after.epoch, after.major) == (before.epoch, before.major) and after.major == 0 and after.minor > before.minor:
        return "a minor release before 1.0"
    return None
