"""Values as Swift expressions that hold exactly those values."""

import math
import re
import struct
from collections.abc import Iterable

from bindgen.backend import DType, FuncValue, Shape, TensorValue, Value
from bindgen_swift.scalars import DATA_TYPES

_NEEDS_ESCAPE = re.compile(r'[^ -~]|["\\]')
_ESCAPES = {"\0": r"\0", "\t": r"\t", "\n": r"\n", "\r": r"\r", '"': r"\"", "\\": r"\\"}
_SMALLEST_NORMAL_FLOAT = 2.0**-126


def string(text: str) -> str:
    """A literal in printable ASCII."""
    escaped = _NEEDS_ESCAPE.sub(lambda m: _ESCAPES.get(m[0]) or f"\\u{{{ord(m[0]):x}}}", text)
    return f'"{escaped}"'


def utf8(value: bytes) -> str | None:
    try:
        return value.decode()
    except UnicodeDecodeError:
        return None


def literal(value: Value) -> str:
    match value:
        case DType():
            return DATA_TYPES[value]
        case bool():
            return "true" if value else "false"
        case int():
            # swift-format wants digits grouped from seven on.
            return f"{value:_}" if abs(value) >= 1_000_000 else str(value)
        case float():
            return _float(value)
        case bytes():
            text = utf8(value)
            return byte_string(value) if text is None else string(text)
        case Shape(dims):
            return ".unknown" if dims is None else _array(dims)
        case TensorValue(DType.STRING, dims, _, strings):
            return f"TensorLiteral(shape: {_array(dims)}, strings: {_array(strings)})"
        case TensorValue(dtype, dims, content):
            shape = _array(dims)
            return f"TensorLiteral({literal(dtype)}, shape: {shape}, content: {_array(content)})"
        case FuncValue(name):
            return f"Function(named: {string(name)})"
        case _:
            return _array(value)


def byte_string(value: bytes) -> str:
    return f"ByteString(bytes: {_array(value)})"


def _array(items: Iterable[Value]) -> str:
    return f"[{', '.join(map(literal, items))}]"


def _float(value: float) -> str:
    if math.isnan(value):
        return ".nan"
    if math.isinf(value):
        return ".infinity" if value > 0 else "-.infinity"
    if 0 < abs(value) < _SMALLEST_NORMAL_FLOAT:
        # Swift warns that any literal this small underflows.
        (bits,) = struct.unpack("I", struct.pack("f", value))
        return f"Float(bitPattern: {literal(bits)})"
    # A double halfway between two floats rounds one way or the other, by the compiler's platform.
    single = _nearest_float(value)
    mirrored = 2 * value - single
    return repr(single if single != mirrored == _nearest_float(mirrored) else value)


def _nearest_float(value: float) -> float:
    return float(struct.unpack("f", struct.pack("f", value))[0])
