"""What a report was made with: its filters and its profile."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from opdiff.report.markup import Code, Phrase, joined, phrase

Filters = Mapping[str, Sequence[str]]  # globs, by the name of their option

FILTER_SENTENCES = {
    "sections": ("Only sections that match ", " are shown."),
    "include": ("Only files that match ", " were read."),
    "exclude": ("Files that match ", " were left out."),
}
# `impact` reads two kinds of file, so its sentences say which kind they mean.
IMPACT_FILTER_SENTENCES = {
    "sections": ("Only changes to sections that match ", " were looked for."),
    "include": ("Of the two releases, only files that match ", " were read."),
    "mine_include": ("Of your files, only those that match ", " were searched."),
    "exclude": FILTER_SENTENCES["exclude"],
}


def scope_of(
    filters: Filters, profile: str | None = None, wording: Mapping[str, tuple[str, str]] = FILTER_SENTENCES
) -> Phrase:
    """A sentence for each filter, so that no reader takes a part for the whole, and one for the profile."""
    sentences = []
    for option, (opening, ending) in wording.items():
        if globs := filters.get(option):
            sentences.append((opening, *joined([(Code(glob),) for glob in globs], " or "), ending))
    if profile:
        sentences.append(phrase("Read with the {} profile.", profile))
    return joined(sentences, " ")
