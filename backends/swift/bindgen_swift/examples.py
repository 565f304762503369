"""Spells an example as a user of the package would write it."""

from collections.abc import Mapping

from bindgen.backend import (
    EXAMPLE_WIDTH,
    Arg,
    Closure,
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
    result_names,
    subscripted,
    variable_names,
    with_result,
)
from bindgen_swift.interface import Slot
from bindgen_swift.literals import literal, string, utf8
from bindgen_swift.scalars import SCALARS
from bindgen_swift.views import OpView

_RESERVED = """as associatedtype break case catch class continue default defer deinit do else enum
extension fallthrough false fileprivate for func guard if import in init inout internal is let nil
operator precedencegroup print private protocol public repeat rethrows return self static struct
subscript super switch throw throws true try typealias var where while""".split()
_NATURAL = (DType.BOOL, DType.INT32, DType.STRING)
_WRAPPING = Wrapping(EXAMPLE_WIDTH, 2, last_comma=False)


class ExampleSpeller:
    def __init__(self, example: Example, views: Mapping[str, OpView]) -> None:
        self._example = example
        self._views = views
        self._names = variable_names(example, camel, _RESERVED)
        self._lines: list[str] = []
        self._closure: Closure | None = None  # the one that is being spelled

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
        if self._closure:
            return _tensor(given.value)
        name = self._names[given.variable.number]
        line = f"let {name} = try {_tensor(given.value)}"
        if len(line) > EXAMPLE_WIDTH and given.value.dims and given.value.elements:
            head = f"let {name} = try Tensor<{SCALARS[given.value.dtype]}>(["
            line = Wrapping(EXAMPLE_WIDTH, 2).explode(
                head, [*map(_values, given.value.rows)], "])", 0
            )
        self._lines.append(line)
        return name

    def _use(self, use: Use) -> str:
        if self._closure and (call := self._closure.calls.get(use.variable.number)):
            return f"{self._function(call)}({', '.join(self._arguments(call))})"
        return subscripted(use, self._names)

    def _call(self, call: ExampleCall) -> None:
        results = result_names(self._example, call, self._names)
        pattern = results[0] if len(results) == 1 else f"({', '.join(results)})"
        target = f"let {pattern} = " if set(results) - {"_"} else "_ = " * bool(results)
        head = f"{target}try {self._function(call)}("
        self._lines.append(_WRAPPING.fit(head, self._arguments(call), ")", 0))

    def _function(self, call: ExampleCall) -> str:
        wrapper = self._views[call.op.name].functions[0]
        return f"{wrapper.namespace}.{wrapper.name}"

    def _arguments(self, call: ExampleCall) -> list[str]:
        view = self._views[call.op.name]
        arguments = []
        for slot in _loosest_parameters(view, call):
            member = slot.member
            if isinstance(member, Arg):
                arguments.append(slot.argument(self._input(call, member, slot.type)))
            elif closure := call.functions.get(member.name):
                arguments.append(slot.argument(self._closure_text(closure)))
            elif member.name in call.attrs and member.name not in view.interface.determined:
                value, enum = call.attrs[member.name], view.interface.enums.get(member.name)
                text = enum.member(value) if enum else literal(value)
                metatype = f"{SCALARS[value]}.self" if isinstance(value, DType) else ""
                arguments.append(slot.argument(metatype or text))
        return arguments

    def _closure_text(self, closure: Closure) -> str:
        self._closure = closure
        results = ", ".join(map(self._use, closure.results))
        self._closure = None
        parameters = ", ".join(
            f"{self._names[it.number]}: Tensor<{SCALARS[it.dtypes[0]]}>"
            for it in closure.parameters
        )
        return f"{{ ({parameters}) in {'try ' * bool(closure.calls)}[{results}] }}"

    def _input(self, call: ExampleCall, arg: Arg, parameter_type: str) -> str:
        given = call.inputs[arg.name]
        if isinstance(given, list):
            return f"[{', '.join([self._tensor(arg, item) for item in given])}]"
        if isinstance(given, Use) or parameter_type.startswith("Tensor<"):
            return self._tensor(arg, given)
        value = given.value
        # A literal takes its type from the parameter only where that is the element itself.
        is_natural = value.dtype in _NATURAL or arg.dtype is DType.INT64
        is_short = value.is_setting and value.elements and arg != call.op.call_inputs[0]
        if (is_natural and (is_short or not value.dims)) or _is_element(parameter_type):
            return _values(value)
        if value.dims:
            return self._define(given)
        is_typed = value.dtype.family == "complex"
        return _values(value) if is_typed else f"{SCALARS[value.dtype]}({_values(value)})"

    def _tensor(self, arg: Arg, operand: Given | Use) -> str:
        if isinstance(operand, Given):
            return self._define(operand) if operand.value.dims else _tensor(operand.value)
        source = operand.variable.source
        if not (source and source.type_list_attr) or arg.type_list_attr:
            return self._use(operand)
        typed = f".typed(as: {SCALARS[operand.dtype]}.self)"
        return self._use(operand) + (f".map {{ try $0{typed} }}" if operand.is_list else typed)


def _loosest_parameters(view: OpView, call: ExampleCall) -> list[Slot]:
    """Those of the overload that takes the most of this call's constants as Swift values."""

    def fits(slot: Slot) -> bool:
        given = call.inputs.get(slot.member.name)
        is_scalar = isinstance(given, Given) and not given.value.dims
        return given is None or is_scalar or not _is_element(slot.type)

    name = view.functions[0].name
    forms = [it.parameters for it in view.functions if it.name == name and it.takes == "operands"]
    complete = (form for form in forms if call.attrs.keys() <= {it.member.name for it in form})
    return [view.interface.parameters, *(form for form in complete if all(map(fits, form)))][-1]


def _is_element(parameter_type: str) -> bool:
    return parameter_type.isidentifier()


def _tensor(value: Constant) -> str:
    scalar = SCALARS[value.dtype]
    if value.elements or value.dims == (0,):
        return f"Tensor<{scalar}>({_values(value)})"
    return f"Tensor<{scalar}>(shape: {literal(value.dims)}, scalars: [])"


def _values(value: Constant) -> str:
    def spell(element: Element) -> str:
        if isinstance(element, complex):
            parts = f"real: {spell(element.real)}, imaginary: {spell(element.imag)}"
            return f"{SCALARS[value.dtype]}({parts})"
        if isinstance(element, bytes) and (text := utf8(element)):
            return (
                f'"{text}"' if text.isprintable() and not {'"', "\\"} & set(text) else string(text)
            )
        return literal(element).removesuffix(".0" if repr(element) != "-0.0" else "")

    return nested(value, spell)
