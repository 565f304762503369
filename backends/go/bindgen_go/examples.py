"""Spells an example as a user of package eager would write it."""

import math
from collections.abc import Mapping

from bindgen.backend import (
    EXAMPLE_WIDTH,
    Attr,
    AttrKind,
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
    variable_names,
    with_result,
)
from bindgen_go.layout import Layout
from bindgen_go.literals import attr_type, literal, quote
from bindgen_go.views import EAGER, OpView

_RESERVED = """break case chan const continue default defer else fallthrough for func go goto if
import interface map package range return select struct switch type var bool string int8 int16
int32 int64 uint8 uint16 uint32 uint64 float32 float64 complex64 complex128 true false nil len
panic ctx eager err fmt math must sdk tf""".split()
_ELEMENT_TYPES = {DType.FLOAT: "float32", DType.DOUBLE: "float64"}
_NOT_FINITE = {"inf": "math.Inf(1)", "-inf": "math.Inf(-1)", "nan": "math.NaN()"}
_WRAPPING = Wrapping(EXAMPLE_WIDTH, 1)


class ExampleSpeller:
    def __init__(self, example: Example, views: Mapping[str, OpView], layout: Layout) -> None:
        self._example = example
        self._views = views
        self._const = "sdk.Const" if layout.is_add_on else "eager.Const"
        self._names = variable_names(example, camel, _RESERVED)
        self._lines: list[str] = []
        self._has_err = False

    def text(self) -> str:
        if any(EAGER not in self._views[op].wrappers for op in self._example.ops):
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

    def _operand(self, operand: Given | Use) -> str:
        name = self._names[operand.variable.number]
        if isinstance(operand, Use):
            return name if operand.position is None else f"{name}[{operand.position}]"
        value = operand.value
        kind = _ELEMENT_TYPES.get(value.dtype, value.dtype.label)
        items = nested(value, lambda element: _element(element, kind), "{}")
        if value.dims:
            items = "[]" * len(value.dims) + kind + items
        elif kind not in ("bool", "string") and not items.startswith(kind):
            items = f"{kind}({items})"
        self._lines.append(f"{name} := must({self._const}({items}))")
        return name

    def _call(self, call: ExampleCall) -> None:
        view = self._views[call.op.name]
        arguments = ["ctx"]
        arguments += [
            f"[]{EAGER.tensor_type}{{{', '.join(map(self._operand, given))}}}"
            if isinstance(given, list)
            else self._operand(given)
            for given in call.inputs.values()
        ]
        arguments += [
            _attr(call.op.attr(field.wire_name), call.attrs[field.wire_name])
            for field in view.wrappers[EAGER].parameters[len(arguments) :]
            if field.wire_name
        ]
        arguments += [
            f"eager.{setter.name}({_attr(setter.attr, call.attrs[setter.attr.name])})"
            for setter in view.setters
            if setter.attr.name in call.attrs
        ]
        used = self._example.used
        results = [self._names[it.number] if it.number in used else "_" for it in call.outputs]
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
