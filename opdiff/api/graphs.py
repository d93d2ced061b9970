"""Dependency graphs and coverage."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Unpack

from opdiff.analysis.coverage import Coverage, measure, ops_named
from opdiff.analysis.graph import Graph, graph_of
from opdiff.api.context import Context, Options
from opdiff.api.reading import each_op_list
from opdiff.errors import OpdiffError
from opdiff.reading.oplist import op_lists
from opdiff.sources import Source


def graph(source: Source, **options: Unpack[Options]) -> Graph:
    """The dependency graph in a file, or in the one file of a release that holds a graph."""
    context = Context(options)
    [release] = context.read(source)
    lists = list(each_op_list(release, context, None))
    found = [(file, oplist) for file, oplist in lists if any(section.graph for section in oplist.sections.values())]
    if not found and len(lists) == 1:  # asked for as a graph, any mapping of lists is one
        [(file, _)] = lists
        found = [
            (
                file,
                op_lists([context.reader.document(file)], context.reader.reading(file.path)._replace(shape="graph"))[0],
            )
        ]
    if len(found) != 1:
        raise OpdiffError(f"holds {len(found)} dependency graphs; choose one file with --include", release.origin)
    return graph_of(found[0][1], found[0][0].location)


def coverage(
    source: Source, against: Source, *, against_sections: Sequence[str] = (), against_as: str | None = None,
    against_pattern: str | None = None, drop_namespace: bool = False,
    drop_overload: bool = False, **options: Unpack[Options],
) -> Coverage:  # fmt: skip
    """Which ops two lists share. The options choose from and read `source`; those named `against_` the other."""
    name, sections = ops_by_section(source, Context(options))
    other_name, others = ops_by_section(against, other_side(options, against_sections, against_as, against_pattern))
    return measure((name, other_name), sections, set().union(*others.values()), drop_namespace, drop_overload)


def other_side(
    options: Options, sections: Sequence[str] = (), read_as: str | None = None, pattern: str | None = None
) -> Context:
    """A list to hold another against is found in the same places, but is not narrowed or read as that one is."""
    return Context(
        {**options, "include": (), "exclude": (), "sections": sections, "read_as": read_as, "pattern": pattern}
    )


def ops_by_section(source: Source, context: Context) -> tuple[str, dict[str, set[str]]]:
    [release] = context.read(source)
    sections = {
        section.name if release.single else f"{file.path}: {section.name}".removesuffix(": "): ops_named(section)
        for file, oplist in each_op_list(release, context, None)
        for section in context.chosen_sections(oplist)
    }
    return release.label, sections
