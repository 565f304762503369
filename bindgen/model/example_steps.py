"""An op's example, as backends get it: calls with small literal inputs, and their results."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

from bindgen.model.example_values import Constant
from bindgen.model.ops import Arg, Op
from bindgen.model.values import DType, Value


class Variable(NamedTuple):
    """A constant, or one output of a call."""

    number: int  # unique in its example
    wanted: str  # the name that suits it, in any casing
    dtypes: tuple[DType, ...]  # of its tensor, or of each tensor of a list
    source: Arg | None = None  # the output that it holds


class Use(NamedTuple):
    """The value of a variable, or one tensor of a list."""

    variable: Variable
    position: int | None = None

    @property
    def is_list(self) -> bool:
        source = self.variable.source
        return self.position is None and source is not None and source.is_list

    @property
    def dtype(self) -> DType:
        return self.variable.dtypes[self.position or 0]


class Given(NamedTuple):
    """A constant. A backend writes it where it is used, or puts it in `variable` first."""

    variable: Variable
    value: Constant


class ExampleCall(NamedTuple):
    op: Op
    #: By wire name, in the order of `op.call_inputs`. A list is a `Use` of one, or a `list`.
    inputs: Mapping[str, Given | Use | list[Given | Use]]
    attrs: Mapping[str, Value]  # by wire name: the required ones, and those that it sets
    outputs: tuple[Variable, ...]
    functions: Mapping[str, "Closure"] = {}  # the function attrs, which `attrs` lacks


class Closure(NamedTuple):
    """A function whose results are nested calls of ops that give one tensor each."""

    parameters: tuple[Variable, ...]
    results: tuple[Use, ...]
    calls: Mapping[int, ExampleCall]  # by the number of the variable that stands for the call


class Shown(NamedTuple):
    """The example prints this tensor, and says that it is `value`."""

    use: Use
    value: Constant


#: A `Given` among the steps is a constant that the example names, for a later `Use`.
ExampleStep: TypeAlias = Given | ExampleCall | Shown


class Example(NamedTuple):
    steps: tuple[ExampleStep, ...]
    used: frozenset[int]  # the variables that some step reads

    @property
    def ops(self) -> set[str]:
        return {call.op.name for call in self.calls()}

    def calls(self) -> Iterator[ExampleCall]:
        """Those in closures too."""
        for step in self.steps:
            if isinstance(step, ExampleCall):
                yield step
                yield from (call for it in step.functions.values() for call in it.calls.values())
