"""Listing a tree, submodules included, and reading its blobs in a batch."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from opdiff import limits
from opdiff.errors import OpdiffError
from opdiff.files.weights import is_read_in_part, read_within_limit
from opdiff.sources.base import check_total_size
from opdiff.sources.git.repository import Repository

LINK_MODE = "120000"
SUBMODULE_MODE = "160000"


class Blob(NamedTuple):
    """A file of a tree. `name` is what `git cat-file` knows it by; `problem` says why it cannot be read, if so."""

    repository: Repository
    name: str
    problem: str | None = None


class TreeListing:
    """The files of a tree that are at or below one path, and the submodules there that are not checked out."""

    def __init__(self, repository: Repository, tree: str, below: str) -> None:
        self.blobs: dict[str, Blob] = {}
        self.absent_submodules: dict[str, str] = {}  # the commit of each, by its path
        self._below = f"{below}/" if below else ""
        self._add_tree(repository, tree, prefix="", problem=None)

    def _add_tree(self, repository: Repository, tree: str, prefix: str, problem: str | None) -> None:
        for row in repository.text("ls-tree", "-r", "-z", "--full-tree", tree).split("\0")[:-1]:
            about, _, inner_path = row.partition("\t")
            mode, _, name = about.split()
            path = prefix + inner_path
            is_wanted = f"{path}/".startswith(self._below)
            if mode == SUBMODULE_MODE:
                if is_wanted or self._below.startswith(f"{path}/"):
                    self._add_submodule(_submodule_clones(repository, tree, inner_path), name, path)
            elif is_wanted:
                if mode == LINK_MODE and "\n" not in inner_path:
                    name = f"{tree}:{inner_path}"  # git follows a link only when it is named by its path
                # A range lists many revisions at once, which share most of these strings.
                self.blobs[sys.intern(path)] = Blob(repository, sys.intern(name), problem)

    def _add_submodule(self, clones: list[Repository], commit: str, path: str) -> None:
        for clone in clones:
            if tree := clone.peel(commit, "tree"):
                self._add_tree(clone, tree, prefix=f"{path}/", problem=None)
                return
        # The files that it has now are likely to be on the other side, where they must not pass for new ones.
        if clones and (tree := clones[0].peel("HEAD", "tree")):
            problem = f"the submodule {path} lacks commit {commit[:12]}; run `git fetch` in it"
            self._add_tree(clones[0], tree, prefix=f"{path}/", problem=problem)
        else:
            self.absent_submodules[path] = commit


def _submodule_clones(parent: Repository, tree: str, path: str) -> list[Repository]:
    """Return where a submodule's objects may be: its checkout, and what git keeps of one that was removed."""
    clones = []
    top = parent.ask("rev-parse", "--show-toplevel")
    if top and os.path.exists(Path(top, path, ".git")):
        clones.append(Repository(Path(top, path)))
    kept = parent.git_dir_path("modules") / _submodule_name(parent, tree, path)
    if os.path.isfile(kept / "HEAD"):
        clones.append(Repository(kept, ("--git-dir=.", "--work-tree=.")))  # its own work tree may be gone
    return clones


def _submodule_name(parent: Repository, tree: str, path: str) -> str:
    """Return the name under which git keeps a submodule. It is in `.gitmodules`, and outlasts a change of path."""
    rows = parent.ask("config", "--blob", f"{tree}:.gitmodules", "-z", "--get-regexp", r"^submodule\..*\.path$")
    for row in (rows or "").split("\0"):
        key, _, value = row.partition("\n")
        name = key.removeprefix("submodule.").removesuffix(".path")
        if value == path and not (os.path.isabs(name) or ".." in Path(name).parts):
            return name
    return path


def read_blobs(repository: Repository, names: Mapping[str, str], origin: str) -> dict[str, bytes | OpdiffError]:
    """Return the content or the error for each path in `names`.

    It takes two runs of git, one for sizes and one for bytes, and one more for each large model or notebook.
    """
    results: dict[str, bytes | OpdiffError] = {}
    sizes: dict[str, int] = {}
    replies = _batch(repository, "--batch-check", list(names.values()))
    for path in names:
        try:
            size = _next_size(replies)
            if is_read_in_part(path, size):
                reply = _batch(repository, "--batch", [names[path]])
                results[path] = read_within_limit(io.BytesIO(reply.read(_next_size(reply))), path, size)
            else:
                limits.check_size(size, "")
                sizes[path] = size
        except OpdiffError as error:
            results[path] = error
    check_total_size(sum(sizes.values()), origin)
    replies = _batch(repository, "--batch", [names[path] for path in sizes])
    for path in sizes:
        results[path] = replies.read(_next_size(replies))
        replies.readline()
    return results


def _batch(repository: Repository, mode: str, names: list[str]) -> io.BytesIO:
    questions = os.fsencode("".join(f"{name}\n" for name in names))
    return io.BytesIO(repository.output("cat-file", mode, "--buffer", "--follow-symlinks", stdin=questions))


def _next_size(replies: io.BytesIO) -> int:
    """Read the header of one reply, which must be that of a blob, and return its size."""
    header = replies.readline().split()
    if header[-1] == b"missing":
        raise OpdiffError("its content is missing from the repository")
    size = int(header[-1])
    if header[0] in (b"symlink", b"dangling", b"loop", b"notdir"):
        replies.read(size + 1)
    if header[1] != b"blob":
        raise OpdiffError("a symbolic link that leads to no file of this revision")
    return size
