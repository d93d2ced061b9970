"""What a report was made with: its filters and its profile."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from opdiff.render.markup import Code, Phrase, joined, phrase

Filters = Mapping[str, Sequence[str]]  # globs, by the name of their option

FILTER_SENTENCES = {
    "sections": ("Only sections that match ", " are shown."),
    "include": ("Only files that match ", " were read."),
    "exclude": ("Files that match ", " were left out."),
}


def scope_of(filters: Filters, profile: str | None) -> Phrase:
    """A sentence for each filter, so that no reader takes a part for the whole, and one for the profile."""
    sentences = []
    for option, (opening, ending) in FILTER_SENTENCES.items():
        if globs := filters.get(option):
            sentences.append((opening, *joined([(Code(glob),) for glob in globs], " or "), ending))
    if profile:
        sentences.append(phrase("Read with the {} profile.", profile))
    return joined(sentences, " ")
