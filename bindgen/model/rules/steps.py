"""A rule after lowering. docs/rules.md says what a runtime does for each step.

At run time a slot holds None, a tensor, a function, an attr's value, or a list of any of these.
"""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple, TypeAlias

from bindgen.model.values import DType

Plain: TypeAlias = "bool | int | float | bytes | DType | tuple[Plain, ...] | None"


class Slot(NamedTuple):
    """A local variable. Each is set once, and no two of a routine share a number."""

    number: int


class Literal(NamedTuple):
    value: Plain  # a tuple is a list


Operand: TypeAlias = Slot | Literal


class Primitive(Enum):
    """What a runtime must offer besides calling an op."""

    LIST = "list"  # (*items)
    FLATTEN = "flatten"  # (lists): their items in one list
    ITEM = "item"  # (list, index): a negative index counts from the end
    SLICE = "slice"  # (list, start, stop): as in Python; either bound may be None
    LENGTH = "length"  # (list)
    RANGE = "range"  # (count): 0 up to count - 1
    CONTAINS = "contains"  # (list, value)
    PRODUCT = "product"  # (list of ints)
    IS_NONE = "is_none"  # (value)
    IS_LIST = "is_list"  # (value)
    NOT = "not"  # (bool)
    EQUAL = "equal"  # (a, b): deep, of values without tensors; 1 equals 1.0
    LESS = "less"  # (number, number)
    ADD = "add"  # (number, number): an int if both are, as for the next two
    SUBTRACT = "subtract"
    MULTIPLY = "multiply"
    DIVIDE = "divide"  # always a float
    FLOOR_DIVIDE = "floor_divide"  # (int, int): rounds down
    SPLIT = "split"  # (string, separator): an empty separator gives the single bytes
    JOIN = "join"  # (strings)
    DTYPE = "dtype"  # (tensor)
    DIMS = "dims"  # (tensor): None for an unknown rank, and -1 for an unknown size
    CONSTANT = "constant"  # (a scalar or nested lists of them, dtype): a tensor
    FAIL = "fail"  # (message): ends the routine with an Unimplemented error
    CHECK = "check"  # (bool or a bool tensor, message): InvalidArgument unless it holds
    CALL = "call"  # (function, arguments): its results, computed anew without its effects
    PULLBACK = "pullback"  # (function, arguments, gradients of results): those of the arguments
    GRADIENT_TYPES = "gradient_types"  # (function, arguments): the dtype of each gradient, or None

    __hash__ = object.__hash__  # as for `AttrKind`


class Block(NamedTuple):
    steps: "tuple[Step, ...]"
    result: Operand


class Apply(NamedTuple):
    """Calls an op. The result is its output if it has exactly one, and else the list of them.

    An output that is itself a list is one item there. Inferred attrs are not given.
    """

    target: Slot
    op: str
    inputs: tuple[Operand, ...]  # a tensor or a list for each input, in wire order
    attrs: tuple[tuple[str, Operand], ...]  # a shape is a list of sizes, or None


class Compute(NamedTuple):
    target: Slot
    primitive: Primitive
    arguments: tuple[Operand, ...]


class Invoke(NamedTuple):
    target: Slot
    routine: "Routine"
    arguments: tuple[Operand, ...]


class Branch(NamedTuple):
    target: Slot
    condition: Operand  # a bool, never a tensor
    then: Block
    otherwise: Block


class Each(NamedTuple):
    """The list of the body's results, with `items` taken in step from lists of one length."""

    target: Slot
    items: tuple[Slot, ...]
    lists: tuple[Operand, ...]
    body: Block


class Trace(NamedTuple):
    """A function whose body maps a list of tensors to another, and may capture outer tensors.

    Its arguments have the dtypes of the tensors in `like`, and unknown shapes.
    """

    target: Slot
    arguments: Slot
    like: Operand
    body: Block


Step: TypeAlias = Apply | Compute | Invoke | Branch | Each | Trace


class Source(Enum):
    """What a caller passes for a parameter."""

    ARGUMENT = "argument"  # the next argument, for a helper or an operator
    INPUT = "input"  # of the op's call: a tensor, or a list
    OUTPUT = "output"
    ATTR = "attr"  # its default if the call gave none; never an inferred one
    GRADIENT = "gradient"  # of an output: a tensor or None, or a list of these
    WANTED = "wanted"  # a bool: whether the caller needs this input's gradient

    __hash__ = object.__hash__


class Binding(NamedTuple):
    slot: Slot
    source: Source
    name: str  # the wire name of the input, output or attr
    position: int  # among the op's inputs, outputs or attrs, or among the arguments


class Routine(NamedTuple):
    name: str  # letters, digits and _, and unique in a program
    parameters: tuple[Binding, ...]  # for a gradient or a guard, only those that it reads
    body: Block
    slot_count: int


def walk(block: Block) -> Iterator[Step]:
    """Every step at any depth, but not those of invoked routines."""
    for step in block.steps:
        yield step
        if type(step) is Branch:
            yield from walk(step.then)
            yield from walk(step.otherwise)
        elif type(step) is Each or type(step) is Trace:
            yield from walk(step.body)
