"""Calls one signature of a loaded model."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import cache, cached_property
from time import perf_counter
from typing import Any

from .._constants import QUICK_CALL_MICROSECONDS
from .._graphs.graph import current_scope
from .._graphs.trace import FunctionGraph
from .._library.c import Owned, new_buffer
from .._library.fields import RunOptions, SignatureDef
from .._library.proto import Message, int_field
from .._values.memory import Storage
from .._values.tensor import Tensor, TensorSpec
from ..errors import InvalidArgumentError, TensorFlowError
from .loaded import Loaded, explained
from .ports import ModelPort, Wired

_MOST_PLANS = 64  # callers can order and leave out inputs in endless ways


@cache
def _on_this_thread() -> Owned:
    return new_buffer(int_field(RunOptions.inter_op_thread_pool, -1))


class _Plan:
    """What to feed and fetch for one choice of inputs."""

    def __init__(self, signature: ModelSignature, given: Collection[str]) -> None:
        inputs, name = signature._inputs, signature.key
        if unknown := [key for key in given if key not in inputs]:
            raise InvalidArgumentError(
                f"the signature {name!r} has no input {unknown[0]!r}; "
                f"its inputs are {list(inputs)}"
            )
        absent = [key for key in inputs if key not in given]
        if missing := [key for key in absent if not inputs[key].port.has_default]:
            raise InvalidArgumentError(
                f"the signature {name!r} needs the input {missing[0]!r}"
            )
        stored = [key for key in absent if key in signature._stored]
        self.inputs = [inputs[key] for key in given]
        self.defaults = [
            Storage.from_proto(signature._stored[key]).tensor() for key in stored
        ]
        self.fed = [it for key in (*given, *stored) for it in inputs[key].tensors]
        outputs = signature._outputs
        wanted = {it.name: it for wired in outputs.values() for it in wired.tensors}
        # TensorFlow refuses to fetch what it is fed.
        fed_names = {it.name for it in self.fed}
        self.fetches = [it for name, it in wanted.items() if name not in fed_names]
        known = {it.name: index for index, it in enumerate((*self.fed, *self.fetches))}
        #: Each output, with the places of its parts among the fed and fetched values.
        self.outputs = [
            (key, wired, [known[it.name] for it in wired.tensors])
            for key, wired in outputs.items()
        ]
        self.step = signature._loaded.session._prepare(self.fed, self.fetches)


class ModelSignature:
    """One way to call a SavedModel, with named inputs and outputs."""

    def __init__(self, loaded: Loaded, key: str, definition: Message) -> None:
        self.key = key
        self.method_name = definition.text(SignatureDef.method_name)
        self._loaded = loaded
        self._definition = definition
        self._stored = definition.entries(SignatureDef.defaults)
        self._plans: dict[tuple[str, ...], _Plan] = {}
        self._is_quick = False

    def _wire(self, noun: str, number: int) -> dict[str, Wired]:
        graph, owner = self._loaded.graph, f"of the signature {self.key!r}"
        return {
            key: Wired(graph, info, f"the {noun} {key!r} {owner}")
            for key, info in self._definition.mapping(number).items()
        }

    @cached_property
    def _inputs(self) -> dict[str, Wired]:
        inputs = self._wire("input", SignatureDef.inputs)
        for key, wired in inputs.items():
            if key in self._stored or wired.holds_a_value:
                wired.port = wired.port._replace(has_default=True)
        return inputs

    @cached_property
    def _outputs(self) -> dict[str, Wired]:
        return self._wire("output", SignatureDef.outputs)

    @property
    def input_ports(self) -> dict[str, ModelPort]:
        """Each input's dtype, shape and layout, and whether it has a default."""
        return {key: wired.port for key, wired in self._inputs.items()}

    @property
    def output_ports(self) -> dict[str, ModelPort]:
        return {key: wired.port for key, wired in self._outputs.items()}

    @property
    def inputs(self) -> dict[str, TensorSpec]:
        return {key: TensorSpec(*port[:2]) for key, port in self.input_ports.items()}

    @property
    def outputs(self) -> dict[str, TensorSpec]:
        return {key: TensorSpec(*port[:2]) for key, port in self.output_ports.items()}

    def __call__(self, /, **inputs: Any) -> dict[str, Any]:
        """Each output by key: a `Tensor`, `SparseTensor` or `RaggedTensor`."""
        return self._run(inputs)

    def _run(self, inputs: Mapping[str, Any]) -> dict[str, Any]:
        plan = self._plans.get(tuple(inputs)) or self._plan(tuple(inputs))
        values: list[Tensor] = []
        for wired, value in zip(plan.inputs, inputs.values(), strict=True):
            values += wired.split(value)
        values += plan.defaults
        if plan.fetches:
            try:
                values += self._compute(plan, values)
            except TensorFlowError as error:
                raise explained(error, f"the signature {self.key!r}") from None
        return {key: wired.join(values, places) for key, wired, places in plan.outputs}

    def _plan(self, keys: tuple[str, ...]) -> _Plan:
        if len(self._plans) >= _MOST_PLANS:
            self._plans.clear()
        plan = self._plans[keys] = _Plan(self, keys)
        return plan

    def _compute(self, plan: _Plan, values: list[Tensor]) -> list[Tensor]:
        loaded, scope = self._loaded, current_scope()
        if loaded.copy or scope.tapes or isinstance(scope.graph, FunctionGraph):
            return loaded.eager_copy().run(plan.fed, values, plan.fetches)
        # Handing a short call to other threads would take longer than the call.
        options = _on_this_thread() if self._is_quick else None
        start = perf_counter()
        results = loaded.session._execute(plan.step, values, options)
        self._is_quick = (perf_counter() - start) * 1e6 < QUICK_CALL_MICROSECONDS
        return results

    def __repr__(self) -> str:
        return f"ModelSignature({list(self._inputs)} -> {list(self._outputs)})"
