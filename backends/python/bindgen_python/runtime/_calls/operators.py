"""Gives the operands of an operator one dtype, as NumPy does, and runs its rule."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

from .._graphs.graph import current_scope
from .._values.convert import SCALAR_KINDS, HoldsTensors, convert, examine
from .._values.dtypes import DType, DTypeLike, Kind, as_dtype, dtype_from_numpy
from .._values.facts import table
from .._values.memory import EagerTensor
from .._values.tensor import Tensor
from ..errors import ConversionError
from .indexing import index, transpose
from .op import constant, op

_OPERANDS = (Tensor, *SCALAR_KINDS, list, tuple, range)
_CAST = op("Cast", "DstT")
#: NumPy's dtypes for Python's numbers.
_WIDEST = {
    Kind.INT: DType.INT64,
    Kind.FLOAT: DType.FLOAT64,
    Kind.COMPLEX: DType.COMPLEX128,
}


_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


def cast(tensor: Tensor, dtype: DTypeLike) -> Tensor:
    wanted = as_dtype(dtype)
    result: Tensor = (
        tensor._value() if tensor.dtype is wanted else _CAST.run((tensor,), (wanted,))
    )
    return result


@cache
def _promoted(first: DType, second: DType) -> DType:
    import numpy as np

    if first is second:
        return first
    try:
        if max(first.kind, second.kind) <= Kind.COMPLEX:
            dtype = dtype_from_numpy(np.promote_types(first.numpy, second.numpy))
            # NumPy makes floats of int64 and uint64, and yet compares them exactly.
            if dtype.kind is max(first.kind, second.kind):
                return dtype
    except TypeError:
        pass
    raise ConversionError(f"no dtype holds both {first} and {second}: cast one")


def _with_python_value(dtype: DType, kind: Kind | None) -> DType:
    """A Python number takes the tensor's dtype, unless it is of a wider kind."""
    if kind not in _WIDEST or kind <= dtype.kind:
        return dtype
    if dtype.kind is Kind.FLOAT and dtype is not DType.FLOAT64:
        return DType.COMPLEX64
    return _WIDEST[kind]


def _placed(tensor: Tensor) -> Tensor:
    graph = current_scope().graph
    return graph._constant(tensor) if graph else tensor


def _operands(tensor: Tensor, other: Any, symbol: str) -> tuple[Tensor, Tensor]:
    kind = SCALAR_KINDS.get(type(other))
    if kind and kind <= tensor.dtype.kind:
        try:
            other = convert(other, tensor.dtype)
        except ConversionError:
            if (wider := _any_size(other, tensor, symbol)) is other:
                raise
            return _operands(tensor, wider, symbol)
        return tensor._value(), _placed(other)
    if not isinstance(other, Tensor):
        try:
            data = examine(other)
        except HoldsTensors:
            return _operands(tensor, constant(other), symbol)
        is_weak = data.is_of_scalars and data.kind is Kind.FLOAT is tensor.dtype.kind
        if data.array is None or is_weak:
            dtype = _with_python_value(tensor.dtype, data.kind)
        else:
            dtype = _promoted(tensor.dtype, dtype_from_numpy(data.array.dtype))
            other = data.array.astype(dtype.numpy, copy=False)
        other = _placed(convert(other, dtype))
    if tensor.dtype is not other.dtype:
        dtype = _promoted(tensor.dtype, other.dtype)
        return cast(tensor, dtype), cast(other, dtype)
    return tensor._value(), other._value()


def _is_operand(value: object) -> bool:
    """Any other object may have an operator of its own, and is never equal."""
    return isinstance(value, _OPERANDS) or hasattr(value, "__array__")


def _any_size(x: Any, y: Any, symbol: str) -> Any:
    """A Python integer in a form that need not fit the dtype of the tensor `y`."""
    if type(x) is not int or y.dtype.kind > Kind.COMPLEX:
        return x
    if y.dtype.kind > Kind.INT or symbol == "/":
        return float(x)
    return _placed(convert(x, DType.INT64)) if symbol in _COMPARISONS else x


def _binary(symbol: str, rule: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def operate(x: Any, y: Any) -> Any:
        if type(x) is EagerTensor and type(y) is EagerTensor and x.dtype is y.dtype:
            return rule(x, y)
        if isinstance(x, Tensor):
            return rule(*_operands(x, y, symbol)) if _is_operand(y) else NotImplemented
        return (
            rule(*_operands(y, x, symbol)[::-1]) if _is_operand(x) else NotImplemented
        )

    return operate


class _Operations(dict[str, Callable[..., Any]]):
    def __missing__(self, symbol: str) -> Callable[..., Any]:
        rule = table("OPERATORS")[symbol]
        is_unary = rule.__code__.co_argcount == 1
        self[symbol] = (
            (lambda x: rule(x._value())) if is_unary else _binary(symbol, rule)
        )
        return self[symbol]


def install() -> None:
    """Tensors stand below ops, so they get their operators from here."""
    methods: dict[str, Any] = {"[]": index, "cast": cast, "transpose": transpose}
    Tensor._operations = _Operations(methods)  # type: ignore[misc]
