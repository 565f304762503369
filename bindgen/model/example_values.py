"""The literals of examples: small tensors, and the values of attrs."""

import ast
import math
import struct
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from bindgen.diagnostics import suggest
from bindgen.model.ops import Arg, Attr, Op, Role
from bindgen.model.rules.syntax import CONSTANTS
from bindgen.model.rules.terms import Mistake
from bindgen.model.values import AttrKind, DType, Scalar, Shape, Value, format_value

Element: TypeAlias = bool | int | float | complex | bytes

#: The dtypes that every language has literals for, by the type of their elements. The first is
#: the one that a plain value has.
_DTYPES: dict[type, tuple[DType, ...]] = {
    bool: (DType.BOOL,),
    bytes: (DType.STRING,),
    int: (
        *(DType.INT32, DType.INT64, DType.INT16, DType.INT8),
        *(DType.UINT64, DType.UINT32, DType.UINT16, DType.UINT8),
    ),
    float: (DType.FLOAT, DType.DOUBLE),
    complex: (DType.COMPLEX64, DType.COMPLEX128),
}
_ELEMENT_TYPES = {dtype: kind for kind, dtypes in _DTYPES.items() for dtype in dtypes}
_LONGEST_LIST = 100
_WIDENS_TO: dict[type, tuple[type, ...]] = {int: (float, complex), float: (complex,)}
_ATTR_DTYPES = {
    AttrKind.BOOL: DType.BOOL,
    AttrKind.STRING: DType.STRING,
    AttrKind.INT: DType.INT64,
    AttrKind.FLOAT: DType.FLOAT,
}


class Constant(NamedTuple):
    dtype: DType
    dims: tuple[int, ...]
    elements: tuple[Element, ...]  # in row-major order, each of the Python type that suits `dtype`

    @property
    def is_plain(self) -> bool:
        """Whether it is bool, string, int32, float or complex64, as values without a dtype are."""
        return self.dtype is _DTYPES[_ELEMENT_TYPES[self.dtype]][0]

    @property
    def rows(self) -> list["Constant"]:
        size = math.prod(self.dims[1:])
        slices = (self.elements[row * size : (row + 1) * size] for row in range(self.dims[0]))
        return [Constant(self.dtype, self.dims[1:], elements) for elements in slices]

    @property
    def is_setting(self) -> bool:
        """Whether it is a scalar or a few integers, such as an axis or a shape."""
        is_integer = _ELEMENT_TYPES[self.dtype] is int
        return not self.dims or (is_integer and len(self.dims) == 1 and self.dims[0] <= 4)


def plain(node: ast.expr) -> tuple[tuple[int, ...], tuple[Element, ...]]:
    """The shape and the elements of a scalar or of nested lists."""
    if not isinstance(node, ast.List):
        return (), (_element(node),)
    rows = [plain(item) for item in node.elts]
    if len({dims for dims, _ in rows}) > 1:
        raise Mistake("the rows of this tensor differ in length", "make them equally long")
    return (len(rows), *(rows[0][0] if rows else ())), tuple(it for _, row in rows for it in row)


def _element(node: ast.expr) -> Element:
    match node:
        case ast.Constant(str(text)) if not any("\ud800" <= it <= "\udfff" for it in text):
            return text.encode()
        case ast.Constant(bytes() | int() | float() | complex() as value):
            return value
        case ast.Name(name) if isinstance(known := CONSTANTS.get(name), bool | float):
            return known
        case ast.UnaryOp(ast.USub(), operand) if not isinstance(
            number := _element(operand), bytes | bool
        ):
            return 0 - number if isinstance(number, complex) else -number
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, ast.Constant(complex() as imaginary)):
            real = _convert(_element(left), DType.DOUBLE)
            assert isinstance(real, float)
            return real + imaginary if isinstance(sign, ast.Add) else real - imaginary
    hint = "write a number, true, false, a string, or a list of these"
    raise Mistake("this example has a value that is no literal", hint)


def dtype_for(elements: Sequence[Element], attr: Attr | None) -> DType:
    """The plain dtype of these values, or else one that holds them and that `attr` allows."""
    kinds = set(map(type, elements))
    kind = next((it for it in (bytes, bool, complex, float) if it in kinds), int)
    fitting = [it for wider in (kind, *_WIDENS_TO.get(kind, ())) for it in _DTYPES[wider]]
    allowed = attr.allowed if attr else ()
    return next((dtype for dtype in fitting if dtype in allowed), fitting[0])


def constant(dtype: DType, dims: tuple[int, ...], elements: Sequence[Element]) -> Constant:
    if dtype not in _ELEMENT_TYPES:
        hint = "use an op to convert from or to another type"
        raise Mistake(f"an example cannot write {dtype.label} values", hint)
    return Constant(dtype, dims, tuple([_convert(element, dtype) for element in elements]))


