"""Attr values as serialized `AttrValue` messages, which graphs and eager ops take."""

from __future__ import annotations

import struct
from collections.abc import Callable
from typing import Any

from .._library.fields import (
    AttrValue,
    Dim,
    ListValue,
    NameAttrList,
    TensorProto,
    TensorShapeProto,
)
from .._library.proto import (
    Message,
    bytes_field,
    fixed32_field,
    int_field,
    packed_ints,
    text_field,
)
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
from .memory import EagerTensor, Storage, from_content, require_dtype
from .tensor import Tensor, TensorLiteral, as_int, as_shape

_INT_READERS: dict[int, Callable[[int], object]] = {
    AttrValue.i: int,
    AttrValue.b: bool,
    AttrValue.type: dtype_from_code,
}


def _as_int64(value: object) -> int:
    try:
        number = as_int(value)
    except TypeError:
        raise ConversionError(f"expected an integer, not {value!r}") from None
    if not -(2**63) <= number < 2**63:
        raise ConversionError("the integer does not fit in 64 bits")
    return number


def _as_float32(value: Any) -> float:
    if isinstance(value, str | bytes) or not hasattr(value, "__float__"):
        raise ConversionError(f"expected a float, not {value!r}")
    try:
        return float(struct.unpack("f", pack([float(value)], DType.FLOAT32))[0])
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
        return value._value()
    try:
        data = [examine(value)]
    except HoldsTensors:
        raise ConversionError("expected one tensor, not a list of them") from None
    return first_fit(data, candidates(data))[0]


def shape_message(shape: tuple[int, ...] | None) -> bytes:
    if shape is None:
        return int_field(TensorShapeProto.unknown_rank, True)
    dims = [int_field(Dim.size, size) for size in shape]
    return b"".join([bytes_field(TensorShapeProto.dim, dim) for dim in dims])


def read_shape(message: Message) -> tuple[int, ...] | None:
    if message.integer(TensorShapeProto.unknown_rank):
        return None
    dims = message.children(TensorShapeProto.dim)
    return tuple([dim.integer(Dim.size) for dim in dims])


def _tensor_message(tensor: Tensor) -> bytes:
    if not isinstance(tensor, EagerTensor) or tensor.dtype.kind is Kind.HANDLE:
        raise ConversionError(f"{tensor!r} has no value that a node can store")
    content = tensor.storage().content()
    fields = [int_field(TensorProto.dtype, tensor.dtype.value)]
    fields.append(bytes_field(TensorProto.tensor_shape, shape_message(tensor.shape)))
    if isinstance(content, bytes):
        fields.append(bytes_field(TensorProto.tensor_content, content))
    else:
        fields += [bytes_field(TensorProto.string_val, it) for it in content]
    return b"".join(fields)


def _function_message(function: Any) -> bytes:
    name = function if isinstance(function, str) else function.name
    return text_field(NameAttrList.name, name)


# For each kind: how to check a value, and how to write the checked value.
_KINDS: dict[str, tuple[Callable[[Any], Any], Callable[[Any], bytes]]] = {
    "string": (as_bytes, lambda it: bytes_field(AttrValue.s, it)),
    "int": (_as_int64, lambda it: int_field(AttrValue.i, it)),
    "float": (
        _as_float32,
        lambda it: fixed32_field(AttrValue.f, struct.pack("<f", it)),
    ),
    "bool": (_as_bool, lambda it: int_field(AttrValue.b, it)),
    "type": (as_dtype, lambda it: int_field(AttrValue.type, require_dtype(it))),
    "shape": (as_shape, lambda it: bytes_field(AttrValue.shape, shape_message(it))),
    "tensor": (
        _as_tensor,
        lambda it: bytes_field(AttrValue.tensor, _tensor_message(it)),
    ),
    "func": (lambda it: it, _function_message),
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
    """The message for a normalized value. A function is its name, or has one."""
    _, write = _KINDS[_element_kind(kind)]
    if kind == "func":
        return bytes_field(AttrValue.func, write(value))
    if kind in _KINDS:
        return write(value)
    fields = list(map(write, value))
    if kind == "list(func)":  # other kinds have the same number in a list
        fields = [bytes_field(ListValue.func, field) for field in fields]
    return bytes_field(AttrValue.list, b"".join(fields))


def decode(message: Message, wrap: Callable[[Storage], object] = Storage.tensor) -> Any:
    """The Python value of an `AttrValue`. `wrap` gives each tensor its form."""
    is_list = AttrValue.list in message.fields
    if is_list:
        message = message.child(AttrValue.list)
    if not message.fields:
        return [] if is_list else None
    ((field, values),) = message.fields.items()
    if field == AttrValue.tensor:
        values = [wrap(Storage.from_proto(data)) for data in values]
    elif field == AttrValue.f:
        values = [value for (value,) in struct.iter_unpack("<f", b"".join(values))]
    elif field in _INT_READERS:
        read = _INT_READERS[field]
        values = list(map(read, packed_ints(b"".join(values)) if is_list else values))
    elif field == AttrValue.shape:
        values = list(map(read_shape, message.children(field)))
    elif field == (ListValue.func if is_list else AttrValue.func):
        values = [it.text(NameAttrList.name) for it in message.children(field)]
    return values if is_list else values[0]
