"""Compares the tensor that an SDK computed with TensorFlow's."""

import math
import struct
from collections.abc import Sequence

from bindgen.model.values import DType, TensorValue

#: The struct format, and the error allowed for sums that threads add in another order.
_INEXACT = {
    DType.FLOAT: ("f", 1e-5),
    DType.COMPLEX64: ("f", 1e-5),
    DType.DOUBLE: ("d", 1e-12),
    DType.COMPLEX128: ("d", 1e-12),
}
_INTEGERS = {DType.INT32: "i", DType.INT64: "q"}


def difference(found: TensorValue, expected: TensorValue) -> str:
    """What completes "the output ...", or nothing if the two agree."""
    if (found.dtype, found.dims) != (expected.dtype, expected.dims):
        return f"is {_type(found)}, not {_type(expected)}"
    sizes = [len(tensor.content) + len(tensor.strings) for tensor in (found, expected)]
    if sizes[0] != sizes[1]:
        return f"has {sizes[0]} {'strings' if expected.strings else 'bytes'}, not {sizes[1]}"
    _, tolerance = _INEXACT.get(expected.dtype, ("", 0.0))
    for index, (left, right) in enumerate(zip(_items(found), _items(expected), strict=True)):
        if left != right and not (tolerance and _is_close(left, right, tolerance)):
            return f"has {left!r:.80} at {index}, not {right!r:.80}"
    return ""


def _type(tensor: TensorValue) -> str:
    return f"{tensor.dtype.label}{list(tensor.dims)}"


def _items(tensor: TensorValue) -> Sequence[object]:
    code = _INEXACT[tensor.dtype][0] if tensor.dtype in _INEXACT else _INTEGERS.get(tensor.dtype)
    if code:
        return [number for (number,) in struct.iter_unpack("<" + code, tensor.content)]
    return tensor.strings or tensor.content


def _is_close(left: object, right: object, tolerance: float) -> bool:
    assert isinstance(left, float) and isinstance(right, float)
    both_nan = math.isnan(left) and math.isnan(right)
    return both_nan or math.isclose(left, right, rel_tol=tolerance, abs_tol=tolerance / 10)
