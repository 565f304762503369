"""Runs the functions of a call op by op, so that a tape sees their very values."""

from __future__ import annotations

from typing import Any

from .._calls.binding import Binding
from .._calls.op import constant
from .._graphs.graph import Definition
from .._values.tensor import Tensor
from .body import body_of
from .pullback import is_plain_call
from .replay import replay


def run_inline(binding: Binding) -> list[Tensor] | None:
    """The call's outputs, or None if it is left to its op and that op's rule."""
    behaviour = binding.behaviour
    uses = behaviour.functions
    if behaviour.keeps_functions or not uses or not uses[0].captures:
        return None
    values = [binding.attrs[use.attr] for use in uses]
    functions: list[Any] = values[0] if isinstance(values[0], list) else values
    if not all(isinstance(it, Definition) for it in functions):
        return None
    bodies = list(map(body_of, functions))
    if any(
        node.behaviour.is_control_flow for it in bodies for node in it.nodes.values()
    ):
        return None
    *choices, state = binding.grouped()
    if is_plain_call(behaviour, len(choices) + 1):
        is_needed = any(dtype.carries_gradient for dtype in bodies[0].result_dtypes)
        return replay(functions[0], state) if is_needed else None
    # A rule computes the functions again, which is exact unless they have effects.
    if binding.graph or not any(body.has_effects for body in bodies):
        return None
    if uses[-1].returns_captures and choices:
        for count in range(*map(int, choices)):
            state = replay(functions[0], [constant(count), *state])
    elif uses[-1].returns_captures:
        while _holds(*replay(functions[0], state)):
            state = replay(functions[1], state)
    elif (
        len(choices) != 1
        or not isinstance(choices[0], Tensor)
        or (functions is values and len(values) != 2)
    ):
        return None
    elif isinstance(values[0], list):
        index = int(choices[0])
        state = replay(functions[index if 0 <= index < len(functions) else -1], state)
    else:
        state = replay(functions[0 if _holds(choices[0]) else 1], state)
    return list(state)


def _holds(condition: Tensor) -> bool:
    """TensorFlow takes any tensor of more dimensions for true, unless it is empty."""
    return bool(condition.size if condition.ndim else condition)
