"""The signatures of a SavedModel, from which backends make a typed client."""

from enum import Enum
from typing import NamedTuple

from bindgen.diagnostics import Location
from bindgen.model.values import DType, Shape


class Layout(Enum):
    DENSE = "dense"
    SPARSE = "sparse"
    RAGGED = "ragged"


class Port(NamedTuple):
    """An input or output of a signature."""

    key: str  # as the model spells it, such as `dense/kernel`
    dtype: DType  # of the values
    shape: Shape  # as if it were dense
    layout: Layout = Layout.DENSE
    has_default: bool = False
    ragged_rank: int = 0  # how many dimensions of a ragged one vary in size

    def describe(self) -> str:
        """For people, as in `float [?, 28, 28]` or `ragged string [?, ?]`."""
        layout = "" if self.layout is Layout.DENSE else f"{self.layout.value} "
        if self.shape.dims is None:
            return f"{layout}{self.dtype.label} of any shape"
        sizes = ", ".join("?" if size < 0 else str(size) for size in self.shape.dims)
        return f"{layout}{self.dtype.label} [{sizes}]"


class Signature(NamedTuple):
    key: str
    inputs: tuple[Port, ...]  # sorted by key, as are the outputs
    outputs: tuple[Port, ...]


class Export(NamedTuple):
    """A SavedModel, under the name that the user gave it."""

    name: str
    tags: tuple[str, ...]
    signatures: tuple[Signature, ...]  # sorted by key, without TensorFlow's internal ones
    ops: tuple[str, ...]  # the ops of its graph and functions
    location: Location
