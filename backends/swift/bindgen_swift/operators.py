"""Swift's spelling of the model's operators."""

from collections.abc import Iterator
from typing import NamedTuple

from bindgen.backend import OPERATORS, Program, camel

_TENSOR, _VARIABLE, _SCALAR = "Tensor<Scalar>", "Variable<Scalar>", "Scalar"
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
#: Swift has no such symbols, or gives them another meaning.
_SPELLINGS = {
    "//": "floorDivide",
    "@": "matmul",
    "neg": "-",
    **{symbol: f".{symbol}" for symbol in _COMPARISONS},
}
#: Each overload slows the type checker, so only these take a variable in place of its value.
_FOR_VARIABLES = ("+", "-", "*", "/")


class Overload(NamedTuple):
    head: str
    constraint: str
    parameters: list[str]
    result: str
    arguments: str


class Operator(NamedTuple):
    symbol: str
    constant: str  # the Swift name of its routine
    routine: str
    overloads: list[Overload]


def operators(program: Program) -> list[Operator]:
    return [
        Operator(it, f"{camel(OPERATORS[it][0])}Rule", routine.name, list(_overloads(it)))
        for it, routine in program.operators.items()
    ]


def _overloads(symbol: str) -> Iterator[Overload]:
    name = _SPELLINGS.get(symbol, symbol)
    is_function, is_unary = name[0].isalpha(), OPERATORS[symbol][1] == 1
    head = f"func {name}" if is_function else f"{'prefix ' * is_unary}func {name} "
    result = "Bool" if symbol in _COMPARISONS else "Scalar.Quotient" if symbol == "/" else "Scalar"
    forms: list[tuple[str, ...]] = [(_TENSOR, _TENSOR), (_TENSOR, _SCALAR), (_SCALAR, _TENSOR)]
    if is_unary:
        forms = [(_TENSOR,)]
    elif symbol == "@":
        forms = [("some TensorOperand<Scalar>",) * 2]
    elif symbol in _FOR_VARIABLES:
        forms += [(_VARIABLE, other) for other in (_VARIABLE, _TENSOR, _SCALAR)]
        forms += [(other, _VARIABLE) for other in (_TENSOR, _SCALAR)]
    for types in forms:
        parameters = [
            f"{'_ ' * is_function}{it}: {kind}" for it, kind in zip("xy", types, strict=False)
        ]
        arguments = ", ".join("xy"[: len(types)])
        yield Overload(head, "ValueScalar", parameters, result, arguments)
        if symbol == "abs":
            yield Overload(head, "ComplexScalar", parameters, "Scalar.RealPart", arguments)
