"""From AttrValue messages to typed values, checked against their attr."""

import math
import struct

from bindgen import limits
from bindgen.model.values import (
    AttrKind,
    DType,
    FuncValue,
    Scalar,
    Shape,
    TensorValue,
    Value,
    format_value,
)
from bindgen.syntax.literals import shortest_float32
from bindgen.syntax.schema import REF_OFFSET, Proto

VALUE_FIELDS = {
    AttrKind.STRING: "s",
    AttrKind.INT: "i",
    AttrKind.FLOAT: "f",
    AttrKind.BOOL: "b",
    AttrKind.TYPE: "type",
    AttrKind.SHAPE: "shape",
    AttrKind.TENSOR: "tensor",
    AttrKind.FUNC: "func",
}
DTYPES = {dtype.value: dtype for dtype in DType}

# The TensorProto field and the struct format of one element.
_TENSOR_ELEMENTS = {
    DType.FLOAT: ("float_val", "f"),
    DType.DOUBLE: ("double_val", "d"),
    DType.COMPLEX64: ("scomplex_val", "ff"),
    DType.COMPLEX128: ("dcomplex_val", "dd"),
    DType.BOOL: ("bool_val", "?"),
    DType.INT64: ("int64_val", "q"),
    DType.UINT32: ("uint32_val", "I"),
    DType.UINT64: ("uint64_val", "Q"),
    DType.STRING: ("string_val", "24x"),
    **dict.fromkeys((DType.HALF, DType.BFLOAT16), ("half_val", "H")),
    **dict.fromkeys((DType.INT8, DType.QINT8), ("int_val", "b")),
    **dict.fromkeys((DType.UINT8, DType.QUINT8), ("int_val", "B")),
    **dict.fromkeys((DType.INT16, DType.QINT16), ("int_val", "h")),
    **dict.fromkeys((DType.UINT16, DType.QUINT16), ("int_val", "H")),
    **dict.fromkeys((DType.INT32, DType.QINT32), ("int_val", "i")),
}
_MAX_RANK = 254


class BadValue(ValueError):
    """A value that its attr cannot take. The text completes "the default ..."."""


class FutureFeature(Exception):
    """Something that a later TensorFlow may define. The text names it."""

    def __init__(self, what: str, is_reported: bool = False) -> None:
        super().__init__(what)
        self.is_reported = is_reported


def type_name(kind: AttrKind, is_list: bool) -> str:
    return f"list({kind.value})" if is_list else kind.value


def to_dtype(number: int) -> DType:
    if number in DTYPES:
        return DTYPES[number]
    if number == 0 or number - REF_OFFSET in DTYPES:
        raise BadValue("is not a usable dtype")
    if number < 0:
        raise FutureFeature("an unknown dtype", is_reported=True)
    raise FutureFeature(f"the unknown dtype number {number}")


def to_value(message: Proto, kind: AttrKind, is_list: bool) -> Value:
    field, held = VALUE_FIELDS[kind], message.WhichOneof("value")
    if not is_list and held == field:
        return _scalar(getattr(message, field), kind)
    # TensorFlow reads an AttrValue with nothing set as an empty list.
    if is_list and held in ("list", None):
        present = [descriptor.name for descriptor, _ in message.list.ListFields()]
        if present in ([], [field]):
            return tuple([_scalar(item, kind) for item in getattr(message.list, field)])
    raise BadValue(f"is not of the type {type_name(kind, is_list)}")


def check_constraints(value: Value, allowed: tuple[Scalar, ...], minimum: int | None) -> None:
    items = value if isinstance(value, tuple) else (value,)
    if minimum is not None:
        size = value if isinstance(value, int) else len(items)
        if size < minimum:
            measure = size if isinstance(value, int) else f"{size} items long"
            raise BadValue(f"is {measure}, below the minimum of {minimum}")
    if allowed and not set(allowed).issuperset(items):
        raise BadValue(f"is {format_value(value)}, outside the allowed {format_value(allowed)}")


def _scalar(item: Proto, kind: AttrKind) -> Scalar:
    match kind:
        case AttrKind.TYPE:
            return to_dtype(item)
        case AttrKind.FLOAT:
            return shortest_float32(item)
        case AttrKind.SHAPE:
            return _shape(item)
        case AttrKind.TENSOR:
            return _tensor(item)
        case AttrKind.FUNC:
            return FuncValue(item.name)
        case _:
            plain: bytes | int | bool = item
            return plain


def _shape(message: Proto) -> Shape:
    dims = tuple([dim.size for dim in message.dim])
    if (message.unknown_rank and dims) or len(dims) > _MAX_RANK or min(dims, default=0) < -1:
        raise BadValue("is not a valid shape")
    return Shape(None if message.unknown_rank else dims)


def _tensor(message: Proto) -> TensorValue:
    dtype, dims = to_dtype(message.dtype), _shape(message.tensor_shape).dims
    if dims is None or -1 in dims:
        raise BadValue("is a tensor whose shape is not fully known")
    if dtype not in _TENSOR_ELEMENTS:
        raise FutureFeature(f"a tensor default of the dtype {dtype.label}")
    field, element = _TENSOR_ELEMENTS[dtype]
    count, width = math.prod(dims), struct.calcsize("<" + element)
    if math.prod(filter(None, dims)) * width > limits.TENSOR_BYTES:
        raise BadValue(f"is a tensor over the limit of {limits.TENSOR_BYTES:,} bytes")
    values = list(getattr(message, field))
    if dtype is DType.STRING:
        if message.tensor_content:
            raise FutureFeature("a string tensor default in packed form")
        return TensorValue(dtype, dims, strings=tuple(_filled(values, count, b"")))
    try:
        content = message.tensor_content or struct.pack(f"<{len(values)}{element[0]}", *values)
    except struct.error:
        raise BadValue(f"holds a value that does not fit {dtype.label}") from None
    if len(content) % width or (message.tensor_content and len(content) != count * width):
        raise BadValue("is a tensor whose content does not fit its shape")
    elements = [content[start : start + width] for start in range(0, len(content), width)]
    return TensorValue(dtype, dims, b"".join(_filled(elements, count, bytes(width))))


def _filled(elements: list[bytes], count: int, zero: bytes) -> list[bytes]:
    """TensorFlow repeats the last element to fill the shape."""
    if len(elements) > count:
        raise BadValue("is a tensor with more values than its shape holds")
    return elements + (elements[-1:] or [zero]) * (count - len(elements))
