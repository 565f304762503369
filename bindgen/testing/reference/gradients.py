"""Finds the gradients of a case with `tf.GradientTape`, or by central differences."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import tensorflow as tf

from bindgen.model.values import FuncValue, TensorValue
from bindgen.testing.case_files import Case
from bindgen.testing.reference.conversion import constant, dtype_of, from_tensor
from bindgen.testing.reference.evaluator import Evaluator
from bindgen.testing.reference.gradient_records import (
    KNOWLEDGE,
    Derivative,
    Inputs,
    Knowledge,
)
from bindgen.testing.reference.raw_ops import RawOp, Refusal
from bindgen.testing.reference.recorder import Recorder
from bindgen.testing.reference.records import Action, Check, Defaults, Put, Step


class _Precision(NamedTuple):
    step: float  # of a central difference
    of_tape: float  # the tolerance for each way of finding the answer
    of_differences: float


#: By the number of bytes of a real number.
_PRECISIONS = {
    8: _Precision(1e-6, 1e-9, 1e-6),
    4: _Precision(2e-3, 1e-4, 5e-3),
    2: _Precision(1e-1, 5e-2, 2e-1),
}


def differentiate(case: Case, defaults: Defaults) -> Derivative:
    recorder = _GradientRecorder(defaults)
    result = Evaluator(case.definitions, recorder.run, recorder.builtins).evaluate(
        case.expression, {}
    )
    return recorder.derivative([it for it in _flatten(result) if _is_inexact(it)])


class _GradientRecorder(Recorder):
    def __init__(self, defaults: Defaults) -> None:
        super().__init__(defaults)
        self.builtins |= {
            "differences": self._ask_for_differences,
            "fixed": self._fix,
            "variable": self._variable,
        }
        self._by_differences = False
        self._fixed: set[int] = set()
        self._variables: dict[int, Any] = {}  # the value of each, by the place of its handle
        self._setup: set[int] = set()  # the id of each step that makes one
        self._calls: list[tuple[RawOp, Step]] = []

    def _ask_for_differences(self, result: Any) -> Any:
        self._by_differences = True
        return result

    def _fix(self, literal: Any) -> Any:
        self._fixed.update(self.places([literal]))
        return literal

    def _variable(self, value: Any) -> Any:
        start = len(self.actions)
        handle = self.run("VarHandleOp", dtype=dtype_of(value), shape=value.shape)
        self.run("AssignVariableOp", handle, value)
        self._setup.update(map(id, self.actions[start:]))
        self._variables[self.places([handle])[0]] = value
        return handle

    def derivative(self, outputs: Sequence[Any]) -> Derivative:
        generator = np.random.default_rng(0)
        seeds = [_random_like(generator, it) for it in outputs]
        output_places, seed_places = self.places(outputs), self.places(seeds)
        setup: list[Action] = []
        actions: list[Action] = []
        for action in self.actions:
            if isinstance(action, Put) or id(action) in self._setup:
                setup.append(action)
            elif not isinstance(action, Check):
                actions.append(action)
        # The body of a function is left to the op that calls it.
        steps = [it for it in actions if isinstance(it, Step) and not it.in_graph]
        self._calls = [(RawOp(step.use.op, self._defaults), step) for step in steps]
        used = {place for step in steps for place in _arguments(step)}
        literals = {it.place: it.value for it in setup if isinstance(it, Put)}
        sources = {
            place: self._kept[place]
            for place in literals
            if place in used - self._fixed and _is_inexact(self._kept[place])
        } | self._variables
        if not (ops := _ops_between(steps, set(sources), set(output_places))):
            raise Refusal("no float or complex result depends on such an input")
        sizes = (it.dtype.real_dtype.size for it in self._kept if _is_inexact(it))
        precision = _PRECISIONS[min(sizes)]
        weights = list(zip(output_places, seeds, strict=True))
        # A tape sees only the ops that tf.raw_ops has, and so no custom op.
        has_tape = not self._by_differences and all(hasattr(tf.raw_ops, op) for op in ops)
        taped = self._tape(sources, weights) if has_tape else []
        expected = taped or [
            self._differences(sources, it, weights, precision.step) for it in sources
        ]
        fed = {place: literals[place] for place in literals.keys() & {*used, *seed_places}}
        return Derivative(
            setup,
            actions,
            tuple(sources),
            output_places,
            seed_places,
            ops,
            tuple(map(from_tensor, expected)),
            precision.of_tape if taped else precision.of_differences,
            {knowledge: _inputs(fed, knowledge) for knowledge in KNOWLEDGE},
        )

    def _holders(self, sources: Mapping[int, Any]) -> dict[int, Any]:
        return {p: tf.Variable(x) if p in self._variables else x for p, x in sources.items()}

    def _replay(self, holders: Mapping[int, Any]) -> dict[int, Any]:
        """The tensor at each place, when the steps run on these sources."""
        found = dict(enumerate(self._kept))
        found |= {p: x.handle if p in self._variables else x for p, x in holders.items()}
        for op, step in self._calls:
            inputs = {name: [found[p] for p in places] for name, places in step.arguments.items()}
            functions = [found[place] for place in step.functions]
            attrs = {name: _with_functions(it, functions) for name, it in step.use.attrs.items()}
            for places, tensors in zip(step.outputs, op.call(inputs, attrs), strict=True):
                found.update(zip(places, tensors, strict=True))
        return found

    def _tape(self, sources: Mapping[int, Any], weights: Sequence[tuple[int, Any]]) -> list[Any]:
        """The gradient of each source, or nothing if TensorFlow has no rule for an op."""
        holders = self._holders(sources)
        with tf.GradientTape() as tape:
            tape.watch(list(holders.values()))
            found = self._replay(holders)
        outputs, seeds = [found[place] for place, _ in weights], [seed for _, seed in weights]
        try:
            gradients = tape.gradient(outputs, list(holders.values()), seeds)
        except LookupError:
            return []
        return [
            tf.zeros_like(source) if gradient is None else tf.convert_to_tensor(gradient)
            for source, gradient in zip(sources.values(), gradients, strict=True)
        ]

    def _differences(
        self, sources: Mapping[int, Any], place: int, weights: Sequence[tuple[int, Any]], h: float
    ) -> Any:
        dtype, point = dtype_of(sources[place]), np.asarray(sources[place])

        def height(change: Any) -> float:
            moved = {**sources, place: constant(np.asarray(point + change), dtype=dtype)}
            holders = self._holders(moved)
            found = self._replay(holders)
            return sum(np.vdot(_wide(seed), _wide(found[it])).real for it, seed in weights)

        slopes = np.zeros(point.shape, complex)
        for index in np.ndindex(point.shape):
            for direction in (1, 1j) if dtype.family == "complex" else (1,):
                change = np.zeros(point.shape, type(direction * h))
                change[index] = direction * h
                slopes[index] += direction * (height(change) - height(-change)) / (2 * h)
        return constant(slopes if dtype.family == "complex" else slopes.real, dtype=dtype)


def _flatten(result: Any) -> Iterator[Any]:
    if isinstance(result, list):
        for item in result:
            yield from _flatten(item)
    else:
        yield result


def _is_inexact(thing: Any) -> bool:
    return bool(tf.is_tensor(thing)) and dtype_of(thing).family in ("float", "complex")


def _wide(tensor: Any) -> Any:
    return np.asarray(tensor).astype(complex)


def _random_like(generator: np.random.Generator, tensor: Any) -> Any:
    real, imaginary = generator.uniform(-1, 1, [2, *tensor.shape])
    elements = real + 1j * imaginary if tensor.dtype.is_complex else real
    return constant(np.asarray(elements), dtype=dtype_of(tensor))


def _with_functions(value: Any, functions: Sequence[Any]) -> Any:
    if isinstance(value, FuncValue):
        return functions[int(value.name.removeprefix("@"))]
    if type(value) is tuple:
        return tuple(_with_functions(item, functions) for item in value)
    return value


def _arguments(step: Step) -> set[int]:
    return {place for places in step.arguments.values() for place in places}


def _ops_between(steps: Sequence[Step], sources: set[int], outputs: set[int]) -> tuple[str, ...]:
    reached = []
    for step in steps:
        if sources & _arguments(step):
            sources = sources.union(*step.outputs)
            reached.append(step)
    ops = []
    for step in reversed(reached):
        if outputs & set().union(*step.outputs):
            outputs = outputs | _arguments(step)
            ops.append(step.use.op)
    return tuple(reversed(ops))


def _inputs(literals: Mapping[int, TensorValue], knowledge: Knowledge) -> Inputs:
    """Axes and indices are fed only where ranks are unknown, and are constants otherwise."""
    graph = tf.compat.v1.GraphDef(versions={"producer": tf.version.GRAPH_DEF_VERSION})
    places = []
    for place, value in sorted(literals.items()):
        if knowledge == "unknown ranks":
            dims = None
        elif value.dtype.family in ("float", "complex"):
            dims = [size if knowledge == "known shapes" else None for size in value.dims]
        else:
            continue
        node = graph.node.add(name=f"fed_{place}", op="Placeholder")
        node.attr["dtype"].type = int(value.dtype)
        node.attr["shape"].shape.CopyFrom(tf.TensorShape(dims).as_proto())
        copy = graph.node.add(name=f"input_{place}", op="Identity", input=[node.name])
        copy.attr["T"].type = int(value.dtype)
        places.append(place)
    names = tuple(node.name for node in graph.node)
    return Inputs(graph.SerializeToString(), tuple(places), names[::2], names[1::2])
