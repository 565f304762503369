"""The one entry point of every wrapper: runs an op, or adds it to a graph."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, partial
from typing import Any, Generic, TypeVar, cast

from .._graphs.graph import current_scope
from .._graphs.in_place import LENDING_OP, OVERWRITTEN
from .._graphs.scope import eagerly
from .._graphs.trace import FunctionGraph
from .._values.convert import (
    HoldsTensors,
    candidates,
    examine,
    first_fit,
    to_tensor,
)
from .._values.dtypes import DType, DTypeLike, Kind, as_dtype
from .._values.memory import EagerTensor, HandleTensor
from .._values.signature import Arg, Attr, InferredType, Signature
from .._values.tensor import Tensor, TensorLike
from .binding import Binding
from .dispatch import IdleCalls, dispatcher
from .eager import Call
from .func_attrs import FuncAttrs
from .keys import is_stable
from .queues import adopt, share_handles
from .steps import add_node, name_resource, outputs_of, verify

Result = TypeVar("Result")

_MAX_KEYS = 128


def _plain_result(outputs: Sequence[Any]) -> Any:
    return tuple(outputs) if outputs[1:] else next(iter(outputs), None)


class Op(Generic[Result]):
    """An op, ready to be called.

    `run` returns a tensor or a list for one output, and for several the named
    tuple `result`. For none, it returns the node in a graph, and None otherwise.
    """

    def __init__(
        self,
        name: str,
        *,
        inputs: Sequence[Arg] = (),
        outputs: Sequence[Arg] = (),
        attrs: Sequence[Attr] = (),
        inferred: Sequence[InferredType] = (),
        result: type[Result] | None = None,
        is_stateful: bool = False,
        resource_name: str = "",
    ) -> None:
        self.signature = Signature(name, inputs, outputs, attrs, inferred)
        self._result: Callable[[Sequence[Any]], Result] = (
            partial(tuple.__new__, result) if result else _plain_result  # type: ignore[type-var]
        )
        self._is_stateful = is_stateful
        self._resource_name = resource_name
        self._is_verified = False
        self._has_functions = any("func" in attr.kind for attr in attrs)
        self._calls: IdleCalls = {}
        overwritten = OVERWRITTEN.get(name, ())
        self._overwritten = [
            i for i, arg in enumerate(inputs) if arg.name in overwritten
        ]
        if overwritten or name == LENDING_OP:
            self.run = self._run_on_copies  # type: ignore[method-assign]

    def run(
        self,
        inputs: tuple[Any, ...],
        attrs: tuple[Any, ...] = (),
        name: str | None = None,
    ) -> Result:
        """Takes values in the signature's order. `name` names a node in a graph."""
        if current_scope().graph:  # building graphs needs no eager context
            return self._run_anew(inputs, attrs, name, None)
        self.run = self._dispatch  # type: ignore[method-assign]
        return self._dispatch(inputs, attrs, name)

    @cached_property
    def _dispatch(self) -> Callable[..., Result]:
        return dispatcher(self.signature, self._calls, self._run_anew)

    def _run_on_copies(
        self,
        inputs: tuple[Any, ...],
        attrs: tuple[Any, ...] = (),
        name: str | None = None,
    ) -> Result:
        """For an op that works in place. A prepared call makes no copies itself."""
        given = [*inputs]
        is_eager = not current_scope().graph and len(given) == len(
            self.signature.inputs
        )
        if is_eager and all(type(given[i]) is EagerTensor for i in self._overwritten):
            for index in self._overwritten:
                given[index] = _unshared(given[index])
            result: Any = self._dispatch(given, attrs, name)
        else:
            result = self._run_anew(inputs, attrs, name, None)
        if self.signature.name == LENDING_OP:
            return self._result(list(map(_unshared, result)))
        return cast("Result", result)

    def _run_anew(
        self,
        inputs: Sequence[Any],
        attrs: Sequence[Any],
        name: str | None,
        key: Hashable,
    ) -> Result:
        """Does all the work, and keeps the call under `key` if it can serve again."""
        if not self._is_verified:
            verify(self.signature)
            self._is_verified = True
        binding = Binding(self.signature, inputs, attrs, _stack)
        functions = FuncAttrs(binding, constant) if self._has_functions else None
        graph = binding.graph = binding.graph or binding.graph_of_inputs()
        for arg in OVERWRITTEN.get(self.signature.name, ()):
            binding.inputs[arg] = list(map(_unshared, binding.inputs[arg]))
        binding.infer_lengths()
        is_reusable = (
            name_resource(binding, self._resource_name) and binding.follows_from_types
        )
        spans = binding.output_spans(functions.carried if functions else 0)
        result: Result
        if graph:
            for definition in functions.definitions if functions else ():
                graph._add_function(definition)
            has_effects = self._is_stateful or bool(functions and functions.has_effects)
            node: Any = add_node(graph, binding, name, has_effects)
            is_read = self.signature.name == "ReadVariableOp"
            if is_read and isinstance(graph, FunctionGraph):
                _assert_value(binding.tensors()[0])
            outputs = outputs_of(node, binding)
            result = self._result([outputs[it] for it in spans]) if spans else node
            return result
        if self.signature.name == "Const" and _is_its_value(binding):
            return cast("Result", binding.attrs["value"])
        _defined = functions and functions.define_eagerly()
        is_reusable &= not functions or functions.is_reusable
        is_reusable &= not share_handles(binding)
        call = Call(binding, current_scope().device, spans, self._result)
        result = call.run([tensor._handle for tensor in binding.tensors()])
        if binding.queue_name:
            adopt(cast("HandleTensor", result), binding.queue_name, _destroy)
        if key is not None and is_reusable and all(map(is_stable, attrs)):
            if len(self._calls) >= _MAX_KEYS:
                self._calls.clear()
            call.expect(inputs, binding)
            self._calls.setdefault(key, []).append(call)
        return result


