"""Records the ops that a Python function calls, as a TensorFlow function."""

from __future__ import annotations

import ctypes
import itertools
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from .._library.c import Owned, Port, array, checked, lib, new_buffer
from .._library.fields import HandleData, HandleShapeAndType
from .._library.proto import bytes_field, int_field
from .._values.attrs import encode, shape_message
from .._values.dtypes import DType, as_dtype
from .._values.tensor import Operation, Tensor, TensorLike, TensorSpec, as_shape
from ..errors import ConversionError, InvalidArgumentError
from .graph import Definition, Graph, GraphTensor, Scope, entered

#: What a traced function may return: a value, a tuple, list or dict of them, or none.
Returned: TypeAlias = TensorLike | Mapping[str, TensorLike] | Operation | None
Convert = Callable[[Any, DType | None], Tensor]

_serials = itertools.count(1)


class FunctionGraph(Graph):
    """The body of a function. A tensor from outside becomes a further argument."""

    def __init__(self) -> None:
        super().__init__()
        # Ports and nodes, as tensors would make a cycle that delays freeing captures.
        self.captures: dict[Tensor, Port] = {}
        #: The stateful nodes, in the order written.
        self.effect_nodes: list[int] = []
        self.is_seeded = False
        self.is_straight = True

    def effects(self) -> list[Operation]:
        """The node, if any, that runs after every stateful op so far."""
        return [Operation(self, node) for node in self.effect_nodes[-1:]]

    def argument(self, spec: TensorSpec) -> Tensor:
        if not isinstance(spec, TensorSpec):
            raise ConversionError(f"each spec must be a TensorSpec, not {spec!r}")
        attrs = {
            "dtype": encode("type", as_dtype(spec.dtype)),
            "shape": encode("shape", as_shape(spec.shape)),
        }
        with entered(Scope(self)):
            (tensor,) = self._add("Placeholder", [], attrs, "argument").outputs
        tensor._elements = spec.elements
        return tensor

    def _import(self, tensor: Tensor) -> Tensor:
        if isinstance(tensor, GraphTensor) and tensor.graph is self:
            return tensor
        with self._lock:
            if tensor not in self.captures:
                self.captures[tensor] = self._port(self.argument(tensor.spec))
                if tensor._value_spec:
                    describe_value(
                        self._tensor(self.captures[tensor]), tensor._value_spec
                    )
            captured = self._tensor(self.captures[tensor])
        captured._describe_as(tensor)
        return captured

    def add_effect(self, add: Callable[[list[Operation]], Operation]) -> Operation:
        """Chains the stateful ops, so that all of them run, in the order written."""
        with self._lock:
            operation = add(self.effects())
            self.effect_nodes.append(operation._node)
        return operation


def digest(data: bytes) -> str:
    import hashlib  # which takes a tenth of the time to import this package

    return hashlib.sha256(data).hexdigest()


def describe_value(handle: GraphTensor, spec: TensorSpec) -> None:
    """Lets the graph infer the shape of what is read from a variable."""
    held = bytes_field(HandleShapeAndType.shape, shape_message(as_shape(spec.shape)))
    held += int_field(HandleShapeAndType.dtype, spec.dtype.value)
    data = int_field(HandleData.is_set, True)
    data += bytes_field(HandleData.shape_and_type, held)
    graph = handle.graph._graph
    checked(lib.TF_SetHandleShapeAndType, graph, handle.port, data, len(data))


