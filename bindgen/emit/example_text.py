"""The parts of spelling an example that all languages share."""

from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import count

from bindgen.model.example_steps import Example, ExampleCall, Given, Use, Variable
from bindgen.model.example_values import Constant, Element
from bindgen.model.values import format_value

#: Examples are read on a page, so their lines are shorter than those of source files.
EXAMPLE_WIDTH = 88


def variable_names(
    example: Example, style: Callable[[str], str], reserved: Collection[str]
) -> dict[int, str]:
    """A name for each variable, by its number. `style` is a casing, such as `snake`."""
    # Outputs that nothing reads choose last, since a backend need not write them.
    variables = sorted(
        _variables(example), key=lambda it: bool(it.source) and it.number not in example.used
    )
    closures = [it for call in example.calls() for it in call.functions.values()]
    names: dict[int, str] = {}
    # A closure reads only its parameters, so they may hide other names.
    for scope in (variables, *(closure.parameters for closure in closures)):
        taken: set[str] = set()
        for variable in scope:
            is_usable = variable.wanted.isascii() and style(variable.wanted).isidentifier()
            wanted = variable.wanted if is_usable else "value"
            stem = style(f"{wanted}_value" if style(wanted) in reserved else wanted)
            numbered = (f"{stem}{number}" if number > 1 else stem for number in count(1))
            names[variable.number] = next(
                name for name in numbered if name not in taken and name not in reserved
            )
            taken.add(names[variable.number])
    return names


def result_names(example: Example, call: ExampleCall, names: Mapping[int, str]) -> list[str]:
    """The variable of each output of a call, or `_` where nothing reads it."""
    return [names[it.number] if it.number in example.used else "_" for it in call.outputs]


def subscripted(use: Use, names: Mapping[int, str]) -> str:
    """The variable, with a position in brackets where one tensor of a list is meant."""
    name = names[use.variable.number]
    return name if use.position is None else f"{name}[{use.position}]"


def _variables(example: Example) -> Iterator[Variable]:
    for step in example.steps:
        if isinstance(step, Given):
            yield step.variable
        elif isinstance(step, ExampleCall):
            for given in step.inputs.values():
                items = given if isinstance(given, list) else [given]
                yield from (item.variable for item in items if isinstance(item, Given))
            yield from step.outputs


def nested(value: Constant, element: Callable[[Element], str], brackets: str = "[]") -> str:
    """A scalar, or rows within rows."""
    if not value.dims:
        return element(value.elements[0])
    return (
        brackets[0] + ", ".join([nested(it, element, brackets) for it in value.rows]) + brackets[1]
    )


def format_constant(value: Constant) -> str:
    """On one line, as examples show their results in every language."""
    return nested(value, _format_element)


def _format_element(element: Element) -> str:
    if isinstance(element, complex):
        return f"{element.real:g}{element.imag:+g}i"
    if isinstance(element, bytes):
        text = element.decode(errors="surrogateescape")
        if text.isprintable() and not {'"', "\\"} & set(text):
            return f'"{text}"'
    return format_value(element)


def with_result(statement: str, marker: str, value: Constant) -> str:
    """A statement with a comment that gives its result. `marker` holds the space before it."""
    line = f"{statement}{marker} {format_constant(value)}"
    if len(line) <= EXAMPLE_WIDTH:
        return line
    lines = [format_constant(value)]
    if len(value.dims) > 1 and len(lines[0]) > EXAMPLE_WIDTH - 3:
        lines = ("[" + ",\n ".join(map(format_constant, value.rows)) + "]").split("\n")
    return "\n".join([statement, *(f"{marker.lstrip()} {line}" for line in lines)])