_PACK: Op[Tensor] = Op(
    "Pack", inputs=[Arg("values", "T", "N")], outputs=[Arg("y", "T")]
)
_DESTROY: Op[None] = Op("DestroyResourceOp", inputs=[Arg("resource", DType.RESOURCE)])
_COPY: Op[Tensor] = Op(
    "DeepCopy", inputs=[Arg("x", "T")], outputs=[Arg("y", "T")], is_stateful=True
)
_HAS_VALUE: Op[Tensor] = Op(
    "VarIsInitializedOp",
    inputs=[Arg("resource", DType.RESOURCE)],
    outputs=[Arg("is_initialized", DType.BOOL)],
    is_stateful=True,
)
_ASSERT: Op[None] = Op(
    "Assert",
    inputs=[Arg("condition", DType.BOOL), Arg("data", "T", "T")],
    is_stateful=True,
)


def _assert_value(variable: Tensor) -> None:
    """A function may get an anonymous variable, which is empty until it is set."""
    _ASSERT.run((_HAS_VALUE.run((variable,)), ["the variable has no value"]))


def _is_its_value(const: Binding) -> bool:
    """Such a Const need not run, after which TensorFlow would keep its value."""
    value = const.attrs["value"]
    is_valid = type(value) is EagerTensor and value.dtype is const.attrs["dtype"]
    return is_valid and not current_scope().device


def _unshared(tensor: Tensor) -> Tensor:
    """A copy. A plain graph needs none, as sessions copy feeds and fetches."""
    graph = current_scope().graph or getattr(tensor, "graph", None)
    is_plain = graph and not isinstance(graph, FunctionGraph)
    if is_plain or tensor.dtype.kind is Kind.HANDLE:
        return tensor
    return _COPY.run((tensor,))


def _destroy(resource: Tensor) -> None:
    with eagerly():
        _DESTROY.run((resource,))


def _stack(values: Sequence[Any]) -> Tensor:
    return _PACK.run((values,))


def constant(
    value: TensorLike, dtype: DTypeLike | None = None, *, name: str | None = None
) -> Tensor:
    """A tensor with a copy of `value`; inside a graph, a Const node.

    Without `dtype`, an array keeps its own, and Python values become bool, int32,
    float32, complex64 or string, or a wider type if they need one. Floats may round
    to `dtype`; any other loss raises `ConversionError`.
    """
    wanted = None if dtype is None else as_dtype(dtype)
    tensor = _as_tensor(value, wanted)
    graph = current_scope().graph
    if graph and isinstance(tensor, EagerTensor):
        return graph._constant(tensor, name)
    return tensor


def _as_tensor(value: Any, dtype: DType | None) -> Tensor:
    if isinstance(value, Tensor) and dtype in (None, value.dtype):
        return value
    try:
        data = examine(value)
    except HoldsTensors:
        return _as_tensor(_stack(value), dtype)
    if dtype:
        return to_tensor(data, dtype, may_round=True)
    return first_fit([data], candidates([data]))[0]
