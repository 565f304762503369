"""Graphs, and adding nodes to them."""

from __future__ import annotations

import ctypes
import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple, Self

from .._library.c import (
    Owned,
    Port,
    array,
    c_string,
    checked,
    fetch_bytes,
    lib,
    new_buffer,
)
from .._library.proto import Message
from .._values.attrs import TensorAttr, decode, encode
from .._values.dtypes import REF_OFFSET, dtype_from_code
from .._values.memory import EagerTensor, Storage
from .._values.tensor import Operation, Tensor
from ..errors import InvalidArgumentError, NotFoundError
from .in_place import OVERWRITTEN, may_overwrite


class Scope(NamedTuple):
    graph: Graph | None = None
    device: bytes = b""
    prefix: str = ""
    control_inputs: tuple[Operation, ...] = ()


_EAGER = Scope()
_scope = ContextVar("scope", default=_EAGER)
current_scope = _scope.get
# The device of eager calls, or None in a graph: all that a repeated call asks about.
_placement: ContextVar[bytes | None] = ContextVar("placement", default=b"")
current_placement = _placement.get


@contextmanager
def entered(scope: Scope) -> Iterator[None]:
    scope_token = _scope.set(scope)
    placement_token = _placement.set(None if scope.graph else scope.device)
    try:
        yield
    finally:
        _placement.reset(placement_token)
        _scope.reset(scope_token)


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


class Definition(NamedTuple):
    """A finished function, with those that it calls."""

    name: str
    function: Owned
    callees: tuple[Definition, ...]


