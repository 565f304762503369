"""Functions whose gradient the user gives."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from .._calls.op import constant, op
from .._calls.recording import CUSTOM_GRADIENT, Recorder, Site, record
from .._graphs.graph import GraphTensor, current_scope, entered
from .._graphs.trace import Trace
from .._values.convert import coerce
from .._values.op_def import op_definition
from .._values.tensor import Tensor
from ..errors import InvalidArgumentError
from .structure import flatten, rebuild
from .walk import zeros_like

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

_PASS, _MARK = op("IdentityN"), op("IdentityN", CUSTOM_GRADIENT, "_gradient_counts")


def custom_gradient(
    function: Callable[Parameters, tuple[Result, Callable[..., Any]]],
) -> Callable[Parameters, Result]:
    """Decorates a function that returns its result and a function for its gradient.

    That one takes the gradient of each tensor of the result. It returns the gradient
    of each tensor among the arguments, or None for one that has none.
    """

    @wraps(function)
    def call(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        leaves: list[Any] = []
        flatten((args, kwargs), leaves)
        leaves = [_as_input(it) for it in leaves]
        args, kwargs = rebuild((args, kwargs), iter(leaves))
        arguments = [it for it in leaves if isinstance(it, Tensor)]
        scope, uses = current_scope(), _Uses()
        with entered(scope._replace(tapes=(*scope.tapes, uses))):
            result, gradient = function(*args, **kwargs)
        results: list[Any] = []
        flatten(result, results)
        results = [
            it._value() if isinstance(it, Tensor) else constant(it) for it in results
        ]
        others = uses.others(arguments, results)
        outputs = _mark(results, arguments, others, gradient)
        marked: Result = rebuild(result, iter(outputs))
        return marked

    return call


def _as_input(value: Any) -> Any:
    if isinstance(value, Tensor):
        return value._value()
    return (
        constant(value)
        if isinstance(value, float) or hasattr(type(value), "__array__")
        else value
    )


class _Uses(Recorder):
    """Finds the tensors that a function takes from outside."""

    def __init__(self) -> None:
        super().__init__()
        self._used: dict[int, Tensor] = {}
        self._made: dict[int, Tensor] = {}
        self._note = self._hear

    def _hear(self, inputs: Sequence[Tensor], outputs: Sequence[Tensor]) -> None:
        self._used |= {id(it): it for it in inputs if it.dtype.carries_gradient}
        self._made |= {id(it): it for it in outputs}

    def others(
        self, known: Sequence[Tensor], results: Sequence[Tensor]
    ) -> list[Tensor]:
        self._note = None
        self._hear(results, ())
        inside = {*self._made, *map(id, known)}
        return [
            it for key, it in self._used.items() if key not in inside and it._key != -1
        ]


def _mark(
    results: list[Tensor],
    arguments: list[Tensor],
    others: list[Tensor],
    gradient: Callable[..., Any],
) -> list[Tensor]:
    """Passes the results through a call whose gradient is the given one."""

    def backward(*seeds: Tensor) -> list[Tensor]:
        count = len(arguments)
        returned = gradient(*seeds)
        found = list(returned) if isinstance(returned, list | tuple) else [returned]
        if len(found) != count:
            raise InvalidArgumentError(
                f"a custom gradient must give {count} tensors, not {len(found)}"
            )
        return [
            zeros_like(x) if it is None else coerce(it, x.spec, "a custom gradient")
            for it, x in zip(found, arguments, strict=True)
        ]

    inputs, scope = [*results, *arguments, *others], current_scope()
    counts = [len(results), len(arguments), len(others)]
    if scope.graph or any(isinstance(it, GraphTensor) for it in inputs):
        trace = Trace(backward, [it.spec for it in results], constant)
        outputs = _MARK.run(([*inputs, *trace.captures],), (trace.definition(), counts))
        return list(outputs[: len(results)])
    with entered(scope._replace(tapes=())):
        outputs = _PASS.run((inputs,))
    definition = op_definition("IdentityN")
    attrs = {
        "T": [it.dtype for it in inputs],
        CUSTOM_GRADIENT: backward,
        "_gradient_counts": counts,
    }
    record(
        scope.tapes,
        Site(definition.name, definition.inputs, definition.outputs, attrs),
        inputs,
        outputs,
    )
    return list(outputs[: len(results)])
