"""The patch format: steps as the fields that a template writes, and those fields read back as steps."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from opdiff import files, formats
from opdiff.config import ReadOptions
from opdiff.errors import OpdiffError, suggestion
from opdiff.merge.steps import Action, FilePatch, Level, Predecessors, Step
from opdiff.splice.emit import Emitter, as_text, double_quoted, name_scalar, spell
from opdiff.splice.geometry import Geometry, Habits
from opdiff.tree import Map, Node, Remarks, Scalar, Seq, canonical, children, from_data, kind

FORMAT = 1

_ANCHORS = 3  # preceding names kept, so that an op still lands well when the nearest is gone from the target
_VERBS: dict[str, tuple[Action, Level]] = {
    action + (f"_{subject}" if subject != "op" else ""): (action, subject) for action in Action for subject in Level
}
_VERB_OF = {meaning: verb for verb, meaning in _VERBS.items()}
_DETAILS = ["to", "item", "value", "old", "new", "in_list", "python", "after", "above", "comment", "old_comment"]
_YAML = Emitter("yaml", Habits())


def describe(patch: FilePatch) -> dict[str, Any]:
    """What the patch template needs for one file; every string is ready-made YAML."""
    sections: dict[tuple[str, ...], dict[str, Any]] = {}
    previous = None
    for step in patch.steps:
        section = sections.setdefault(step.section, {"id_field": None, "changes": []})
        section["id_field"] = section["id_field"] or (step.id_field and spell(step.id_field))
        section["changes"].append(_change_lines(step, previous))
        previous = step
    status = "added" if patch.old_path is None else "removed" if patch.path is None else "changed"
    return {
        "path": spell(patch.path or patch.old_path or ""),
        "old_path": spell(patch.old_path) if status == "changed" and patch.old_path not in (None, patch.path) else None,
        "status": status,
        "read_as": None if patch.format == "yaml" else patch.format,
        "content": [] if patch.content is None else _content_lines(patch.content.decode()),
        "sections": [
            {"document": keys[0] if keys else "0", "keys": [spell(key) for key in keys[1:]], **section}
            for keys, section in sections.items()
        ],
    }


def _content_lines(text: str) -> list[str]:
    crlf = files.newline_of(text) == "\r\n" and text.count("\r\n") == text.count("\n")
    lines = (text.replace("\r\n", "\n") if crlf else text).removesuffix("\n").split("\n")
    if not lines[-1].strip() or not all(line.replace("\t", "").isprintable() for line in lines):
        return [f"content: {double_quoted(text)}"]
    header = "content: |2" + "-" * (not text.endswith("\n"))
    return [*["line_endings: crlf"] * crlf, header, *(line and f"  {line}" for line in lines)]


def _change_lines(step: Step, previous: Step | None) -> list[str]:
    node = step.new or step.old
    assert node
    whole = step.action in ("add", "remove")
    bare = whole and step.key is None and isinstance(node, Scalar)
    last = node if bare else step.key if whole and step.key else name_scalar(step.names[-1])
    names = Seq([*map(name_scalar, step.names[:-1]), last], "[")
    fields: dict[str, Node] = {_VERB_OF[step.action, step.level]: names if step.names[1:] else last}
    if step.action is Action.RENAME:
        fields["to"] = node
    elif whole and not bare:
        fields["value" if step.key else "item"] = node
    elif step.old and step.new:
        fields |= {"old": step.old, "new": step.new}
        if step.action is Action.CHANGE and step.key is None:
            fields["in_list"] = from_data(True)
    if whole and (python := _python_type(node)):
        fields["python"] = Scalar(python)
    if step.before is not None:
        nearest = list(islice(step.before.nearest_first(), _ANCHORS))
        follows_on = previous and previous.action == step.action and previous.path == (*step.path[:-1], *nearest[:1])
        fields["after"] = Seq([name_scalar(name) for name in nearest[: 1 if follows_on else None]], "[")
    remarks = node.remarks or Remarks()
    if remarks.above and whole:
        fields["above"] = from_data(remarks.above)
    for name, side in (("old_comment", None if whole else step.old), ("comment", node)):
        if side and side.remarks and side.remarks.beside:
            fields[name] = from_data(side.remarks.beside.strip())
    fields = {name: _without_remarks(value) for name, value in fields.items()}
    if not any(isinstance(v, Seq | Map) and _YAML.as_block(v) for v in fields.values()):
        line = ", ".join(f"{name}: {_YAML.inline(value, quote='')}" for name, value in fields.items())
        if len(line) <= 100:
            return [f"- {{{line}}}"]
    return _YAML.member(None, Map([(Scalar(name), value) for name, value in fields.items()]), "")


def _python_type(node: Node) -> str | None:
    if isinstance(node, Seq):
        return None if node.python_type == "list" else node.python_type
    return "class" if node.style == "module" else None


def _without_remarks(node: Node) -> Node:
    node = copy.copy(node)
    node.remarks = None
    return node


def read_patch(data: bytes) -> list[FilePatch]:
    text = files.decode(data)
    if text.startswith(("diff ", "--- a/", "--- /")):
        raise OpdiffError("this is a unified diff; apply it with `git apply` or `patch -p1`")
    document = formats.parse_for_editing(text.encode(), "", ReadOptions("yaml"))
    root = document.root.pairs[0][1]
    number = root.get("format") if isinstance(root, Map) else None
    if number is None or len(document.root.pairs) > 1:
        raise OpdiffError("not an opdiff patch: expected one YAML document with a `format` number", line=root.line)
    if canonical(number) != str(FORMAT):
        raise OpdiffError(f"patch format {canonical(number)} is unknown to this opdiff; upgrade it", line=number.line)
    source = Geometry(document)
    return [_file(node, source) for node in _Fields(root, ["format", "old", "new", "files"]).list("files")]


class _Fields:
    """A mapping of the patch, read strictly: people edit these files."""

    def __init__(self, node: Node, allowed: list[str]) -> None:
        if not isinstance(node, Map):
            raise OpdiffError(f"expected a mapping with keys such as '{allowed[0]}'", line=node.line)
        self.node = node
        for name, (key, _) in node.fields.items():
            if name not in allowed:
                raise OpdiffError(f"unknown key '{name}'{suggestion(name, allowed)}", line=key.line)

    def need(self, name: str) -> Node:
        if (value := self.node.get(name)) is None:
            raise OpdiffError(f"'{name}' is missing", line=self.node.line)
        return value

    def text(self, name: str, *choices: str) -> str | None:
        value = self.node.get(name)
        if value is not None and (not isinstance(value, Scalar) or (choices and value.text not in choices)):
            raise OpdiffError(f"'{name}' must be {' or '.join(choices) or 'text'}", line=value.line)
        return value.text if value else None

    def list(self, name: str) -> list[Node]:
        value = self.node.get(name)
        if value is not None and not isinstance(value, Seq) and kind(value) != "null":
            raise OpdiffError(f"'{name}' must be a list", line=value.line)
        return children(value) if value else []

    def names(self, name: str) -> Sequence[Scalar]:
        value = self.need(name)
        names = value.items if isinstance(value, Seq) else [value]
        scalars = [item for item in names if isinstance(item, Scalar)]
        if len(scalars) != len(names):
            raise OpdiffError(f"'{name}' must be a name or a list of names", line=value.line)
        return scalars


def _file(node: Node, source: Geometry) -> FilePatch:
    fields = _Fields(node, ["path", "old_path", "status", "read_as", "line_endings", "content", "sections"])
    fields.need("path")
    path, status = fields.text("path") or "", fields.text("status", "changed", "added", "removed")
    old_path, format_name = fields.text("old_path") or path, fields.text("read_as") or "yaml"
    for name in (path, old_path):
        try:
            files.check_relative(name)
        except OpdiffError as error:
            raise OpdiffError(f"'{name}' is {error.cause}", line=node.line) from None
    if status in ("added", "removed"):
        fields.need("content")
        text = fields.text("content") or ""
        content = (text.replace("\n", "\r\n") if fields.text("line_endings", "crlf") else text).encode()
        addition = FilePatch(path, None, (), content, format_name)
        return addition if status == "added" else addition.reversed()
    steps = [step for section in fields.list("sections") for step in _section(section, source)]
    return FilePatch(path, old_path, steps, None, format_name)


def _section(node: Node, source: Geometry) -> Iterator[Step]:
    fields = _Fields(node, ["section", "document", "id_field", "changes"])
    document = fields.text("document") or "1"
    keys = () if document == "0" else (document, *(key.text for key in fields.names("section")))
    for change in fields.list("changes"):
        yield _step(_Fields(change, [*_VERBS, *_DETAILS]), keys, fields.text("id_field"), source)


def _step(fields: _Fields, section: tuple[str, ...], id_field: str | None, source: Geometry) -> Step:
    verbs = [name for name in fields.node.fields if name in _VERBS]
    if len(verbs) != 1 or not (names := fields.names(verbs[0])):
        raise OpdiffError(
            "a change needs exactly one of add, remove, change and rename, with a name", line=fields.node.line
        )
    action, subject = _VERBS[verbs[0]]

    def value(name: str, comment: str, above: bool = False) -> Node:
        node = names[-1] if name in _VERBS else fields.need(name)
        source.annotate(fields.node, node)
        lines = (
            tuple(_comment(line.text) for line in fields.names("above")) if above and fields.node.get("above") else ()
        )
        node.remarks = Remarks(lines, _comment(fields.text(comment) or ""), subject == "section")
        python = fields.text("python", "tuple", "set", "frozenset", "class")
        if isinstance(node, Seq) and python:
            node.python_type = python
        elif isinstance(node, Map) and python:
            node.style = "module"
        return node

    key: Scalar | None = names[-1]
    old: Node | None = None
    new: Node | None = None
    if action is Action.RENAME:
        fields.need("to")
        new = name_scalar(fields.text("to") or "")
    elif action in ("add", "remove"):
        given = next((name for name in ("value", "item") if fields.node.get(name)), verbs[0])
        if given == verbs[0] and subject != "op":
            fields.need("value")
        node, key = value(given, "comment", above=True), key if given == "value" else None
        if action is Action.ADD and key is None and isinstance(node, Scalar):
            node = as_text(node)
        old, new = (None, node) if action is Action.ADD else (node, None)
    else:
        old, new = value("old", "old_comment"), value("new", "comment")
        key = None if action is Action.OVERLOADS or fields.text("in_list", "true") else key
        if action is Action.OVERLOADS and not (isinstance(old, Seq) and isinstance(new, Seq)):
            raise OpdiffError("'old' and 'new' must be lists of records", line=fields.node.line)
    after = [name.text for name in reversed(fields.names("after"))] if fields.node.get("after") else None
    before = None if after is None else Predecessors(after, len(after))
    return Step(action, subject, section, tuple(name.text for name in names), old, new, key, before, id_field)


def _comment(text: str) -> str:
    """Whatever a patch says, a comment stays one line and stays a comment."""
    line = " ".join(text.splitlines()).strip()
    return line if not line or line.startswith("#") else f"# {line}"
