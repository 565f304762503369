"""Graphs, and adding nodes to them."""

from __future__ import annotations

import ctypes
import re
import threading
import weakref
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar, Token
from functools import cached_property
from itertools import count
from threading import get_ident
from typing import Any, NamedTuple, Self

from .._constants import REF_OFFSET
from .._library.c import (
    Owned,
    Port,
    array,
    c_string,
    checked,
    fetch_bytes,
    lib,
    new_buffer,
    text,
)
from .._library.context import may_have_accelerator
from .._library.proto import Message
from .._values.attrs import decode, encode
from .._values.dtypes import DType, dtype_from_code
from .._values.facts import overwriting_ops
from .._values.memory import EagerTensor, from_trusted
from .._values.tensor import Operation, Tensor
from ..errors import FailedPreconditionError, InvalidArgumentError, NotFoundError


class Scope(NamedTuple):
    """Where the calls of a thread or task go."""

    graph: Graph | None = None
    device: bytes = b""
    prefix: str = ""
    control_inputs: tuple[Operation, ...] = ()
    tapes: tuple[Any, ...] = ()
    #: While a guard runs, it gets the nodes that the guarded one must wait for.
    checks: list[Operation] | None = None
    thread: int = 0


EAGER = Scope()
_scope = ContextVar("scope", default=EAGER)
#: This may be another thread's, since some Pythons copy the context into a new one.
inherited_scope = _scope.get
_serials = count()


def current_scope() -> Scope:
    scope = _scope.get()
    if scope is not EAGER and scope.thread != get_ident():
        _scope.set(scope := EAGER)
    return scope


def active_tapes() -> tuple[Any, ...]:
    return current_scope().tapes


def enter(scope: Scope) -> Token[Scope]:
    is_plain = scope[:-1] == EAGER[:-1]
    return _scope.set(EAGER if is_plain else Scope(*scope[:-1], get_ident()))


@contextmanager
def entered(scope: Scope) -> Iterator[None]:
    token = enter(scope)
    try:
        yield
    finally:
        _scope.reset(token)


class GraphTensor(Tensor):
    """Made by `Graph._tensor`, so that one object stands for each output."""

    __slots__ = (
        *("__weakref__", "_elements", "_has_value", "_key", "_value_spec"),
        *("dtype", "graph", "is_ref", "port"),
    )

    def __init__(self, graph: Graph, port: Port, key: object) -> None:
        self.graph, self.port, self._key = graph, port, key
        code = lib.TF_OperationOutputType(port)
        self.dtype = dtype_from_code(code)
        self.is_ref: bool = code > REF_OFFSET
        self._elements, self._value_spec, self._has_value = None, None, False

    def _describe_as(self, other: Tensor) -> None:
        self._elements, self._value_spec = other._elements, other._value_spec
        self._has_value = other._has_value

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

    def __bool__(self) -> bool:
        raise FailedPreconditionError(
            f"{self!r} has no value until it runs: to branch on it, use the op If"
        )

    def __repr__(self) -> str:
        shape = self._known_shape()
        return f"Tensor({self.name!r}, shape={shape}, dtype={self.dtype})"


class Definition:
    """A finished function, with those that it calls."""

    callees: Sequence[Definition] = ()
    has_effects = False
    #: It holds a random op that starts its sequence anew with each definition.
    is_seeded = False
    #: Its nodes, or some that they call, have been put on devices.
    is_placed = False
    #: It calls no function, and holds none of a graph's own control flow.
    is_straight = False
    node_count = 0
    size = 0
    #: For other layers to keep what they have worked out about it.
    memo: dict[str, Any]

    def __init__(self, function: Owned) -> None:
        self.function, self.memo = function, {}
        self.name = text(lib.TF_FunctionName(function))

    @cached_property
    def data(self) -> bytes:
        """The serialized `FunctionDef`."""
        return fetch_bytes(lib.TF_FunctionToFunctionDef, self.function)

    def own(self) -> Definition:
        """The function under a name that stands for no other in this process."""
        return self


