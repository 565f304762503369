"""Which tensors count as equal."""

import math
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bindgen.model.values import DType, TensorValue
from bindgen.testing.comparison import difference


def vector(dtype, code, *numbers):
    return TensorValue(dtype, (len(numbers),), struct.pack(f"<{len(numbers)}{code}", *numbers))


def floats(*numbers):
    return vector(DType.FLOAT, "f", *numbers)


def strings(*items):
    return TensorValue(DType.STRING, (len(items),), strings=items)


@given(st.lists(st.floats(width=32)))
def test_a_tensor_agrees_with_itself(numbers):
    assert difference(floats(*numbers), floats(*numbers)) == ""


@given(st.integers(-(2**63), 2**63 - 2))
def test_integers_are_exact(number):
    found, expected = vector(DType.INT64, "q", number), vector(DType.INT64, "q", number + 1)
    assert difference(found, expected) == f"has {number} at 0, not {number + 1}"


def test_rounding_is_forgiven():
    assert difference(floats(1000.001, 1e-9), floats(1000, 0)) == ""


@pytest.mark.parametrize(
    ("found", "expected", "message"),
    [
        (floats(1, 2), floats(1, 2.001), "has 2.0 at 1"),
        (floats(math.nan), floats(1), "has nan at 0"),
        (floats(math.inf), floats(-math.inf), "has inf at 0"),
        (vector(DType.DOUBLE, "d", 1 + 1e-9), vector(DType.DOUBLE, "d", 1), "has 1.000000001"),
        (floats(1), floats(1, 1), "is float[1], not float[2]"),
        (vector(DType.INT32, "i", 0), floats(0), "is int32[1], not float[1]"),
        (TensorValue(DType.FLOAT, (1,), b"\0"), floats(0), "has 1 bytes, not 4"),
        (strings(b"a"), strings(b"a\0"), r"has b'a' at 0, not b'a\x00'"),
        (vector(DType.BOOL, "?", True), vector(DType.BOOL, "?", False), "has 1 at 0, not 0"),
    ],
)
def test_differences_are_named(found, expected, message):
    assert difference(found, expected).startswith(message)
