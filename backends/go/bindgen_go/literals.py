"""Go's spelling of attr types and values."""

import math
from functools import lru_cache

from bindgen.backend import (
    Attr,
    AttrKind,
    DType,
    FuncValue,
    Scalar,
    Shape,
    TensorValue,
    Value,
    quote_bytes,
)

_TYPES = {
    AttrKind.STRING: "string",
    AttrKind.INT: "int64",
    AttrKind.FLOAT: "float32",
    AttrKind.BOOL: "bool",
    AttrKind.TYPE: "tf.DataType",
    AttrKind.SHAPE: "tf.Shape",
    AttrKind.TENSOR: "*tf.Tensor",
    AttrKind.FUNC: "*tf.Func",
}


_ELEMENTS = {
    DType.FLOAT: "float32",
    DType.DOUBLE: "float64",
    DType.HALF: "tf.Float16",
    DType.BFLOAT16: "tf.BFloat16",
}


def dtype_name(dtype: DType) -> str:
    return dtype.label.replace("_", "").capitalize()


def element_type(dtype: DType) -> str:
    """The Go type that holds one element, if only as raw bits. A handle has none."""
    if dtype.family == "quantized":
        return dtype.label.removeprefix("q")
    if not has_own_type(dtype):
        return "uint8" if dtype.size else ""
    return _ELEMENTS.get(dtype, dtype.label)


def has_own_type(dtype: DType) -> bool:
    """Whether Go has a type that means this dtype and no other."""
    if dtype.family in ("signed", "unsigned"):
        return dtype.label.endswith(str(8 * dtype.size))
    return dtype in _ELEMENTS or dtype.family in ("bool", "string", "complex")


def attr_type(attr: Attr) -> str:
    return "[]" + _TYPES[attr.kind] if attr.is_list else _TYPES[attr.kind]


@lru_cache(maxsize=1 << 12)
def quote(text: str | bytes) -> str:
    """An ASCII string literal that holds exactly these bytes."""
    return quote_bytes(text.encode() if isinstance(text, str) else text)


def literal(kind: AttrKind, value: Value) -> str:
    """An expression that has the attr's Go type even where any type would do."""
    if isinstance(value, tuple):
        if kind is AttrKind.TENSOR:
            items = [_scalar(item).removeprefix("tf.TensorLiteral") for item in value]
            return f"[]tf.TensorLiteral{{{', '.join(items)}}}"
        return f"[]{_TYPES[kind]}{{{', '.join(map(_scalar, value))}}}"
    text = _scalar(value)
    is_untyped = kind in (AttrKind.INT, AttrKind.FLOAT) and not text.endswith(")")
    return f"{_TYPES[kind]}({text})" if is_untyped else text


def needs_math(value: Value) -> bool:
    """Whether the literal uses package math, because no Go constant has the value."""
    if isinstance(value, tuple):
        return any(map(needs_math, value))
    return isinstance(value, float) and repr(value) in _WITHOUT_CONSTANT


_WITHOUT_CONSTANT = {
    repr(math.inf): "float32(math.Inf(1))",
    repr(-math.inf): "float32(math.Inf(-1))",
    repr(math.nan): "float32(math.NaN())",
    repr(-0.0): "float32(math.Copysign(0, -1))",
}


def _scalar(value: Scalar) -> str:
    match value:
        case DType():
            return "tf." + dtype_name(value)
        case bool():
            return "true" if value else "false"
        case bytes():
            return quote(value)
        case Shape(dims):
            return "tf.Shape{}" if dims is None else f"tf.MakeShape({', '.join(map(str, dims))})"
        case TensorValue(dtype, dims, content, strings):
            elements = (
                f"Strings: {literal(AttrKind.STRING, strings)}"
                if dtype is DType.STRING
                else f"Content: {quote(content)}"
            )
            shape = literal(AttrKind.INT, dims)
            return f"tf.TensorLiteral{{DataType: {_scalar(dtype)}, Shape: {shape}, {elements}}}"
        case FuncValue(name):
            return f"tf.NamedFunc({quote(name)})"
        case _:
            return _WITHOUT_CONSTANT.get(repr(value), repr(value))
