"""What `opdiff lint --fix` and `opdiff check --accept` write."""

from __future__ import annotations

import glob
import tomllib
from collections.abc import Iterable
from pathlib import Path

from opdiff import files
from opdiff.analysis.lint import is_ambiguous, repeats
from opdiff.config import Config, Reading
from opdiff.edit.commit import commit, open_for_editing
from opdiff.edit.draft import Draft
from opdiff.edit.emit import double_quoted
from opdiff.edit.outcome import FileEdit
from opdiff.edit.source import Source
from opdiff.errors import OpdiffError
from opdiff.formats.oplist import op_lists
from opdiff.model import Finding
from opdiff.tree import Map, Node, Scalar, Seq, children

FIXABLE = ("duplicate", "ambiguous-scalar")


def fix_file(data: bytes, path: str, reading: Reading, findings: Iterable[Finding]) -> FileEdit:
    document = open_for_editing(data, path, reading)
    [oplist] = op_lists([document], reading)
    wanted = {(finding.rule, finding.section, finding.op) for finding in findings}
    draft, done = Draft(), []
    for section in oplist.sections.values():
        items = section.node.items if isinstance(section.node, Seq) else []
        # An item is a name, a record, or a one-key mapping around the entry's key.
        item_of: dict[int, Node] = {id(key): item for item in items if isinstance(item, Map) for key, _ in item.pairs}
        item_of |= {id(node): item for item in items for node in (item, *children(item))}
        for _, entry in repeats(section):
            if ("duplicate", section.name, entry.name) in wanted and id(entry.label) in item_of:
                draft.delete(section.node, item_of[id(entry.label)])
                done.append(("duplicate removed", entry.name))
        for entry in (entry for entries in section.entries.values() for entry in entries):
            if ("ambiguous-scalar", section.name, entry.name) in wanted and entry.label and is_ambiguous(entry.label):
                item = item_of.get(id(entry.label), entry.label)
                if id(item) in draft.deleted:
                    continue
                draft.replace(section.node if item is entry.label else item, entry.label, Scalar(entry.label.text, "'"))
                done.append(("name quoted", entry.name))
    after, attention = commit(Source(document), draft)
    return FileEdit(path, data, after, arrived=tuple(done), attention=tuple(attention))


def append_waivers(config: Config, findings: Iterable[Finding], reason: str, until: str | None) -> Path:
    """`until` keeps a waiver for this release from excusing the same break in a later one."""
    if not reason.strip():
        raise OpdiffError("a waiver needs a reason")
    path = config.path or Path("opdiff.toml")
    before = files.read_bytes(path) if config.path else b""
    header = "[[tool.opdiff.waive]]" if path.name == "pyproject.toml" else "[[waive]]"
    tables = []
    for finding in findings:
        exact = {"rule": finding.rule, "path": finding.path, "section": finding.section, "op": finding.op}
        fields = {name: glob.escape(value) for name, value in exact.items() if value is not None}
        fields |= {"until": until} if until else {}
        tables.append(
            "".join([f"{header}\n", *(f"{k} = {double_quoted(v)}\n" for k, v in {**fields, "reason": reason}.items())])
        )
    gap = "" if not before else "\n" if before.endswith(b"\n") else "\n\n"
    after = before + (gap + "\n".join(dict.fromkeys(tables))).replace("\n", files.newline_of(config.text)).encode()
    try:
        tomllib.loads(files.decode(after))
    except tomllib.TOMLDecodeError:
        raise OpdiffError(f"cannot add {header} to waivers that are written inline", str(path)) from None
    files.write(path, after)
    return path
