"""Turns Python and NumPy values into tensors, refusing to lose a value.

The one change allowed is to round a float that has no dtype of its own to the
nearest value of a narrower type. Overflow, and underflow to zero, are losses.
"""

from __future__ import annotations

import math
import struct
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from ._dtypes import DType, Kind, dtype_from_numpy, numpy_dtype
from ._tensor import MAX_RANK, EagerTensor, Storage, Tensor, TensorSpec, from_content
from .errors import ConversionError

if TYPE_CHECKING:
    from numpy.typing import NDArray

SCALAR_KINDS: dict[type, Kind] = {
    bool: Kind.BOOL,
    int: Kind.INT,
    float: Kind.FLOAT,
    complex: Kind.COMPLEX,
    str: Kind.STRING,
    bytes: Kind.STRING,
}
_NATURAL = {
    Kind.BOOL: (DType.BOOL,),
    Kind.INT: (DType.INT32, DType.INT64, DType.UINT64),
    Kind.FLOAT: (DType.FLOAT32, DType.FLOAT64),
    Kind.COMPLEX: (DType.COMPLEX64, DType.COMPLEX128),
    Kind.STRING: (DType.STRING,),
}
#: Up to this many bytes, a second copy costs less than a view to copy into.
_SMALL_ARRAY = 2**14


class HoldsTensors(Exception):
    """A list has tensors in it, so an op must stack them."""


class Data(NamedTuple):
    """A value that is not yet a tensor: Python scalars, or else a NumPy array."""

    shape: tuple[int, ...]
    kind: Kind | None  # None when there are no elements to tell
    items: Sequence[Any] = ()
    array: NDArray[Any] | None = None


def is_sequence(value: object) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def examine(value: Any) -> Data:
    if kind := SCALAR_KINDS.get(type(value)):
        return Data((), kind, (value,))
    if hasattr(value, "__array__"):
        return _examine_array(value)
    shape: list[int] = []
    items = [value]
    while True:
        types = set(map(type, items))
        if not types or not types <= {list, tuple}:
            if types <= SCALAR_KINDS.keys():
                return Data(tuple(shape), _widest(types), items)
            if not types <= {list, tuple, *SCALAR_KINDS}:
                if _are_alike_arrays(items):
                    return _examine_array(items, shape)
                items = list(map(_plain, items))
                continue
            raise ConversionError("nested lists must be equally deep")
        if len(set(map(len, items))) > 1:
            raise ConversionError("nested lists must be equally long")
        shape.append(len(items[0]))
        if len(shape) > MAX_RANK:
            raise ConversionError(f"a tensor has at most {MAX_RANK} dimensions")
        items = list(chain.from_iterable(items))


def _widest(types: Iterable[type]) -> Kind | None:
    kinds = {SCALAR_KINDS[kind] for kind in types}
    if Kind.STRING in kinds and len(kinds) > 1:
        raise ConversionError("a tensor cannot hold both strings and numbers")
    return max(kinds, default=None)


def _are_alike_arrays(items: Sequence[Any]) -> bool:
    if any(isinstance(item, Tensor) for item in items):
        raise HoldsTensors
    if not all(hasattr(item, "__array_interface__") for item in items):
        return False
    interfaces = [item.__array_interface__ for item in items]
    forms = {(each["typestr"], each["shape"]) for each in interfaces}
    return len(forms) == 1 and forms.pop()[0][1] not in "OSU"


def _plain(item: Any) -> Any:
    """The same value as a built-in scalar or list."""
    if type(item) in SCALAR_KINDS:
        return item
    if isinstance(item, str):
        return str.encode(item, errors="surrogateescape")
    if isinstance(item, bytes | bytearray):
        return bytes(item)
    if hasattr(item, "__array__"):
        import numpy as np

        array = np.asarray(item)
        dtype_from_numpy(array.dtype)  # dates would pass for numbers
        return array.tolist()
    numbers: tuple[Any, ...] = (int, float, complex)
    for number in numbers:
        if isinstance(item, number):
            return number(item)
    if isinstance(item, Sequence):
        return list(item)
    raise ConversionError(f"a {type(item).__name__} cannot be part of a tensor")


def _examine_array(value: Any, outer_shape: Sequence[int] | None = None) -> Data:
    import numpy as np

    array = np.asanyarray(value)
    if type(array) is not np.ndarray and np.ma.is_masked(array):
        raise ConversionError("a tensor cannot hold the mask of a masked array")
    if outer_shape is not None:
        array = array.reshape((*outer_shape, *array.shape[1:]))
    dtype = dtype_from_numpy(array.dtype)
    if dtype is not DType.STRING:
        return Data(array.shape, dtype.kind, (), array)
    return examine(array.tolist()) if array.size else Data(array.shape, Kind.STRING)


