"""The element types of tensors, and the ways to name them."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from .._constants import REF_OFFSET
from .dtype_table import DType
from .element_type import Kind, numpy_dtype

if TYPE_CHECKING:
    import numpy as np


__all__ = [
    "DType",
    "DTypeLike",
    "Kind",
    "array_type",
    "as_dtype",
    "dtype_from_code",
    "dtype_from_numpy",
    "numpy_dtype",
]


class _NumPyDType(Protocol):
    @property
    def isnative(self) -> bool: ...


class _NumPyScalar(Protocol):
    @property
    def dtype(self) -> _NumPyDType: ...


#: A `DType`, its name, a NumPy dtype, or a NumPy scalar type such as `np.float32`.
DTypeLike: TypeAlias = DType | str | _NumPyDType | type[_NumPyScalar]

as_dtype: Callable[[object], DType] = DType.of
dtype_from_numpy = cache(as_dtype)


@cache
def dtype_from_code(code: int) -> DType:
    """The dtype with this number. A ref type gives the type that it refers to."""
    return DType(code % REF_OFFSET)


@cache
def array_type(dtype: DType) -> tuple[Any, np.dtype[Any], str]:
    """NumPy, which loads only now; its dtype; and that dtype's `typestr`."""
    import numpy as np

    found = numpy_dtype(dtype)
    return np, found, found.str if found.isbuiltin == 1 else f"|V{found.itemsize}"
