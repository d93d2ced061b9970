"""What the text of one cell means: op names, a yes or a no, data types, or opsets."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple


class Mark(IntEnum):
    """How far something is supported."""

    NO = 0
    PARTLY = 1
    YES = 2


_SPELLINGS = {
    Mark.YES: (
        "yes|y|true|1|1.0|ok|supported|implemented|done|fully supported|full|[x]|是|支持"
        "|✅|✔|✓|☑|√|🟢|💚|👍"
        "|:white_check_mark:|:heavy_check_mark:|:ballot_box_with_check:|:green_circle:"
    ),
    Mark.PARTLY: (
        "partially supported|partial support|partially|partial|partly|limited|部分支持"
        "|🟡|🟠|🔶|⚠|💛|:warning:|:yellow_circle:"
    ),
    Mark.NO: (
        "no|n|false|0|0.0|unsupported|not supported|not implemented|not yet|unimplemented|planned|todo|[ ]|否|不支持"
        "|❌|✗|✘|✖|❎|🚫|⛔|🔴|💔|\N{MULTIPLICATION SIGN}"
        "|:x:|:heavy_multiplication_x:|:red_circle:|:no_entry:"
    ),
}
_MARKS = {spelling: mark for mark, spellings in _SPELLINGS.items() for spelling in spellings.split("|")}
_ANY_MARK = "|".join(
    re.escape(spelling) for spelling in sorted(_MARKS, key=len, reverse=True) if not spelling[0].isdigit()
)
_LEADING_MARK = re.compile(rf"({_ANY_MARK})(?![^\W_]|[/-])\ufe0f?[\s,.;:]*(.*)", re.I | re.S)
_NOTHING = {"", "-", "--", "\N{EN DASH}", "\N{EM DASH}", "/", "n/a", "na", "none"}

_NAME = r"[^\W\d][\w.]*+(?:(?:::?|[/@$-])[\w.]++)*+"
_NAME_AND_REMARK = re.compile(rf"(\([^()]*+\))?\s*+({_NAME})\s*+([(\[*†‡].*)?", re.S)
_ONLY_NAME = re.compile(_NAME)
_DTYPE = re.compile(
    r"(?:\w+[.(])*+(?:dt_|k)?(?:(?:q?u?int|b?float|fp|bf|tf|complex|[fiuq])_?\d\w*"
    r"|u?int|float|double|half|long|short|byte|char|bool|boolean|string)\)*",
    re.I,
)
_OPSET = re.compile(r"\[(\d{1,9}), *(\d{1,9})\]|(\d{1,9}) *[~\N{EN DASH}-] *(\d{1,9})|(\d{1,9})(\+)?")
_OPSETS_AND_REMARK = re.compile(rf"(?P<opsets>(?:(?:{_OPSET.pattern})[,;\s]*+)++)(?P<remark>[(*].*)?", re.S)


class Answer(NamedTuple):
    """A cell of a yes/no column. `mark` is None if it says neither; `remark` is what else it says."""

    mark: Mark | None
    remark: str = ""


def is_nothing(cell: str) -> bool:
    """Whether a cell is empty, or holds only a dash or the like."""
    return cell.lower() in _NOTHING


@lru_cache(maxsize=1024)
def answer(cell: str, cross: Mark = Mark.NO) -> Answer:
    """A yes or a no in words, digits or ticks. `cross` is what a lone "x" means in this table."""
    lowered = cell.lower()
    if lowered in _MARKS:
        return Answer(_MARKS[lowered])
    if lowered == "x":
        return Answer(cross)
    if is_nothing(cell):
        return Answer(Mark.NO)
    if found := _LEADING_MARK.fullmatch(cell):
        return Answer(_MARKS.get(found[1].lower()), found[2])
    return Answer(None, cell)


def op_names(cell: str) -> tuple[list[str], str] | None:
    """The names in a cell of the op column, and any remark after them. None if it holds something else."""
    if found := _NAME_AND_REMARK.fullmatch(cell):
        before, name, after = found.groups("")
        return [name], before + after
    names = [part.strip() for part in re.split(r"[,\n]| / ", cell) if part.strip()]
    if names and all(_ONLY_NAME.fullmatch(name) for name in names):
        return names, ""
    return None


def is_dtype(text: str) -> bool:
    """Whether this is the name of a data type, in any of the usual spellings."""
    return bool(_DTYPE.fullmatch(text))


def listed(cell: str) -> list[str]:
    """The items of a cell that lists several. A comma in brackets parts nothing."""
    items = re.findall(r"(?:[^,;/|\n、()]++|\([^()]*+\)|[()])++", cell)
    return [item.strip() for item in items if not is_nothing(item.strip())]


@lru_cache(maxsize=1024)
def dtypes(cell: str) -> tuple[str, ...]:
    """The types in `FP32, FP16`, or in ONNX's `T = tensor(float), tensor(int8)`."""
    found = []
    for item in listed(cell):
        item = item.rpartition("=")[2].strip()
        if item.startswith("tensor(") and item.endswith(")"):
            item = item.removeprefix("tensor(").removesuffix(")")
        parts = item.split()
        if all(is_dtype(part) for part in parts):
            found.extend(parts)
        else:
            found.append(item)
    return tuple(found)


def opsets(cell: str) -> tuple[list[int | str], str] | None:
    """Numbers, open ranges as "13+" and closed ones as "[6, 12]", and any remark. None if it holds something else."""
    whole = _OPSETS_AND_REMARK.fullmatch(cell)
    if not whole:
        return None
    found: list[int | str] = []
    for first, last, start, end, number, plus in _OPSET.findall(whole["opsets"]):
        if plus:
            found.append(f"{number}+")
        elif number:
            found.append(int(number))
        else:
            found.append(f"[{first or start}, {last or end}]")
    return found, whole["remark"] or ""
