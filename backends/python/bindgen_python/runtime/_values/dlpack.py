"""Takes in the tensors of other libraries."""

from __future__ import annotations

from typing import Any

from .convert import convert
from .dtypes import dtype_from_numpy
from .tensor import Tensor


class _Capsule:
    """Some libraries hand out DLPack's capsule itself."""

    def __init__(self, capsule: object) -> None:
        self._capsule = capsule

    def __dlpack__(self, **_: object) -> Any:
        return self._capsule


def from_dlpack(source: Any) -> Tensor:
    """A tensor with the value of an object in host memory that supports DLPack.

    It takes a copy, since the source may change.
    """
    import numpy as np

    array = np.from_dlpack(
        source if hasattr(source, "__dlpack__") else _Capsule(source)
    )
    return convert(array, dtype_from_numpy(array.dtype))
