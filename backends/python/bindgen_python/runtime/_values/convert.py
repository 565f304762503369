"""Turns Python and NumPy values into tensors."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from .._constants import MAX_RANK
from ..errors import ConversionError
from .dtypes import DType, Kind, dtype_from_numpy, numpy_dtype
from .lossless import FloatLoss, cast_array, pack, require_exact
from .memory import EagerTensor, Storage, from_trusted, write
from .tensor import SHARED, Tensor, TensorSpec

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
_SHORT_STRING = 64
_SHORT_LIST = 8
INT32_RANGE = range(-(2**31), 2**31)
# Filled as arrays arrive, since NumPy loads only then: its plain array and scalar
# types, and the dtype whose bytes are the same as each of its own.
_ARRAY_TYPES: set[type] = set()
_EXACT: dict[object, DType] = {}


class HoldsTensors(Exception):
    """A list has tensors in it, so an op must stack them."""


class Data(NamedTuple):
    """A value that is not yet a tensor: Python scalars, or else a NumPy array."""

    shape: tuple[int, ...]
    kind: Kind | None  # None when there are no elements to tell
    items: Sequence[Any] = ()
    array: NDArray[Any] | None = None
    #: The arrays and scalars of floats that NumPy gave, in lists beside other values.
    floats: Sequence[Any] = ()
    #: The array was made of NumPy's scalars, whose floats may round as Python's do.
    is_of_scalars: bool = False


def is_sequence(value: object) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def examine(value: Any) -> Data:
    if kind := SCALAR_KINDS.get(type(value)):
        return Data((), kind, (value,))
    if hasattr(value, "__array__") and not isinstance(value, type):
        return _examine_array(value)
    shape: list[int] = []
    items = [value]
    floats: list[Any] = []
    while True:
        types = set(map(type, items))
        if not types or not types <= {list, tuple}:
            if types <= SCALAR_KINDS.keys():
                return Data(tuple(shape), _widest(types), items, None, floats)
            if not types <= {list, tuple, *SCALAR_KINDS}:
                if _are_alike_arrays(items):
                    return _examine_array(items, shape)
                items = [_plain(item, floats) for item in items]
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
    if not all(hasattr(type(item), "__array_interface__") for item in items):
        return False
    interfaces = [item.__array_interface__ for item in items]
    forms = {(each["typestr"], each["shape"]) for each in interfaces}
    return len(forms) == 1 and forms.pop()[0][1] not in "OSU"


def _plain(item: Any, floats: list[Any]) -> Any:
    """The same value as a built-in scalar or list. `floats` gets NumPy's floats."""
    if type(item) in SCALAR_KINDS:
        return item
    if isinstance(item, str):
        return str.encode(item, errors="surrogateescape")
    if isinstance(item, os.PathLike):
        return os.fsencode(item)
    if isinstance(item, bytes | bytearray):
        return bytes(item)
    if hasattr(item, "__array__") and not isinstance(item, type):
        import numpy as np

        array = np.asarray(item)
        # This also refuses dates, which would pass for numbers.
        if dtype_from_numpy(array.dtype).kind in (Kind.FLOAT, Kind.COMPLEX):
            floats.append(item if isinstance(item, np.generic) else array)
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
    _ARRAY_TYPES.add(np.ndarray)
    if dtype is not DType.STRING:
        _ARRAY_TYPES.add(array.dtype.type)
        _EXACT[numpy_dtype(dtype)] = dtype
        first = value if outer_shape is None else value[0]
        return Data(
            array.shape, dtype.kind, (), array, (), isinstance(first, np.generic)
        )
    return examine(array.tolist()) if array.size else Data(array.shape, Kind.STRING)


def _own_dtypes(values: Sequence[Data]) -> list[DType]:
    """Among floats the widest array decides, since their values must not."""
    found = [(v.array.dtype, v.is_of_scalars) for v in values if v.array is not None]
    found += [
        (it.dtype, False) for v in values for it in v.floats if v.kind is Kind.FLOAT
    ]
    own = [(dtype_from_numpy(dtype), is_scalar) for dtype, is_scalar in found]
    if any(dtype.carries_gradient for dtype, _ in own):
        own.sort(key=lambda it: (-it[0].kind, it[1], -it[0].itemsize))
    return [dtype for dtype, _ in own]


def candidates(
    values: Sequence[Data], allowed: Sequence[DType] = (), default: DType | None = None
) -> list[DType]:
    """The dtypes to try, best first, for values that must share one."""
    own = _own_dtypes(values)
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
    _check_kind(data, dtype)
    if data.array is None:
        return from_trusted(dtype, data.shape, _content(data, dtype, may_round))
    if _is_small_and_exact(data.array, dtype):
        return from_trusted(dtype, data.shape, data.array.tobytes())
    storage = Storage.allocate(dtype, data.shape)
    _copy(data.array, storage, may_round or data.is_of_scalars)
    return storage.tensor()


