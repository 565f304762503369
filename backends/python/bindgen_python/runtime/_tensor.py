"""What eager and graph tensors have in common."""

from __future__ import annotations

import math
import operator
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, Self, TypeAlias

from ._dtypes import DType
from .errors import ConversionError, FailedPreconditionError

if TYPE_CHECKING:
    from numpy.typing import DTypeLike as NumPyDTypeLike
    from numpy.typing import NDArray

    from ._nodes import Operation

MAX_RANK = 254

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

    __slots__ = ("dtype",)

    dtype: DType

    def __init__(self) -> None:
        raise TypeError("make a tensor with constant() or with an op")

    @property
    def _elements(self) -> tuple[TensorSpec, ...] | None:
        """Tensors that can hold elements have a slot in place of this."""
        return None

    @_elements.setter
    def _elements(self, elements: tuple[TensorSpec, ...] | None) -> None:
        pass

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


class TensorLiteral(NamedTuple):
    """The default of a tensor attr, which needs no TensorFlow until it is used."""

    dtype: DType
    shape: tuple[int, ...]
    content: bytes | tuple[bytes, ...]
