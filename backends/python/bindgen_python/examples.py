"""Spells an example as a user of the package would write it."""

import builtins
from collections.abc import Mapping

from bindgen.backend import (
    EXAMPLE_WIDTH,
    Arg,
    Constant,
    Element,
    Example,
    ExampleCall,
    Given,
    Shown,
    Use,
    Value,
    Wrapping,
    nested,
    snake,
    variable_names,
    with_result,
)
from bindgen_python.literals import dtype_name, scalar
from bindgen_python.naming import KEYWORDS
from bindgen_python.views import Wrapper

# TensorFlow names many inputs `input` or `filter`, and its own examples shadow those too.
_RESERVED = {*KEYWORDS, *dir(builtins), "constant", "ops"} - {"input", "filter"}
_WRAPPING = Wrapping(EXAMPLE_WIDTH, 4)


class ExampleSpeller:
    """`on_stock` says that tensors come from TensorFlow's own package."""

    def __init__(self, example: Example, views: Mapping[str, Wrapper], on_stock: bool) -> None:
        self._example = example
        self._views = views
        self._on_stock = on_stock
        self._names = variable_names(example, snake, _RESERVED)
        self._lines: list[str] = []

    def text(self) -> str:
        for step in self._example.steps:
            if isinstance(step, Given):
                self._define(step)
            elif isinstance(step, Shown):
                self._lines.append(with_result(f"print({self._use(step.use)})", "  #", step.value))
            else:
                self._call(step)
        return "\n".join(self._lines)

    def _define(self, given: Given) -> str:
        name, value = self._names[given.variable.number], given.value
        arguments = [_values(value)]
        if not (value.is_plain and value.elements):
            label = f'"{dtype_name(value.dtype).lower()}"'
            arguments.append(label if self._on_stock else scalar(value.dtype))
        self._lines.append(_WRAPPING.fit(f"{name} = constant(", arguments, ")", 0))
        return name

    def _use(self, use: Use) -> str:
        name = self._names[use.variable.number]
        return name if use.position is None else f"{name}[{use.position}]"

    def _call(self, call: ExampleCall) -> None:
        view = self._views[call.op.name]
        values = {name: _attr(value) for name, value in call.attrs.items()}
        values |= {arg.name: self._input(call, arg) for arg in call.op.call_inputs}
        arguments: list[str] = []
        by_position = True
        for parameter in (it for it in view.parameters if it.wire_name in values):
            value = values[parameter.wire_name]
            # A literal says nothing of its meaning, so it goes by name.
            is_literal = isinstance(call.inputs.get(parameter.wire_name), Given) and (
                value not in self._names.values()
            )
            by_position &= parameter.wire_name in call.inputs and not (is_literal and arguments)
            arguments.append(value if by_position else f"{parameter.name}={value}")
        used = self._example.used
        results = [self._names[it.number] if it.number in used else "_" for it in call.outputs]
        target = f"{', '.join(results)} = " if set(results) - {"_"} else ""
        self._lines.append(
            _WRAPPING.fit(f"{target}ops.{view.functions[0].name}(", arguments, ")", 0)
        )

    def _input(self, call: ExampleCall, arg: Arg) -> str:
        def spell(operand: Given | Use) -> str:
            if isinstance(operand, Use):
                return self._use(operand)
            if operand.value.is_setting and _is_implied(call, arg, operand.value):
                return _values(operand.value)
            return self._define(operand)

        given = call.inputs[arg.name]
        return f"[{', '.join(map(spell, given))}]" if isinstance(given, list) else spell(given)


def _is_implied(call: ExampleCall, arg: Arg, value: Constant) -> bool:
    """Whether the wrapper gives plain Python values this dtype."""
    if arg.dtype:
        return True
    default = call.op.attr(arg.type_attr).default if arg.type_attr else None
    return bool(value.elements) and value.is_plain and default in (None, value.dtype)


def _values(value: Constant) -> str:
    return nested(value, _element)


def _element(element: Element) -> str:
    if isinstance(element, complex):
        return f"{element.real!r} {'-' if element.imag < 0 else '+'} {abs(element.imag)!r}j"
    return scalar(element)


def _attr(value: Value) -> str:
    return f"[{', '.join(map(scalar, value))}]" if isinstance(value, tuple) else scalar(value)
