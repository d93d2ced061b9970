"""`git:REV` and `git:REV:PATH`, read from the object store without touching the work tree."""

from __future__ import annotations

import os
import posixpath
import subprocess
from collections.abc import Collection

from opdiff import limits
from opdiff.errors import OpdiffError
from opdiff.sources.base import Identity, ReleaseSource
from opdiff.versions import parse_version


def run_git(*arguments: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(["git", *arguments], input=stdin, capture_output=True, check=False)
    except OSError as error:
        raise OpdiffError(f"cannot run git: {error.strerror}") from None


def _output(spelling: str, *arguments: str, stdin: bytes = b"") -> bytes:
    done = run_git(*arguments, stdin=stdin)
    if done.returncode:
        complaint = done.stderr.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: ")
        raise OpdiffError(complaint or "no such revision", spelling)
    return done.stdout


class Revision(ReleaseSource):
    """A revision of the current repository, or one folder or file of it."""

    def __init__(self, spelling: str) -> None:
        super().__init__(spelling)
        revision, _, path = spelling.removeprefix("git:").partition(":")
        if not revision or revision.startswith("-"):
            raise OpdiffError(f"'{revision}' is not a revision", spelling)
        self._revision = revision
        self._tree = _output(spelling, "rev-parse", "--verify", "--quiet", f"{revision}^{{tree}}").decode().strip()
        if path.partition("/")[0] in (".", ".."):  # as in git, these start from the current folder
            path = os.fsdecode(_output(spelling, "rev-parse", "--show-prefix")).rstrip("\n") + path
        path = "" if posixpath.normpath(path) == "." else posixpath.normpath(path)
        self._sizes = {}
        for row in _output(spelling, "ls-tree", "-r", "-l", "-z", "--full-tree", self._tree).split(b"\0")[:-1]:
            about, _, name = row.partition(b"\t")
            if about.split()[1] == b"blob":
                self._sizes[os.fsdecode(name)] = int(about.split()[3])
        self.single = path in self._sizes
        prefix = f"{path}/" if path else ""
        self._names = {name.removeprefix(prefix): name for name in self._sizes if name.startswith(prefix)}
        if self.single:
            self._names = {path: path}
        if path and not self._names:
            raise OpdiffError(f"{revision} has no {path}", spelling)

    def identity(self) -> Identity:
        tag = parse_version(self._revision.rpartition("/")[2])
        if tag and "." in self._revision:  # a short hash can look like a number
            return Identity(version=str(tag))
        return Identity()

    def members(self) -> Collection[str]:
        return self._names.keys()

    def read(self, path: str) -> bytes:
        name = self._names[path]
        limits.check_size(self._sizes[name], "")
        wanted = os.fsencode(f"{self._tree}:{name}\n")
        reply = _output(self.origin, "cat-file", "--batch", "--follow-symlinks", stdin=wanted)
        header, _, body = reply.partition(b"\n")
        if header.split()[1:2] != [b"blob"]:
            raise OpdiffError("a symbolic link that leads to no file of this revision")
        return body[:-1]