class Graph:
    """A dataflow graph. Inside `as_default`, the wrappers add nodes to it."""

    def __init__(self) -> None:
        self._graph = Owned(lib.TF_NewGraph(), lib.TF_DeleteGraph)
        # Some ops have no shape function. Their outputs' shapes are just unknown.
        lib.TF_SetRequireShapeInferenceFns(self._graph, False)
        self._lock = threading.RLock()
        self._name_counts: dict[str, int] = {}
        self._functions: dict[str, Definition] = {}
        #: Whether a node may write to a feed's memory.
        self._overwrites = False

    @classmethod
    def from_graph_def(cls, graph_def: bytes) -> Self:
        """A new graph from a serialized `GraphDef`."""
        graph = cls()
        options = Owned(
            lib.TF_NewImportGraphDefOptions(), lib.TF_DeleteImportGraphDefOptions
        )
        graph_def = bytes(graph_def)
        content, graph._overwrites = new_buffer(graph_def), may_overwrite(graph_def)
        checked(lib.TF_GraphImportGraphDef, graph._graph, content, options)
        return graph

    def to_graph_def(self) -> bytes:
        """The serialized `GraphDef`."""
        return fetch_bytes(lib.TF_GraphToGraphDef, self._graph)

    @contextmanager
    def as_default(self) -> Iterator[Self]:
        """Makes this thread's calls in a `with` block add nodes, and not run."""
        scope = current_scope()
        with entered(scope if scope.graph is self else Scope(self, scope.device)):
            yield self

    @property
    def operations(self) -> list[Operation]:
        position = ctypes.byref(ctypes.c_size_t())
        nodes = iter(lambda: lib.TF_GraphNextOperation(self._graph, position), None)
        return [Operation(self, node) for node in nodes]

    def operation(self, name: str) -> Operation:
        node = lib.TF_GraphOperationByName(self._graph, c_string(name))
        if not node:
            raise NotFoundError(f"the graph has no node {name!r}")
        return Operation(self, node)

    def tensor(self, name: str) -> Tensor:
        """The tensor called `node:index`; the index 0 may be left out."""
        node, _, index = name.partition(":")
        outputs = self.operation(node).outputs
        if not (index or "0").isdecimal() or int(index or 0) >= len(outputs):
            raise NotFoundError(f"the graph has no tensor {name!r}")
        return outputs[int(index or 0)]

    def _tensor(self, port: Port) -> Tensor:
        return GraphTensor(self, port)

    def _attr(self, node: Operation, name: str) -> Any:
        key = c_string(name)
        data = fetch_bytes(
            lib.TF_OperationGetAttrValueProto, node._node, key, op=node.type
        )
        one, many = lib.TF_OperationGetAttrTensor, lib.TF_OperationGetAttrTensorList
        return decode(
            Message(data), TensorAttr(one, many, node._node, key), Storage.tensor
        )

    def _port(self, tensor: object, op: str | None = None) -> Port:
        # TensorFlow would accept another graph's tensor, and fail only when run.
        if not isinstance(tensor, GraphTensor) or tensor.graph is not self:
            raise InvalidArgumentError(f"{tensor!r} is not a tensor of this graph", op)
        return tensor.port

    def _node(self, operation: Operation, op: str | None = None) -> int:
        if operation.graph is not self:
            raise InvalidArgumentError(f"{operation!r} is not a node of this graph", op)
        return operation._node

    def _import(self, tensor: Tensor) -> Tensor:
        """What stands for a tensor as an input here."""
        return self._constant(tensor) if isinstance(tensor, EagerTensor) else tensor

    def _constant(self, tensor: Tensor, name: str | None = None) -> Tensor:
        attrs = {
            "dtype": encode("type", tensor.dtype),
            "value": encode("tensor", tensor),
        }
        return self._add("Const", [], attrs, name).outputs[0]

    def _identity(
        self, tensor: Tensor, name: str, after: Sequence[Operation] = ()
    ) -> Tensor:
        attrs = {"T": encode("type", tensor.dtype)}
        (result,) = self._add("Identity", [tensor], attrs, name, after).outputs
        result._elements = tensor._elements
        return result

    def _read(self, tensor: Tensor) -> Tensor:
        """The value of a ref. Some of TensorFlow's gradients crash on a ref."""
        is_ref = isinstance(tensor, GraphTensor) and tensor.is_ref
        return self._identity(tensor, "read") if is_ref else tensor

    def _add_function(self, definition: Definition) -> None:
        with self._lock:
            if definition.name not in self._functions:
                for callee in definition.callees:
                    self._add_function(callee)
                checked(
                    lib.TF_GraphCopyFunction, self._graph, definition.function, None
                )
                self._functions[definition.name] = definition

    def _add(
        self,
        op: str,
        inputs: Sequence[Tensor | list[Tensor]],
        attrs: Mapping[str, bytes],
        name: str | None = None,
        after: Sequence[Operation] = (),
    ) -> Operation:
        # A description can only be finished, not dropped, so all checks come first.
        scope = current_scope()
        ports = [
            array(Port, [self._port(self._import(tensor), op) for tensor in group])
            if isinstance(group, list)
            else self._port(self._import(group), op)
            for group in inputs
        ]
        waits = [self._node(node, op) for node in (*scope.control_inputs, *after)]
        keys = list(map(c_string, attrs))
        with self._lock:
            self._overwrites |= op in OVERWRITTEN
            unique = self._unique_name(scope.prefix + (name or op.replace(">", "_")))
            node = lib.TF_NewOperation(self._graph, c_string(op), unique)
            for group in ports:
                if isinstance(group, Port):
                    lib.TF_AddInput(node, group)
                else:
                    lib.TF_AddInputList(node, group, len(group))
            for wait in waits:
                lib.TF_AddControlInput(node, wait)
            lib.TF_SetDevice(node, scope.device)
            for key, value in zip(keys, attrs.values(), strict=True):
                checked(lib.TF_SetAttrValueProto, node, key, value, len(value), op=op)
            return Operation(self, checked(lib.TF_FinishOperation, node, op=op))

    def _unique_name(self, wanted: str) -> bytes:
        # TensorFlow accepts any name, and then cannot run or import the graph.
        if not re.fullmatch(r"[A-Za-z0-9.][\w.>/-]*", wanted, re.ASCII):
            raise InvalidArgumentError(f"{wanted!r} is not a valid name for a node")
        while True:
            count = self._name_counts.get(wanted, 0)
            self._name_counts[wanted] = count + 1
            name = (f"{wanted}_{count}" if count else wanted).encode()
            if not lib.TF_GraphOperationByName(self._graph, name):
                return name
