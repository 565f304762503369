"""Spells an example as a user of the package would write it."""

from collections.abc import Mapping

from bindgen.backend import (
    EXAMPLE_WIDTH,
    Arg,
    Constant,
    DType,
    Element,
    Example,
    ExampleCall,
    Given,
    Shown,
    Use,
    Wrapping,
    camel,
    nested,
    variable_names,
    with_result,
)
from bindgen_swift.literals import literal, utf8
from bindgen_swift.scalars import SCALARS
from bindgen_swift.views import OpView

_RESERVED = """as associatedtype break case catch class continue default defer deinit do else enum
extension fallthrough false fileprivate for func guard if import in init inout internal is let nil
operator precedencegroup print private protocol public repeat rethrows return self static struct
subscript super switch throw throws true try typealias var where while""".split()
_WRAPPING = Wrapping(EXAMPLE_WIDTH, 2, last_comma=False)


class ExampleSpeller:
    def __init__(self, example: Example, views: Mapping[str, OpView]) -> None:
        self._example = example
        self._views = views
        self._names = variable_names(example, camel, _RESERVED)
        self._lines: list[str] = []

    def text(self) -> str:
        for step in self._example.steps:
            if isinstance(step, ExampleCall):
                self._call(step)
            elif isinstance(step, Shown):
                self._lines.append(with_result(f"print({self._use(step.use)})", "  //", step.value))
            else:
                self._define(step)
        return "\n".join(self._lines)

    def _define(self, given: Given) -> str:
        name = self._names[given.variable.number]
        self._lines.append(f"let {name} = try {_tensor(given.value)}")
        return name

    def _use(self, use: Use) -> str:
        index = "" if use.position is None else f"[{use.position}]"
        return self._names[use.variable.number] + index

    def _operand(self, arg: Arg, operand: Given | Use) -> str:
        if isinstance(operand, Given):
            return self._define(operand) if operand.value.dims else _tensor(operand.value)
        source = operand.variable.source
        if not (source and source.type_list_attr) or arg.type_list_attr:
            return self._use(operand)
        typed = f".typed(as: {SCALARS[operand.dtype]}.self)"
        return self._use(operand) + (f".map {{ try $0{typed} }}" if operand.is_list else typed)

    def _call(self, call: ExampleCall) -> None:
        view = self._views[call.op.name]
        interface, wrapper = view.interface, view.functions[0]
        arguments = []
        for slot in interface.parameters:
            member = slot.member
            if isinstance(member, Arg):
                given = call.inputs[member.name]
                items = given if isinstance(given, list) else [given]
                text = ", ".join([self._operand(member, item) for item in items])
                arguments.append(slot.argument(f"[{text}]" if items is given else text))
            elif member.name in call.attrs:
                value, enum = call.attrs[member.name], interface.enums.get(member.name)
                text = enum.member(value) if enum else literal(value)
                is_metatype = isinstance(value, DType)
                arguments.append(slot.argument(f"{SCALARS[value]}.self" if is_metatype else text))
        used = self._example.used
        results = [self._names[it.number] if it.number in used else "_" for it in call.outputs]
        pattern = results[0] if len(results) == 1 else f"({', '.join(results)})"
        target = f"let {pattern} = " if set(results) - {"_"} else "_ = " * bool(results)
        head = f"{target}try {wrapper.namespace}.{wrapper.name}("
        self._lines.append(_WRAPPING.fit(head, arguments, ")", 0))


def _tensor(value: Constant) -> str:
    scalar = SCALARS[value.dtype]

    def spell(element: Element) -> str:
        if isinstance(element, complex):
            return f"{scalar}(real: {spell(element.real)}, imaginary: {spell(element.imag)})"
        text = utf8(element) if isinstance(element, bytes) else None
        if text and text.isprintable() and not {'"', "\\"} & set(text):
            return f'"{text}"'
        if isinstance(element, float) and element.is_integer() and 0 < abs(element) < 1e6:
            return str(int(element))
        return "0" if repr(element) == "0.0" else literal(element)

    if value.elements and len(value.dims) <= 2:
        return f"Tensor<{scalar}>({nested(value, spell)})"
    scalars = ", ".join(map(spell, value.elements))
    return f"Tensor<{scalar}>(shape: {literal(value.dims)}, scalars: [{scalars}])"