def _convert(element: Element, dtype: DType) -> Element:
    kind, own = _ELEMENT_TYPES[dtype], type(element)
    if own is kind or kind in _WIDENS_TO.get(own, ()):
        try:
            converted: Element = kind(element)
            _check_range(converted, dtype)
            return converted
        except OverflowError:
            pass
    hint = "change the value, or give a type, as in int64([1, 2])"
    raise Mistake(f"this example has a value that does not fit {dtype.label}", hint)


def _check_range(element: Element, dtype: DType) -> None:
    if isinstance(element, int):
        element.to_bytes(dtype.size, signed=dtype.family == "signed")
    elif dtype in (DType.FLOAT, DType.COMPLEX64) and not isinstance(element, bytes):
        struct.pack("<2f", element.real, element.imag)
    if isinstance(element, complex) and not math.isfinite(element.real + element.imag):
        raise OverflowError


def attr_values(op: Op, keywords: Sequence[ast.keyword]) -> dict[str, Value | ast.Lambda]:
    known = {attr.name: attr for attr in op.attrs if attr.role is not Role.INFERRED}
    values = {}
    for keyword in keywords:
        name = keyword.arg or ""
        name = name if name in known else name.removesuffix("_")
        if name not in known:
            raise Mistake(f'{op.name} takes no attr "{name}"', suggest(name, known))
        values[name] = _attr_value(op, known[name], keyword.value)
    for name, attr in known.items():
        # The result may depend on a default that a layer has changed.
        if (attr.role is Role.REQUIRED or attr.sends_default) and name not in values:
            raise Mistake(f'{op.name} needs the attr "{name}"', f"add {name}=...")
    return values


def _attr_value(op: Op, attr: Attr, node: ast.expr) -> Value | ast.Lambda:
    subject = f'the attr "{attr.name}" of {op.name}'
    is_function = attr.kind is AttrKind.FUNC and attr.role is Role.REQUIRED and not attr.is_list
    if is_function and isinstance(node, ast.Lambda):
        return node
    if is_function:
        raise Mistake(f"{subject} is a function", "write one, as in lambda x=float: Neg(x)")
    if attr.kind in (AttrKind.FUNC, AttrKind.TENSOR):
        raise Mistake(f"an example cannot set {subject}", "describe the op in words")
    if attr.is_list and not isinstance(node, ast.List):
        raise Mistake(f"{subject} is a list", "put the values in brackets")
    nodes = node.elts if attr.is_list and isinstance(node, ast.List) else [node]
    items = tuple(_scalar(subject, attr.kind, item) for item in nodes)
    if attr.allowed and not set(attr.allowed).issuperset(items):
        raise Mistake(f"{subject} cannot take this", f"choose from {format_value(attr.allowed)}")
    size = len(items) if attr.is_list else items[0]
    if attr.minimum is not None and isinstance(size, int) and size < attr.minimum:
        raise Mistake(f"{subject} is below its minimum", f"the minimum is {attr.minimum}")
    return items if attr.is_list else items[0]


def _scalar(subject: str, kind: AttrKind, node: ast.expr) -> Scalar:
    name = node.id if isinstance(node, ast.Name) else ""
    if kind is AttrKind.TYPE and isinstance(dtype := CONSTANTS.get(name), DType):
        return dtype
    if kind is AttrKind.SHAPE and name == "unknown":
        return Shape(None)
    if kind is AttrKind.SHAPE and isinstance(node, ast.List):
        sizes = [_convert(_element(item), DType.INT64) for item in node.elts]
        dims = tuple(size for size in sizes if isinstance(size, int) and size >= -1)
        if len(dims) == len(sizes):
            return Shape(dims)
    if kind in _ATTR_DTYPES:
        value = _convert(_element(node), _ATTR_DTYPES[kind])
        assert not isinstance(value, complex)
        return value
    raise Mistake(f"{subject} cannot take this", f"give a {kind.value}")


def output_dtypes(output: Arg, values: Mapping[str, Value]) -> tuple[DType, ...]:
    held = output.dtype or values.get(output.type_attr or output.type_list_attr or "")
    count = values[output.number_attr] if output.number_attr else 1
    if held is None or not isinstance(count, int) or not 0 <= count <= _LONGEST_LIST:
        hint = f"give it a type, and at most {_LONGEST_LIST} tensors"
        raise Mistake(f'an example cannot have this output "{output.name}"', hint)
    items = held if isinstance(held, tuple) else (held,) * count
    return tuple(item for item in items if isinstance(item, DType))
