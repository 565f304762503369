"""Rust's spelling of types and values."""

import re

from bindgen.backend import Attr, AttrKind, DType, Shape, TensorValue, Value, quote_bytes

#: For each kind of attr: its type, and the runtime's name for it.
_KINDS = {
    AttrKind.STRING: ("impl AsRef<[u8]>", "string"),
    AttrKind.INT: ("i64", "int"),
    AttrKind.FLOAT: ("f32", "float"),
    AttrKind.BOOL: ("bool", "bool"),
    AttrKind.TYPE: ("DataType", "dtype"),
    AttrKind.SHAPE: ("Shape<'_>", "shape"),
    AttrKind.TENSOR: ("&Tensor", "tensor"),
}
_WORDS = {"inf": "f32::INFINITY", "-inf": "f32::NEG_INFINITY", "nan": "f32::NAN"}
_C_TYPES = {"char": "c_char", "int": "c_int", "int64_t": "i64", "size_t": "usize", "void": "c_void"}


def attr_type(attr: Attr) -> str:
    return f"&[{_KINDS[attr.kind][0]}]" if attr.is_list else _KINDS[attr.kind][0]


def attr_kind(attr: Attr) -> str:
    return _KINDS[attr.kind][1] + "s" * attr.is_list


def c_type(spelling: str) -> str:
    """`const char**` gives `*mut *const c_char`."""
    base, *_ = parts = spelling.split("*")
    pointers = ["*const " if "const" in part.split() else "*mut " for part in parts[-2::-1]]
    return "".join(pointers) + _C_TYPES.get(base.split()[-1], base.split()[-1])


def quote(text: str) -> str:
    return '"' + re.sub(r"[^ !#-\[\]-~]", lambda match: f"\\u{{{ord(match[0]):x}}}", text) + '"'


def literal(value: Value, kind: AttrKind | None = None) -> str:
    match value:
        case DType():
            return f"DataType::{value.name}"
        case bytes():
            return "b" + quote_bytes(value)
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
