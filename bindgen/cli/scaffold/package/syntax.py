"""How the language spells names, types, values and comments."""

import math
import re

from bindgen.backend import (
    Arg,
    Attr,
    AttrKind,
    DType,
    Rules,
    Shape,
    TensorValue,
    Value,
    line_comment,
    quote_bytes,
    snake,
)

# CHANGE: the keywords, and the casing of each kind of name. bindgen settles collisions.
KEYWORDS = """alignas alignof asm auto bool break case char const constexpr continue default do
double else enum extern false float for goto if inline int linux long nullptr register restrict
return short signed sizeof static static_assert struct switch thread_local true typedef typeof union
unix unsigned void volatile while"""
# A parameter must not hide a name that the wrapper needs.
_NEEDED = """int64_t options sdk_arguments sdk_bools sdk_dtype sdk_dtypes sdk_floats sdk_ints
sdk_run sdk_shape sdk_shapes sdk_string sdk_strings sdk_tensor sdk_tensors"""
FUNCTIONS = Rules(lambda name: "op_" + snake(name))
PARAMETERS = Rules(snake, frozenset(KEYWORDS.split()), frozenset(_NEEDED.split()))

# CHANGE: the type of each kind of value, alone and in a list.
_TYPES = {
    AttrKind.STRING: ("sdk_string", "sdk_strings"),
    AttrKind.INT: ("int64_t", "sdk_ints"),
    AttrKind.FLOAT: ("float", "sdk_floats"),
    AttrKind.BOOL: ("bool", "sdk_bools"),
    AttrKind.TYPE: ("sdk_dtype", "sdk_dtypes"),
    AttrKind.SHAPE: ("sdk_shape", "sdk_shapes"),
    AttrKind.TENSOR: ("sdk_tensor*", "sdk_tensors"),
}


def type_of(member: Arg | Attr) -> str:
    return _TYPES[member.kind if isinstance(member, Attr) else AttrKind.TENSOR][member.is_list]


# CHANGE: the literal of each kind of value.
def literal(value: Value, kind: AttrKind) -> str:
    match value:
        case tuple():
            item_type, list_type = _TYPES[kind]
            items = ", ".join(literal(item, kind) for item in value)
            return (
                f"SDK_LIST({list_type}, {item_type}, {items})" if value else f"({list_type}){{0}}"
            )
        case DType():
            return f"SDK_DT_{value.name}"
        case bytes():
            return f"SDK_STRING({quote_bytes(value)})"
        case Shape(None):
            return "((sdk_shape){NULL, -1})"
        case Shape(dims):
            return f"((sdk_shape){{{literal(dims or (), AttrKind.INT)}.items, {len(dims or ())}}})"
        case TensorValue(dtype, dims, content, strings):
            data = f"{literal(strings, AttrKind.STRING)}.items" if strings else quote_bytes(content)
            return f"sdk_tensor_new(SDK_DT_{dtype.name}, {literal(dims, AttrKind.INT)}, {data})"
        case float() if not math.isfinite(value):
            return repr(value).replace("inf", "INFINITY").upper()
        case _:
            return "INT64_MIN" if value == -(2**63) else repr(value).lower()


# CHANGE: what doc text must not hold.
def comment(*paragraphs: str) -> str:
    """In C, a comment that ends in a backslash would swallow the next line."""
    return re.sub(r"(\\|\?\?/)$", r"\1 .", line_comment("//", *paragraphs), flags=re.MULTILINE)
