"""An op that is to go."""

from msgspec import Struct


class Deprecation(Struct, frozen=True):
    """Upstream's notice that an op is to go: its own words on what to use, and the version or opset that it names."""

    advice: str = ""
    since: str | None = None
    ends_op: bool = False  # whether the framework refuses the op from that version on
