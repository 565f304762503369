"""Runs a value case with `tf.raw_ops`, and notes each step."""

import ast
import uuid
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import tensorflow as tf

from bindgen.model.values import DType
from bindgen.testing.case_files import Case, names_op
from bindgen.testing.reference.conversion import from_literal, from_tensor
from bindgen.testing.reference.raw_ops import RawOp, is_list
from bindgen.testing.reference.records import Defaults, Recording, Step

_WORDS = {"true": True, "false": False, "unknown": None, "inf": np.inf, "nan": np.nan}
_DTYPES = {dtype.label: dtype for dtype in DType}
_HANDLES = (DType.RESOURCE, DType.VARIANT)


def record(case: Case, defaults: Defaults) -> Recording:
    recorder = _Recorder(defaults)
    _Evaluator(case.definitions, recorder.run).evaluate(case.expression, {})
    return recorder.recording


class _Evaluator:
    def __init__(self, definitions: Mapping[str, ast.expr], run: Callable[..., Any]) -> None:
        self._definitions = definitions
        self._run = run
        self._known: dict[str, Any] = _WORDS | _DTYPES

    def evaluate(self, node: ast.expr, bound: Mapping[str, Any]) -> Any:
        match node:
            case ast.Name(name):
                return bound[name] if name in bound else self._look_up(name, node)
            case ast.List(items) | ast.Tuple(items):
                return self._spread(items, bound)
            case ast.Subscript(value, ast.Constant(index)):
                return self.evaluate(value, bound)[index]
            case ast.UnaryOp(ast.USub(), operand):
                return -self.evaluate(operand, bound)
            case ast.Lambda(parameters, body):
                names = [parameter.arg for parameter in parameters.args]
                return lambda *values: self.evaluate(body, dict(zip(names, values, strict=True)))
            case ast.Call(callee, arguments, keywords):
                function = self.evaluate(callee, bound)
                if isinstance(function, DType):
                    function = partial(_constant, dtype=function)
                return function(*self._spread(arguments, bound), **self._named(keywords, bound))
            case _:
                return ast.literal_eval(node)

    def _look_up(self, name: str, node: ast.expr) -> Any:
        if names_op(name):
            return partial(self._run, name)
        if name == "attrs":
            return dict
        if name == "random":
            return partial(_random, np.random.default_rng([node.lineno, node.col_offset]))
        if name not in self._known:
            self._known[name] = self.evaluate(self._definitions[name], {})
        return self._known[name]

    def _spread(self, nodes: Sequence[ast.expr], bound: Mapping[str, Any]) -> list[Any]:
        values: list[Any] = []
        for node in nodes:
            if isinstance(node, ast.Starred):
                values += self.evaluate(node.value, bound)
            else:
                values.append(self.evaluate(node, bound))
        return values

    def _named(self, keywords: Sequence[ast.keyword], bound: Mapping[str, Any]) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for keyword in keywords:
            value = self.evaluate(keyword.value, bound)
            values |= {keyword.arg: value} if keyword.arg else value
        return values


def _constant(literal: Any, dims: Sequence[int] | None = None, *, dtype: DType | None) -> Any:
    return tf.constant(literal, dtype and int(dtype), dims)


def _random(
    generator: np.random.Generator, dtype: DType, dims: list[int], low: float = -2, high: float = 2
) -> Any:
    kind = tf.as_dtype(int(dtype))
    real, imaginary = generator.uniform(low, high, [2, *dims])
    elements = real + 1j * imaginary if kind.is_complex else real
    return tf.constant(np.asarray(elements).astype(kind.as_numpy_dtype), kind)


class _Recorder:
    def __init__(self, defaults: Defaults) -> None:
        self.recording = Recording([], [])
        self._defaults = defaults
        self._places: dict[Any, int] = {}

    def run(self, name: str, /, *inputs: Any, **literals: Any) -> Any:
        op = RawOp(name, self._defaults)
        attrs = {key: from_literal(literals[key], *op.signature.attrs[key]) for key in literals}
        tensors, dtypes = _convert_inputs(op, inputs)
        arguments = {key: self._place(items) for key, items in tensors.items()}
        # tf.raw_ops would hand out one resource again and again, which an SDK must not.
        fresh = {"shared_name": uuid.uuid4().hex.encode()} if "shared_name" in op.attrs else {}
        outputs = op.call(tensors, fresh | attrs)
        step = Step(op.use(attrs, dtypes), arguments, tuple(map(self._place, outputs)))
        self.recording.steps.append(step)
        results = [o if is_list(arg) else o[0] for arg, o in zip(op.outputs, outputs, strict=True)]
        return results[0] if len(results) == 1 else results

    def _place(self, tensors: Sequence[Any]) -> tuple[int, ...]:
        for tensor in tensors:
            if tensor.ref() not in self._places:
                self._places[tensor.ref()] = len(self._places)
                is_handle = _dtype_of(tensor) in _HANDLES
                self.recording.tensors.append(None if is_handle else from_tensor(tensor))
        return tuple(self._places[tensor.ref()] for tensor in tensors)


def _dtype_of(tensor: Any) -> DType:
    return DType(tensor.dtype.as_datatype_enum)


def _convert_inputs(
    op: RawOp, inputs: Sequence[Any]
) -> tuple[dict[str, list[Any]], dict[str, DType]]:
    """A literal takes its input's fixed type, else that of an earlier input, else its own."""
    types: dict[str, DType] = {}
    tensors, dtypes = {}, {}
    for arg, given in zip(op.inputs, inputs, strict=True):
        dtype = DType(arg.type) if arg.type else types.get(arg.type_attr)
        items = given if is_list(arg) else [given]
        tensors[arg.name] = [x if tf.is_tensor(x) else _constant(x, dtype=dtype) for x in items]
        if not arg.type_list_attr:
            dtypes[arg.name] = dtype or _dtype_of(tensors[arg.name][0])
        if arg.type_attr:
            types[arg.type_attr] = dtypes[arg.name]
    return tensors, dtypes
