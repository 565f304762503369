"""Runs a case with `tf.raw_ops`, and notes each step."""

import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import tensorflow as tf

from bindgen.model.values import AttrKind, DType, FuncValue, Shape, Value
from bindgen.testing.case_files import Case
from bindgen.testing.reference.conversion import constant, dtype_of, from_literal, from_tensor
from bindgen.testing.reference.evaluator import Evaluator
from bindgen.testing.reference.raw_ops import RawOp, Refusal, is_list
from bindgen.testing.reference.records import (
    Action,
    Check,
    Defaults,
    Enter,
    NewGraph,
    Put,
    Return,
    Run,
    Step,
)


def record(case: Case, defaults: Defaults) -> list[Action]:
    recorder = Recorder(defaults)
    evaluator = Evaluator(case.definitions, recorder.run, recorder.builtins)
    if "run" in case.names - case.definitions.keys():
        with recorder.graph():
            evaluator.evaluate(case.expression, {})
    else:
        evaluator.evaluate(case.expression, {})
    return recorder.actions


class Recorder:
    """Each tensor and function gets a number, which the actions call its place."""

    def __init__(self, defaults: Defaults) -> None:
        self.actions: list[Action] = []
        self.builtins: dict[str, Any] = {
            "function": self._function,
            "run": self._fetch,
            "unchecked": self._unchecked,
        }
        self._defaults = defaults
        self._places: dict[int, int] = {}  # by the id of an object in `_kept`
        self._kept: list[Any] = []
        self._session: Any = None
        self._targets: list[Any] = []

    def run(self, name: str, /, *inputs: Any, **literals: Any) -> Any:
        op = RawOp(name, self._defaults)
        if unknown := literals.keys() - (op.attrs.keys() - op.inferred):
            raise Refusal(f'{name} takes no attr "{min(unknown)}"')
        attrs = {key: from_literal(literals[key], *op.signature.attrs[key]) for key in literals}
        tensors, dtypes = _convert_inputs(op, inputs)
        arguments = {key: self.places(items) for key, items in tensors.items()}
        # tf.raw_ops would hand out one resource again and again, which an SDK must not.
        is_named = "shared_name" in op.attrs and name != "OneShotIterator"
        fresh = {"shared_name": uuid.uuid4().hex.encode()} if is_named else {}
        in_graph = not tf.executing_eagerly()
        given = {key: list(map(_usable, items)) for key, items in tensors.items()}
        outputs = op.call(given, fresh | attrs)
        if in_graph and not op.outputs and not tf.inside_function():
            self._targets.append(tf.compat.v1.get_default_graph().get_operations()[-1])
        functions: list[Any] = []
        spelled = {
            key: _slots(value, functions) if op.signature.attrs[key][0] is AttrKind.FUNC else value
            for key, value in attrs.items()
        }
        places = tuple(map(self._keep, outputs))
        use = op.use(spelled, dtypes)
        self.actions.append(Step(use, arguments, places, in_graph, self.places(functions)))
        if not in_graph:
            for arg, output in zip(op.outputs, outputs, strict=True):
                self._check(output, f"the output {arg.name}")
        results = [o if is_list(arg) else o[0] for arg, o in zip(op.outputs, outputs, strict=True)]
        return results[0] if len(results) == 1 else results

    def places(self, tensors: Sequence[Any]) -> tuple[int, ...]:
        """A tensor that no step gave is a literal."""
        for tensor in tensors:
            if id(tensor) not in self._places:
                (place,) = self._keep([tensor])
                self.actions.append(Put(place, from_tensor(tensor)))
        return tuple(self._places[id(tensor)] for tensor in tensors)

    @contextmanager
    def graph(self) -> Iterator[None]:
        self.actions.append(NewGraph())
        with tf.Graph().as_default(), tf.compat.v1.Session() as self._session:
            yield

    def _keep(self, things: Sequence[Any]) -> tuple[int, ...]:
        start = len(self._kept)
        self._kept += things
        self._places |= {id(thing): place for place, thing in enumerate(things, start)}
        return tuple(range(start, len(self._kept)))

    def _check(self, tensors: Sequence[Any], what: str) -> None:
        for tensor, place in zip(tensors, self.places(tensors), strict=True):
            if dtype_of(tensor).family != "handle":
                self.actions.append(Check(place, from_tensor(tensor), what))

    def _unchecked(self, tensor: Any) -> Any:
        place = self._places[id(tensor)]
        self.actions = [
            it for it in self.actions if not (isinstance(it, Check) and it.place == place)
        ]
        return tensor

    def _function(self, arguments: Sequence[Any], body: Callable[..., Any]) -> Any:
        """Each of `arguments` is a dtype, or a tensor whose dtype and shape the argument has."""
        types = tuple(
            (it, Shape(None)) if isinstance(it, DType) else (dtype_of(it), Shape(tuple(it.shape)))
            for it in arguments
        )
        results: list[int] = []

        def traced(*tensors: Any) -> list[Any]:
            self.actions.append(Enter(types, self._keep(tensors)))
            returned = body(*tensors)
            returned = returned if isinstance(returned, list) else [returned]
            results.extend(self.places(returned))
            return list(map(_usable, returned))

        specs = [tf.TensorSpec(shape.dims, int(dtype)) for dtype, shape in types]
        function = tf.function(traced, autograph=False).get_concrete_function(*specs)
        if function.captured_inputs:
            raise Refusal("a function must take each handle that it uses as an argument")
        function.add_to_graph()
        self.actions.append(Return(tuple(results), *self._keep([function])))
        return function

    def _fetch(self, *tensors: Any) -> list[Any]:
        arrays, _ = self._session.run([list(tensors), self._targets])
        self._targets = []
        values = [constant(a, dtype=dtype_of(t)) for a, t in zip(arrays, tensors, strict=True)]
        self.actions.append(Run({}, self.places(tensors), self._keep(values)))
        self._check(values, "a fetched tensor")
        return values


def _slots(value: Any, functions: list[Any]) -> Value:
    """The names by which a call refers to its functions, which are added to the list."""
    items = value if isinstance(value, tuple) else (value,)
    slots = tuple(FuncValue(f"@{slot}") for slot, _ in enumerate(items, len(functions)))
    functions += items
    return slots if isinstance(value, tuple) else slots[0]


def _usable(tensor: Any) -> Any:
    """An SDK captures an eager tensor that a graph uses. Here a constant stands for it."""
    is_foreign = not tf.executing_eagerly() and not tf.is_symbolic_tensor(tensor)
    if is_foreign and dtype_of(tensor).family != "handle":
        return tf.constant(tensor.numpy(), tensor.dtype)
    return tensor


def _convert_inputs(
    op: RawOp, inputs: Sequence[Any]
) -> tuple[dict[str, list[Any]], dict[str, DType]]:
    """A literal takes its input's fixed type, else that of an earlier input, else its own."""
    if len(inputs) != len(op.inputs):
        raise Refusal(f"{op.name} takes {len(op.inputs)} inputs, not {len(inputs)}")
    types: dict[str, DType] = {}
    tensors, dtypes = {}, {}
    for arg, given in zip(op.inputs, inputs, strict=True):
        dtype = DType(arg.type) if arg.type else types.get(arg.type_attr)
        items = given if is_list(arg) else [given]
        tensors[arg.name] = [x if tf.is_tensor(x) else constant(x, dtype=dtype) for x in items]
        if not arg.type_list_attr:
            dtypes[arg.name] = dtype or dtype_of(tensors[arg.name][0])
        if arg.type_attr:
            types[arg.type_attr] = dtypes[arg.name]
    return tensors, dtypes