class Graph:
    """A dataflow graph. Inside `as_default`, the wrappers add nodes to it."""

    def __init__(self) -> None:
        self._graph = Owned(lib.TF_NewGraph(), lib.TF_DeleteGraph)
        # Some ops have no shape function. Their outputs' shapes are just unknown.
        lib.TF_SetRequireShapeInferenceFns(self._graph, False)
        self._lock = threading.RLock()
        self._name_counts: dict[str, int] = {}
        self._functions: dict[str, Definition] = {}
        #: Those, and the functions that came with an import.
        self._library: dict[str, Definition] = {}
        #: The `MetaGraphDef` that it was loaded from, if any.
        self._meta_graph = b""
        self._serial = next(_serials)
        self._tensors: dict[object, weakref.ref[GraphTensor]] = {}
        self._size = 0
        self._is_placed = False
        #: Whether an imported node may write to a feed's memory.
        self._overwrites = False

    @classmethod
    def from_graph_def(cls, graph_def: bytes) -> Self:
        """A new graph from a serialized `GraphDef`."""
        graph = cls()
        options = Owned(
            lib.TF_NewImportGraphDefOptions(), lib.TF_DeleteImportGraphDefOptions
        )
        graph_def = bytes(graph_def)
        graph._imported(graph_def)
        checked(
            lib.TF_GraphImportGraphDef, graph._graph, new_buffer(graph_def), options
        )
        return graph

    def _imported(self, serialized: bytes) -> None:
        """Notes what a message that holds the graph's nodes says of them."""
        self._overwrites = any(op.encode() in serialized for op in overwriting_ops())

    def to_graph_def(self) -> bytes:
        """The serialized `GraphDef`."""
        return fetch_bytes(lib.TF_GraphToGraphDef, self._graph)

    @contextmanager
    def as_default(self) -> Iterator[Self]:
        """Makes this thread's calls in a `with` block add nodes, and not run."""
        scope = current_scope()
        inner = Scope(self, scope.device, tapes=scope.tapes)
        with entered(scope if scope.graph is self else inner):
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

    def _tensor(self, port: Port) -> GraphTensor:
        key = self._serial, port.node, port.index
        with self._lock:
            tensor = known() if (known := self._tensors.get(key)) else None
            if tensor is None:
                tensor = GraphTensor(self, port, key)
                self._tensors[key] = weakref.ref(tensor)
            return tensor

    def _attr(self, node: Operation, name: str) -> Any:
        get, key = lib.TF_OperationGetAttrValueProto, c_string(name)
        return decode(Message(fetch_bytes(get, node._node, key, op=node.type)))

    def _port(self, tensor: object, op: str | None = None) -> Port:
        tensor = tensor._value() if isinstance(tensor, Tensor) else tensor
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
        if isinstance(tensor, EagerTensor) and tensor.dtype is DType.RESOURCE:
            raise InvalidArgumentError(
                "a graph cannot use an eager variable or other resource: "
                "make it in the graph, or trace a Function"
            )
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
        assert isinstance(result, GraphTensor)
        result._describe_as(tensor)
        return result

    def _assert(self, condition: Tensor, message: bytes) -> Operation:
        """A node that fails unless the condition holds."""
        name, data = None, condition
        if may_have_accelerator():  # which has no strings, so the name must tell
            name = re.sub(r"\W+", "_", message.decode(), flags=re.ASCII).strip("_")
        else:
            data = from_trusted(DType.STRING, (), [message])
            data = self._constant(data)
        attrs = {"T": encode("list(type)", [data.dtype])}
        return self._add("Assert", [condition, [data]], attrs, name)

    def _read(self, tensor: Tensor) -> Tensor:
        """The value of a ref."""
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
                self._is_placed |= definition.is_placed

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
            self._size += sum(map(len, attrs.values()))
            self._is_placed |= bool(scope.device)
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
            uses = self._name_counts.get(wanted, 0)
            self._name_counts[wanted] = uses + 1
            name = (f"{wanted}_{uses}" if uses else wanted).encode()
            if not lib.TF_GraphOperationByName(self._graph, name):
                return name
