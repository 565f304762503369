"""Gradients in a graph."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from .._graphs.graph import Graph, GraphTensor
from .._graphs.scope import name_scope
from .._graphs.trace import FunctionGraph
from .._library.c import Port
from .._values.tensor import Tensor, TensorLike
from ..errors import InvalidArgumentError
from .body import Key, Node, in_order
from .pullback import differentiate
from .replay import graph_node, key_in_graph
from .tape import seed
from .variable import for_user


def gradients(
    ys: Tensor | Iterable[Tensor],
    xs: Tensor | Iterable[Tensor],
    grad_ys: Sequence[TensorLike] | None = None,
) -> list[Tensor]:
    """Adds nodes for the derivative of the sum of `ys` by each of `xs`.

    `grad_ys` weighs each of `ys`; the default is ones.
    """
    sources = [xs] if isinstance(xs, Tensor) else list(xs)
    found = gradients_or_none(ys, sources, grad_ys)
    for x, gradient in zip(sources, found, strict=True):
        if gradient is None:
            raise InvalidArgumentError(f"no gradient flows back to {x!r}")
    return [it for it in found if it is not None]


def gradients_or_none(
    ys: Tensor | Iterable[Tensor],
    xs: Sequence[Tensor],
    grad_ys: Sequence[TensorLike] | None,
) -> list[Tensor | None]:
    targets = [it._value() for it in ([ys] if isinstance(ys, Tensor) else ys)]
    if not targets or not isinstance(targets[0], GraphTensor):
        raise InvalidArgumentError(
            "gradients need tensors of a graph: use a GradientTape"
        )
    if grad_ys is not None and len(grad_ys) != len(targets):
        raise InvalidArgumentError("grad_ys must be as long as ys")
    graph = targets[0].graph
    sources = [it._resource() for it in xs]
    if isinstance(graph, FunctionGraph):
        sources = list(map(graph._import, sources))
    for tensor in (*targets, *sources):
        graph._port(tensor)

    def value(key: Key) -> Tensor:
        return graph._tensor(Port(graph.operation(key[0])._node, key[1]))

    nodes = _between(graph, sources, targets)
    keys = [key_in_graph(it) if it.dtype.carries_gradient else None for it in sources]
    with graph.as_default(), name_scope("gradients"):
        weights = zip_longest(targets, () if grad_ys is None else grad_ys)
        seeds = [
            (key_in_graph(y), seed(y, it))
            for y, it in weights
            if y.dtype.carries_gradient
        ]
        found = differentiate(nodes, value, seeds, keys)
        return [for_user(it, x) for it, x in zip(found, sources, strict=True)]


def _between(
    graph: Graph, sources: Sequence[Tensor], targets: Sequence[Tensor]
) -> list[Node]:
    """The nodes on a way from a source to a target, each after those that it needs."""
    users: dict[str, list[str]] = defaultdict(list)

    def before(name: str) -> list[str]:
        names = [tensor.operation.name for tensor in graph.operation(name).inputs]
        for it in names:
            users[it].append(name)
        return names

    order = list(in_order([it.operation.name for it in targets], before))
    first = [name for it in sources for name in users[it.operation.name]]
    reached = set(in_order(first, users.__getitem__))
    operations = [graph.operation(name) for name in order if name in reached]
    nodes = list(map(graph_node, operations))
    for node, operation in zip(nodes, operations, strict=True):
        node.site.node = operation
    return nodes
