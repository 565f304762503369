"""Gives numbers a dtype, refusing to lose a value.

The one change allowed is to round a float that has no dtype of its own to the
nearest value of a narrower type. It may underflow to zero, but overflow is a loss.
"""

from __future__ import annotations

import cmath
import math
import struct
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..errors import ConversionError
from .dtypes import DType, Kind, numpy_dtype

if TYPE_CHECKING:
    from numpy.typing import NDArray


class FloatLoss(ConversionError):
    """A float does not fit. That is no reason to try a wider dtype."""


def pack(items: Sequence[Any], dtype: DType) -> bytes:
    """The bytes of Python numbers as elements of `dtype`."""
    try:
        content, stored = _store(items, dtype)
    except (struct.error, OverflowError, TypeError, ValueError):
        if dtype.kind is not Kind.COMPLEX:
            narrowed = [_narrow(item, dtype) for item in items]
            if list(map(type, narrowed)) != list(map(type, items)):
                return pack(narrowed, dtype)
        if len(items) == 1:
            raise _loss(items[0], dtype) from None
        return b"".join([pack([item], dtype) for item in items])  # finds the culprit
    if stored != tuple(items):
        for given, kept in zip(items, stored, strict=True):
            if given != kept and not _is_rounding(given, kept, dtype):
                raise _loss(given, dtype)
    return content


def require_exact(items: Sequence[Any], dtype: DType) -> None:
    """For numbers from NumPy, which must not round. They are known to `pack`."""
    if dtype.kind >= Kind.FLOAT:
        items = [_narrow(item, dtype) for item in items]
        for given, kept in zip(items, _store(items, dtype)[1], strict=True):
            if given != kept and not cmath.isnan(given):
                raise _loss(
                    given, dtype, " of a NumPy value exactly; cast it to round it"
                )


def _store(items: Sequence[Any], dtype: DType) -> tuple[bytes, tuple[Any, ...]]:
    """The bytes, and the values that they read back as."""
    if dtype.struct_code:
        layout = f"={len(items)}{dtype.struct_code}"
        content = struct.pack(layout, *items)
        return content, struct.unpack(layout, content)
    import numpy as np

    wide = {Kind.INT: np.int64, Kind.FLOAT: np.float64}.get(dtype.kind, np.complex128)
    with np.errstate(all="ignore"):
        array = np.array(items, wide).astype(numpy_dtype(dtype))
    return array.tobytes(), tuple(array.astype(wide).tolist())


def _narrow(item: Any, dtype: DType) -> Any:
    if isinstance(item, complex) and not item.imag:
        item = item.real
    is_whole = isinstance(item, float) and item.is_integer()
    return int(item) if is_whole and dtype.kind is Kind.INT else item


def _is_rounding(given: complex, kept: complex, dtype: DType) -> bool:
    if isinstance(given, int) or dtype.kind < Kind.FLOAT:
        return False
    if given.imag and dtype.kind is Kind.FLOAT:
        return False
    # This type has no infinity or NaN, so overflow gives its largest value.
    limit = 6 if dtype is DType.FLOAT4_E2M1FN else math.inf
    return all(
        before == after
        or (math.isnan(before) and math.isnan(after))
        or (math.isfinite(after) and abs(before) < limit)
        for before, after in ((given.real, kept.real), (given.imag, kept.imag))
    )


def _loss(value: object, dtype: DType, hint: str = "") -> ConversionError:
    huge = isinstance(value, int) and value.bit_length() > 256
    shown = "an integer this large" if huge else repr(value)
    error = FloatLoss if isinstance(value, float | complex) else ConversionError
    return error(f"{dtype} cannot hold {shown}{hint}")


def cast_array(
    array: NDArray[Any], target: NDArray[Any], dtype: DType, may_round: bool
) -> None:
    import numpy as np

    def assign(source: NDArray[Any], to: NDArray[Any]) -> NDArray[Any]:
        if not np.can_cast(source.dtype, to.dtype, "unsafe"):
            source = source.astype(np.float64)  # some narrow types have no direct cast
        np.copyto(to, source if to.dtype.kind == "c" else source.real, "unsafe")
        return to

    with np.errstate(all="ignore"):
        back = assign(assign(array, target), np.empty_like(array))
        # A change of sign, as between int8 and uint8, survives the round trip.
        flipped = (array.real < 0) != (target.real < 0)
        changed = ((back != array) & ~(np.isnan(array) & np.isnan(back))) | flipped
    if not changed.any():
        return
    pairs = zip(array[changed].tolist(), target[changed].tolist(), strict=True)
    for given, kept in pairs:
        if not _is_rounding(given, kept, dtype):
            raise _loss(given, dtype)
        if not may_round:
            hint = f" of a {array.dtype} array exactly; cast the array to round it"
            raise _loss(given, dtype, hint)
