"""What `opdiff lint --fix` writes."""

from __future__ import annotations

from collections.abc import Iterable

from opdiff import formats
from opdiff.analysis.lint import is_ambiguous, repeats
from opdiff.config import ReadOptions
from opdiff.model import Finding
from opdiff.reading.oplist import op_lists
from opdiff.splice.commit import commit
from opdiff.splice.draft import Draft
from opdiff.splice.geometry import Geometry
from opdiff.splice.outcome import FileEdit
from opdiff.tree import Map, Node, Scalar, Seq, children

FIXABLE = ("duplicate", "ambiguous-scalar")


def fix_file(data: bytes, path: str, reading: ReadOptions, findings: Iterable[Finding]) -> FileEdit:
    document = formats.parse_for_editing(data, path, reading)
    [oplist] = op_lists([document], reading)
    wanted = {(finding.rule, finding.section, finding.op) for finding in findings}
    draft, done = Draft(), []
    for section in oplist.sections.values():
        assert section.node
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
    after, attention = commit(Geometry(document), draft)
    return FileEdit(path, data, after, arrived=tuple(done), attention=tuple(attention))
