"""The scalar spellings of protobuf's text format. Each function raises ValueError."""

import math
import re
import struct
from collections.abc import Callable

_ESCAPE = re.compile(
    rb"\\(?:([0-7]{1,3})|[xX]([0-9a-fA-F]{1,2})|(u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})|(.))", re.DOTALL
)
_SIMPLE_ESCAPES = dict(zip(b"abfnrtv\\'\"?", b"\a\b\f\n\r\t\v\\'\"?", strict=True))
_INTEGER = re.compile(r"[-+]?(?:(0[xX][0-9a-fA-F]{1,16})|(0[0-7]{0,22})|[1-9][0-9]{0,19})")
_FLOAT = re.compile(
    r"([-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|inf(?:inity)?|nan))f?",
    re.IGNORECASE | re.ASCII,
)
FLAG_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_BOOLS = {"true": True, "t": True, "1": True, "false": False, "f": False, "0": False}


def unescape(body: str) -> bytes:
    """The bytes of a quoted string, given without its quotes."""
    return _ESCAPE.sub(_unescape_one, body.encode())


def _unescape_one(match: re.Match[bytes]) -> bytes:
    octal, hexadecimal, code_point, simple = match.groups()
    try:
        if code_point:
            return chr(int(code_point[1:], 16)).encode()
        if simple:
            return bytes([_SIMPLE_ESCAPES[simple[0]]])
        return bytes([int(octal, 8) if octal else int(hexadecimal, 16)])
    except (KeyError, ValueError, OverflowError):
        raise ValueError(f"{match[0].decode(errors='replace')} is not an escape") from None


def _integer(low: int, high: int) -> Callable[[str], int]:
    def parse(word: str) -> int:
        match = _INTEGER.fullmatch(word)
        value = int(word, 16 if match[1] else 8 if match[2] else 10) if match else None
        if value is None or not low <= value <= high:
            raise ValueError(f"{word} is not a whole number from {low} to {high}")
        return value

    return parse


def parse_double(word: str) -> float:
    match = _FLOAT.fullmatch(word)
    if not match:
        raise ValueError(f"{word} is not a number")
    return float(match[1])


def parse_float(word: str) -> float:
    value = parse_double(word)
    if math.isinf(_to_float32(value)) and "inf" not in word.lower():
        raise ValueError(f"{word} does not fit a 32-bit float")
    return _to_float32(value)


def _to_float32(value: float) -> float:
    try:
        return float(struct.unpack("<f", struct.pack("<f", value))[0])
    except OverflowError:
        return math.copysign(math.inf, value)


def shortest_float32(value: float) -> float:
    """The shortest decimal that reads back as this float32: 0.1, not 0.10000000149."""
    if math.isnan(value):
        return math.nan
    candidates = (float(f"{value:.{digits}g}") for digits in range(1, 10))
    return next(candidate for candidate in candidates if _to_float32(candidate) == value)


def parse_bool(word: str) -> bool:
    if word.lower() not in _BOOLS:
        raise ValueError(f"{word} is not true or false")
    return _BOOLS[word.lower()]


WORD_PARSERS: dict[str, Callable[[str], object]] = {
    "bool": parse_bool,
    "double": parse_double,
    "float": parse_float,
    "int32": _integer(-(2**31), 2**31 - 1),
    "int64": _integer(-(2**63), 2**63 - 1),
    "uint32": _integer(0, 2**32 - 1),
    "uint64": _integer(0, 2**64 - 1),
}
