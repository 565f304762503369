"""Attr values as serialized `AttrValue` messages, which graphs and eager ops take."""

from __future__ import annotations

import ctypes
import struct
from collections.abc import Callable
from typing import Any, NamedTuple

from .._library.c import checked
from .._library.proto import Message, bytes_field, fixed32_field, int_field, packed_ints
from ..errors import ConversionError
from .convert import (
    HoldsTensors,
    as_bytes,
    candidates,
    examine,
    first_fit,
    is_sequence,
)
from .dtypes import DType, Kind, as_dtype, dtype_from_code
from .lossless import pack
from .memory import EagerTensor, Storage, from_content
from .tensor import Tensor, TensorLiteral, as_int, as_shape

_LIST, _STRING, _INT, _FLOAT, _BOOL, _TYPE, _SHAPE, _TENSOR = range(1, 9)
_LISTED_FUNC, _FUNC = 9, 10
_INT_READERS: dict[int, Callable[[int], object]] = {
    _INT: int,
    _BOOL: bool,
    _TYPE: dtype_from_code,
}


def _as_int64(value: object) -> int:
    try:
        number = as_int(value)
    except TypeError:
        raise ConversionError(f"expected an integer, not {value!r}") from None
    if not -(2**63) <= number < 2**63:
        raise ConversionError("the integer does not fit in 64 bits")
    return number


def _as_float32(value: Any) -> bytes:
    if isinstance(value, str | bytes) or not hasattr(value, "__float__"):
        raise ConversionError(f"expected a float, not {value!r}")
    try:
        return pack([float(value)], DType.FLOAT32)
    except OverflowError:
        raise ConversionError("the number is too large for float32") from None


def _as_bool(value: object) -> bool:
    if hasattr(value, "__len__") or value not in (True, False):
        raise ConversionError(f"expected a bool, not {value!r}")
    return bool(value)


def _as_tensor(value: object) -> Tensor:
    if isinstance(value, TensorLiteral):
        return from_content(value.dtype, as_shape(value.shape) or (), value.content)
    if isinstance(value, Tensor):
        return value
    try:
        data = [examine(value)]
    except HoldsTensors:
        raise ConversionError("expected one tensor, not a list of them") from None
    return first_fit(data, candidates(data))[0]


def _shape_message(shape: tuple[int, ...] | None) -> bytes:
    if shape is None:
        return int_field(3, True)
    return b"".join([bytes_field(2, int_field(1, size)) for size in shape])


def read_shape(message: Message) -> tuple[int, ...] | None:
    if message.integer(3):
        return None
    return tuple([dim.integer(1) for dim in message.children(2)])


def _tensor_message(tensor: Tensor) -> bytes:
    if not isinstance(tensor, EagerTensor) or tensor.dtype.kind is Kind.HANDLE:
        raise ConversionError(f"{tensor!r} has no value that a node can store")
    content = tensor.storage().content()
    fields = [int_field(1, tensor.dtype.value)]
    fields.append(bytes_field(2, _shape_message(tensor.shape)))
    if isinstance(content, bytes):
        fields.append(bytes_field(4, content))
    else:
        fields += [bytes_field(8, string) for string in content]
    return b"".join(fields)


# For each kind: how to check a value, and how to write the checked value.
_KINDS: dict[str, tuple[Callable[[Any], Any], Callable[[Any], bytes]]] = {
    "string": (as_bytes, lambda value: bytes_field(_STRING, value)),
    "int": (_as_int64, lambda value: int_field(_INT, value)),
    "float": (_as_float32, lambda value: fixed32_field(_FLOAT, value)),
    "bool": (_as_bool, lambda value: int_field(_BOOL, value)),
    "type": (as_dtype, lambda value: int_field(_TYPE, value.value)),
    "shape": (as_shape, lambda value: bytes_field(_SHAPE, _shape_message(value))),
    "tensor": (_as_tensor, lambda it: bytes_field(_TENSOR, _tensor_message(it))),
    "func": (lambda value: value, lambda name: bytes_field(1, name.encode())),
}


def _element_kind(kind: str) -> str:
    return kind.removeprefix("list(").removesuffix(")")


def normalize(kind: str, value: Any) -> Any:
    """Checks what a caller gave for an attr of a kind such as `int` or `list(int)`."""
    check, _ = _KINDS[_element_kind(kind)]
    if kind in _KINDS:
        return check(value)
    if not is_sequence(value) and not getattr(value, "ndim", 0):
        raise ConversionError(f"expected a list, not {value!r}")
    return [check(item) for item in value]


def encode(kind: str, value: Any) -> bytes:
    """The message for a normalized value. A function is given by its name."""
    _, write = _KINDS[_element_kind(kind)]
    if kind in _KINDS:
        return bytes_field(_FUNC, write(value)) if kind == "func" else write(value)
    fields = list(map(write, value))
    if kind == "list(func)":
        fields = [bytes_field(_LISTED_FUNC, field) for field in fields]
    return bytes_field(_LIST, b"".join(fields))


class TensorAttr(NamedTuple):
    """Where to get an attr's tensors, which TensorFlow unpacks best itself."""

    get_one: Callable[..., None]
    get_list: Callable[..., None]
    owner: int
    name: bytes

    def read(self, count: int | None) -> list[Storage]:
        found: Any = (ctypes.c_void_p * (count or 1))()
        if count is None:
            checked(self.get_one, self.owner, self.name, found)
        else:
            checked(self.get_list, self.owner, self.name, found, count)
        return list(map(Storage, found))


def decode(
    message: Message, tensors: TensorAttr, wrap: Callable[[Storage], object]
) -> Any:
    """The Python value of an `AttrValue`. `wrap` gives each tensor its form."""
    is_list = _LIST in message.fields
    if is_list:
        message = message.child(_LIST)
    if not message.fields:
        return [] if is_list else None
    ((field, values),) = message.fields.items()
    if field == _TENSOR:
        values = list(map(wrap, tensors.read(len(values) if is_list else None)))
    elif field == _FLOAT:
        values = [value for (value,) in struct.iter_unpack("<f", b"".join(values))]
    elif field in _INT_READERS:
        read = _INT_READERS[field]
        values = list(map(read, packed_ints(b"".join(values)) if is_list else values))
    elif field == _SHAPE:
        values = list(map(read_shape, message.children(field)))
    elif field == (_LISTED_FUNC if is_list else _FUNC):
        values = [function.text(1) for function in message.children(field)]
    return values if is_list else values[0]