class Trace:
    """A function body with its arguments and results."""

    def __init__(
        self,
        body: Callable[..., Returned],
        specs: Iterable[TensorSpec],
        convert: Convert,
        expected: Sequence[DType] = (),
    ) -> None:
        """`expected` gives dtypes to the Python values that `body` returns."""
        self.graph = graph = FunctionGraph()
        self.arguments = [graph.argument(spec) for spec in specs]
        with entered(Scope(graph)):
            returned: Any = body(*self.arguments)
            self.returns_many = isinstance(returned, tuple | list)
            #: The keys of the dict that the body returned, if it did.
            self.names = list(returned) if isinstance(returned, Mapping) else None
            if self.names is not None:
                returned = returned.values()
            elif returned is None or isinstance(returned, Operation):
                returned = []
            elif not self.returns_many:
                returned = [returned]
            hints = dict(enumerate(expected))
            results = [
                _result(value, hints.get(index), convert)
                for index, value in enumerate(returned)
            ]
            # Once a call is inlined, its results are all that later nodes wait for.
            effects = graph.effects()
            self.results = [
                graph._identity(it, "result", effects)
                if effects or not _is_computed(it, graph)
                else it
                for it in results
            ]
        self.captures = list(graph.captures)
        self._unused_arguments: dict[tuple[int, DType], Port] = {}
        self._plain: Definition | None = None
        # TensorFlow's hash leaves these out, and would let different functions share a
        # name. A seeded function shares its state with no other.
        arguments = [*self.arguments, *self.captures]
        self._identity = (
            [tensor._known_shape() for tensor in arguments],
            [it.device for it in self.captures if it.dtype is DType.RESOURCE],
            graph.is_seeded and next(_serials),
        )

    def definition(self) -> Definition:
        """The function, with its captures as last arguments."""
        return self.define(self.captures, returns_them=False)

    def kept_shapes(self, shapes: list[Any]) -> list[Any]:
        """What stays true of these shapes of the arguments, if this body loops."""
        content = new_buffer(self.graph.to_graph_def())
        while True:
            scratch = FunctionGraph()
            options = Owned(
                lib.TF_NewImportGraphDefOptions(), lib.TF_DeleteImportGraphDefOptions
            )
            lib.TF_ImportGraphDefOptionsSetPrefix(options, b"body")
            pairs = zip(self.arguments, shapes, strict=True)
            inputs = {
                it: scratch.argument(TensorSpec(it.dtype, shape)) for it, shape in pairs
            }
            for tensor, port in self.graph.captures.items():
                inputs[self.graph._tensor(port)] = scratch._import(tensor)
            for own, other in inputs.items():
                name, port = own.operation.name.encode(), scratch._port(other)
                lib.TF_ImportGraphDefOptionsAddInputMapping(options, name, 0, port)
            try:
                checked(lib.TF_GraphImportGraphDef, scratch._graph, content, options)
            except InvalidArgumentError:  # the loop may never run this body
                return [None] * len(shapes)
            results = [
                scratch.tensor(f"body/{it.name}")._known_shape() for it in self.results
            ]
            before, shapes = shapes, list(map(_common_shape, shapes, results))
            if shapes == before:
                return shapes

    def _capture_port(self, index: int, tensor: Tensor) -> Port:
        graph, key = self.graph, (index, tensor.dtype)
        if tensor in graph.captures:
            return graph.captures[tensor]
        if key not in self._unused_arguments:  # it is a sibling function's capture
            argument = graph.argument(TensorSpec(tensor.dtype))
            self._unused_arguments[key] = graph._port(argument)
        return self._unused_arguments[key]

    def define(self, captures: Sequence[Tensor], *, returns_them: bool) -> Definition:
        """The function with `captures`, which include its own, as last arguments."""
        if [*map(id, captures)] != [*map(id, self.captures)] or returns_them:
            return self._define(captures, returns_them)
        self._plain = self._plain or self._define(captures, returns_them)
        return self._plain

    def _define(self, captures: Sequence[Tensor], returns_them: bool) -> Definition:
        graph = self.graph
        with graph._lock:
            extra = [self._capture_port(*each) for each in enumerate(captures)]
            inputs = [*map(graph._port, self.arguments), *extra]
            outputs = [
                *map(graph._port, self.results),
                *(extra if returns_them else ()),
            ]
            # Arguments of this and of earlier definitions are no part of the body.
            arguments = {it.node for it in (*inputs, *self._unused_arguments.values())}
            body = [it._node for it in graph.operations if it._node not in arguments]
            effects = [operation._node for operation in graph.effects()]
            pointer = checked(
                lib.TF_GraphToFunctionWithControlOutputs,
                graph._graph,
                f"traced_{digest(repr(self._identity).encode())[:12]}".encode(),
                True,  # ends the name in a hash, so a repeated trace is defined once
                len(body),
                array(ctypes.c_void_p, body),
                len(inputs),
                array(Port, inputs),
                len(outputs),
                array(Port, outputs),
                None,
                len(effects),
                array(ctypes.c_void_p, effects),
                None,
                None,
                None,
            )
        made = Definition(Owned(pointer, lib.TF_DeleteFunction))
        made.callees = tuple(graph._functions.values())
        made.has_effects, made.is_seeded = bool(effects), graph.is_seeded
        made.is_placed = graph._is_placed or any(
            name and not name.endswith("CPU:0") for name in self._identity[1]
        )
        made.is_straight, made.node_count = graph.is_straight, len(body)
        made.size = graph._size
        return made


def _is_computed(tensor: Tensor, graph: Graph) -> bool:
    """Such a result needs no node of its own, which would slow a loop down."""
    is_own = (
        isinstance(tensor, GraphTensor) and tensor.graph is graph and not tensor.is_ref
    )
    return is_own and bool(tensor.operation.inputs)


def _common_shape(first: Any, second: Any) -> tuple[int, ...] | None:
    if first is None or second is None or len(first) != len(second):
        return None
    return tuple([a if a == b else -1 for a, b in zip(first, second, strict=True)])


def _result(value: Any, dtype: DType | None, convert: Convert) -> Tensor:
    if not isinstance(value, Tensor):
        return convert(value, dtype)
    return value._resource() if dtype is DType.RESOURCE else value._value()


class Traced:
    """A function attr's value that has been traced already."""

    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        self._defined: set[object] = set()
        #: Stands for it in the keys of prepared calls, which must not keep it alive.
        #: A younger function has a greater key.
        self._key = next(_serials)


#: A Python function to trace, a `Function`, or the name of a function in the graph.
FunctionLike: TypeAlias = Callable[..., Returned] | str
