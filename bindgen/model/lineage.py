"""How ops succeed one another: stated replacements, and version families such as Conv, ConvV2."""

import re
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from bindgen.diagnostics import Problems
from bindgen.model.ops import Op, Visibility

if TYPE_CHECKING:
    import networkx

_NAME = r"[`'\"]?([A-Z][\w>]*)"
_REPLACEMENT = re.compile(
    r"(?i:\b(?:use|prefer|(?:replaced|superseded) (?:by|with)|in favou?r of|"
    rf"(?:switch|migrate|renamed) to)\s+(?:the\s+)?(?:op\s+)?){_NAME}"
    rf"|^{_NAME}[`'\"]? (?:now|replaces|supersedes)\b"
)
_VERSION = re.compile(r"(.+?)(?:V|(?<=[a-z])v)([1-9]\d?)")


class Link(NamedTuple):
    older: str
    newer: str
    is_guess: bool  # taken from a version suffix; no deprecation says so


class Family(NamedTuple):
    ops: tuple[str, ...]
    links: tuple[Link, ...]


def stated_successors(ops: Mapping[str, Op]) -> dict[str, str]:
    """The op that each deprecation message sends its reader to."""
    successors = {}
    for op in ops.values():
        for deprecation in (op.removal, op.deprecation):
            for match in _REPLACEMENT.finditer(deprecation.message) if deprecation else ():
                if (name := match[1] or match[2]) in ops and name != op.name:
                    successors[op.name] = name
                    break
    return successors


def replacements(ops: Mapping[str, Op], problems: Problems) -> dict[str, str]:
    """For each deprecated op, the live op at the end of its chain of successors."""
    ends = stated_successors(ops)
    # networkx takes longer to import than most runs take to load, and chains are rare.
    if not ends.keys().isdisjoint(ends.values()):
        ends = _follow_chains(ends, ops, problems)
    return {name: end for name, end in ends.items() if not ops[end].is_deprecated}


def _follow_chains(
    successors: Mapping[str, str], ops: Mapping[str, Op], problems: Problems
) -> dict[str, str]:
    import networkx

    graph = _graph(Link(older, newer, False) for older, newer in successors.items())
    for cycle in sorted(sorted(group) for group in networkx.strongly_connected_components(graph)):
        if len(cycle) > 1:
            op = ops[cycle[0]]
            location = dict(op.origins).get("deprecation_message", op.location)
            message = f"these ops are each other's replacements: {', '.join(cycle)}"
            problems.warn("replacement-cycle", location, message, "let one name a live op")
    ends = (name for name in graph if name not in successors)
    return {older: end for end in ends for older in networkx.ancestors(graph, end)}


def _graph(links: Iterable[Link]) -> "networkx.DiGraph[str]":
    import networkx

    graph: networkx.DiGraph[str] = networkx.DiGraph()
    graph.add_edges_from((link.older, link.newer, {"link": link}) for link in links)
    return graph


def _versions(names: Iterable[str]) -> list[list[str]]:
    """The names that differ only in a version suffix, oldest first."""
    versions: dict[str, list[tuple[float, str]]] = {}
    for name in names:
        match = _VERSION.fullmatch(name)
        # V1 marks what the plain name replaced, as in BiasAddV1.
        stem, number = (match[1], int(match[2])) if match else (name, 1.5)
        versions.setdefault(stem, []).append((number, name))
    return [[name for _, name in sorted(group)] for group in versions.values() if len(group) > 1]


def later_versions(ops: Mapping[str, Op]) -> dict[str, str]:
    """For each op that has one, the newest later version that is live and gets a wrapper."""
    found: dict[str, str] = {}
    for names in _versions(ops):
        for index, name in enumerate(names):
            if not ops[name].is_deprecated and ops[name].visibility is not Visibility.SKIP:
                found |= dict.fromkeys(names[:index], name)
    return found


def _lineage(ops: Iterable[Op]) -> "networkx.DiGraph[str]":
    by_name = {op.name: op for op in ops}
    stated = stated_successors(by_name)
    guesses = [
        Link(older, newer, True)
        for names in _versions(by_name)
        for older, newer in pairwise(names)
        if stated.get(newer) != older
    ]
    return _graph([*guesses, *(Link(older, newer, False) for older, newer in stated.items())])


def families(ops: Iterable[Op]) -> dict[str, Family]:
    """The family of each op that has one."""
    import networkx

    graph, found = _lineage(ops), {}
    for members in networkx.weakly_connected_components(graph):
        links = sorted(graph.edges[edge]["link"] for edge in graph.out_edges(members))
        found.update(dict.fromkeys(members, Family(tuple(sorted(members)), tuple(links))))
    return found


def superseded(ops: Iterable[Op], available: Iterable[Op]) -> set[str]:
    """The ops that lead to a live one among `available`."""
    import networkx

    graph = _lineage(ops).reverse(copy=False)
    live = {op.name for op in available if not op.is_deprecated and op.name in graph}
    starts = {older for name in live for older in graph.successors(name)}
    return {name for layer in networkx.bfs_layers(graph, list(starts)) for name in layer}
