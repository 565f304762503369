"""The typed values that an attr can hold."""

from dataclasses import dataclass
from enum import Enum
from typing import TypeAlias

from bindgen_specs.constants import DType as DType


class AttrKind(Enum):
    STRING = "string"
    INT = "int"
    FLOAT = "float"
    BOOL = "bool"
    TYPE = "type"
    SHAPE = "shape"
    TENSOR = "tensor"
    FUNC = "func"

    __hash__ = object.__hash__  # an enum's own is written in Python, and these key many lookups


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


def format_value(value: Value) -> str:
    """A value on one line of ASCII, for people to read."""
    match value:
        case DType():
            return value.label
        case bool():
            return str(value).lower()
        case bytes():
            escaped = value.decode("latin-1").encode("unicode_escape").decode("ascii")
            return '"' + escaped.replace('"', '\\"') + '"'
        case tuple():
            return f"[{', '.join(map(format_value, value))}]"
        case Shape(dims):
            return "unknown rank" if dims is None else format_value(dims)
        case TensorValue(dtype, dims):
            return f"a {dtype.label} tensor of shape {format_value(dims)}"
        case FuncValue(name):
            return f"the function {format_value(name.encode())}" if name else "no function"
        case _:
            return repr(value)
