"""Functions that are traced once and called many times."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Hashable, Iterable
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar

from .._calls.op import constant, op
from .._constants import MAX_IDLE_FUNCTIONS
from .._graphs.trace import Returned, Trace, Traced
from .._values.convert import coerce
from .._values.tensor import Operation, Tensor, TensorLike, TensorSpec
from ..errors import InvalidArgumentError
from .structure import flatten, rebuild
from .variable import Variable

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

_CALL = op("StatefulPartitionedCall", "Tout", "f")


class Function(Traced):
    """A Python function, traced now with arguments that fit `specs`.

    Call it, or pass it as a function attr. It keeps the tensors that it captured.
    """

    def __init__(
        self, body: Callable[..., Returned], specs: Iterable[TensorSpec] = ()
    ) -> None:
        super().__init__(Trace(body, specs, constant))
        self.inputs = [tensor.spec for tensor in self._trace.arguments]
        self.outputs = [tensor.spec for tensor in self._trace.results]
        #: The names of the body's parameters, and the keys of the dict it returned.
        self.input_names = _parameter_names(body, len(self.inputs))
        self.output_names = self._trace.names
        self._dtypes = tuple([spec.dtype for spec in self.outputs])
        self._subjects = [f"argument {index}" for index in range(len(self.inputs))]
        self._holders = [i for i, spec in enumerate(self.outputs) if spec.elements]

    def __call__(self, *args: TensorLike) -> Any:
        """Runs the function. It gives a dict, a list or one value, as its body did."""
        if len(args) != len(self.inputs):
            raise InvalidArgumentError(
                f"the function takes {len(self.inputs)} arguments, not {len(args)}"
            )
        results = self._run(list(map(coerce, args, self.inputs, self._subjects)))
        if self.output_names is not None:
            return dict(zip(self.output_names, results, strict=True))
        return results if self._trace.returns_many else next(iter(results), None)

    def _run(self, tensors: list[Tensor]) -> list[Tensor]:
        results: list[Tensor] = _CALL.run((tensors,), (self._dtypes, self))
        for index in self._holders:
            results[index]._elements = self.outputs[index].elements
        return results

    def __repr__(self) -> str:
        return f"Function(inputs={self.inputs}, outputs={self.outputs})"


def _parameter_names(body: Callable[..., Any], count: int) -> list[str]:
    import inspect

    try:
        parameters = list(inspect.signature(body).parameters.values())
    except (TypeError, ValueError):
        parameters = []
    names = [it.name for it in parameters if it.kind <= it.POSITIONAL_OR_KEYWORD]
    return [names[i] if i < len(names) else f"arg{i}" for i in range(count)]


def function(body: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Decorates a function, to be traced once for each set of input types.

    A tensor or array counts by its dtype and shape, a number or string by its value,
    and a variable or other object by its identity. Arguments and results may be nested
    in tuples, lists, dicts and dataclasses.
    """
    traces: dict[Hashable, _Specialized] = {}

    @wraps(body)
    def call(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        leaves: list[Any] = []
        key: list[object] = [flatten((args, kwargs) if kwargs else args, leaves)]
        tensors, objects = [], []
        for index, leaf in enumerate(leaves):
            if not isinstance(leaf, Tensor) and hasattr(type(leaf), "__array__"):
                leaf = leaves[index] = constant(leaf)
            if _is_argument(leaf):
                tensors.append(leaf := leaf._value())
                key.append((leaf.dtype, leaf._known_shape(), leaf._elements))
            elif _counts_by_identity(leaf):
                objects.append(leaf)
                key.append(id(leaf))
            else:
                key.append((type(leaf), leaf.hex() if type(leaf) is float else leaf))
        # Taking a trace out and putting it back keeps them in the order of their use.
        traced = traces.pop(frozen := tuple(key), None)
        if traced is None:
            traced = _Specialized(body, (args, kwargs), leaves, tensors)
            traced.objects = [_watch(it, partial(traces.pop, frozen)) for it in objects]
            for old in list(traces)[: 1 - MAX_IDLE_FUNCTIONS]:
                traces.pop(old, None)
        traces[frozen] = traced
        result: Result = traced(tensors)
        return result

    return call


def _is_argument(leaf: object) -> bool:
    return isinstance(leaf, Tensor) and not isinstance(leaf, Variable)


def _counts_by_identity(leaf: object) -> bool:
    compare: object = type(leaf).__eq__
    return isinstance(leaf, Variable) or (compare is object.__eq__ and leaf is not None)


def _watch(value: object, forget: Callable[..., object]) -> object:
    """Has a trace forgotten when an object dies, as another may then get its id."""
    try:
        return weakref.ref(value, forget)
    except TypeError:
        return value


class _Specialized:
    """One trace of a decorated function."""

    objects: list[object]

    def __init__(
        self,
        body: Callable[..., Any],
        given: Any,
        leaves: list[Any],
        tensors: list[Tensor],
    ) -> None:
        def traced(*arguments: Tensor) -> list[Tensor]:
            rest = iter(arguments)
            inner = [next(rest) if _is_argument(it) else it for it in leaves]
            args, kwargs = rebuild(given, iter(inner))
            returned = body(*args, **kwargs)
            results: list[Any] = []
            flatten(returned, results)
            results = [
                constant(it)
                if hasattr(type(it), "__array__") and not isinstance(it, Tensor)
                else it
                for it in results
            ]
            #: Python's values come back as they are, and a node as None.
            self._leaves = [
                _RESULT
                if isinstance(it, Tensor)
                else None
                if isinstance(it, Operation)
                else it
                for it in results
            ]
            self._nesting = rebuild(returned, iter([None] * len(results)))
            return [it for it in results if isinstance(it, Tensor)]

        self._function = Function(traced, [tensor.spec for tensor in tensors])

    def __call__(self, tensors: list[Tensor]) -> Any:
        results = iter(self._function._run(tensors))
        leaves = [next(results) if it is _RESULT else it for it in self._leaves]
        return (
            leaves[0] if self._nesting is None else rebuild(self._nesting, iter(leaves))
        )


_RESULT = object()
