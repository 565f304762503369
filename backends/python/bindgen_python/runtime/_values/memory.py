"""Tensors that have a value, and the ways in and out of their memory."""

from __future__ import annotations

import ctypes
import math
import mmap
import struct
import sys
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from types import MethodType
from typing import TYPE_CHECKING, Any, Self

from .._library.c import (
    Finalized,
    Owned,
    checked,
    finalizer,
    lacks,
    lib,
    new_buffer,
    read,
    ready,
    text,
)
from .._library.context import may_have_accelerator
from .._library.fields import Dim, TensorProto, TensorShapeProto
from .._library.proto import bytes_field, int_field
from .._library.quick import quick
from ..errors import ConversionError, ResourceExhaustedError, UnimplementedError
from .dtypes import DType, Kind, array_type, dtype_from_code
from .tensor import Tensor, TensorSpec, new_key

if TYPE_CHECKING:
    from numpy.typing import NDArray


_MAX_NUMPY_RANK = 32
_LONGEST_REPR = 2000
_SMALL_COPY = 2**12
_WORTH_LARGE_PAGES = 4 << 20


class EagerTensor(Tensor, Finalized):
    """Made by `own`."""

    __slots__ = ("_handle", "_key", "_shape", "dtype")

    _handle: int
    _shape: tuple[int, ...] | None

    if not TYPE_CHECKING:
        __init__ = object.__init__  # one in Python would take longer than all of `own`

    def _known_shape(self) -> tuple[int, ...]:
        if self._shape is None:
            c, handle = quick(), ready(self._handle)
            sizes: tuple[int, ...] = ()
            axis = c.rank(handle, c.unread_status)
            while axis > 0:
                axis -= 1
                sizes = (c.size(handle, axis, c.unread_status), *sizes)
            self._shape = sizes
        return self._shape

    @property
    def device(self) -> str:
        return text(checked(lib.TFE_TensorHandleBackingDeviceName, self._handle))

    def storage(self) -> Storage:
        pointer = checked(lib.TFE_TensorHandleResolve, self._handle)
        return Storage(pointer, self.dtype, self._known_shape())

    def numpy(self) -> NDArray[Any]:
        small = _small_array(self.dtype, self._shape or self._known_shape())
        if not small or may_have_accelerator():
            return self.storage().numpy()
        c, (memory_at, array_of) = quick(), small
        return array_of(memory_at(c.address(ready(self._handle), c.unread_status)).raw)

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

        prefix = "Tensor("
        values = np.array2string(
            self.numpy(), separator=", ", prefix=prefix, threshold=100
        )
        if len(values) > _LONGEST_REPR:
            values = values[: _LONGEST_REPR // 4] + " ..."
        return f"{prefix}{values}, {details})"


@lru_cache(maxsize=1 << 10)
def _small_array(
    dtype: DType, shape: tuple[int, ...]
) -> tuple[Callable[[int], Any], Callable[[bytes], NDArray[Any]]] | None:
    """How to copy a few elements, which costs less than the objects behind a view."""
    size = math.prod(shape) * dtype.itemsize
    if not (0 < size <= _SMALL_COPY and dtype.struct_code):
        return None
    np, numpy_dtype, _ = array_type(dtype)
    return (ctypes.c_char * size).from_address, partial(np.ndarray, shape, numpy_dtype)


class HandleTensor(EagerTensor):
    """A resource or variant."""

    __slots__ = ("_elements", "_has_value", "_keepers", "_value_spec")

    #: What must live for as long as the handle can be used.
    _keepers: frozenset[Any]

    @property
    def device(self) -> str:
        return text(checked(lib.TFE_TensorHandleDeviceName, self._handle))


def own(
    handle: int, dtype: DType, elements: tuple[TensorSpec, ...] | None = None
) -> EagerTensor:
    """The tensor that deletes `handle` when it dies."""
    if dtype.itemsize:
        tensor = EagerTensor()
        tensor.__del__, tensor._key = MethodType(quick().delete_handle, handle), 0
    else:
        tensor = HandleTensor()
        # An iterator waits for its threads, which may be waiting for the GIL.
        tensor.__del__ = finalizer(("TFE_DeleteTensorHandle", handle))
        tensor._elements, tensor._key, tensor._value_spec = elements, new_key(), None
        tensor._has_value, tensor._keepers = False, frozenset()
    tensor._handle, tensor.dtype, tensor._shape = handle, dtype, None
    return tensor


@cache
def require_dtype(dtype: DType) -> int:
    """Its number. TensorFlow ends the process on a dtype that it does not know."""
    if dtype.kind < Kind.STRING and not lib.TF_DataTypeSize(dtype.value):
        raise UnimplementedError(lacks(f"dtype {dtype}"))
    return int(dtype.value)


def _allocate(dtype: DType, shape: tuple[int, ...]) -> int:
    """A new `TF_Tensor`. It needs no eager context, which would start the devices."""
    if dtype is DType.STRING:
        # Unlike TF_AllocateTensor's, this tensor frees its strings when it dies.
        return _parse(_empty_strings(shape))
    size, rank = math.prod(shape) * dtype.itemsize, len(shape)
    if size >= 2**63:
        raise _no_memory(shape)
    sizes = struct.pack(f"{rank}q", *shape)
    return int(quick().allocate(require_dtype(dtype), sizes, rank, ready(size)))


@lru_cache(maxsize=64)
def _empty_strings(shape: tuple[int, ...]) -> Owned:
    dims = [bytes_field(TensorShapeProto.dim, int_field(Dim.size, n)) for n in shape]
    data = bytes_field(TensorProto.tensor_shape, b"".join(dims))
    return new_buffer(int_field(TensorProto.dtype, DType.STRING.value) + data)


def _parse(message: Owned) -> int:
    tensor = int(quick().allocate(DType.BOOL._value_, None, 0, ready(1)))
    try:
        checked(lib.TF_TensorFromProto, message._as_parameter_, tensor)
    except BaseException:
        lib.TF_DeleteTensor(tensor)
        raise
    return tensor


def _ask_for_large_pages(address: int, size: int) -> None:
    """Filling new memory a small page at a time takes five times as long."""
    if sys.platform == "linux":
        start = address + -address % mmap.PAGESIZE
        span = ctypes.c_void_p(start), ctypes.c_size_t(address + size - start)
        ctypes.CDLL(None).madvise(*span, mmap.MADV_HUGEPAGE)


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
        self.__del__ = partial(lib.TF_DeleteTensor, pointer)
        self.dtype = dtype or dtype_from_code(lib.TF_TensorType(pointer))
        if shape is None:
            rank = lib.TF_NumDims(pointer)
            shape = tuple([lib.TF_Dim(pointer, i) for i in range(rank)])
        self.shape = shape
        # An empty tensor may have no buffer, and asking for its data would crash.
        self.address: int = 0 if 0 in shape else lib.TF_TensorData(pointer)

    @classmethod
    def allocate(cls, dtype: DType, shape: tuple[int, ...]) -> Self:
        storage = cls(_allocate(dtype, shape), dtype, shape)
        if not storage.address and 0 not in shape:
            raise _no_memory(shape)
        if (size := math.prod(shape) * dtype.itemsize) >= _WORTH_LARGE_PAGES:
            _ask_for_large_pages(storage.address, size)
        return storage

    @classmethod
    def from_proto(cls, data: bytes) -> Self:
        """From a serialized `TensorProto`."""
        return cls(_parse(new_buffer(data)))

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
    c, tensor = quick(), ready(_allocate(dtype, shape))
    try:
        if content:
            if not (address := c.data(tensor)):
                raise _no_memory(shape)
            write(address, content)
        result = own(c.new_handle(tensor, c.unread_status), dtype)
        result._shape = shape
        return result
    finally:
        c.delete_shared_tensor(tensor)


def write(address: int, content: bytes | Sequence[bytes]) -> None:
    """Fills a tensor's memory with raw bytes, or with strings."""
    if isinstance(content, bytes):
        ctypes.memmove(address, content, len(content))
        return
    copy, step = quick().copy_string, DType.STRING.itemsize
    for string in content:
        copy(ready(address), string, ready(len(string)))
        address += step


def _no_memory(shape: tuple[int, ...]) -> ResourceExhaustedError:
    return ResourceExhaustedError(f"no memory for a tensor of shape {shape}")
