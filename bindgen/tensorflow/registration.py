"""An op as the declarations that TensorFlow's TF_OpDefinitionBuilder takes."""

import re
from typing import NamedTuple

from bindgen.model.ops import Arg, Attr, Op, Unsupported
from bindgen.model.values import DType, FuncValue, Scalar, Shape, TensorValue

#: What the builder accepts. It ends the process on anything else.
ARG_NAME = re.compile(r"[a-z][a-z0-9_]*")
_ATTR_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
_DTYPE_LABELS = {dtype.label for dtype in DType} | {"float16", "float32", "float64"}


class Registration(NamedTuple):
    """Each declaration is one line of ASCII, such as `x: N * T`."""

    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    attrs: tuple[str, ...]


def registration(op: Op) -> Registration:
    """Raises `Unsupported` for a definition that the builder would refuse."""
    for arg in op.inputs + op.outputs:
        if not ARG_NAME.fullmatch(arg.name):
            raise Unsupported(f'TensorFlow cannot register an arg named "{arg.name}"')
        if arg.number_attr and (op.attr(arg.number_attr).minimum or 0) < 0:
            raise Unsupported(f'the length "{arg.number_attr}" has a negative minimum')
    for attr in op.attrs:
        if not is_attr_name(attr.name):
            raise Unsupported(f'TensorFlow cannot register an attr named "{attr.name}"')
    counters = {arg.number_attr or arg.type_list_attr for arg in op.inputs + op.outputs}
    return Registration(
        tuple(map(_arg, op.inputs)),
        tuple(map(_arg, op.outputs)),
        tuple(_attr(attr, attr.name in counters) for attr in op.attrs),
    )


def is_attr_name(name: str) -> bool:
    return bool(_ATTR_NAME.fullmatch(name)) and name.removesuffix("_ref") not in _DTYPE_LABELS


def _arg(arg: Arg) -> str:
    element = arg.dtype.label if arg.dtype else arg.type_attr or arg.type_list_attr
    text = f"{arg.number_attr} * {element}" if arg.number_attr else element
    return f"{arg.name}: Ref({text})" if arg.is_ref else f"{arg.name}: {text}"


def _attr(attr: Attr, is_length: bool) -> str:
    choices = [c.label if isinstance(c, DType) else _scalar(c) for c in attr.allowed]
    text = f"{{{', '.join(choices)}}}" if choices else attr.kind.value
    if attr.is_list:
        text = f"list({text})"
    # Left unsaid, the minimum of a length would become 1.
    if attr.minimum is not None or is_length:
        text += f" >= {attr.minimum or 0}"
    if isinstance(attr.default, tuple):
        text += f" = [{', '.join(map(_scalar, attr.default))}]"
    elif attr.default is not None:
        text += f" = {_scalar(attr.default)}"
    return f"{attr.name}: {text}"


def _scalar(value: Scalar) -> str:
    """In protobuf's text format."""
    match value:
        case DType():
            return f"DT_{value.name}"
        case bytes():
            plain = (chr(b) if 32 <= b < 127 and b not in b"\\'\"" else f"\\{b:03o}" for b in value)
            return f"'{''.join(plain)}'"
        case Shape(None):
            return "{ unknown_rank: true }"
        case Shape(dims):
            return "{ " + "".join(f"dim {{ size: {size} }} " for size in dims or ()) + "}"
        case FuncValue(name):
            return f"{{ name: {_scalar(name.encode())} }}"
        case TensorValue(dtype, dims, content, strings):
            data = [f"tensor_content: {_scalar(content)} "] if content else []
            data += [f"string_val: {_scalar(string)} " for string in strings]
            shape = _scalar(Shape(dims))
            return f"{{ dtype: {_scalar(dtype)} tensor_shape {shape} {''.join(data)}}}"
        case _:
            return repr(value).lower()
