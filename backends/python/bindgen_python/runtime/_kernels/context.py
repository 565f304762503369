"""One run of a kernel: its inputs, and its outputs."""

from __future__ import annotations

import ctypes
import math
import operator
import struct
from collections.abc import Sequence
from typing import Any, Generic, TypeAlias, TypeVar

from numpy.typing import NDArray

from .._library.c import checked, lib
from .._values.convert import HoldsTensors, examine, fill
from .._values.dtypes import DType, Kind, dtype_from_code
from .._values.memory import Storage
from .._values.tensor import TensorLike, as_shape
from ..errors import (
    ConversionError,
    FailedPreconditionError,
    InvalidArgumentError,
    ResourceExhaustedError,
)

Attrs = TypeVar("Attrs")

#: Numbers are a read-only view of TensorFlow's memory. Strings are `bytes` objects.
Array: TypeAlias = NDArray[Any]
#: An array of the output's dtype, or Python values. None for one that is set already.
Output: TypeAlias = TensorLike | None


class KernelContext(Generic[Attrs]):
    """Serves one call of `compute`. Indexes count each tensor of a list."""

    def __init__(self, pointer: int, attrs: Attrs) -> None:
        self.attrs = attrs
        self.input_count: int = lib.TF_NumInputs(pointer)
        self.output_count: int = lib.TF_NumOutputs(pointer)
        self._live_pointer: int | None = pointer
        self._shapes: dict[int, tuple[int, ...]] = {}
        self._allocated: dict[int, Array] = {}

    @property
    def _pointer(self) -> int:
        if self._live_pointer is None:
            raise FailedPreconditionError("this context's call of compute has ended")
        return self._live_pointer

    @property
    def step_id(self) -> int:
        """The same for all kernels of one run of a session or function."""
        return int(lib.TF_StepId(self._pointer))

    def input(self, index: int) -> Array:
        """An input, which stays valid after the call."""
        found: Any = (ctypes.c_void_p * 1)()
        index = _within(index, self.input_count, "input")
        checked(lib.TF_GetInput, self._pointer, index, found)
        return Storage(found[0]).numpy()

    def expected_output_dtype(self, index: int) -> DType:
        index = _within(index, self.output_count, "output")
        return dtype_from_code(lib.TF_ExpectedOutputDataType(self._pointer, index))

    def set_output(self, index: int, value: TensorLike) -> None:
        """Copies a value into an output. An array must have the output's dtype."""
        dtype = self.expected_output_dtype(index)
        try:
            data = examine(value)
            if data.array is not None and data.array.dtype != dtype.numpy:
                raise ConversionError(f"must be {dtype}, not {data.array.dtype}")
            fill(data, dtype, lambda: self._allocate(index, dtype, data.shape))
        except HoldsTensors:
            raise ConversionError(f"output {index}: stack its tensors first") from None
        except ConversionError as error:
            raise ConversionError(f"output {index}: {error.message}") from None

    def allocate_output(self, index: int, shape: Sequence[int]) -> Array:
        """Sets an output of numbers to memory that the kernel must fill: no copy."""
        dtype, sizes = self.expected_output_dtype(index), as_shape(shape)
        if dtype.kind > Kind.COMPLEX:
            raise InvalidArgumentError(f"a {dtype} output cannot be filled in place")
        if sizes is None or -1 in sizes:
            raise InvalidArgumentError(f"an output cannot have the shape {shape}")
        array = self._allocate(index, dtype, sizes).numpy(read_only=False)
        self._allocated[index] = array
        return array

    def _allocate(self, index: int, dtype: DType, shape: tuple[int, ...]) -> Storage:
        if index in self._shapes:
            raise InvalidArgumentError(f"output {index} is set already")
        size = math.prod(shape) * dtype.itemsize
        if size >= 2**63:
            raise ResourceExhaustedError(f"no memory for an output of shape {shape}")
        dims = struct.pack(f"{len(shape)}q", *shape)
        arguments = self._pointer, index, dtype.value, dims, len(shape), size
        storage = Storage(checked(lib.TF_AllocateOutput, *arguments), dtype, shape)
        self._shapes[index] = shape
        return storage

    def _settle(self, index: int, value: Output) -> None:
        if value is not None and value is not self._allocated.get(index):
            self.set_output(index, value)

    def _end(self) -> None:
        self._live_pointer = None
        for array in self._allocated.values():
            array.flags.writeable = False


def _within(index: int, count: int, what: str) -> int:
    index = operator.index(index)
    if not 0 <= index < count:
        # Not OutOfRangeError, which a dataset would take for the end of its data.
        raise InvalidArgumentError(
            f"{what} {index} is out of range: the op has {count}"
        )
    return index
