"""Records the ops that a Python function calls, as a TensorFlow function."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

from .._library.c import Owned, Port, array, checked, lib, text
from .._values.attrs import encode
from .._values.dtypes import DType, as_dtype
from .._values.tensor import Operation, Tensor, TensorLike, TensorSpec, as_shape
from ..errors import ConversionError
from .graph import Definition, Graph, GraphTensor, Scope, entered

#: What a traced function may return: one value, a tuple or list of them, or nothing.
Returned: TypeAlias = TensorLike | Operation | None
Convert = Callable[[Any, DType | None], Tensor]


class FunctionGraph(Graph):
    """The body of a function. A tensor from outside becomes a further argument."""

    def __init__(self) -> None:
        super().__init__()
        # Ports and nodes, as tensors would make a cycle that delays freeing captures.
        self.captures: dict[Tensor, Port] = {}
        self._last_effect: int | None = None

    def effects(self) -> list[Operation]:
        """The node, if any, that runs after every stateful op so far."""
        return [Operation(self, self._last_effect)] if self._last_effect else []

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
            captured = GraphTensor(self, self.captures[tensor])
        captured._elements = tensor._elements
        return captured

    def add_effect(self, add: Callable[[list[Operation]], Operation]) -> Operation:
        """Chains the stateful ops, so that all of them run, in the order written."""
        with self._lock:
            operation = add(self.effects())
            self._last_effect = operation._node
        return operation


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
            if returned is None or isinstance(returned, Operation):
                returned = []
            elif not self.returns_many:
                returned = [returned]
            hints = dict(enumerate(expected))
            results = [
                value if isinstance(value, Tensor) else convert(value, hints.get(index))
                for index, value in enumerate(returned)
            ]
            # Once a call is inlined, its results are all that later nodes wait for.
            effects = graph.effects()
            self.results = [graph._identity(it, "result", effects) for it in results]
        self.captures = list(graph.captures)
        self._unused_arguments: dict[tuple[int, DType], Port] = {}
        self._plain: Definition | None = None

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
        if captures != self.captures or returns_them:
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
                b"traced",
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
        function = Owned(pointer, lib.TF_DeleteFunction)
        name = text(lib.TF_FunctionName(function))
        return Definition(name, function, tuple(graph._functions.values()))


class Traced:
    """A function attr's value that has been traced already."""

    _trace: Trace
    _defined: set[object]
    #: Stands for it in the keys of prepared calls, which must not keep it alive.
    #: A younger function has a greater key.
    _key: int


#: A Python function to trace, a `Function`, or the name of a function in the graph.
FunctionLike: TypeAlias = Callable[..., Returned] | str
