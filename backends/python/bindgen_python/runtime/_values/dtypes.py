"""The element types of tensors."""

from __future__ import annotations

from enum import Enum, IntEnum
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeAlias

from ..errors import ConversionError

if TYPE_CHECKING:
    import numpy as np

REF_OFFSET = 100


class Kind(IntEnum):
    """Families of dtypes. Among numbers, each can express the ones before it."""

    BOOL = 1
    INT = 2
    FLOAT = 3
    COMPLEX = 4
    STRING = 5
    HANDLE = 6


class DType(Enum):
    """An element type. Its `value` is its number in TensorFlow's C API."""

    kind: Kind
    itemsize: int
    struct_code: str

    def __new__(
        cls, value: int, kind: Kind = Kind.HANDLE, itemsize: int = 0, code: str = ""
    ) -> Self:
        member = object.__new__(cls)
        member._value_ = value
        member.kind = kind
        member.itemsize = itemsize
        member.struct_code = code
        return member

    FLOAT32 = 1, Kind.FLOAT, 4, "f"
    FLOAT64 = 2, Kind.FLOAT, 8, "d"
    INT32 = 3, Kind.INT, 4, "i"
    UINT8 = 4, Kind.INT, 1, "B"
    INT16 = 5, Kind.INT, 2, "h"
    INT8 = 6, Kind.INT, 1, "b"
    STRING = 7, Kind.STRING, 24
    COMPLEX64 = 8, Kind.COMPLEX, 8
    INT64 = 9, Kind.INT, 8, "q"
    BOOL = 10, Kind.BOOL, 1, "?"
    QINT8 = 11, Kind.INT, 1, "b"
    QUINT8 = 12, Kind.INT, 1, "B"
    QINT32 = 13, Kind.INT, 4, "i"
    BFLOAT16 = 14, Kind.FLOAT, 2
    QINT16 = 15, Kind.INT, 2, "h"
    QUINT16 = 16, Kind.INT, 2, "H"
    UINT16 = 17, Kind.INT, 2, "H"
    COMPLEX128 = 18, Kind.COMPLEX, 16
    FLOAT16 = 19, Kind.FLOAT, 2, "e"
    RESOURCE = 20, Kind.HANDLE
    VARIANT = 21, Kind.HANDLE
    UINT32 = 22, Kind.INT, 4, "I"
    UINT64 = 23, Kind.INT, 8, "Q"
    FLOAT8_E5M2 = 24, Kind.FLOAT, 1
    FLOAT8_E4M3FN = 25, Kind.FLOAT, 1
    FLOAT8_E4M3FNUZ = 26, Kind.FLOAT, 1
    FLOAT8_E4M3B11FNUZ = 27, Kind.FLOAT, 1
    FLOAT8_E5M2FNUZ = 28, Kind.FLOAT, 1
    INT4 = 29, Kind.INT, 1
    UINT4 = 30, Kind.INT, 1
    INT2 = 31, Kind.INT, 1
    UINT2 = 32, Kind.INT, 1
    FLOAT4_E2M1FN = 33, Kind.FLOAT, 1

    # Enum's own hash runs in Python, and every eager call hashes its dtypes.
    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return f"DType.{self.name}"

    def __str__(self) -> str:
        return self.name.lower()

    @property
    def numpy(self) -> np.dtype[Any]:
        """The NumPy dtype of the elements: `object` for strings, which are bytes."""
        return numpy_dtype(self)


class _NumPyDType(Protocol):
    @property
    def isnative(self) -> bool: ...


class _NumPyScalar(Protocol):
    @property
    def dtype(self) -> _NumPyDType: ...


#: A `DType`, a NumPy dtype, or a NumPy scalar type such as `np.float32`.
DTypeLike: TypeAlias = DType | _NumPyDType | type[_NumPyScalar]


def dtype_from_code(code: int) -> DType:
    """The dtype with this number. A ref type gives the type that it refers to."""
    return DType(code % REF_OFFSET)


@cache
def numpy_dtype(dtype: DType) -> np.dtype[Any]:
    import numpy as np

    if dtype.kind is Kind.HANDLE:
        raise ConversionError(f"a {dtype} tensor has no NumPy value")
    name = "object" if dtype is DType.STRING else str(dtype).removeprefix("q")
    if name not in np.sctypeDict:
        import_module("ml_dtypes")  # teaches NumPy the names of the narrow types
    return np.dtype(name)


@cache
def array_type(dtype: DType) -> tuple[Any, np.dtype[Any], str]:
    """NumPy, which loads only now; its dtype; and that dtype's `typestr`."""
    import numpy as np

    found = numpy_dtype(dtype)
    return np, found, found.str if found.isbuiltin == 1 else f"|V{found.itemsize}"


@cache
def dtype_from_numpy(dtype: np.dtype[Any]) -> DType:
    if dtype.kind in "OSUT":
        return DType.STRING
    try:
        return DType[dtype.name.upper()]
    except KeyError:
        raise ConversionError(f"TensorFlow has no dtype for NumPy's {dtype}") from None


def as_dtype(value: object) -> DType:
    if isinstance(value, DType):
        return value
    import numpy as np

    if isinstance(value, type) and issubclass(value, np.generic):
        value = np.dtype(value)
    if not isinstance(value, np.dtype):
        raise ConversionError(f"expected a DType or a NumPy dtype, not {value!r}")
    return dtype_from_numpy(value)
