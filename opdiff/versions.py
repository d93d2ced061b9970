"""PEP 440 versions."""

from collections.abc import Collection, Iterable

from packaging.version import InvalidVersion, Version


def parse_version(text: str | None) -> Version | None:
    try:
        return Version(text) if text else None
    except InvalidVersion:
        return None


def builds_of(wanted: str, known: Collection[Version]) -> list[Version]:
    """As in pip, 2.13.0 also stands for 2.13.0+cpu, though only where there is no plain 2.13.0."""
    version = parse_version(wanted)
    return [v for v in known if v == version] or [v for v in known if Version(v.public) == version]


def nearest(wanted: str, known: Iterable[Version], count: int = 6) -> str:
    """The known versions on either side of `wanted`, for a message."""
    ordered = sorted(set(known))
    version = parse_version(wanted)
    place = len(ordered) if version is None else sum(other < version for other in ordered)
    first = max(0, min(place - count // 2, len(ordered) - count))
    return ", ".join(map(str, ordered[first : first + count])) or "none"


def is_major_bump(old: str | None, new: str | None) -> bool:
    """Whether the step allows breaking changes: a new major version, or a new minor one before 1.0."""
    before, after = parse_version(old), parse_version(new)
    if before is None or after is None:
        return False
    significant = 3 if before.major == 0 else 2
    return (after.epoch, after.major, after.minor)[:significant] > (before.epoch, before.major, before.minor)[
        :significant
    ]
