"""The scalar spellings of protobuf's text format. Each function raises ValueError."""

import math
import re
import struct
from collections.abc import Callable
from functools import partial

from google.protobuf import text_format

_ESCAPE = re.compile(
    rb"\\(?:([0-7]{1,3})|[xX]([0-9a-fA-F]{1,2})|(u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})|(.))", re.DOTALL
)
_SIMPLE_ESCAPES = dict(zip(b"abfnrtv\\'\"?", b"\a\b\f\n\r\t\v\\'\"?", strict=True))


def unescape(body: str) -> bytes:
    """The bytes of a quoted string, given without its quotes.

    The Python library lets a bad escape pass, and lacks `\\?`. This follows TensorFlow's C++ one.
    """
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


def _integer(is_signed: bool, is_long: bool, word: str) -> int:
    try:
        return int(text_format.ParseInteger(word, is_signed, is_long))
    except ValueError:
        kind = f"{'' if is_signed else 'u'}int{64 if is_long else 32}"
        raise ValueError(f"{word} is not a whole number that fits {kind}") from None


def parse_double(word: str) -> float:
    try:
        return float(text_format.ParseFloat(word))
    except ValueError:
        raise ValueError(f"{word} is not a number") from None


def parse_float(word: str) -> float:
    return to_float32(parse_double(word))


def to_float32(value: float) -> float:
    try:
        return float(struct.unpack("<f", struct.pack("<f", value))[0])
    except OverflowError:
        return math.copysign(math.inf, value)


def shortest_float32(value: float) -> float:
    """The shortest decimal that reads back as this float32: 0.1, not 0.10000000149."""
    if math.isnan(value):
        return math.nan
    candidates = (float(f"{value:.{digits}g}") for digits in range(1, 10))
    return next(candidate for candidate in candidates if to_float32(candidate) == value)


def parse_bool(word: str) -> bool:
    try:
        return bool(text_format.ParseBool(word))
    except ValueError:
        raise ValueError(f"{word} is not true or false") from None


WORD_PARSERS: dict[str, Callable[[str], object]] = {
    "bool": parse_bool,
    "double": parse_double,
    "float": parse_float,
    "int32": partial(_integer, True, False),
    "int64": partial(_integer, True, True),
    "uint32": partial(_integer, False, False),
    "uint64": partial(_integer, False, True),
}
