"""The one entry point of every wrapper: runs an op, or adds it to a graph."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, TypeVar

from ._binding import Binding
from ._c import c_string, fetch_bytes, lib
from ._convert import (
    SCALAR_KINDS,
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
from ._graph import Graph
from ._proto import Message
from ._scope import current_scope
from ._signature import Arg, Attr, InferredType, Signature
from ._tensor import EagerTensor, Tensor, TensorLike
from ._trace import FunctionGraph
from .errors import ConversionError, FailedPreconditionError

Result = TypeVar("Result")

#: Asks for a variable that dies with its last handle.
_ANONYMOUS = b"cd2c89b7-88b7-44c8-ad83-06c2a9158347"
_MAX_PREPARED_CALLS = 128


#: A call, the place and dtype of each input to convert, and each output's length.
_Prepared = tuple[Call, list[tuple[int, DType]], list[int]]


def _hashable(value: Any) -> Any:
    return tuple(value) if type(value) is list else value


def _signed(value: float) -> Hashable:
    return value or (value, math.copysign(1, value))  # 0.0 == -0.0


def _each(freeze: Callable[[Any], Hashable]) -> Callable[[Any], Hashable]:
    def freeze_all(values: Any) -> Hashable:
        return tuple(map(freeze, values)) if type(values) in (list, tuple) else values

    return freeze_all


# For the kinds of attr whose values are not fit to be keys as they are.
_FREEZERS: dict[str, Callable[[Any], Hashable]] = {
    "float": _signed,
    "shape": _hashable,
    "list(float)": _each(_signed),
    "list(shape)": _each(_hashable),
    **{f"list({kind})": _hashable for kind in ("string", "int", "bool", "type")},
}


def _plain_result(*outputs: Any) -> Any:
    return outputs if outputs[1:] else next(iter(outputs), None)


def _form(value: Any) -> object:
    """All that the choice of a dtype depends on. TypeError if that is not plain."""
    kind = type(value)
    if kind in SCALAR_KINDS:
        return kind
    if kind is list or kind is tuple:
        kinds = frozenset(map(type, value))
        if kinds <= SCALAR_KINDS.keys():
            return kinds
    elif hasattr(kind, "__array_interface__") and not value.dtype.hasobject:
        return (value.dtype,)
    raise TypeError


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
        self._has_lists = any(arg.length for arg in inputs)
        self._has_output_lists = any(arg.length for arg in outputs)
        self._is_single = self.signature.has_one_tensor
        self._freezers = [
            (index, _FREEZERS[attr.kind])
            for index, attr in enumerate(attrs)
            if attr.kind in _FREEZERS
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
            if self._has_lists:
                flat = self._flatten(inputs, parts)
            for value in flat:
                if type(value) is EagerTensor:
                    handles.append(value._handle)
                    parts.append(value.dtype)
                else:
                    parts.append(_form(value))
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
        return result if self._is_single else self._group(result, lengths)

    def _flatten(self, inputs: Sequence[Any], key: list[Any]) -> list[Any]:
        flat: list[Any] = []
        for arg, value in zip(self.signature.inputs, inputs, strict=True):
            if not arg.length:
                flat.append(value)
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
        self._verify()
        binding = Binding(self.signature, inputs, attrs, _stack)
        functions = FuncAttrs(binding, constant) if self._has_functions else None
        graph = binding.graph = binding.graph or binding.graph_of_inputs()
        binding.infer_lengths()
        is_reusable = self._name_resource(binding) and binding.follows_from_types
        lengths = [binding.length(arg) for arg in self.signature.outputs]
        for definition in functions.definitions if functions else ():
            (graph._add_function if graph else register)(definition)
        if functions and functions.carried:
            lengths[0] -= functions.carried
        result: Result
        if graph:
            has_effects = self._is_stateful or bool(functions and functions.has_effects)
            result = self._add_node(graph, binding, name, has_effects, lengths)
            return result
        call = self._prepare(binding)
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
        return result if self._is_single else self._group(result, lengths)

    def _verify(self) -> None:
        """TensorFlow ends the process when an op gets an input that it lacks."""
        if self._is_verified:
            return
        op = self.signature.name
        data = fetch_bytes(lib.TF_GraphGetOpDef, Graph()._graph, c_string(op), op=op)
        definition = Message(data)
        for field, args in ((2, self.signature.inputs), (3, self.signature.outputs)):
            # Fields 5 and 6 of an ArgDef are the attrs that make it a list.
            lists = [
                bool(it.text(5) or it.text(6)) for it in definition.children(field)
            ]
            if lists != [bool(arg.length) for arg in args]:
                message = "this TensorFlow defines the op with other inputs or outputs"
                raise FailedPreconditionError(message, op)
        self._is_verified = True

    def _name_resource(self, binding: Binding) -> bool:
        """Keeps a new resource apart. Returns whether the attrs can serve again."""
        attrs = binding.attrs
        if attrs.get(self._resource_name, True) or attrs.get("use_node_name_sharing"):
            return True
        # A session's variable must be the same one in each run.
        is_local = binding.graph is None or isinstance(binding.graph, FunctionGraph)
        if self.signature.name == "VarHandleOp" and is_local:
            attrs[self._resource_name] = _ANONYMOUS
            return True
        attrs[self._resource_name] = b"resource_" + os.urandom(16).hex().encode()
        return False

    def _add_node(
        self,
        graph: Graph,
        binding: Binding,
        name: str | None,
        has_effects: bool,
        lengths: Sequence[int],
    ) -> Any:
        if isinstance(graph, FunctionGraph) and graph is not current_scope().graph:
            raise binding.error("an input has escaped from a traced function")
        inputs = [
            binding.inputs[arg.name] if arg.length else binding.inputs[arg.name][0]
            for arg in self.signature.inputs
        ]
        elements = binding.dataset_elements()
        op, attrs = self.signature.name, binding.encoded_attrs()
        try:
            node = graph._add(op, inputs, attrs, name, is_stateful=has_effects)
        except ConversionError as error:
            raise ConversionError(error.message, op) from None
        outputs = node.outputs
        if elements:
            outputs[0]._elements = elements
        return self._group(outputs, lengths) if lengths else node

    def _prepare(self, binding: Binding) -> Call:
        signature = self.signature
        if any(arg.is_ref for arg in (*signature.inputs, *signature.outputs)):
            raise binding.error("an op with ref arguments runs only in a graph session")
        return prepare(binding, current_scope().device)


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
