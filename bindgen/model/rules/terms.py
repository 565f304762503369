"""The values of a rule while it is lowered, and the steps that are made from them."""

import operator
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from bindgen import limits
from bindgen.model.rules.steps import (
    Block,
    Branch,
    Compute,
    Each,
    Literal,
    Operand,
    Plain,
    Primitive,
    Slot,
    Step,
)


class Mistake(Exception):
    """Takes a message and a hint. The formula's place is added where it is caught."""


class Kind(NamedTuple):
    """What is known of a value before it runs. None fits every kind."""

    is_tensor: bool = False
    depth: int = 0  # how many lists surround the tensors
    op: str = ""  # the op whose several outputs these are


PLAIN, TENSOR, TENSORS = Kind(), Kind(True), Kind(True, 1)


class Term(NamedTuple):
    kind: Kind
    operand: Operand | None  # None for a list that has not been made yet
    items: "tuple[Term, ...] | None" = None

    @property
    def is_blank(self) -> bool:
        """None, a list of nothing else, or a failure, which go with any other kind."""
        if self.items is not None:
            return all(item.is_blank for item in self.items)
        return self.kind is BLANK or self.operand == _NOTHING


BLANK = Kind()
_NOTHING = Literal(None)
_slot = lru_cache(maxsize=1 << 10)(Slot)
_SIZED = (bytes, tuple)
_NUMBERS = frozenset((bool, int, float))
_FOLDED: dict[Primitive, Callable[..., Any]] = {
    Primitive.NOT: operator.not_,
    Primitive.EQUAL: operator.eq,
    Primitive.LESS: operator.lt,
    Primitive.ADD: operator.add,
    Primitive.SUBTRACT: operator.sub,
    Primitive.MULTIPLY: operator.mul,
    Primitive.DIVIDE: operator.truediv,
    Primitive.ITEM: operator.getitem,
    Primitive.LENGTH: len,
    Primitive.IS_NONE: lambda value: value is None,
}


def literal(value: Plain) -> Term:
    return Term(PLAIN, Literal(value))


def list_of(items: Sequence[Term]) -> Term:
    values = [item.operand.value for item in items if isinstance(item.operand, Literal)]
    if len(values) == len(items):
        return Term(PLAIN, Literal(_bounded(tuple(values))), tuple(items))
    return Term(around(max([item.kind for item in items])), None, _bounded(tuple(items)))


def _bounded(value: Any) -> Any:
    """A value that is built from another one twice, again and again, would grow without bound."""
    if isinstance(value, int) and not -(2**63) <= value < 2**63:
        raise Mistake("this number does not fit 64 bits", "write it as a float")
    pending, size = [value], 0
    while pending:
        item = pending.pop()
        if isinstance(item, Term):
            item = item.operand.value if isinstance(item.operand, Literal) else item.items
        if isinstance(item, _SIZED):
            if (size := size + len(item)) > limits.FORMULA_LENGTH:
                message = f"this value has more than {limits.FORMULA_LENGTH:,} items"
                raise Mistake(message, "make it with an op, such as Fill or Tile")
            pending += item if isinstance(item, tuple) else ()
    return value


def around(kind: Kind) -> Kind:
    return Kind(True, kind.depth + 1, kind.op) if kind.is_tensor else PLAIN


def inside(kind: Kind) -> Kind:
    if kind == TENSOR:
        raise Mistake("this is one tensor, where a list is needed", "put it in brackets")
    return kind._replace(depth=kind.depth - 1) if kind.depth else Kind(kind.is_tensor)


def common_kind(terms: Sequence[Term]) -> Kind:
    kinds = {term.kind for term in terms if not term.is_blank}
    if len(kinds) > 1:
        hint = "make each a tensor with constant(value, dtype), or each a list"
        raise Mistake("these values differ in kind", hint)
    return kinds.pop() if kinds else BLANK


class Steps:
    """Collects the steps of one routine."""

    def __init__(self) -> None:
        self.slot_count = 0
        self._steps: list[Step] = []

    def slot(self) -> Slot:
        self.slot_count += 1
        return _slot(self.slot_count - 1)

    def add(self, kind: Kind, make: Callable[..., Step], *fields: object) -> Term:
        self._steps.append(make(target := self.slot(), *fields))
        return Term(kind, target)

    def operand(self, term: Term) -> Operand:
        return term.operand or self.operand(self.compute(Primitive.LIST, *term.items or ()))

    def compute(self, primitive: Primitive, *arguments: Term, kind: Kind = PLAIN) -> Term:
        operands = tuple(map(self.operand, arguments))
        if Slot not in map(type, operands) and primitive in _FOLDED:
            values = [operand[0] for operand in operands]
            try:
                if primitive is Primitive.MULTIPLY and not _NUMBERS.issuperset(map(type, values)):
                    raise TypeError("only numbers can be multiplied")
                return literal(_bounded(_FOLDED[primitive](*values)))
            except (ArithmeticError, LookupError, TypeError) as cause:
                raise Mistake(f"this cannot be computed: {cause}", "check the values") from cause
        return self.add(kind, Compute, primitive, operands)

    def block(self, make: Callable[[], Term]) -> tuple[Block, Term]:
        outer, self._steps = self._steps, []
        term = make()
        result = self.operand(term)
        inner, self._steps = self._steps, outer
        return Block(tuple(inner), result), term

    def branch(
        self, condition: Term, then: Callable[[], Term], otherwise: Callable[[], Term]
    ) -> Term:
        if condition.kind.is_tensor:
            raise Mistake("a condition cannot be a tensor", "use SelectV2 to choose by a tensor")
        if isinstance(condition.operand, Literal):
            return then() if condition.operand.value else otherwise()
        test = self.operand(condition)
        (yes, first), (no, second) = self.block(then), self.block(otherwise)
        return self.add(common_kind([first, second]), Branch, test, yes, no)

    def each(self, lists: Sequence[Term], body: Callable[..., Term]) -> Term:
        operands = tuple(map(self.operand, lists))
        slots = tuple(self.slot() for _ in lists)
        items = [Term(inside(it.kind), slot) for it, slot in zip(lists, slots, strict=True)]
        block, term = self.block(lambda: body(*items))
        return self.add(around(term.kind), Each, slots, operands, block)
