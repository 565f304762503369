"""The one entry point of every wrapper: runs an op, or adds it to a graph."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, TypeVar

from ._binding import Binding
from ._calls import add_node, name_resource, outputs_of, verify
from ._convert import (
    HoldsTensors,
    candidates,
    convert,
    examine,
    first_fit,
    to_tensor,
)
from ._dtypes import DType, DTypeLike, as_dtype
from ._eager import Call, prepare, register
from ._func_attrs import FuncAttrs
from ._keys import FREEZERS, form
from ._scope import current_scope
from ._signature import Arg, Attr, InferredType, Signature
from ._tensor import EagerTensor, Tensor, TensorLike
from .errors import ConversionError

Result = TypeVar("Result")

_MAX_PREPARED_CALLS = 128


#: A call, the place and dtype of each input to convert, and each output's length.
_Prepared = tuple[Call, list[tuple[int, DType]], list[int]]


def _plain_result(*outputs: Any) -> Any:
    return outputs if outputs[1:] else next(iter(outputs), None)


class Op(Generic[Result]):
    """An op, ready to be called.

    `run` returns a tensor or a list for one output, and `result(*outputs)` for
    several. For none, it returns the node in a graph, and None otherwise.
    """

    def __init__(
        self,
        name: str,
        *,
        inputs: Sequence[Arg] = (),
        outputs: Sequence[Arg] = (),
        attrs: Sequence[Attr] = (),
        inferred: Sequence[InferredType] = (),
        result: Callable[..., Result] | None = None,
        is_stateful: bool = False,
        resource_name: str = "",
    ) -> None:
        self.signature = Signature(name, inputs, outputs, attrs, inferred)
        self._result: Callable[..., Result] = result or _plain_result
        self._is_stateful = is_stateful
        self._resource_name = resource_name
        self._is_verified = False
        self._has_plain_inputs = not any(
            arg.length or arg.type is DType.RESOURCE for arg in inputs
        )
        self._has_output_lists = any(arg.length for arg in outputs)
        self._has_one_output = len(outputs) == 1
        self._freezers = [
            (index, FREEZERS[attr.kind])
            for index, attr in enumerate(attrs)
            if attr.kind in FREEZERS
        ]
        kinds = {attr.kind for attr in attrs}
        self._has_functions = not kinds.isdisjoint(("func", "list(func)"))
        self._is_reusable = not self._has_functions and kinds.isdisjoint(
            ("tensor", "list(tensor)")
        )
        # A thread takes a call out while it runs it, so no lock is needed.
        self._prepared: dict[Hashable, _Prepared] = {}

    def run(
        self,
        inputs: tuple[Any, ...],
        attrs: tuple[Any, ...] = (),
        name: str | None = None,
    ) -> Result:
        """Takes values in the signature's order. `name` names a node in a graph."""
        scope = current_scope()
        if scope.graph is not None or not self._is_reusable:
            return self._run_anew(inputs, attrs, name, None)
        # Calls with equal keys differ only in the values of their inputs.
        parts = [scope.device, *attrs]
        handles = []
        flat: Sequence[Any] = inputs
        try:
            if self._freezers:
                for index, freeze in self._freezers:
                    parts[index + 1] = freeze(attrs[index])
            if not self._has_plain_inputs:
                flat = self._flatten(inputs, parts)
            for value in flat:
                if type(value) is EagerTensor:
                    handles.append(value._handle)
                    parts.append(value.dtype)
                else:
                    parts.append(form(value))
            key: Hashable = tuple(parts)
            prepared = self._prepared.pop(key, None)
        except (TypeError, ValueError, AttributeError, OverflowError):
            key = prepared = None
        if prepared is None:
            return self._run_anew(inputs, attrs, name, key)
        call, literals, lengths = prepared
        if literals:
            try:
                converted = [convert(flat[index], dtype) for index, dtype in literals]
            except ConversionError:
                converted = []
            if not converted:  # this value needs another dtype, or a fuller message
                return self._run_anew(inputs, attrs, name, key)
            for (index, _), tensor in zip(literals, converted, strict=False):
                handles.insert(index, tensor._handle)
        result: Result = call(handles)
        self._prepared[key] = prepared
        return result if self._has_one_output else self._group(result, lengths)

    def _flatten(self, inputs: Sequence[Any], key: list[Any]) -> list[Any]:
        """The inputs in one list. What that hides of them goes in `key`."""
        flat: list[Any] = []
        for arg, value in zip(self.signature.inputs, inputs, strict=True):
            if not arg.length:
                flat.append(value)
                if arg.type is DType.RESOURCE:
                    key.append(value._elements)
            elif type(value) is list or type(value) is tuple:
                flat += value
                key.append(len(value))
            else:
                raise TypeError
        return flat

    def _group(self, outputs: Any, lengths: Sequence[int]) -> Result:
        if self._has_output_lists:
            flat, outputs, start = outputs, [], 0
            for arg, length in zip(self.signature.outputs, lengths, strict=False):
                outputs.append(
                    flat[start : start + length] if arg.length else flat[start]
                )
                start += length
        return self._result(*outputs)

    def _run_anew(
        self,
        inputs: Sequence[Any],
        attrs: Sequence[Any],
        name: str | None,
        key: Hashable,
    ) -> Result:
        if not self._is_verified:
            verify(self.signature)
            self._is_verified = True
        binding = Binding(self.signature, inputs, attrs, _stack)
        functions = FuncAttrs(binding, constant) if self._has_functions else None
        graph = binding.graph = binding.graph or binding.graph_of_inputs()
        binding.infer_lengths()
        is_reusable = (
            name_resource(binding, self._resource_name) and binding.follows_from_types
        )
        lengths = [binding.length(arg) for arg in self.signature.outputs]
        for definition in functions.definitions if functions else ():
            (graph._add_function if graph else register)(definition)
        if functions and functions.carried:
            lengths[0] -= functions.carried
        result: Result
        if graph:
            has_effects = self._is_stateful or bool(functions and functions.has_effects)
            node: Any = add_node(graph, binding, name, has_effects)
            result = (
                self._group(outputs_of(node, binding), lengths) if lengths else node
            )
            return result
        call = prepare(binding, current_scope().device)
        tensors = binding.tensors()
        result = call([tensor._handle for tensor in tensors])
        if key is not None and is_reusable:
            if len(self._prepared) >= _MAX_PREPARED_CALLS:
                self._prepared.clear()
            flat = self._flatten(inputs, [])
            literals = [
                (index, tensor.dtype)
                for index, tensor in enumerate(tensors)
                if tensor is not flat[index]
            ]
            self._prepared[key] = call, literals, lengths
        return result if self.signature.has_one_tensor else self._group(result, lengths)


_PACK: Op[Tensor] = Op(
    "Pack", inputs=[Arg("values", "T", "N")], outputs=[Arg("y", "T")]
)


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
