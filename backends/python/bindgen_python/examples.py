"""Spells an example as a user of the package would write it."""

import builtins
from collections.abc import Mapping

from bindgen.backend import (
    EXAMPLE_WIDTH,
    Arg,
    Closure,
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
    result_names,
    snake,
    subscripted,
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
        self._closure: Closure | None = None  # the one that is being spelled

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
        name = self._names[given.variable.number]
        self._lines.append(_WRAPPING.fit(f"{name} = constant(", self._constant(given), ")", 0))
        return name

    def _constant(self, given: Given) -> list[str]:
        value = given.value
        if value.is_plain and value.elements:
            return [_values(value)]
        label = f'"{dtype_name(value.dtype).lower()}"'
        return [_values(value), label if self._on_stock else scalar(value.dtype)]

    def _use(self, use: Use) -> str:
        if self._closure and (call := self._closure.calls.get(use.variable.number)):
            return f"{self._function(call)}({', '.join(self._arguments(call))})"
        return subscripted(use, self._names)

    def _call(self, call: ExampleCall) -> None:
        results = result_names(self._example, call, self._names)
        target = f"{', '.join(results)} = " if set(results) - {"_"} else ""
        head = f"{target}{self._function(call)}("
        self._lines.append(_WRAPPING.fit(head, self._arguments(call), ")", 0))

    def _function(self, call: ExampleCall) -> str:
        return f"ops.{self._views[call.op.name].functions[0].name}"

    def _arguments(self, call: ExampleCall) -> list[str]:
        values = {name: _attr(value) for name, value in call.attrs.items()}
        values |= {arg.name: self._input(call, arg) for arg in call.op.call_inputs}
        values |= {name: self._lambda(closure) for name, closure in call.functions.items()}
        arguments: list[str] = []
        by_position = True
        for parameter in self._views[call.op.name].parameters:
            if value := values.get(parameter.wire_name):
                # A literal says nothing of its meaning, so it goes by a name that does.
                is_obscure = len(parameter.name) > 1 and not value.lstrip("[")[0].isalpha()
                by_position &= parameter.wire_name in call.inputs and not (is_obscure and arguments)
                arguments.append(value if by_position else f"{parameter.name}={value}")
        return arguments

    def _lambda(self, closure: Closure) -> str:
        self._closure = closure
        results = ", ".join(map(self._use, closure.results))
        self._closure = None
        parameters = ", ".join(self._names[it.number] for it in closure.parameters)
        body = results if len(closure.results) == 1 else f"({results})"
        return f"lambda {parameters}".rstrip() + f": {body}"

    def _input(self, call: ExampleCall, arg: Arg) -> str:
        def spell(operand: Given | Use) -> str:
            if isinstance(operand, Use):
                return self._use(operand)
            is_short = not operand.value.dims or (operand.value.is_setting and not is_data)
            if is_short and _is_implied(call, arg, operand.value):
                return _values(operand.value)
            if self._closure:
                return f"constant({', '.join(self._constant(operand))})"
            return self._define(operand)

        is_data = arg.is_list or arg == call.op.call_inputs[0]
        given = call.inputs[arg.name]
        return f"[{', '.join(map(spell, given))}]" if isinstance(given, list) else spell(given)


def _is_implied(call: ExampleCall, arg: Arg, value: Constant) -> bool:
    """Whether the wrapper gives plain Python values this dtype."""
    peers = [it for it in call.op.inputs if arg.type_attr and it.type_attr == arg.type_attr]
    if arg.dtype or any(isinstance(call.inputs[it.name], Use) for it in peers):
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
