"""Why a file was read as it was."""

from __future__ import annotations

from opdiff.formats.detect import choose_format, split_title
from opdiff.model import OpList
from opdiff.reading.reader import File, Reader


def explanation(file: File, oplist: OpList, reader: Reader) -> list[str]:
    """One line for each choice: the format, the list, the shape of each part, and the dialect."""
    assert oplist.document
    options = reader.reading(file.path)
    title, body = split_title(oplist.document.text)
    choice = choose_format(title or file.path, body, options)
    lines = [f"format: {choice.format.name}, because {choice.reason}"]
    if options.title:
        lines.append(f"list: {options.title}")
    for guess in oplist.guesses:
        place = "/".join(guess.keys) or "the top level"
        doubt = ", a weak guess" if guess.weak else ""
        lines.append(f"shape of {place}: {guess.outcome}, because {guess.reason} [{guess.rule}{doubt}]")
    for dialect in dict.fromkeys(section.dialect for section in oplist.sections.values()):
        reason = "it is configured" if options.dialect else "the format or the fields show it"
        if dialect == "generic" and not options.dialect:
            reason = "the fields show no other"
        lines.append(f"dialect: {dialect}, because {reason}")
    return lines
