"""The typed values that an attr can hold."""

from dataclasses import dataclass
from enum import Enum, IntEnum
from typing import TypeAlias


class DType(IntEnum):
    """An element type, numbered as in TensorFlow's C API."""

    FLOAT = 1
    DOUBLE = 2
    INT32 = 3
    UINT8 = 4
    INT16 = 5
    INT8 = 6
    STRING = 7
    COMPLEX64 = 8
    INT64 = 9
    BOOL = 10
    QINT8 = 11
    QUINT8 = 12
    QINT32 = 13
    BFLOAT16 = 14
    QINT16 = 15
    QUINT16 = 16
    UINT16 = 17
    COMPLEX128 = 18
    HALF = 19
    RESOURCE = 20
    VARIANT = 21
    UINT32 = 22
    UINT64 = 23
    FLOAT8_E5M2 = 24
    FLOAT8_E4M3FN = 25
    FLOAT8_E4M3FNUZ = 26
    FLOAT8_E4M3B11FNUZ = 27
    FLOAT8_E5M2FNUZ = 28
    INT4 = 29
    UINT4 = 30
    INT2 = 31
    UINT2 = 32
    FLOAT4_E2M1FN = 33

    @property
    def label(self) -> str:
        """The spelling in op specs: `float`, `int32`."""
        return self.name.lower()


class AttrKind(Enum):
    STRING = "string"
    INT = "int"
    FLOAT = "float"
    BOOL = "bool"
    TYPE = "type"
    SHAPE = "shape"
    TENSOR = "tensor"
    FUNC = "func"


@dataclass(frozen=True, slots=True)
class Shape:
    """`dims` is None for an unknown rank; -1 is an unknown size."""

    dims: tuple[int, ...] | None


@dataclass(frozen=True, slots=True)
class TensorValue:
    """A constant: little-endian `content` in row-major order, or `strings` for that dtype."""

    dtype: DType
    dims: tuple[int, ...]
    content: bytes = b""
    strings: tuple[bytes, ...] = ()


@dataclass(frozen=True, slots=True)
class FuncValue:
    """A function by name. The empty name, TensorFlow's usual default, means no function."""

    name: str


#: A string is bytes. A float is the shortest decimal that reads back as the same float32.
Scalar: TypeAlias = bytes | bool | int | float | DType | Shape | TensorValue | FuncValue
Value: TypeAlias = Scalar | tuple[Scalar, ...]
