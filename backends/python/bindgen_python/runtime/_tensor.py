"""Tensors, and the ways in and out of their memory."""

from __future__ import annotations

import ctypes
import math
import operator
import struct
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, Self, TypeAlias

from ._c import Owned, checked, lib, read, text
from ._context import context
from ._dtypes import DType, Kind, dtype_from_code, numpy_dtype
from .errors import ConversionError, FailedPreconditionError, ResourceExhaustedError

if TYPE_CHECKING:
    from numpy.typing import DTypeLike as NumPyDTypeLike
    from numpy.typing import NDArray

    from ._nodes import Operation

MAX_RANK = 254
_MAX_NUMPY_RANK = 32

#: Sizes, with -1 or None for an unknown one. None by itself is an unknown rank.
ShapeLike: TypeAlias = Sequence[int | None] | None


class TensorSpec(NamedTuple):
    """What is known of a tensor before it has a value."""

    dtype: DType
    shape: ShapeLike = None
    #: Of a dataset, variable, table or queue: the components of what it holds.
    elements: tuple[TensorSpec, ...] | None = None


def as_shape(value: Any) -> tuple[int, ...] | None:
    """Checks a shape, since TensorFlow ends the process on an impossible one."""
    if value is None:
        return None
    try:
        shape = tuple([-1 if size is None else as_int(size) for size in value])
    except TypeError:
        raise ConversionError(f"{value!r} is not a shape") from None
    if len(shape) > MAX_RANK:
        raise ConversionError(f"a shape has at most {MAX_RANK} dimensions")
    if min(shape, default=0) < -1:
        raise ConversionError(f"the shape {shape} has a negative size")
    if math.prod([size for size in shape if size > 0]) >= 2**63:
        raise ConversionError(f"the shape {shape} has too many elements")
    return shape


def as_int(value: Any) -> int:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return operator.index(value)


class Tensor:
    """A value, or in a graph the promise of one. Ops and `constant` make tensors."""

    __slots__ = ("_elements", "dtype")

    dtype: DType
    _elements: tuple[TensorSpec, ...] | None

    def __init__(self) -> None:
        raise TypeError("make a tensor with constant() or with an op")

    def _known_shape(self) -> tuple[int, ...] | None:
        raise NotImplementedError

    @property
    def spec(self) -> TensorSpec:
        """The dtype and what is known of the shape."""
        return TensorSpec(self.dtype, self._known_shape(), self._elements)

    @property
    def shape(self) -> tuple[int, ...]:
        """The sizes. In a graph -1 is an unknown size, and an unknown rank raises."""
        shape = self._known_shape()
        if shape is None:
            raise FailedPreconditionError(f"the rank of {self!r} is not known")
        return shape

    @property
    def device(self) -> str:
        """Where the value is, or in a graph the device that was asked for."""
        return self.operation.device

    @property
    def operation(self) -> Operation:
        """The node that makes this tensor, in a graph."""
        raise FailedPreconditionError("an eager tensor belongs to no graph")

    @property
    def name(self) -> str:
        """`node:index`, in a graph."""
        raise FailedPreconditionError("an eager tensor has no name")

    def numpy(self) -> NDArray[Any]:
        """The value. Numbers are a read-only view, not a copy; strings are bytes."""
        raise FailedPreconditionError(f"{self!r} has no value until a session runs it")

    def __array__(
        self, dtype: NumPyDTypeLike | None = None, copy: bool | None = None
    ) -> NDArray[Any]:
        value = self.numpy()
        result = value if dtype is None else value.astype(dtype, copy=False)
        if copy is False and (result is not value or self.dtype is DType.STRING):
            raise ValueError("this conversion needs a copy")
        return result.copy() if copy and result is value else result

    def __bool__(self) -> bool:
        return bool(self.numpy().item())

    def __int__(self) -> int:
        return int(self.numpy().item())

    def __float__(self) -> float:
        return float(self.numpy().item())

    def __index__(self) -> int:
        return operator.index(self.numpy())

    # A second object with the same handle would free it twice.
    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


class SupportsArray(Protocol):
    """What NumPy can read: its own arrays and scalars, and others' tensors."""

    def __array__(self) -> Any: ...


TensorLike: TypeAlias = (
    Tensor | SupportsArray | complex | str | bytes | Sequence["TensorLike"]
)


