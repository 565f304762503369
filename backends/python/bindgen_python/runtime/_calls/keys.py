"""The parts of the key under which an op keeps a prepared call."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable
from itertools import chain
from typing import Any

from .._graphs.trace import Traced
from .._values.convert import INT32_RANGE, SCALAR_KINDS
from .._values.dtypes import DType
from .._values.memory import EagerTensor, HandleTensor
from .._values.tensor import StandIn

_NESTING = {list, tuple}
_IMMUTABLE = (int, float, str, bytes, range, type, DType, Traced)
_MAX_DEPTH = 8  # a list may hold itself


def _hashable(value: Any) -> Any:
    return tuple(value) if type(value) is list else value


def _signed(value: float) -> Hashable:
    return value or (value, math.copysign(1, value))  # 0.0 == -0.0


def _each(freeze: Callable[[Any], Hashable]) -> Callable[[Any], Hashable]:
    def freeze_all(values: Any) -> Hashable:
        return tuple(map(freeze, values)) if type(values) in (list, tuple) else values

    return freeze_all


def _traced(function: object) -> Hashable:
    if not isinstance(function, Traced):
        raise TypeError
    return function._key


def _unfit(_: object) -> Hashable:
    raise TypeError


# For the kinds of attr whose values are not fit to be keys as they are.
FREEZERS: dict[str, Callable[[Any], Hashable]] = {
    "float": _signed,
    "shape": _hashable,
    "list(float)": _each(_signed),
    "list(shape)": _each(_hashable),
    **{f"list({kind})": _hashable for kind in ("string", "int", "bool", "type")},
    "func": _traced,
    "list(func)": _each(_traced),
    "tensor": _unfit,
    "list(tensor)": _unfit,
}


def is_stable(value: object) -> bool:
    """Whether an attr's value is sure to mean the same each time that it is given."""
    if type(value) is list or type(value) is tuple:
        return all(map(is_stable, value))
    is_numpy = type(value).__module__.startswith("numpy")  # its arrays are never keys
    return is_numpy or value is None or isinstance(value, _IMMUTABLE)


def forms(values: Iterable[Any]) -> object:
    return tuple(map(form, values))


def form(value: Any) -> object:
    """All that the choice of a dtype depends on. TypeError if that is not plain."""
    kind = type(value)
    if kind is HandleTensor:
        return kind, value.dtype, value._elements, value._has_value
    if kind in SCALAR_KINDS:
        return "wide" if kind is int and value not in INT32_RANGE else kind
    if kind is list or kind is tuple:
        kinds = frozenset(map(type, value))
        for _ in range(_MAX_DEPTH):
            if not kinds or not kinds <= _NESTING:
                break
            value = [*chain.from_iterable(value)]
            kinds = frozenset(map(type, value))
        if kinds <= SCALAR_KINDS.keys():
            return kinds
        if kinds <= {EagerTensor, *SCALAR_KINDS}:  # to be stacked
            return kinds, forms(value)
    elif issubclass(kind, StandIn):
        return value._form()
    elif hasattr(kind, "__array_interface__"):
        if not value.dtype.hasobject:
            return (value.dtype,)
        if set(map(type, value.flat)) <= {str, bytes}:
            return (value.dtype,)
    elif kind is EagerTensor:
        return value.dtype
    raise TypeError
