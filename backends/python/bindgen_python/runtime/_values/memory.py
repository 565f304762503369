"""Tensors that have a value, and the ways in and out of their memory."""

from __future__ import annotations

import ctypes
import math
import struct
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, Self

from .._library.c import Owned, checked, lib, read, ready, text, unchecked
from .._library.context import context
from .._library.quick import quick
from ..errors import ConversionError, ResourceExhaustedError
from .dtypes import DType, Kind, array_type, dtype_from_code
from .tensor import Tensor, TensorSpec

if TYPE_CHECKING:
    from numpy.typing import NDArray


_MAX_NUMPY_RANK = 32


class EagerTensor(Tensor):
    """Made by `own`."""

    __slots__ = ("_handle", "_shape")

    _handle: int
    _shape: tuple[int, ...] | None

    if not TYPE_CHECKING:
        __init__ = object.__init__  # one in Python would take longer than all of `own`

    def _known_shape(self) -> tuple[int, ...]:
        if self._shape is None:
            c, handle = quick(), ready(self._handle)
            sizes = []
            for axis in range(c.rank(handle, c.unread_status)):
                sizes.append(c.size(handle, axis, c.unread_status))
            self._shape = tuple(sizes)
        return self._shape

    @property
    def device(self) -> str:
        return text(checked(lib.TFE_TensorHandleBackingDeviceName, self._handle))

    def storage(self) -> Storage:
        pointer = checked(lib.TFE_TensorHandleResolve, self._handle)
        return Storage(pointer, self.dtype, self._known_shape())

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


class HandleTensor(EagerTensor):
    """A resource or variant."""

    __slots__ = ("_elements", "_free")

    _free: Callable[[HandleTensor], None]


@cache
def bind_deleters() -> None:
    """Call this before making a tensor. Globals may be gone when the last one dies."""

    def deleter(keep_gil: bool) -> Callable[[EagerTensor], None]:
        delete = unchecked("TFE_DeleteTensorHandle", keep_gil=keep_gil)
        as_pointer = ready

        def __del__(tensor: EagerTensor) -> None:
            delete(as_pointer(tensor._handle))

        return __del__

    EagerTensor.__del__ = deleter(keep_gil=True)  # type: ignore[attr-defined]
    # An iterator waits for its threads, which may be waiting to run a Python kernel.
    HandleTensor.__del__ = deleter(keep_gil=False)  # type: ignore[attr-defined]


def own(
    handle: int, dtype: DType, elements: tuple[TensorSpec, ...] | None = None
) -> EagerTensor:
    """The tensor that deletes `handle` when it dies."""
    if dtype.itemsize:
        tensor = EagerTensor()
    else:
        tensor = HandleTensor()
        tensor._elements = elements
    tensor._handle, tensor.dtype, tensor._shape = handle, dtype, None
    return tensor


class Storage(Owned):
    """A tensor in host memory. An array that views it keeps it alive."""

    __slots__ = ("__array_interface__", "address", "dtype", "shape")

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
            raise _no_memory(shape)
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
        np, dtype, typestr = array_type(self.dtype)
        if not self.address:
            array = np.empty(self.shape, dtype)
        elif dtype.hasobject:
            array = np.array(self.content(), dtype).reshape(self.shape)
        else:
            self.__array_interface__ = {
                "version": 3,
                "typestr": typestr,
                "shape": self.shape,
                "data": (self.address, read_only),
            }
            array = np.asarray(self)
        result: NDArray[Any] = array if array.dtype is dtype else array.view(dtype)
        return result

    def tensor(self) -> EagerTensor:
        """A tensor that shares this memory."""
        bind_deleters()
        return own(checked(lib.TFE_NewTensorHandle, self._as_parameter_), self.dtype)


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
    return from_trusted(dtype, shape, content)


def from_trusted(
    dtype: DType, shape: tuple[int, ...], content: bytes | Sequence[bytes]
) -> EagerTensor:
    """For content that is known to fit. It makes no `Storage`, to be quick."""
    bind_deleters()
    c, rank = quick(), len(shape)
    dims = struct.pack(f"{rank}q", *shape)
    tensor = ready(c.allocate(c.context, dtype._value_, dims, rank, c.unread_status))
    try:
        if content:
            if not (address := c.data(tensor)):
                raise _no_memory(shape)
            write(address, content)
        return own(c.new_handle(tensor, c.unread_status), dtype)
    finally:
        c.delete_shared_tensor(tensor)


def write(address: int, content: bytes | Sequence[bytes]) -> None:
    """Fills a tensor's memory with raw bytes, or with strings."""
    if isinstance(content, bytes):
        ctypes.memmove(address, content, len(content))
        return
    copy, step = lib.TF_StringCopy, DType.STRING.itemsize
    for string in content:
        copy(address, string, len(string))
        address += step


def _no_memory(shape: tuple[int, ...]) -> ResourceExhaustedError:
    return ResourceExhaustedError(f"no memory for a tensor of shape {shape}")
