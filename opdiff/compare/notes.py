"""Differences of form, which are notes and never changes."""

import re
from collections import Counter
from collections.abc import Mapping

from opdiff.formats.comments import comments
from opdiff.model import Document, Note, OpList


def form_notes(old: OpList, new: OpList, data_changed: bool) -> list[Note]:
    notes = list(line_ending_notes(old.document.text.encode(), new.document.text.encode()))
    old_comments, new_comments = (Counter(text for _, text in comments(side.document)) for side in (old, new))
    if old_comments != new_comments:
        added, removed = (new_comments - old_comments).total(), (old_comments - new_comments).total()
        notes.append(Note("comments", f"comment lines: {added} added, {removed} removed"))
    if reordered := _reordered(old, new):
        notes.append(Note("reordered", "order changed in " + ", ".join(name or "the top level" for name in reordered)))
    old_repeats, new_repeats = _repeats(old), _repeats(new)
    if old_repeats != new_repeats:
        notes.append(Note("duplicates", f"repeated entries: {old_repeats.total()} before, {new_repeats.total()} now"))
    if old.document.bom != new.document.bom:
        notes.append(Note("formatting", f"byte order mark {'added' if new.document.bom else 'removed'}"))
    elif not data_changed and (not notes or _bare_lines(old.document) != _bare_lines(new.document)):
        what = "code or layout outside the lists" if new.document.format == "python" else "spacing, quoting or style"
        notes.append(Note("formatting", f"{what} changed"))
    return notes


def line_ending_notes(old: bytes, new: bytes) -> tuple[Note, ...]:
    before, after = _line_endings(old), _line_endings(new)
    return (Note("line_endings", f"{before} to {after}"),) if before and after and before != after else ()


def _line_endings(data: bytes) -> str:
    crlf = data.count(b"\r\n")
    counts = {"CRLF": crlf, "LF": data.count(b"\n") - crlf, "CR": data.count(b"\r") - crlf}
    return " and ".join(name for name, count in counts.items() if count)


def _reordered(old: OpList, new: OpList) -> list[str]:
    def differ(first: Mapping[str, object], second: Mapping[str, object]) -> bool:
        return [name for name in first if name in second] != [name for name in second if name in first]

    shared = [name for name in new.sections if name in old.sections]
    found = [name for name in shared if differ(old.sections[name].entries, new.sections[name].entries)]
    return ["", *found] if differ(old.sections, new.sections) and "" not in found else found


def _repeats(oplist: OpList) -> Counter[tuple[str, str]]:
    return Counter({
        (name, op): len(entries) - 1
        for name, section in oplist.sections.items()
        for op, entries in section.entries.items()
        if len(entries) > 1
    })  # fmt: skip


def _bare_lines(document: Document) -> set[str]:
    """The lines less what the other notes explain: comments, endings, order and repetition."""
    lines = re.sub(r"(?m)(?:^|[ \t])#.*", "", document.text).splitlines()
    return {line.rstrip() if "[" not in line else "".join(sorted(set(line))) for line in lines} - {""}
