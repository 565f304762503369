"""The operators of tensors."""

from collections.abc import Callable
from typing import Generic, TypeVar

Operand = TypeVar("Operand")
Result = TypeVar("Result")


class Operators(Generic[Operand, Result]):
    """Each gives what NumPy's would. `_calls.operators` fills in how."""

    __slots__ = ()

    #: By symbol, the function of the operands.
    _operations: dict[str, Callable[..., Result]]
% for method in methods:

    ${method.header}
        return self._operations["${method.symbol}"](${method.operands})
% endfor
