"""Which format a file is in: by its extension, or by its content where the extension says nothing."""

import re
from pathlib import PurePosixPath

from opdiff.errors import OpdiffError

_EXTENSIONS = {".yaml": "yaml", ".yml": "yaml", ".json": "json", ".py": "python", ".bzl": "python", ".log": "log"}
_FOREIGN = (".toml", ".ini", ".xml", ".html", ".md", ".rst")
_PATH = r"((?:[A-Za-z]:)?[\w.~@+/\\-]+\.(?:ya?ml|json|py|bzl|txt|config|log))[ \t]*(?=[\r\n]|$)"
_TITLE = re.compile(rf"\s*+{_PATH}", re.I)
_HUNK = re.compile(r"^@@ -\d+(?:,\d+)? \+\d+(?:,\d+)? @@|^diff --git ", re.M)
_CLUES = (
    ("log", r"skip func:"),
    ("ort", r"^[\w.]+;\d[\d, ]*;|^!(?:globally_allowed_types;|no_ops_specified_means)"),
    ("json", r'\A\s*(?:\{\s*["}]|\[\s*["{\[\]])'),
    ("text", r"^\[[\w.]+\][ \t]*\r?\n\w+ *="),  # TOML or INI, which the text reader then refuses
    ("python", r"^\w+(?: *:[^=\n]+)? *= *(?:\w+\()?[\[({]"),
    # A key that opens a list or mapping, a list item that is a name or a record, or nothing but `name: value` lines.
    ("yaml", r"^[^\s#]+ ?:(?:[ \t]+[\[{&]|[ \t]*(?:#.*)?\r?\n(?:[ \t]*(?:#.*)?\r?\n)*+(?: *- | +\S+:\s))"),
    ("yaml", r"^- +(?:\w+ ?: |\S+[ \t]*(?:#.*)?\r?$)|\A\s*[\[{]"),
    ("yaml", r"\A(?:[ \t]*+(?:#.*+)?\r?\n)*+\S+: +\S+(?:[ \t]*+(?:#.*+)?\r?\n(?:\S+: +\S+)?)*+\Z"),
)


def split_title(text: str) -> tuple[str | None, str]:
    """A first line that is only a file path, and the text with that line blanked so that positions hold."""
    title = _TITLE.match(text)
    if not title or not text[title.end() :].strip() or _TITLE.match(text, title.end()):
        return None, text
    # `torch.log` at the head of a list of names is an op.
    if not re.search(r"[/\\]|\.(?:txt|ya?ml)$", title[1]) and _by_content(text[title.end() :]) == "text":
        return None, text
    return title[1], re.sub(r"[^\r\n]", " ", title[0]) + text[title.end() :]


def is_unified_diff(text: str) -> bool:
    return bool(_HUNK.search(text))


def format_by_extension(path: str) -> str | None:
    return _EXTENSIONS.get(PurePosixPath(path).suffix.lower())


def detect_format(path: str, text: str) -> str:
    if known := format_by_extension(path):
        return known
    if is_unified_diff(text):
        raise OpdiffError("this is a text diff, not an op list; give it alone to `opdiff diff` or `opdiff changelog`")
    if (suffix := PurePosixPath(path).suffix.lower()) in _FOREIGN:
        raise OpdiffError(
            f"opdiff does not read {suffix} files; if this is in a format that it reads, name that with --as"
        )
    return _by_content(text)


def _by_content(text: str) -> str:
    uncommented = re.sub(r"(?m)^[ \t]*#.*", "", text)
    return next((name for name, clue in _CLUES if re.search(clue, uncommented, re.M)), "text")
