"""The inputs and outputs of signatures, and the tensors that each is made of."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from .._graphs.graph import Graph
from .._library.fields import (
    CompositeTensor,
    CooSparse,
    StructuredValue,
    TensorInfo,
    TupleValue,
    TypeSpecProto,
)
from .._library.proto import Message
from .._values.attrs import read_shape
from .._values.convert import coerce, fits
from .._values.dtypes import DType, dtype_from_code
from .._values.memory import EagerTensor
from .._values.tensor import Tensor, TensorSpec
from ..errors import ConversionError, UnimplementedError

Part_co = TypeVar("Part_co", covariant=True)
Shape = tuple[int, ...] | None
_SPARSE_SPEC, _RAGGED_SPEC = 1, 3  # values of TypeSpecProto.type_spec_class
_HOLD_A_VALUE = ("PlaceholderWithDefault", "Const")


class SparseTensor(NamedTuple, Generic[Part_co]):
    """A tensor that is zero but for `values`, each at its row of `indices`."""

    indices: Part_co
    values: Part_co
    dense_shape: Part_co


class RaggedTensor(NamedTuple, Generic[Part_co]):
    """Rows of different lengths: row i is `flat_values[splits[i]:splits[i + 1]]`.

    There is a list of splits for each ragged dimension, the outermost first.
    """

    flat_values: Part_co
    nested_row_splits: Sequence[Part_co]

    def to_list(self) -> list[Any]:
        """The rows as nested lists."""
        import numpy as np

        rows: list[Any] = np.asarray(self.flat_values).tolist()
        for splits in reversed(self.nested_row_splits):
            rows = [rows[a:b] for a, b in pairwise(np.asarray(splits).tolist())]
        return rows


class ModelPort(NamedTuple):
    """An input or output of a signature. Its shape is as if it were dense."""

    dtype: DType
    shape: Shape
    layout: Literal["dense", "sparse", "ragged"] = "dense"
    ragged_rank: int = 0
    has_default: bool = False

    def __str__(self) -> str:
        layout = "" if self.layout == "dense" else f"{self.layout} "
        rank = f" of ragged rank {self.ragged_rank}" if self.ragged_rank > 1 else ""
        return f"{layout}{self.dtype} {shape_text(self.shape)}{rank}"


def shape_text(shape: Shape) -> str:
    if shape is None:
        return "of any shape"
    return f"[{', '.join('?' if size < 0 else str(size) for size in shape)}]"


class Wired:
    """A port, with the tensors of the graph that stand for it."""

    def __init__(self, graph: Graph, info: Message, subject: str) -> None:
        self.subject = subject
        port, names = _read(info, subject)
        self.tensors = list(map(graph.tensor, names))
        if port.layout == "ragged":
            port = port._replace(ragged_rank=len(names) - 1)
        self.port = port
        self.specs = self._specs()

    @property
    def holds_a_value(self) -> bool:
        return all(it.operation.type in _HOLD_A_VALUE for it in self.tensors)

    def _specs(self) -> list[TensorSpec]:
        dtype, shape, layout, ragged_rank, _ = self.port
        if layout == "dense":
            return [TensorSpec(dtype, shape)]
        if layout == "sparse":
            rank = -1 if shape is None else len(shape)
            parts = (DType.INT64, (-1, rank)), (dtype, (-1,)), (DType.INT64, (rank,))
            return [TensorSpec(*part) for part in parts]
        flat = TensorSpec(dtype, shape and (-1, *shape[ragged_rank + 1 :]))
        return [flat, *(TensorSpec(it.dtype, (-1,)) for it in self.tensors[1:])]

    def split(self, value: Any) -> list[Tensor]:
        """A caller's value as a tensor for each of `tensors`, fully checked."""
        layout, subject = self.port.layout, self.subject
        if layout == "dense":
            return [coerce(value, self.specs[0], subject)]
        kind = SparseTensor if layout == "sparse" else RaggedTensor
        if not all(hasattr(value, name) for name in kind._fields):
            found = type(value).__name__
            raise ConversionError(f"{subject} must be a {kind.__name__}, not {found}")
        if layout == "sparse":
            parts = [value.indices, value.values, value.dense_shape]
        else:
            parts = [value.flat_values, *value.nested_row_splits]
        if len(parts) != len(self.specs):
            count = self.port.ragged_rank
            raise ConversionError(f"{subject} must have {count} lists of row splits")
        pairs = zip(parts, self.specs, strict=True)
        tensors = [coerce(part, spec, f"a part of {subject}") for part, spec in pairs]
        if all(isinstance(it, EagerTensor) for it in tensors):
            measure = _sparse_shape if layout == "sparse" else _ragged_shape
            if (shape := measure(*tensors)) is None:
                raise ConversionError(f"the parts of {subject} do not fit together")
            if not fits(shape, self.port.shape):
                wanted, found = shape_text(self.port.shape), shape_text(shape)
                message = f"{subject} must have the shape {wanted}, not {found}"
                raise ConversionError(message)
        return tensors

    def join(self, values: Sequence[Tensor], places: Sequence[int]) -> Any:
        """The output whose parts stand at these places."""
        if len(places) == 1:
            return values[places[0]]
        first, *rest = [values[place] for place in places]
        if self.port.layout == "sparse":
            return SparseTensor(first, *rest)
        return RaggedTensor(first, tuple(rest))


def _read(info: Message, subject: str) -> tuple[ModelPort, list[str]]:
    at = TensorInfo
    if not info.all(at.composite_tensor):
        shape = read_shape(info.child(at.tensor_shape))
        port = ModelPort(dtype_from_code(info.integer(at.dtype)), shape)
        if not info.all(at.coo_sparse):
            return port, [info.text(at.name)]
        parts, coo = info.child(at.coo_sparse), CooSparse
        order = (
            coo.indices_tensor_name,
            coo.values_tensor_name,
            coo.dense_shape_tensor_name,
        )
        return port._replace(layout="sparse"), list(map(parts.text, order))
    composite, value = info.child(at.composite_tensor), StructuredValue
    spec = composite.child(CompositeTensor.type_spec)
    kind = spec.integer(TypeSpecProto.type_spec_class)
    state = spec.child(TypeSpecProto.type_state).child(value.tuple_value)
    items = state.children(TupleValue.values)
    names = [it.text(at.name) for it in composite.children(CompositeTensor.components)]
    is_sparse = kind == _SPARSE_SPEC and len(names) == 3
    if not (is_sparse or kind == _RAGGED_SPEC) or min(len(items), len(names)) < 2:
        raise UnimplementedError(
            f"{subject} is a composite tensor that is neither sparse nor ragged"
        )
    dtype = dtype_from_code(items[1].integer(value.tensor_dtype_value))
    shape = read_shape(items[0].child(value.tensor_shape_value))
    return ModelPort(dtype, shape, "sparse" if is_sparse else "ragged"), names


def _sparse_shape(*parts: Tensor) -> Shape:
    indices, values, shape = (part.numpy() for part in parts)
    agree = indices.shape == (len(values), len(shape)) and (shape >= 0).all()
    is_inside = agree and ((indices >= 0) & (indices < shape)).all()
    return tuple(shape.tolist()) if is_inside else None


def _ragged_shape(*parts: Tensor) -> Shape:
    if not parts[0].shape:
        return None
    count, *inner = parts[0].shape
    for splits in (part.numpy() for part in parts[:0:-1]):
        is_sorted = (splits[1:] >= splits[:-1]).all()
        if not (len(splits) and splits[0] == 0 and splits[-1] == count and is_sorted):
            return None
        count, inner = len(splits) - 1, [-1, *inner]
    return (count, *inner)
