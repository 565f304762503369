"""Spells an example as a user of package eager would write it."""

import math
from collections.abc import Mapping

from bindgen.backend import (
    EXAMPLE_WIDTH,
    Attr,
    AttrKind,
    Closure,
    Constant,
    DType,
    Element,
    Example,
    ExampleCall,
    Given,
    Shown,
    Use,
    Value,
    Wrapping,
    camel,
    nested,
    result_names,
    subscripted,
    variable_names,
    with_result,
)
from bindgen_go.layout import Layout
from bindgen_go.literals import attr_type, literal, quote
from bindgen_go.views import EAGER, GRAPH, OpView

_RESERVED = """break case chan const continue default defer else fallthrough for func go goto if
import interface map package range return select struct switch type var bool string int8 int16
int32 int64 uint8 uint16 uint32 uint64 float32 float64 complex64 complex128 true false nil len
panic ctx eager err fmt math must op sdk tf""".split()
_ELEMENT_TYPES = {DType.FLOAT: "float32", DType.DOUBLE: "float64"}
_NOT_FINITE = {"inf": "math.Inf(1)", "-inf": "math.Inf(-1)", "nan": "math.NaN()"}
_WRAPPING = Wrapping(EXAMPLE_WIDTH, 1)


class ExampleSpeller:
    def __init__(self, example: Example, views: Mapping[str, OpView], layout: Layout) -> None:
        self._example = example
        self._views = views
        self._is_add_on = layout.is_add_on
        self._const = "sdk.Const" if layout.is_add_on else "eager.Const"
        self._names = variable_names(example, camel, _RESERVED)
        self._lines: list[str] = []
        self._has_err = False

    def text(self) -> str:
        if any(EAGER not in self._views[op].wrappers for op in self._example.ops):
            return ""
        # A closure needs both the add-on's package op and the SDK's.
        if self._is_add_on and any(call.functions for call in self._example.calls()):
            return ""
        for step in self._example.steps:
            match step:
                case Shown(use, value):
                    statement = f"fmt.Println({self._operand(use)})"
                    self._lines.append(with_result(statement, " //", value))
                case Given():
                    self._operand(step)
                case _:
                    self._call(step)
        return "\n".join(self._lines)

    def _operand(self, operand: Given | Use, closure: Closure | None = None) -> str:
        number = operand.variable.number
        if closure and isinstance(operand, Given):
            return f"op.Const(s, {_values(operand.value)})"
        if closure and (call := closure.calls.get(number)):
            return (
                f"op.{self._views[call.op.name].name}({', '.join(self._arguments(call, closure))})"
            )
        if closure:
            return f"args[{closure.parameters.index(operand.variable)}]"
        if isinstance(operand, Use):
            return subscripted(operand, self._names)
        name = self._names[number]
        self._lines.append(f"{name} := must({self._const}({_values(operand.value)}))")
        return name

    def _function(self, attr: str, closure: Closure) -> str:
        name = camel(f"{attr}_func")
        while name in self._names.values():
            name += "2"
        self._names[-len(self._names)] = name
        dtypes = literal(AttrKind.TYPE, tuple(it.dtypes[0] for it in closure.parameters))
        results = ", ".join(self._operand(result, closure) for result in closure.results)
        signature = "func(s *op.Scope, args []tf.Output) []tf.Output"
        self._lines.append(f"{name} := must(op.NewFunc({dtypes}, {signature} {{")
        self._lines.append(f"\treturn []tf.Output{{{results}}}\n}}))")
        return name

    def _arguments(self, call: ExampleCall, closure: Closure | None = None) -> list[str]:
        view, package = self._views[call.op.name], GRAPH if closure else EAGER
        arguments = ["s" if closure else "ctx"]
        for given in call.inputs.values():
            items = given if isinstance(given, list) else [given]
            text = ", ".join([self._operand(item, closure) for item in items])
            listed = f"[]{package.tensor_type}{{{text}}}" if items else "nil"
            arguments.append(listed if items is given else text)
        values = {name: _attr(call.op.attr(name), value) for name, value in call.attrs.items()}
        values |= {name: self._function(name, it) for name, it in call.functions.items()}
        required = view.wrappers[package].parameters[len(arguments) :]
        arguments += [values[field.wire_name] for field in required if field.wire_name]
        return arguments + [
            f"{package.name}.{setter.name}({values[setter.attr.name]})"
            for setter in view.setters
            if setter.attr.name in values
        ]

    def _call(self, call: ExampleCall) -> None:
        view, arguments = self._views[call.op.name], self._arguments(call)
        results = result_names(self._example, call, self._names)
        function = f"eager.{view.name}("
        if len(results) == 1:
            target = "" if results == ["_"] else f"{results[0]} := "
            self._lines.append(_fit(f"{target}must({function}", arguments, "))"))
            return
        declares = bool(set(results) - {"_"}) or not self._has_err
        self._has_err = True
        head = f"{', '.join([*results, 'err'])} {':=' if declares else '='} {function}"
        self._lines += [_fit(head, arguments, ")"), "if err != nil {\n\tpanic(err)\n}"]


def _fit(head: str, arguments: list[str], tail: str) -> str:
    return _WRAPPING.fit(head, arguments, tail, 0).replace("\n ", "\n\t")


def _values(value: Constant) -> str:
    kind = _ELEMENT_TYPES.get(value.dtype, value.dtype.label)
    items = nested(value, lambda element: _element(element, kind), "{}")
    if value.dims:
        return "[]" * len(value.dims) + kind + items
    return items if kind in ("bool", "string") or items.startswith(kind) else f"{kind}({items})"


def _element(element: Element, kind: str) -> str:
    match element:
        case bool():
            return str(element).lower()
        case bytes():
            text = element.decode(errors="surrogateescape")
            is_plain = text.isprintable() and not {'"', "\\"} & set(text)
            return f'"{text}"' if is_plain else quote(element)
        case complex():
            sign = "-" if element.imag < 0 else "+"
            return f"{_element(element.real, kind)} {sign} {_element(abs(element.imag), kind)}i"
        case float() if not math.isfinite(element):
            return f"{kind}({_NOT_FINITE[repr(element)]})"
        case _:
            return repr(element).removesuffix(".0")


def _attr(attr: Attr, value: Value) -> str:
    """The parameter has a type, so a number needs no conversion."""
    if value == ():
        return f"{attr_type(attr)}{{}}"
    if attr.kind in (AttrKind.INT, AttrKind.FLOAT) and isinstance(value, int | float):
        return _element(value, "float32")
    return literal(attr.kind, value)
