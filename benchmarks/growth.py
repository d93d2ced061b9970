"""Work that can be made ten times larger. Each function writes its input into a folder and returns the command."""

from collections.abc import Callable
from pathlib import Path

import inputs
from measuring import Command, once, opdiff


def _list(folder: Path, name: str, ops: list[str]) -> str:
    (folder / name).write_text("ops:\n" + "".join(f"  - {op}\n" for op in ops))
    return name


def diff(folder: Path, size: int) -> Command:
    old, new, _ = inputs.lists(folder, size)
    return opdiff("diff", old, new)


def migrate(folder: Path, size: int) -> Command:
    old, new, own = inputs.lists(folder, size)
    return opdiff("migrate", own, "--from", old, "--to", new)


def waivers(folder: Path, size: int) -> Command:
    old, new = _list(folder, "old.yaml", ["add", *inputs.names(size)]), _list(folder, "new.yaml", ["add"])
    once(opdiff("check", old, new, "--accept", "Dropped.", folder=folder))
    return opdiff("check", old, new, folder=folder)


def unknown_names(folder: Path, size: int) -> Command:
    names = inputs.names(2 * size)
    own, known = _list(folder, "own.yaml", names[:size]), _list(folder, "known.yaml", names[size:])
    return opdiff("lint", own, "--against", known, folder=folder)


def renames(folder: Path, size: int) -> Command:
    names = inputs.names(size)
    tables = (f'[[rename]]\nsection = "ops"\nfrom = "{name}"\nto = "{name}_v2"\n' for name in names)
    (folder / "opdiff.toml").write_text("".join(tables))
    old, new = _list(folder, "old.yaml", names), _list(folder, "new.yaml", [f"{name}_v2" for name in names])
    return opdiff("diff", old, new, folder=folder)


def appends(folder: Path, size: int) -> Command:
    names = inputs.names(size + 1)
    for side, ops in (("old", names[:-1]), ("new", names[1:])):
        (folder / f"{side}.py").write_text("OPS = []\n" + "".join(f'OPS.append("{op}")\n' for op in ops))
    return opdiff("diff", "old.py", "new.py", folder=folder)


def one_line(folder: Path, size: int) -> Command:
    names = inputs.names(size + size // 10)
    for side, ops in (("old", names[:size]), ("new", names[size // 10 :]), ("own", [*names[:size], "算子"])):
        (folder / f"{side}.py").write_text(f"OPS = {ops!r}\n", encoding="utf-8")
    return opdiff("migrate", "own.py", "--from", "old.py", "--to", "new.py", folder=folder)


def releases(folder: Path, size: int) -> Command:
    names, sources = inputs.names(size + 5), []
    for number in range(size):
        release = folder / f"demo-{number}"
        release.mkdir()
        (release / "PKG-INFO").write_text(f"Name: demo\nVersion: 1.{number}\n")
        _list(release, "ops.yaml", names[number : number + 5])
        sources.append(release.name)
    update = opdiff("changelog", *sources, "--update", "CHANGELOG.md", folder=folder)
    return update._replace(prepare=["rm", "-f", "CHANGELOG.md"])


def chain(folder: Path, size: int) -> Command:
    links = "".join(f"- {{name: op{number}, depends: [op{number + 1}]}}\n" for number in range(1, size))
    (folder / "old.yaml").write_text("- {name: op0, depends: []}\n" + links)
    (folder / "new.yaml").write_text("- {name: op0, depends: [op1]}\n" + links)
    return opdiff("graph", "impact", "old.yaml", "new.yaml", "op0", folder=folder)


# What grows, how, from which size, and the most that the time may grow by. In the first two, start-up counts for
# little and the data outgrows the processor's caches, so linear work can take over ten times as long.
WORK: list[tuple[str, Callable[[Path, int], Command], int, int]] = [
    ("ops in `diff`, half replaced", diff, 10_000, 12),
    ("ops in `migrate`, half replaced", migrate, 10_000, 12),
    ("waivers in `check`", waivers, 1_000, 10),
    ("unknown and known names in `lint --against`", unknown_names, 1_000, 10),
    ("declared renames in `diff`", renames, 1_000, 10),
    ("`.append` lines in `diff`", appends, 2_000, 10),
    ("names on one line in `migrate`", one_line, 5_000, 10),
    ("releases under `changelog --update`", releases, 50, 10),
    ("links of a chain in `graph impact`", chain, 1_000, 10),
]
