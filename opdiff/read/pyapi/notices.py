"""Deprecations that a package writes in Python files, for ops that it defines elsewhere."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from functools import lru_cache

from opdiff import files
from opdiff.config.scope import matches_path
from opdiff.errors import OpdiffError
from opdiff.model import Deprecation, Release
from opdiff.read.pyapi import deprecations
from opdiff.read.python.source import parse_module


def notices_in(release: Release, globs: Sequence[str]) -> dict[str, Deprecation] | None:
    """The deprecations by op, of which later files win. None if the release has none of the files."""
    notices = None
    for glob in globs:
        for path in sorted(path for path in release.modules.visited if matches_path(glob, path)):
            try:
                notices = (notices or {}) | _notices(release.modules.visited[path])
            except OpdiffError as error:
                raise error.within(release.locate(path)) from None
    return notices


@lru_cache(maxsize=8)
def _notices(data: bytes) -> dict[str, Deprecation]:
    """Those of the functions in a file, and of the calls that give an op its docstring, as `add_doc(pkg.op, "...")`."""
    notices = {}
    for statement in parse_module(files.decode(data)).body:
        match statement:
            case ast.FunctionDef(name):
                name, deprecation = name.lstrip("_"), deprecations.of_definition(statement)
            case ast.Expr(ast.Call(_, [op, docstring])) | ast.Assign(_, ast.Call(_, [op, docstring])):
                name = deprecations.last_name(op) or deprecations.text_in(op)
                deprecation = deprecations.of_docstring(deprecations.text_in(docstring), name)
            case _:
                continue
        if deprecation:
            notices[name] = deprecation
    return notices
