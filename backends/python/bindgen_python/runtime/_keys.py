"""The parts of the key under which an op keeps a prepared call."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable
from typing import Any

from ._convert import SCALAR_KINDS


def _hashable(value: Any) -> Any:
    return tuple(value) if type(value) is list else value


def _signed(value: float) -> Hashable:
    return value or (value, math.copysign(1, value))  # 0.0 == -0.0


def _each(freeze: Callable[[Any], Hashable]) -> Callable[[Any], Hashable]:
    def freeze_all(values: Any) -> Hashable:
        return tuple(map(freeze, values)) if type(values) in (list, tuple) else values

    return freeze_all


# For the kinds of attr whose values are not fit to be keys as they are.
FREEZERS: dict[str, Callable[[Any], Hashable]] = {
    "float": _signed,
    "shape": _hashable,
    "list(float)": _each(_signed),
    "list(shape)": _each(_hashable),
    **{f"list({kind})": _hashable for kind in ("string", "int", "bool", "type")},
}


def form(value: Any) -> object:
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
