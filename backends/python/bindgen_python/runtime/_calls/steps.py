"""Steps between binding a call and handing it to TensorFlow."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from .._graphs.graph import Graph, current_scope, entered
from .._graphs.trace import FunctionGraph
from .._values.tensor import Operation, Tensor
from ..errors import ConversionError
from .binding import Binding, plain
from .func_attrs import FuncAttrs


def run_guard(
    guard: Sequence[Any], inputs: Sequence[Any], attrs: Mapping[str, Any]
) -> None:
    """`guard` is a routine, then the position or name of each value that it reads."""
    routine, *keys = guard
    routine(*[inputs[key] if type(key) is int else plain(attrs[key]) for key in keys])


def guard_node(guard: Sequence[Any], binding: Binding) -> list[Operation]:
    """The nodes that check what the graph does not know yet."""
    checks: list[Operation] = []
    with entered(current_scope()._replace(checks=checks, tapes=())):
        run_guard(guard, binding.grouped(), binding.attrs)
    return checks


def add_node(
    graph: Graph,
    binding: Binding,
    functions: FuncAttrs | None,
    name: str | None,
    checks: Sequence[Operation],
) -> Operation:
    op = binding.signature.name
    for definition in functions.definitions if functions else ():
        graph._add_function(definition)
    inputs: list[Tensor | list[Tensor]] = []
    for arg in binding.signature.inputs:
        tensors = binding.inputs[arg.name]
        if not arg.is_ref and op != "Identity":
            tensors = list(map(graph._read, tensors))
        inputs.append(tensors if arg.length else tensors[0])
    add = partial(graph._add, binding.runs_as, inputs, binding.encoded_attrs(), name)
    try:
        if isinstance(graph, FunctionGraph):
            graph.is_straight &= not (functions or binding.behaviour.is_control_flow)
            graph.is_seeded |= binding.definition.is_seeded(binding.attrs)
            graph.is_seeded |= bool(functions and functions.is_seeded)
            if binding.definition.is_stateful or (functions and functions.has_effects):
                return graph.add_effect(lambda last: add([*last, *checks]))
        return add(checks)
    except ConversionError as error:
        raise ConversionError(error.message, op) from None
