"""What generated rules need besides ops, on plain values and on tensors."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain
from typing import Any

from .._graphs.graph import GraphTensor, current_scope
from .._values.convert import convert, examine, to_tensor
from .._values.dtypes import DType
from .._values.memory import EagerTensor
from .._values.tensor import Tensor
from ..errors import ConversionError, InvalidArgumentError, UnimplementedError


def flatten(lists: Iterable[Iterable[Any]]) -> list[Any]:
    return list(chain.from_iterable(lists))


def split(text: bytes, separator: bytes) -> list[bytes]:
    return text.split(separator) if separator else [bytes([it]) for it in text]


def dims(tensor: Tensor) -> Any:
    """A list of sizes, or None for an unknown rank."""
    shape = tensor._known_shape()
    return None if shape is None else [*shape]


def constant(value: Any, dtype: DType) -> Tensor:
    try:
        tensor = convert(value, dtype)
    except ConversionError:
        if not dtype.carries_gradient:
            raise
        tensor = _rounded(value if type(value) is not list else tuple(value), dtype)
    graph = current_scope().graph
    return graph._constant(tensor) if graph else tensor


def _rounded(value: Any, dtype: DType) -> EagerTensor:
    """A count or a bound in a rule may be too large for a narrow float."""
    import numpy as np

    with np.errstate(all="ignore"):
        return to_tensor(
            examine(np.array(value, np.float64).astype(dtype.numpy)), dtype
        )


def fail(message: bytes) -> Any:
    raise UnimplementedError(message.decode())


def check(holds: bool | Tensor, message: bytes) -> None:
    if isinstance(holds, GraphTensor):
        checks = current_scope().checks
        assert checks is not None, "only guards check tensors"
        checks.append(holds.graph._assert(holds, message))
    elif not holds:
        raise InvalidArgumentError(message.decode(), message.decode().split()[0])
