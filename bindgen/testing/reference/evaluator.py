"""Gives the value of a case's formula. What its ops do is up to the caller."""

import ast
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from bindgen.model.rules.syntax import CONSTANTS, names_op
from bindgen.model.values import DType
from bindgen.testing.reference.conversion import constant
from bindgen.testing.reference.raw_ops import Refusal


class Evaluator:
    """`run(op, *inputs, **attrs)` calls an op. `builtins` gives further names a meaning."""

    def __init__(
        self,
        definitions: Mapping[str, ast.expr],
        run: Callable[..., Any],
        builtins: Mapping[str, Any],
    ) -> None:
        self._definitions = definitions
        self._run = run
        given = {**CONSTANTS, "unknown": None, "attrs": dict, **builtins}
        self._known = {name: given[name] for name in given.keys() - definitions.keys()}

    def evaluate(self, node: ast.expr, bound: Mapping[str, Any]) -> Any:
        match node:
            case ast.Name(name):
                return bound[name] if name in bound else self._look_up(name, node)
            case ast.List(items) | ast.Tuple(items):
                return self._spread(items, bound)
            case ast.Subscript(value, index):
                return self.evaluate(value, bound)[self.evaluate(index, bound)]
            case ast.UnaryOp(ast.USub(), operand):
                return -self.evaluate(operand, bound)
            case ast.Lambda(parameters, body):
                names = [parameter.arg for parameter in parameters.args]
                return partial(self._apply, names, body, bound)
            case ast.Call(callee, arguments, keywords):
                function = self.evaluate(callee, bound)
                if isinstance(function, DType):
                    function = partial(constant, dtype=function)
                return function(*self._spread(arguments, bound), **self._named(keywords, bound))
            case ast.Constant(value):
                return value
            case _:
                try:
                    return ast.literal_eval(node)
                except ValueError:
                    raise Refusal(f"a case cannot hold `{ast.unparse(node)}`") from None

    def _apply(
        self, names: Sequence[str], body: ast.expr, bound: Mapping[str, Any], *values: Any
    ) -> Any:
        if len(values) != len(names):
            raise Refusal(f"a lambda takes {len(names)} arguments, not {len(values)}")
        return self.evaluate(body, {**bound, **dict(zip(names, values, strict=True))})

    def _look_up(self, name: str, node: ast.expr) -> Any:
        if names_op(name):
            return partial(self._run, name)
        if name == "random" and name not in self._definitions:
            return partial(_random, np.random.default_rng([node.lineno, node.col_offset]))
        if name not in self._known:
            if name not in self._definitions:
                raise Refusal(f'"{name}" is not defined')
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


def _random(
    generator: np.random.Generator, dtype: DType, dims: list[int], low: float = -2, high: float = 2
) -> Any:
    real, imaginary = generator.uniform(low, high, [2, *dims])
    elements = real + 1j * imaginary if dtype.family == "complex" else real
    return constant(np.asarray(elements), dtype=dtype)
