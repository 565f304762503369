"""The one parser for rules, cases and examples. They borrow Python's syntax, but never run."""

import ast
import warnings
from functools import lru_cache

from bindgen import limits
from bindgen.diagnostics import BindgenError, Location, error
from bindgen.model.facts import Formula
from bindgen.model.values import DType

#: The names that stand for values.
CONSTANTS: dict[str, bool | float | DType | None] = {
    **{dtype.label: dtype for dtype in DType},
    "float16": DType.HALF,
    "float32": DType.FLOAT,
    "float64": DType.DOUBLE,
    "true": True,
    "false": False,
    "none": None,
    "inf": float("inf"),
    "nan": float("nan"),
}


def invalid_rule(location: Location, message: str, hint: str) -> BindgenError:
    return error("invalid-rule", location, message, hint)


def parse_expression(formula: Formula, first_line: int = 1) -> ast.expr:
    """Equal formulas share one tree, so it must not be changed."""
    if len(formula.text) > limits.FORMULA_LENGTH:
        raise limits.exceeded(formula.location, "the length of a formula", limits.FORMULA_LENGTH)
    try:
        return _parsed(formula.text, first_line)
    except (SyntaxError, ValueError) as cause:
        message = f"cannot read this formula: {getattr(cause, 'msg', cause)}"
        hint = "write an expression such as Mul(x, y); for a keyword as a name, write in_"
        raise invalid_rule(formula.location, message, hint) from cause
    except (RecursionError, MemoryError) as cause:
        raise too_deep(formula.location) from cause


@lru_cache(maxsize=1 << 11)
def _parsed(text: str, first_line: int) -> ast.expr:
    with warnings.catch_warnings(action="error"):
        tree = ast.parse(f"({text}\n)", mode="eval").body
    return ast.increment_lineno(tree, first_line - 1) if first_line > 1 else tree


def too_deep(location: Location) -> BindgenError:
    return error("limit", location, "this formula is nested too deeply", "name its parts")


def names_op(name: str) -> bool:
    return name[0].isupper()
