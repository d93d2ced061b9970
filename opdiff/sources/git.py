"""`git:REV` and `git:REV:PATH`, read from the object store without touching the work tree."""

from __future__ import annotations

import os
import posixpath
import subprocess
from functools import partial

from opdiff import limits
from opdiff.errors import OpdiffError
from opdiff.model import Release
from opdiff.sources.base import Member, gather
from opdiff.sources.request import Request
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


def read(spelling: str, request: Request) -> Release:
    revision, _, path = spelling.removeprefix("git:").partition(":")
    if not revision or revision.startswith("-"):
        raise OpdiffError(f"'{revision}' is not a revision", spelling)
    git = partial(_output, spelling)
    tree = git("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{tree}}").decode().strip()
    if path.partition("/")[0] in (".", ".."):  # as in git, these start from the current folder and others from the top
        path = os.fsdecode(git("rev-parse", "--show-prefix")).rstrip("\n") + path
    path = "" if posixpath.normpath(path) == "." else posixpath.normpath(path)
    sizes = {}
    for row in git("ls-tree", "-r", "-l", "-z", "--full-tree", tree).split(b"\0")[:-1]:
        about, _, name = row.partition(b"\t")
        if about.split()[1] == b"blob":
            sizes[os.fsdecode(name)] = int(about.split()[3])

    def blob(name: str) -> bytes:
        reply = git("cat-file", "--batch", "--follow-symlinks", stdin=os.fsencode(f"{tree}:{name}\n"))
        header, _, body = reply.partition(b"\n")
        if header.split()[1:2] != [b"blob"]:
            raise OpdiffError("a symbolic link that leads to no file of this revision")
        return body[:-1]

    tag = parse_version(revision.rpartition("/")[2]) if "." in revision else None  # a short hash can look like a number
    version = str(tag) if tag else None
    if path in sizes:
        limits.check_size(sizes[path], spelling)
        return Release(spelling, {path: blob(path)}, version=version, single=True)
    prefix = f"{path}/" if path else ""
    below = {name.removeprefix(prefix): name for name in sizes if name.startswith(prefix)}
    if path and not below:
        raise OpdiffError(f"{revision} has no {path}", spelling)
    members = (Member(short, sizes[name], partial(blob, name)) for short, name in below.items() if request.wants(short))
    return gather(spelling, members, version=version)
