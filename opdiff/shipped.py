"""The files of the shipped profiles. They lie below the model because they say how packages spell names."""

from __future__ import annotations

import os
import re
from functools import cache, cached_property
from pathlib import Path

_FOLDER = Path(__file__).parent / "config" / "profiles"


class Words:
    """Some `common` words, and those that any profile lists under `key` in its [profile] table."""

    def __init__(self, key: str, common: str = "") -> None:
        self.key = key
        self._common = frozenset(common.split())

    def __contains__(self, word: object) -> bool:
        return word in self._common or word in self.listed

    @cached_property
    def listed(self) -> set[str]:
        """The profiles' words. They are picked from the text, since parsing all the TOML would slow a small diff."""
        arrays = re.findall(rf"\n{self.key} = \[([^\]]*)\]", _all_texts())
        return set(re.findall(r'"([^"]+)"', "".join(arrays)))


@cache
def profile_names() -> list[str]:
    """The name of every shipped profile."""
    return sorted(name.removesuffix(".toml") for name in os.listdir(_FOLDER) if name.endswith(".toml"))


def profile_path(name: str) -> Path:
    """The file of one profile."""
    return _FOLDER / f"{name}.toml"


@cache
def profile_text(name: str) -> str:
    """What that file holds."""
    return profile_path(name).read_text("utf-8")


@cache
def _all_texts() -> str:
    return "\n".join(map(profile_text, profile_names()))
