"""What eager and graph tensors have in common, and the nodes between the latter."""

from __future__ import annotations

import ctypes
import math
import operator
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, Self, TypeAlias

from .._library.c import Port, fetch_bytes, lib, text
from .._library.proto import Message
from ..errors import ConversionError, FailedPreconditionError
from .dtypes import DType

if TYPE_CHECKING:
    from numpy.typing import DTypeLike as NumPyDTypeLike
    from numpy.typing import NDArray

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


class Operation:
    """A node of a graph."""

    __slots__ = ("_node", "graph")

    def __init__(self, graph: Any, node: int) -> None:
        self.graph = graph
        self._node = node

    @property
    def name(self) -> str:
        return text(lib.TF_OperationName(self._node))

    @property
    def type(self) -> str:
        """The name of the op, such as `MatMul`."""
        return text(lib.TF_OperationOpType(self._node))

    @property
    def device(self) -> str:
        return text(lib.TF_OperationDevice(self._node))

    @property
    def inputs(self) -> list[Tensor]:
        count = lib.TF_OperationNumInputs(self._node)
        ports = [lib.TF_OperationInput(Port(self._node, i)) for i in range(count)]
        return [self.graph._tensor(port) for port in ports]

    @property
    def outputs(self) -> list[Tensor]:
        count = lib.TF_OperationNumOutputs(self._node)
        return [self.graph._tensor(Port(self._node, i)) for i in range(count)]

    @property
    def control_inputs(self) -> list[Operation]:
        nodes = (ctypes.c_void_p * lib.TF_OperationNumControlInputs(self._node))()
        lib.TF_OperationGetControlInputs(self._node, nodes, len(nodes))
        return [Operation(self.graph, node) for node in nodes]

    @property
    def attrs(self) -> dict[str, Any]:
        """Every attr, as `get_attr` gives it."""
        names = Message(self.to_node_def()).mapping(5)
        return {name: self.get_attr(name) for name in names}

    def get_attr(self, name: str) -> Any:
        """The value of an attr, by its name in the op's definition.

        A string is bytes, a function is its name, and a shape is a tuple with -1
        for an unknown size, or None for an unknown rank. A list is a `list`.
        """
        return self.graph._attr(self, name)

    def to_node_def(self) -> bytes:
        """The serialized `NodeDef`."""
        return fetch_bytes(lib.TF_OperationToNodeDef, self._node)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Operation) and self._node == other._node

    def __hash__(self) -> int:
        return hash(self._node)

    def __repr__(self) -> str:
        return f"Operation({self.name!r}, type={self.type})"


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
