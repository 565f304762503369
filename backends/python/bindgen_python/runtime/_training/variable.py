"""Variables, and their sparse gradients."""

from __future__ import annotations

from contextlib import nullcontext
from typing import Any, Self

from .._calls.indexing import wrapped
from .._calls.op import constant, op
from .._graphs.graph import GraphTensor, current_scope
from .._graphs.trace import FunctionGraph
from .._values.convert import coerce
from .._values.dtypes import DType, DTypeLike, Kind, as_dtype
from .._values.memory import HandleTensor
from .._values.tensor import (
    Operation,
    ShapeLike,
    StandIn,
    Tensor,
    TensorLike,
    TensorSpec,
    as_shape,
)
from ..errors import FailedPreconditionError, InvalidArgumentError
from .walk import dense

_MAKE, _READ = op("VarHandleOp", "dtype", "shape"), op("ReadVariableOp", "dtype")
_ASSIGN, _ADD = op("AssignVariableOp"), op("AssignAddVariableOp")
_SUBTRACT, _GATHER = op("AssignSubVariableOp"), op("ResourceGather", "dtype")


class Variable(StandIn):
    """A tensor whose value can change. Ops take it, and every tape watches it.

    Its dtype and shape are those of `value`. One that is made in a graph has no value
    until a session has run its `initializer`.
    """

    __slots__ = ("__weakref__", "_read", "_spec", "dtype", "handle", "initializer")

    #: The resource, for the ops that take one. They take the variable itself too.
    handle: Tensor
    initializer: Operation | None

    def __init__(self, value: TensorLike, dtype: DTypeLike | None = None) -> None:
        if isinstance(current_scope().graph, FunctionGraph):
            raise InvalidArgumentError(
                "each call of a function would make the variable anew: make it outside"
            )
        first = constant(value, dtype)
        shape = first._known_shape()
        with_graph = (
            first.graph.as_default()
            if isinstance(first, GraphTensor)
            else nullcontext()
        )
        with with_graph:
            handle = _MAKE.run((), (first.dtype, shape))
            self._adopt(handle, first.dtype, shape)
            self.initializer = _ASSIGN.run((self.handle, first))
        handle._has_value = True

    @classmethod
    def from_handle(cls, handle: Tensor, dtype: DTypeLike, shape: ShapeLike) -> Self:
        """The variable behind a resource that holds values of this dtype and shape."""
        if handle.dtype is not DType.RESOURCE:
            raise InvalidArgumentError(f"{handle!r} is no resource")
        variable = cls.__new__(cls)
        variable._adopt(handle, as_dtype(dtype), as_shape(shape))
        return variable

    def _adopt(self, handle: Any, dtype: DType, shape: tuple[int, ...] | None) -> None:
        self.handle, self.dtype, self.initializer = handle, dtype, None
        self._spec = handle._value_spec = TensorSpec(dtype, shape)
        self._read = (handle,), (dtype,)

    def _form(self) -> object:
        if type(self.handle) is not HandleTensor or not self.handle._has_value:
            raise TypeError
        return StandIn, self.dtype

    def _known_shape(self) -> Any:
        return self._spec.shape

    def _value(self) -> Tensor:
        value: Tensor = _READ.run(*self._read)
        return value

    def _resource(self) -> Tensor:
        return self.handle

    @property
    def device(self) -> str:
        return self.handle.device

    def read(self) -> Tensor:
        """The present value, which later assignments leave as it is."""
        return self._value()

    def assign(self, value: TensorLike) -> Operation | None:
        """Sets the value. In a graph this gives the node, as the next two do."""
        return self._update(_ASSIGN, value)

    def assign_add(self, value: TensorLike) -> Operation | None:
        return self._update(_ADD, value)

    def assign_sub(self, value: TensorLike) -> Operation | None:
        return self._update(_SUBTRACT, value)

    def _update(self, update: Any, value: Any) -> Operation | None:
        if isinstance(value, list | tuple):
            value = constant(value, self.dtype)
        node: Operation | None = update.run(
            (self.handle, coerce(value, self._spec, "the variable's new value"))
        )
        return node

    def gather(self, indices: TensorLike) -> Tensor:
        """The rows at these indices. The gradient is sparse."""
        rows: Tensor = _GATHER.run((self.handle, indices), (self.dtype,))
        return rows

    def __getitem__(self, index: Any) -> Tensor:
        is_array = isinstance(index, Tensor) or (type(index) is list and bool(index))
        is_array = is_array or bool(getattr(index, "shape", ()))
        shape = self._spec.shape
        if (
            is_array
            and shape
            and shape[0] != -1
            and (index := constant(index)).dtype.kind is Kind.INT
        ):
            return self.gather(wrapped(index.astype(DType.INT64), self, 0))
        return self._value()[index]

    # Without these, `variable += 1` would put a plain tensor in the variable's place.
    def _become(self, value: Tensor) -> Self:
        graph = current_scope().graph or getattr(self.handle, "graph", None)
        if graph and not isinstance(graph, FunctionGraph):
            raise FailedPreconditionError(
                "in a graph, run the node that `assign` gives"
            )
        self.assign(value)
        return self

    def __iadd__(self, other: TensorLike) -> Self:
        return self._become(self + other)

    def __isub__(self, other: TensorLike) -> Self:
        return self._become(self - other)

    def __imul__(self, other: TensorLike) -> Self:
        return self._become(self * other)

    def __itruediv__(self, other: TensorLike) -> Self:
        return self._become(self / other)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._value(),)

    def __copy__(self) -> Self:
        return type(self)(self._value())

    def __deepcopy__(self, memo: object) -> Self:
        return self.__copy__()

    def __repr__(self) -> str:
        if isinstance(self.handle, GraphTensor) or current_scope().graph:
            return f"Variable(shape={self._spec.shape}, dtype={self.dtype})"
        return "Variable" + repr(self._value()).removeprefix("Tensor").replace(
            "\n ", "\n   "
        )


class SparseGradient(StandIn):
    """A variable's gradient, of which only some rows are not zero.

    The `resource_sparse_apply_*` ops take its `values` and `indices`. A row may occur
    more than once, and then counts as the sum. Any other use makes it dense.
    """

    __slots__ = ("dense_shape", "dtype", "indices", "values")

    def __init__(self, values: Tensor, indices: Tensor, dense_shape: Tensor) -> None:
        self.values, self.indices, self.dense_shape = values, indices, dense_shape
        self.dtype = values.dtype

    def _known_shape(self) -> tuple[int, ...] | None:
        if not isinstance(self.dense_shape, GraphTensor):
            return tuple(self.dense_shape.tolist())
        shape = self.values._known_shape()
        return shape and (-1, *shape[1:])

    def _value(self) -> Tensor:
        graph = current_scope().graph or getattr(self.values, "graph", None)
        with graph.as_default() if graph else nullcontext():
            return dense([self.values, self.indices, self.dense_shape])

    def _resource(self) -> Tensor:
        return self._value()

    def __repr__(self) -> str:
        return f"SparseGradient(values={self.values}, indices={self.indices})"


def for_user(gradient: Any, source: Tensor) -> Any:
    """Only a variable's gradient stays sparse."""
    if type(gradient) is not list:
        return gradient
    is_variable = source._resource().dtype is DType.RESOURCE
    return SparseGradient(*gradient) if is_variable else dense(gradient)
