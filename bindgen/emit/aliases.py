"""Sorts the ops' aliases into a tree of namespaces."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from bindgen.model.ops import Endpoint, Op

Path: TypeAlias = tuple[str, ...]


class AliasClaim(NamedTuple):
    op: Op
    endpoint: Endpoint
    leaf: str  # the endpoint's name without its namespaces


def alias_namespaces(
    ops: Iterable[Op],
    spell: Callable[[str], str],
    name_children: Callable[[Path, Sequence[str]], Mapping[str, str]] | None = None,
) -> Iterator[tuple[Path, list[AliasClaim]]]:
    """Each namespace with its aliases, parents first. Parts that `spell` alike are one namespace.

    `name_children` may rename the namespaces inside one, and runs before that one is yielded.
    """

    def visit(path: Path, claims: list[AliasClaim]) -> Iterator[tuple[Path, list[AliasClaim]]]:
        deeper = defaultdict(list)
        for claim in claims:
            head, dot, rest = claim.leaf.partition(".")
            if dot:
                deeper[spell(head)].append(claim._replace(leaf=rest))
        parts = sorted(deeper)
        names = name_children(path, parts) if name_children and parts else {}
        yield path, [claim for claim in claims if "." not in claim.leaf]
        for part in parts:
            yield from visit((*path, names.get(part, part)), deeper[part])

    return visit((), [AliasClaim(op, it, it.name) for op in ops for it in op.aliases])