def fill(data: Data, dtype: DType, allocate: Callable[[], Storage]) -> None:
    """Like `to_tensor`, into memory from elsewhere."""
    _check_kind(data, dtype)
    if data.array is None:
        content = _content(data, dtype, may_round=False)
        storage = allocate()
        write(storage.address, content)
    else:
        _copy(data.array, allocate(), may_round=False)


def _check_kind(data: Data, dtype: DType) -> None:
    is_text = data.kind is Kind.STRING
    if dtype.kind is Kind.HANDLE or (data.kind and is_text != (dtype is DType.STRING)):
        given = "strings" if is_text else "numbers"
        raise ConversionError(f"{given} cannot become a {dtype} tensor")


def _content(data: Data, dtype: DType, may_round: bool) -> bytes | list[bytes]:
    if dtype is DType.STRING:
        return list(map(as_bytes, data.items))
    content = pack(data.items, dtype)
    for array in () if may_round else data.floats:
        if array.ndim:
            require_exact(array.ravel().tolist(), dtype)
    return content


def convert(value: Any, dtype: DType) -> EagerTensor:
    kind = type(value)
    if kind is int or kind is bool or (kind is float and value):
        return _remembered(value, dtype)
    if kind is float:  # 0.0 and -0.0 would be one key
        return _remembered(value, dtype, math.copysign(1, value))
    if (kind is str or kind is bytes) and len(value) <= _SHORT_STRING:
        return _remembered(value, dtype)
    if (
        (kind is list or kind is tuple)
        and len(value) <= _SHORT_LIST
        and {*map(type, value)} <= {int}
    ):
        return _remembered(tuple(value), dtype)
    if kind in _ARRAY_TYPES:
        if _is_small_and_exact(value, dtype):
            return from_trusted(dtype, value.shape, value.tobytes())
        if dtype is DType.STRING and value.dtype.hasobject:  # as `numpy()` gives them
            items = value.ravel().tolist()
            if set(map(type, items)) == {bytes}:
                return from_trusted(dtype, value.shape, items)
    return to_tensor(examine(value), dtype)


@lru_cache(maxsize=1024, typed=True)
def _remembered(value: object, dtype: DType, sign: float = 0) -> EagerTensor:
    tensor = to_tensor(examine(value), dtype)
    tensor._key = SHARED
    return tensor


def _is_small_and_exact(array: NDArray[Any], dtype: DType) -> bool:
    return array.nbytes <= _SMALL_ARRAY and _EXACT.get(array.dtype) is dtype


def first_fit(values: Sequence[Data], dtypes: Sequence[DType]) -> list[EagerTensor]:
    """The values in the first of `dtypes` that holds them all."""
    for dtype in dtypes[:-1]:
        try:
            return [to_tensor(data, dtype) for data in values]
        except FloatLoss as loss:
            if dtype.carries_gradient:
                hint = "give a wider dtype"
                raise ConversionError(f"{loss.message}; {hint}") from None
        except ConversionError:
            continue
    return [to_tensor(data, dtypes[-1]) for data in values]


def as_bytes(value: object) -> bytes:
    if isinstance(value, bytes):
        return value
    if isinstance(value, os.PathLike):
        return os.fsencode(value)
    if not isinstance(value, str):
        raise ConversionError(f"expected str or bytes, not {value!r}")
    try:
        return value.encode(errors="surrogateescape")
    except UnicodeEncodeError as problem:
        raise ConversionError(f"a string has no UTF-8 form: {problem}") from None


def _copy(array: NDArray[Any], storage: Storage, may_round: bool) -> None:
    target = storage.numpy(read_only=False)
    if array.dtype == target.dtype:
        target[...] = array
    else:
        cast_array(array, target, storage.dtype, may_round)


def coerce(value: Any, spec: TensorSpec, subject: str) -> Tensor:
    """The tensor for a feed or an argument, which TensorFlow takes on trust."""
    try:
        if not isinstance(value, Tensor):
            tensor: Tensor = convert(value, spec.dtype)
        else:
            tensor = (
                value._resource() if spec.dtype is DType.RESOURCE else value._value()
            )
    except HoldsTensors:
        raise ConversionError(f"{subject}: stack the list's tensors first") from None
    except ConversionError as error:
        raise ConversionError(f"{subject}: {error.message}") from None
    if tensor.dtype is not spec.dtype:
        raise ConversionError(f"{subject} must be {spec.dtype}, not {tensor.dtype}")
    wanted = spec.shape
    if wanted is not None and not fits(wanted, found := tensor._known_shape()):
        raise ConversionError(f"{subject} must have the shape {wanted}, not {found}")
    return tensor


def fits(first: Any, second: Any) -> bool:
    """Whether two shapes agree wherever both are known."""
    if first == second or first is None or second is None:
        return True
    sizes = zip(first, second, strict=False)
    return len(first) == len(second) and all(a == b or -1 in (a, b) for a, b in sizes)
