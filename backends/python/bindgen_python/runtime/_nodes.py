"""The nodes of a graph, and the tensors between them."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from ._attrs import TensorAttr, decode
from ._c import Port, c_string, checked, fetch_bytes, lib, text
from ._dtypes import REF_OFFSET, dtype_from_code
from ._memory import Storage
from ._proto import Message
from ._scope import current_scope, entered
from ._tensor import Tensor

if TYPE_CHECKING:
    from ._graph import Graph


class Operation:
    """A node of a graph."""

    __slots__ = ("_node", "graph")

    def __init__(self, graph: Graph, node: int) -> None:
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
        return [GraphTensor(self.graph, port) for port in ports]

    @property
    def outputs(self) -> list[Tensor]:
        count = lib.TF_OperationNumOutputs(self._node)
        return [GraphTensor(self.graph, Port(self._node, i)) for i in range(count)]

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
        key = c_string(name)
        data = fetch_bytes(
            lib.TF_OperationGetAttrValueProto, self._node, key, op=self.type
        )
        one, many = lib.TF_OperationGetAttrTensor, lib.TF_OperationGetAttrTensorList
        return decode(
            Message(data), TensorAttr(one, many, self._node, key), Storage.tensor
        )

    def to_node_def(self) -> bytes:
        """The serialized `NodeDef`."""
        return fetch_bytes(lib.TF_OperationToNodeDef, self._node)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Operation) and self._node == other._node

    def __hash__(self) -> int:
        return hash(self._node)

    def __repr__(self) -> str:
        return f"Operation({self.name!r}, type={self.type})"


class GraphTensor(Tensor):
    __slots__ = ("_elements", "graph", "is_ref", "port")

    def __init__(self, graph: Graph, port: Port) -> None:
        self.graph = graph
        self.port = port
        code = lib.TF_OperationOutputType(port)
        self.dtype = dtype_from_code(code)
        self.is_ref: bool = code > REF_OFFSET
        self._elements = None

    def _known_shape(self) -> tuple[int, ...] | None:
        graph = self.graph._graph
        rank = checked(lib.TF_GraphGetTensorNumDims, graph, self.port)
        if rank < 0:
            return None
        sizes = (ctypes.c_int64 * rank)()
        checked(lib.TF_GraphGetTensorShape, graph, self.port, sizes, rank)
        return tuple(sizes)

    @property
    def operation(self) -> Operation:
        return Operation(self.graph, self.port.node)

    @property
    def name(self) -> str:
        return f"{self.operation.name}:{self.port.index}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GraphTensor) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[int, int]:
        return self.port.node, self.port.index

    def __repr__(self) -> str:
        shape = self._known_shape()
        return f"Tensor({self.name!r}, shape={shape}, dtype={self.dtype})"


@contextmanager
def control_dependencies(after: Iterable[Operation | Tensor | None]) -> Iterator[None]:
    """Makes the nodes that a `with` block adds wait for these.

    Eager results are skipped, as they have run already.
    """
    nodes: list[Operation] = []
    for item in after:
        if isinstance(item, Operation | GraphTensor):
            nodes.append(item if isinstance(item, Operation) else item.operation)
        elif item is not None and not isinstance(item, Tensor):
            raise TypeError(f"expected an Operation or a Tensor, not {item!r}")
    scope = current_scope()
    with entered(scope._replace(control_inputs=(*scope.control_inputs, *nodes))):
        yield
