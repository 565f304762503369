"""What is true of an op beyond its signature: its behaviour, gradient and operator."""

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from bindgen.diagnostics import Location
from bindgen.model.values import DType


@dataclass(frozen=True, slots=True)
class Formula:
    """An expression of the rule language, as written. `name` says what it gives."""

    name: str
    text: str
    location: Location = field(default=Location(""), compare=False)


class Gradient(NamedTuple):
    formulas: tuple[Formula, ...]  # by input; an input that has no gradient has none
    lets: tuple[Formula, ...] = ()  # named values that the formulas share
    ignores: tuple[str, ...] = ()  # attrs on which the gradient does not depend


class Resource(NamedTuple):
    """How a resource that nobody named comes to die with its last handle. One field is set."""

    twin: str | None = None  # run this op instead, without the attrs that it lacks
    anonymous_name: str | None = None  # send this name
    freed_by: str | None = None  # call this op on the handle once nothing can reach it


class PartKind(Enum):
    INPUT = "input"  # the tensors of the named input, with their shapes
    UNSHAPED = "unshaped"  # those tensors, whose shapes may differ from call to call
    ROWS = "rows"  # those tensors, without their first dimension
    ELEMENTS = "elements"  # one element of the dataset in the named input
    RESULTS = "results"  # what the named function attr returns, without shapes
    TYPES = "types"  # a tensor for each dtype of the named attr
    DATASET = "dataset"  # a dataset whose elements have the dtypes of the named attr
    SCALAR = "scalar"  # one scalar of `dtype`


class Part(NamedTuple):
    """A run of a function's arguments or results."""

    kind: PartKind
    name: str = ""
    dtype: DType | None = None


class FunctionUse(NamedTuple):
    """How an op calls the functions of one attr."""

    attr: str
    arguments: tuple[Part, ...] | None = None  # None when they are not known
    results: tuple[Part, ...] | None = None  # likewise
    #: The input list to which captured tensors are added. They become the last arguments.
    captures: str | None = None
    #: The function is a loop's body, so it returns the captures too, and so does the op.
    returns_captures: bool = False
    #: The attr with the shapes that go with the dtypes of `result_types`.
    result_shapes: str | None = None

    @property
    def result_types(self) -> str | None:
        """The list(type) attr that follows from the function's last results, if there is one."""
        last = self.results[-1] if self.results else None
        return last.name if last and last.kind in (PartKind.TYPES, PartKind.DATASET) else None


class Behaviour(NamedTuple):
    overwrites: tuple[str, ...] = ()  # inputs whose memory the kernel writes to, or keeps
    lends: tuple[str, ...] = ()  # outputs whose memory the kernel goes on writing to
    needs_value: tuple[str, ...] = ()  # variables that it would read as empty if never assigned
    requires: tuple[Formula, ...] = ()  # what inputs must satisfy for the kernel not to abort
    resource: Resource | None = None
    functions: tuple[FunctionUse, ...] = ()
    blocks: bool = False  # it may wait without end
    reads_only: bool = False  # it is stateful, but changes nothing and draws no random numbers
    is_control_flow: bool = False  # only TensorFlow's full executor can run it