def candidates(
    values: Sequence[Data], allowed: Sequence[DType] = (), default: DType | None = None
) -> list[DType]:
    """The dtypes to try, best first, for values that must share one."""
    own = [dtype_from_numpy(v.array.dtype) for v in values if v.array is not None]
    kind = max([v.kind for v in values if v.kind], default=None)
    preferred = [default] if default and (not allowed or default in allowed) else []
    if own:
        stored_alike = [
            dtype
            for dtype in allowed
            if dtype.struct_code and dtype.struct_code == own[0].struct_code
        ]
        same_kind = [d for d in (*preferred, *allowed) if d.kind is own[0].kind]
        fitting = [dtype for dtype in own if not allowed or dtype in allowed]
        return fitting or stored_alike or same_kind or own
    if kind is None:
        return preferred or candidates([Data((), Kind.FLOAT)], allowed)
    # A default of a wider kind stands: whole numbers suit an op that expects floats.
    if kind not in (Kind.INT, Kind.FLOAT, Kind.COMPLEX):
        preferred = []
    preferred = [dtype for dtype in preferred if kind <= dtype.kind <= Kind.COMPLEX]
    for wider, natural in _NATURAL.items():
        if wider is kind or kind < wider <= Kind.COMPLEX:
            found = [d for d in natural if not allowed or d in allowed]
            if found := found or [dtype for dtype in allowed if dtype.kind is wider]:
                return preferred + found
    return [*(allowed or _NATURAL[kind])]


def to_tensor(data: Data, dtype: DType, *, may_round: bool = False) -> EagerTensor:
    """`may_round` lets the floats of a NumPy array round, as Python's always may."""
    is_text = data.kind is Kind.STRING
    if dtype.kind is Kind.HANDLE or (data.kind and is_text != (dtype is DType.STRING)):
        given = "strings" if is_text else "numbers"
        raise ConversionError(f"{given} cannot become a {dtype} tensor")
    if data.array is not None:
        return _from_array(data.array, dtype, may_round)
    if dtype is DType.STRING:
        return from_content(dtype, data.shape, list(map(as_bytes, data.items)))
    return from_content(dtype, data.shape, pack(data.items, dtype))


def convert(value: Any, dtype: DType) -> EagerTensor:
    # 0.0 and -0.0 would be one key.
    if type(value) is int or (type(value) is float and value):
        return _scalar(value, dtype)
    return to_tensor(examine(value), dtype)


@lru_cache(maxsize=256, typed=True)
def _scalar(value: float, dtype: DType) -> EagerTensor:
    return to_tensor(examine(value), dtype)


def first_fit(values: Sequence[Data], dtypes: Sequence[DType]) -> list[EagerTensor]:
    """The values in the first of `dtypes` that holds them all."""
    for dtype in dtypes[:-1]:
        try:
            return [to_tensor(data, dtype) for data in values]
        except ConversionError:
            continue
    return [to_tensor(data, dtypes[-1]) for data in values]


def as_bytes(value: object) -> bytes:
    if isinstance(value, bytes):
        return value
    if not isinstance(value, str):
        raise ConversionError(f"expected str or bytes, not {value!r}")
    try:
        return value.encode(errors="surrogateescape")
    except UnicodeEncodeError as problem:
        raise ConversionError(f"a string has no UTF-8 form: {problem}") from None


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
    # This type has no infinity or NaN, so overflow gives its largest value.
    limit = 6 if dtype is DType.FLOAT4_E2M1FN else math.inf
    return all(
        before == after
        or (math.isnan(before) and math.isnan(after))
        or (math.isfinite(after) and after != 0 and abs(before) < limit)
        for before, after in ((given.real, kept.real), (given.imag, kept.imag))
    )


def _loss(value: object, dtype: DType, hint: str = "") -> ConversionError:
    huge = isinstance(value, int) and value.bit_length() > 256
    shown = "an integer this large" if huge else repr(value)
    return ConversionError(f"{dtype} cannot hold {shown}{hint}")


def _from_array(array: NDArray[Any], dtype: DType, may_round: bool) -> EagerTensor:
    if array.nbytes <= _SMALL_ARRAY and array.dtype == numpy_dtype(dtype):
        return from_content(dtype, array.shape, array.tobytes())
    storage = Storage.allocate(dtype, array.shape)
    target = storage.numpy(read_only=False)
    if array.dtype == target.dtype:
        target[...] = array
    else:
        _cast(array, target, dtype, may_round)
    return storage.tensor()


def _cast(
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


def coerce(value: Any, spec: TensorSpec, subject: str) -> Tensor:
    """The tensor for a feed or an argument, which TensorFlow takes on trust."""
    try:
        tensor = value if isinstance(value, Tensor) else convert(value, spec.dtype)
    except HoldsTensors:
        raise ConversionError(f"{subject}: stack the list's tensors first") from None
    except ConversionError as error:
        raise ConversionError(f"{subject}: {error.message}") from None
    if tensor.dtype is not spec.dtype:
        raise ConversionError(f"{subject} must be {spec.dtype}, not {tensor.dtype}")
    wanted, found = spec.shape, tensor._known_shape()
    if wanted is None or found is None:
        return tensor
    sizes = zip(wanted, found, strict=False)
    if len(wanted) != len(found) or any(a != b and -1 not in (a, b) for a, b in sizes):
        raise ConversionError(f"{subject} must have the shape {wanted}, not {found}")
    return tensor
