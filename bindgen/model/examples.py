"""An op's example: calls with small literal inputs, and their result."""

import ast
from collections.abc import Callable

from bindgen.model.facts import Formula
from bindgen.model.ops import Op
from bindgen.model.rules.syntax import parse_expression


def lower_example(op: Op, example: Formula, find: Callable[[str], Op | None]) -> ast.expr:
    """Raises `BindgenError` for an example that is wrong."""
    return parse_expression(example)
