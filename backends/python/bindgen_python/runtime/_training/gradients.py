"""Symbolic gradients."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from .._graphs.graph import GraphTensor
from .._library.c import Port, array, error_of, lib, new_status
from .._values.convert import coerce
from .._values.dtypes import REF_OFFSET
from .._values.tensor import Tensor, TensorLike
from ..errors import InvalidArgumentError


def gradients(
    ys: Tensor | Iterable[Tensor],
    xs: Tensor | Iterable[Tensor],
    grad_ys: Sequence[TensorLike] | None = None,
) -> list[Tensor]:
    """Adds nodes for the derivative of the sum of `ys` by each of `xs`.

    `grad_ys` weighs each of `ys`; the default is ones.
    """
    ys, xs = ([it] if isinstance(it, Tensor) else list(it) for it in (ys, xs))
    if not ys or not isinstance(ys[0], GraphTensor):
        raise InvalidArgumentError("gradients need tensors of a graph")
    graph = ys[0].graph
    y_ports, x_ports = (array(Port, list(map(graph._port, it))) for it in (ys, xs))
    weights = None
    if grad_ys is not None:
        if len(grad_ys) != len(ys):
            raise InvalidArgumentError("grad_ys must be as long as ys")
        given = [
            coerce(weight, y.spec, f"the weight of {y.name}")
            for y, weight in zip(ys, grad_ys, strict=True)
        ]
        weights = array(
            Port, [graph._port(graph._read(graph._import(it))) for it in given]
        )
    results = (Port * len(xs))()
    _refuse_direct_refs(ys)
    status = new_status()
    with graph._lock:
        lib.TF_AddGradients(
            graph._graph, y_ports, len(ys), x_ports, len(xs), weights, status, results
        )
    if lib.TF_GetCode(status):
        raise error_of(status)
    for x, port in zip(xs, results, strict=True):
        if not port.node:
            raise InvalidArgumentError(f"no gradient flows back to {x!r}")
    return [GraphTensor(graph, port) for port in results]


def _refuse_direct_refs(ys: Sequence[Tensor]) -> None:
    """Wrappers read refs through an Identity, but an imported graph may not."""
    pending = [y.operation for y in ys]
    seen = set(pending)
    while pending:
        node = pending.pop()
        for index, source in enumerate(node.inputs):
            is_ref = isinstance(source, GraphTensor) and source.is_ref
            takes_ref = lib.TF_OperationInputType(Port(node._node, index)) > REF_OFFSET
            if is_ref and not takes_ref and node.type != "Identity":
                message = f"{node.name} must read {source.name} through an Identity"
                raise InvalidArgumentError(message, node.type)
            if source.operation not in seen:
                seen.add(source.operation)
                pending.append(source.operation)
