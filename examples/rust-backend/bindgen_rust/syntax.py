"""Rust's spelling of types and values."""

import re

from bindgen import backend as core
from bindgen.backend import Attr, AttrKind, DType, Shape, TensorValue, Value

_TYPES = {"string": "impl AsRef<[u8]>", "int": "i64", "float": "f32", "bool": "bool"}
_TYPES |= {"type": "DataType", "shape": "Shape<'_>", "tensor": "&Tensor"}
_WORDS = {"inf": "f32::INFINITY", "-inf": "f32::NEG_INFINITY", "nan": "f32::NAN"}
_C_TYPES = {"char": "c_char", "int": "c_int", "int64_t": "i64", "size_t": "usize", "void": "c_void"}


def attr_type(attr: Attr) -> str:
    return f"&[{_TYPES[attr.kind.value]}]" if attr.is_list else _TYPES[attr.kind.value]


def element_type(dtype: DType) -> str:
    if dtype.family == "complex":
        raise core.Unsupported("Rust has no type for complex numbers")
    return "bool" if dtype is DType.BOOL else f"{dtype.family[0].replace('s', 'i')}{dtype.size * 8}"


def c_type(spelling: str) -> str:
    """`const char**` gives `*mut *const c_char`."""
    base, *_ = parts = spelling.split("*")
    pointers = ["*const " if "const" in part.split() else "*mut " for part in parts[-2::-1]]
    base = base.replace("unsigned char", "u8").split()[-1]
    return "".join(pointers) + _C_TYPES.get(base, base)


def quote(text: str) -> str:
    return '"' + re.sub(r"[^ !#-\[\]-~]", lambda match: f"\\u{{{ord(match[0]):x}}}", text) + '"'


def literal(value: Value, kind: AttrKind | None = None) -> str:
    match value:
        case DType():
            return f"DataType::{value.name}"
        case bytes():
            return "b" + core.quote_bytes(value)
        case Shape(dims):
            return "Shape::UnknownRank" if dims is None else f"Shape::Dims({literal(dims)})"
        case TensorValue(DType.STRING, dims, _, strings):
            return f"&Tensor::from_strings({literal(dims)}, {literal(strings, AttrKind.STRING)})?"
        case TensorValue(dtype, dims, content):
            return f"&Tensor::from_bytes({literal(dtype)}, {literal(dims)}, {literal(content)})?"
        case tuple() if kind is AttrKind.STRING:
            # Byte strings differ in type by their length, and an empty list still needs a type.
            return "&[" + (", ".join(f"&{literal(it)}[..]" for it in value) or '""; 0') + "]"
        case tuple():
            return f"&[{', '.join(map(literal, value))}]"
        case _:
            return _WORDS.get(repr(value), repr(value).lower())
