"""Pairing what vanished with what appeared, by content and without comparing all pairs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Hashable, Mapping, Set
from os.path import commonprefix

from opdiff.model import OpList

_COMMON = 40  # a token that more candidates than this share tells nothing about which one is meant


def overlap(first: Set[Hashable], second: Set[Hashable]) -> float:
    shared = len(first & second)
    return shared / (len(first) + len(second) - shared) if shared else 0.0


def _spelling(first: str, second: str) -> float:
    """How much of the longer name the two share at their start and end."""
    shared = len(commonprefix([first, second])) + len(commonprefix([first[::-1], second[::-1]]))
    return min(shared, len(first), len(second)) / max(len(first), len(second), 1)


def pair_by_content(old: Mapping[str, Set[Hashable]], new: Mapping[str, Set[Hashable]]) -> dict[str, str]:
    """Old name to new name, best pairs first. Similar names need less in common, but never nothing."""
    holders: dict[Hashable, list[str]] = {}
    identical: dict[frozenset[Hashable], list[str]] = {}
    for name, tokens in new.items():
        identical.setdefault(frozenset(tokens), []).append(name)
        for token in tokens:
            holders.setdefault(token, []).append(name)
    scored = []
    for name, tokens in old.items():
        votes = Counter(other for token in tokens if len(found := holders.get(token, ())) <= _COMMON for other in found)
        likely = sorted(votes, key=lambda other: (-votes[other], other))[:_COMMON]
        for other in {*likely, *identical.get(frozenset(tokens), [])[:_COMMON]}:
            content = overlap(tokens, new[other])
            spelling = _spelling(name, other)
            alike = spelling >= 0.75 or name.rpartition("/")[2] == other.rpartition("/")[2]
            if content > 0.5 or (alike and (content >= 0.3 or not (tokens or new[other]))):
                scored.append((-content - 0.1 * alike, -spelling, name, other))
    pairs: dict[str, str] = {}
    taken = set()
    for _, _, name, other in sorted(scored):
        if name not in pairs and other not in taken:
            pairs[name] = other
            taken.add(other)
    return pairs


def renames_made(declared: Mapping[str, str], before: Container[str], after: Container[str]) -> dict[str, str]:
    """The declared renames whose old name went and whose new name came."""
    return {a: b for a, b in declared.items() if a in before and b in after and a not in after and b not in before}


def fingerprint(oplist: OpList) -> set[Hashable]:
    """What a file holds: the names of its ops, sections and settings."""
    tokens: set[Hashable] = {*oplist.settings, *((name,) for name in oplist.sections if name)}
    for section in oplist.sections.values():
        tokens.update(section.entries)
    return tokens
