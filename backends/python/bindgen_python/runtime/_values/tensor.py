"""What eager and graph tensors have in common, and the nodes between the latter."""

from __future__ import annotations

import ctypes
import itertools
import math
import operator
import os
from collections.abc import Iterator, Sequence
from types import EllipsisType
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, Self, TypeAlias

from .._constants import MAX_RANK
from .._library.c import Port, fetch_bytes, lib, text
from .._library.fields import NodeDef
from .._library.proto import Message
from ..errors import ConversionError, FailedPreconditionError
from .dtypes import DType, DTypeLike
from .operators import Operators

if TYPE_CHECKING:
    from numpy.typing import DTypeLike as NumPyDTypeLike
    from numpy.typing import NDArray

new_key = itertools.count(1).__next__
#: The key of a constant that many calls share.
SHARED = -1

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


class Tensor(Operators["TensorLike", "Tensor"]):
    """A value, or in a graph the promise of one. Ops and `constant` make tensors."""

    __slots__ = ()

    dtype: DType
    #: Tells it from all others on a tape. An eager tensor has 0 until it needs one.
    _key: Any
    #: Of a variable's handle: its value's dtype and shape, if they cannot change.
    _value_spec: TensorSpec | None = None
    #: Whether it is known to be the handle of a variable that has been assigned.
    _has_value: bool = False
    #: Has NumPy leave `array + tensor` to the tensor.
    __array_priority__ = 100

    def __hash__(self) -> int:
        return id(self) >> 4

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

    def _value(self) -> Tensor:
        """The eager or graph tensor that an op takes for this one."""
        return self

    def _resource(self) -> Tensor:
        """The same, where the op takes a resource."""
        return self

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
    def ndim(self) -> int:
        """The number of dimensions."""
        return len(self.shape)

    @property
    def size(self) -> int:
        """The number of elements."""
        if -1 in (shape := self.shape):
            raise FailedPreconditionError(f"the size of {self!r} is not known")
        return math.prod(shape)

    @property
    def T(self) -> Tensor:
        """The tensor with its dimensions reversed."""
        return self._operations["transpose"](self, [*reversed(range(self.ndim))])

    @property
    def mT(self) -> Tensor:
        """The tensor with its last two dimensions swapped."""
        *batch, rows, columns = range(self.ndim)
        return self._operations["transpose"](self, [*batch, columns, rows])

    def astype(self, dtype: DTypeLike) -> Tensor:
        """The tensor cast to another dtype."""
        return self._operations["cast"](self, dtype)

    def __getitem__(self, index: Index | tuple[Index, ...]) -> Tensor:
        return self._operations["[]"](self, index)

    def __len__(self) -> int:
        shape = self._known_shape()
        if not shape or shape[0] < 0:
            raise TypeError(f"{self!r} has no known first dimension")
        return shape[0]

    def __iter__(self) -> Iterator[Tensor]:
        return map(self._value().__getitem__, range(len(self)))

    def __contains__(self, value: TensorLike) -> bool:
        return bool(self._operations["=="](self, value).numpy().any())

    def __pos__(self) -> Tensor:
        return self._value()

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
        """The value, read-only. A large one is a view, and strings are bytes."""
        raise FailedPreconditionError(f"{self!r} has no value until a session runs it")

    def __array__(
        self, dtype: NumPyDTypeLike | None = None, copy: bool | None = None
    ) -> NDArray[Any]:
        value = self.numpy()
        result = value if dtype is None else value.astype(dtype, copy=False)
        if copy is False and (result is not value or self.dtype is DType.STRING):
            raise ValueError("this conversion needs a copy")
        return result.copy() if copy and result is value else result

    def __dlpack__(self, **options: Any) -> Any:
        value = self.numpy()
        # A consumer of the first DLPack cannot be told that the memory is read-only.
        if options.get("max_version") is None and options.get("copy") is not False:
            value = value.copy()
        return value.__dlpack__(**options)

    def __dlpack_device__(self) -> tuple[int, int]:
        return 1, 0  # the host, to which `numpy` brings the value

    def item(self) -> Any:
        """The one element, as a Python value."""
        return self.numpy().item()

    def tolist(self) -> Any:
        """The value as nested lists of Python values."""
        return self.numpy().tolist()

    def __format__(self, spec: str) -> str:
        return format(self.item(), spec) if spec else str(self)

    def __bool__(self) -> bool:
        return bool(self.item())

    def __int__(self) -> int:
        return int(self.item())

    def __float__(self) -> float:
        return float(self.item())

    def __complex__(self) -> complex:
        return complex(self.item())

    def __index__(self) -> int:
        return operator.index(self.numpy())

    # A second object with the same handle would free it twice.
    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        if self.dtype is DType.RESOURCE:
            raise TypeError("a resource cannot be copied, but a Variable can")
        return self


class StandIn(Tensor):
    """Becomes a tensor each time that an op takes it."""

    __slots__ = ()

    def _form(self) -> object:
        """What a prepared call must agree on. TypeError if there can be none."""
        raise TypeError

    def numpy(self) -> NDArray[Any]:
        return self._value().numpy()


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
        names = Message(self.to_node_def()).entries(NodeDef.attr)
        return {name: self.get_attr(name) for name in sorted(names)}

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
    Tensor
    | SupportsArray
    | complex
    | str
    | bytes
    | os.PathLike[str]
    | Sequence["TensorLike"]
)
Index: TypeAlias = int | slice | EllipsisType | SupportsArray | Sequence["Index"] | None


class TensorLiteral(NamedTuple):
    """The default of a tensor attr, which needs no TensorFlow until it is used."""

    dtype: DType
    shape: tuple[int, ...]
    content: bytes | tuple[bytes, ...]
