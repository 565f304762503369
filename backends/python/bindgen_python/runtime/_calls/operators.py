"""Gives the operands of an operator one dtype, as NumPy does, and runs its rule."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

from .._graphs.graph import EAGER, current_scope, inherited_scope
from .._values.convert import SCALAR_KINDS, HoldsTensors, convert, examine
from .._values.dtypes import DType, DTypeLike, Kind, as_dtype, dtype_from_numpy
from .._values.facts import table
from .._values.memory import EagerTensor
from .._values.tensor import Tensor
from ..errors import ConversionError
from .indexing import index, transpose
from .op import constant, op

_CAST = op("Cast", "DstT")
#: NumPy's dtypes for Python's numbers.
_WIDEST = {
    Kind.INT: DType.INT64,
    Kind.FLOAT: DType.FLOAT64,
    Kind.COMPLEX: DType.COMPLEX128,
}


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


def _operands(tensor: Tensor, other: Any) -> tuple[Tensor, Tensor]:
    if not isinstance(other, Tensor):
        try:
            data = examine(other)
        except HoldsTensors:
            return _operands(tensor, constant(other))
        is_weak = data.is_of_scalars and data.kind is Kind.FLOAT is tensor.dtype.kind
        if data.array is None or is_weak:
            dtype = _with_python_value(tensor.dtype, data.kind)
        else:
            dtype = _promoted(tensor.dtype, dtype_from_numpy(data.array.dtype))
            other = data.array.astype(dtype.numpy, copy=False)
        other = convert(other, dtype)
        if graph := current_scope().graph:
            other = graph._constant(other)
    if tensor.dtype is not other.dtype:
        dtype = _promoted(tensor.dtype, other.dtype)
        return cast(tensor, dtype), cast(other, dtype)
    return tensor._value(), other._value()


def _is_operand(value: object) -> bool:
    """Any other object may have an operator of its own, and is never equal."""
    kinds = (Tensor, list, tuple, range, *SCALAR_KINDS)
    return isinstance(value, kinds) or hasattr(value, "__array__")


def _binary(rule: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def operate(x: Any, y: Any) -> Any:
        if type(x) is EagerTensor:
            kind, dtype = type(y), x.dtype
            if kind is EagerTensor:
                if y.dtype is dtype:
                    return rule(x, y)
            elif (
                kind in SCALAR_KINDS
                and SCALAR_KINDS[kind] <= dtype.kind
                and ((scope := inherited_scope()) is EAGER or not scope.graph)
            ):
                return rule(x, convert(y, dtype))
        if not (_is_operand(x) and _is_operand(y)):
            return NotImplemented
        if isinstance(x, Tensor):
            return rule(*_operands(x, y))
        return rule(*reversed(_operands(y, x)))

    return operate


class _Operations(dict[str, Callable[..., Any]]):
    def __missing__(self, symbol: str) -> Callable[..., Any]:
        rule = table("OPERATORS")[symbol]
        is_unary = rule.__code__.co_argcount == 1
        self[symbol] = (lambda x: rule(x._value())) if is_unary else _binary(rule)
        return self[symbol]


def install() -> None:
    """Tensors stand below ops, so they get their operators from here."""
    methods: dict[str, Any] = {"[]": index, "cast": cast, "transpose": transpose}
    Tensor._operations = _Operations(methods)  # type: ignore[misc]