class EagerTensor(Tensor):
    __slots__ = ("_handle", "_shape")

    _delete: Any = None

    @classmethod
    def bind(cls) -> None:
        """Call this before making one. Globals may be gone when the last one dies."""
        if cls._delete is None:
            cls._delete = lib.TFE_DeleteTensorHandle

    def __init__(
        self, handle: int, dtype: DType, elements: tuple[TensorSpec, ...] | None = None
    ) -> None:
        self._handle = handle
        self.dtype = dtype
        self._elements = elements

    def __del__(self) -> None:
        self._delete(self._handle)

    def _known_shape(self) -> tuple[int, ...]:
        if not hasattr(self, "_shape"):
            rank = checked(lib.TFE_TensorHandleNumDims, self._handle)
            size = lib.TFE_TensorHandleDim
            self._shape = tuple([checked(size, self._handle, i) for i in range(rank)])
        return self._shape

    @property
    def device(self) -> str:
        return text(checked(lib.TFE_TensorHandleBackingDeviceName, self._handle))

    def storage(self) -> Storage:
        return Storage(checked(lib.TFE_TensorHandleResolve, self._handle))

    def numpy(self) -> NDArray[Any]:
        return self.storage().numpy()

    def __reduce__(self) -> tuple[Any, ...]:
        if self.dtype.kind is Kind.HANDLE:
            raise TypeError(f"a {self.dtype} tensor cannot be pickled")
        storage = self.storage()
        return from_content, (self.dtype, storage.shape, storage.content())

    def __repr__(self) -> str:
        shape = self.shape
        details = f"shape={shape}, dtype={self.dtype}"
        if self.dtype.kind is Kind.HANDLE or len(shape) > _MAX_NUMPY_RANK:
            return f"Tensor({details})"
        import numpy as np

        values = np.array2string(self.numpy(), separator=", ", prefix="Tensor(")
        return f"Tensor({values}, {details})"


class _View:
    """Shows a tensor's memory to NumPy, which keeps this object alive."""

    __slots__ = ("__array_interface__", "storage")

    def __init__(self, storage: Storage, interface: dict[str, object]) -> None:
        self.storage = storage
        self.__array_interface__ = interface


class Storage(Owned):
    """A tensor in host memory."""

    __slots__ = ("address", "dtype", "shape")

    def __init__(
        self,
        pointer: int,
        dtype: DType | None = None,
        shape: tuple[int, ...] | None = None,
    ) -> None:
        self._as_parameter_ = pointer
        self._delete = lib.TF_DeleteTensor
        self.dtype = dtype or dtype_from_code(lib.TF_TensorType(pointer))
        if shape is None:
            rank = lib.TF_NumDims(pointer)
            shape = tuple([lib.TF_Dim(pointer, i) for i in range(rank)])
        self.shape = shape
        # An empty tensor may have no buffer, and asking for its data would crash.
        self.address: int = 0 if 0 in shape else lib.TF_TensorData(pointer)

    @classmethod
    def allocate(cls, dtype: DType, shape: tuple[int, ...]) -> Self:
        # Unlike TF_AllocateTensor's, these tensors free their strings when they die.
        allocate = lib.TFE_AllocateHostTensor
        dims = struct.pack(f"{len(shape)}q", *shape)
        pointer = checked(allocate, context(), dtype._value_, dims, len(shape))
        storage = cls(pointer, dtype, shape)
        if not storage.address and 0 not in shape:
            raise ResourceExhaustedError(f"no memory for a tensor of shape {shape}")
        return storage

    def content(self) -> bytes | list[bytes]:
        """A copy of the raw bytes, or of each string."""
        start, step = self.address, self.dtype.itemsize
        size = math.prod(self.shape) * step
        if self.dtype is not DType.STRING:
            return read(start, size)
        data, length = lib.TF_StringGetDataPointer, lib.TF_StringGetSize
        return [read(data(it), length(it)) for it in range(start, start + size, step)]

    def numpy(self, *, read_only: bool = True) -> NDArray[Any]:
        import numpy as np

        dtype = numpy_dtype(self.dtype)
        if self.dtype is DType.STRING:
            return np.array(self.content(), dtype).reshape(self.shape)
        if not self.address:
            return np.empty(self.shape, dtype)
        interface = {
            "version": 3,
            "typestr": f"|V{dtype.itemsize}",  # the narrow types have no typestr
            "shape": self.shape,
            "data": (self.address, read_only),
        }
        return np.asarray(_View(self, interface)).view(dtype)

    def tensor(self) -> EagerTensor:
        """A tensor that shares this memory."""
        EagerTensor.bind()
        handle = checked(lib.TFE_NewTensorHandle, self._as_parameter_)
        return EagerTensor(handle, self.dtype)


def from_content(
    dtype: DType, shape: tuple[int, ...], content: bytes | Sequence[bytes]
) -> EagerTensor:
    """A tensor from raw bytes in row-major order, or from each string."""
    is_raw = isinstance(content, bytes)
    needed = math.prod(shape) * (dtype.itemsize if is_raw else 1)
    if dtype.kind is Kind.HANDLE or is_raw == (dtype is DType.STRING):
        raise ConversionError(f"a {dtype} tensor cannot be made from this content")
    if len(content) != needed or -1 in shape:
        raise ConversionError(f"the content does not fill the shape {shape}")
    storage = Storage.allocate(dtype, shape)
    if isinstance(content, bytes):
        ctypes.memmove(storage.address, content, needed)
    else:
        copy = lib.TF_StringCopy
        for index, string in enumerate(content):
            copy(storage.address + index * dtype.itemsize, string, len(string))
    return storage.tensor()


class TensorLiteral(NamedTuple):
    """The default of a tensor attr, which needs no TensorFlow until it is used."""

    dtype: DType
    shape: tuple[int, ...]
    content: bytes | tuple[bytes, ...]
