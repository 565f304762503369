"""A gradient case and its answer, in a form that needs no TensorFlow to read."""

from typing import Literal, NamedTuple, TypeAlias, get_args

from bindgen.model.values import TensorValue
from bindgen.testing.reference.records import Action, Put

#: What a graph is told of the tensors that are fed to it.
Knowledge: TypeAlias = Literal["unknown ranks", "unknown sizes", "known shapes"]
KNOWLEDGE: tuple[Knowledge, ...] = get_args(Knowledge)


class Inputs(NamedTuple):
    graph: bytes  # a GraphDef
    places: tuple[int, ...]  # of the literals that are fed
    placeholders: tuple[str, ...]  # the node that each is fed to
    copies: tuple[str, ...]  # the node that stands for each, since what is fed cannot be fetched


class Derivative(NamedTuple):
    """The numbers are places, as in the actions."""

    setup: list[Action]  # the literals and seeds, and the steps that make variables
    actions: list[Action]
    sources: tuple[int, ...]
    outputs: tuple[int, ...]
    seeds: tuple[int, ...]  # the gradient that each output is given
    ops: tuple[str, ...]  # those between a source and an output, in order
    expected: tuple[TensorValue, ...]  # the gradient of each source
    tolerance: float  # as a share of the largest element of a gradient
    inputs: dict[Knowledge, Inputs]

    @property
    def literals(self) -> dict[int, TensorValue]:
        return {it.place: it.value for it in self.setup if isinstance(it, Put)}
