"""Indexes a tensor as NumPy indexes an array."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from .._graphs.graph import current_scope
from .._values.convert import convert, fits
from .._values.dtypes import DType, Kind
from .._values.memory import EagerTensor
from .._values.tensor import Tensor, TensorLike
from ..errors import ConversionError, IndexingError, InvalidArgumentError
from .op import apply, constant, op

_MASKS = (
    "begin_mask",
    "end_mask",
    "ellipsis_mask",
    "new_axis_mask",
    "shrink_axis_mask",
)
_SLICE, _TRANSPOSE = op("StridedSlice", *_MASKS), op("Transpose")
_ALL = (None, None, None)
_PLAIN = {int, type(None)}
#: Past any size, and small enough for TensorFlow to add a size to it.
_FAR = 2**62


def transpose(tensor: Tensor, order: Sequence[int]) -> Tensor:
    result: Tensor = _TRANSPOSE.run((tensor, order))
    return result


def index(tensor: Tensor, key: Any) -> Tensor:
    """From here on a slice is the tuple of its bounds, which can be a key."""
    items, is_plain = [], True
    for item in key if type(key) is tuple else (key,):
        if type(item) is slice:
            item = item.start, item.stop, item.step
            if not {*map(type, item)} <= _PLAIN:
                item, is_plain = tuple(map(_bound, item)), False
        elif type(item) is not int and item is not None and item is not ...:
            item, is_plain = _item(item), False
        items.append(item)
    try:
        if is_plain and type(tensor) is EagerTensor and not current_scope().graph:
            (begin, end, steps), masks = _prepared(*items)
            result: Tensor = _SLICE.run((tensor, begin, end, steps), masks)
            return result
        if _has_arrays(items):
            return _gather(tensor._value(), items)
        return _slice(tensor, items)
    except (IndexingError, ConversionError):
        raise
    except InvalidArgumentError as error:
        raise IndexingError(error.message, error.op) from None


def _item(item: Any) -> Any:
    """An integer, or a tensor of int64 or bool."""
    is_scalar = not isinstance(item, Tensor | bool) and not getattr(item, "ndim", 0)
    if is_scalar and hasattr(item, "__index__") and getattr(item, "dtype", 0) != "bool":
        return operator.index(item)
    is_empty = isinstance(item, list | tuple) and not item
    tensor = constant(item, DType.INT64 if is_empty else None)
    if tensor.dtype.kind > Kind.INT:
        raise IndexingError(f"an index holds integers or bools, not {tensor.dtype}")
    return tensor if tensor.dtype is DType.BOOL else tensor.astype(DType.INT64)


def _bound(bound: Any) -> Any:
    item = (
        bound if bound is None else _item(int(bound) if type(bound) is bool else bound)
    )
    if isinstance(item, Tensor) and (item.dtype is DType.BOOL or item._known_shape()):
        raise IndexingError("the bounds of a slice are single integers")
    return item


def _has_arrays(items: Sequence[Any]) -> bool:
    tensors = [it for it in items if isinstance(it, Tensor)]
    if any(it.dtype is DType.BOOL or it._known_shape() for it in tensors):
        return True
    # A loop's counter has an unknown rank. Where the rank decides the order of the
    # result's dimensions, it counts as a number, and the op checks that.
    picks = [type(it) is int or isinstance(it, Tensor) for it in items]
    is_unknown = any(it._known_shape() is None for it in tensors)
    return (
        is_unknown
        and all(it is not ... for it in items)
        and (picks[0] or sum(picks) == 1)
    )


def _arguments(items: Sequence[Any]) -> tuple[list[list[Any]], tuple[int, ...]]:
    if sum(item is ... for item in items) > 1:
        raise IndexingError("an index can have only one ellipsis")
    rows, masks = [], [0] * len(_MASKS)
    for place, item in enumerate(items):
        start, stop, step = item if type(item) is tuple else (item, 0, 1)
        is_special = item is ... or item is None
        flags = (
            start is None and not is_special,
            stop is None,
            item is ...,
            item is None,
        )
        for which, flag in enumerate(
            (*flags, type(item) is not tuple and not is_special)
        ):
            masks[which] |= flag << place
        row = [0 if is_special or start is None else start, 0 if stop is None else stop]
        row.append(1 if step is None else step)
        rows.append(
            [max(-_FAR, min(it, _FAR)) if type(it) is int else it for it in row]
        )
    return [[row[i] for row in rows] for i in range(3)], tuple(masks)


@lru_cache(maxsize=1024)
def _prepared(*items: Any) -> tuple[list[EagerTensor], tuple[int, ...]]:
    bounds, masks = _arguments(items or [...])
    return [convert(it, DType.INT64) for it in bounds], masks


def _slice(tensor: Tensor, items: Sequence[Any]) -> Tensor:
    bounds, masks = _arguments(items or [...])
    result: Tensor = _SLICE.run(
        (tensor, *[constant(it, DType.INT64) for it in bounds]), masks
    )
    return result


def _width(item: Any) -> int:
    """How many of the tensor's dimensions an item of an index stands for."""
    if isinstance(item, Tensor) and item.dtype is DType.BOOL:
        return item.ndim
    return int(item is not None and item is not ...)


def _gather(tensor: Tensor, items: Sequence[Any]) -> Tensor:
    """Slices first, and then picks along the axes that arrays and integers index."""
    picks = [
        i for i, it in enumerate(items) if type(it) is int or isinstance(it, Tensor)
    ]
    slices: list[Any] = []
    axes: list[int] = []
    picked: list[tuple[Any, int]] = []
    for place, item in enumerate(items):
        if place in picks:
            picked.append((item, len(slices)))
            # A bool by itself adds an axis.
            covered: list[Any] = [_ALL] * _width(item) if _width(item) else [None]
            axes += range(len(slices), len(slices) + len(covered))
            slices += covered
        elif item is ...:
            slices += [_ALL] * (tensor.ndim - sum(map(_width, items)))
        else:
            slices.append(item)
    rank = tensor._known_shape()
    if rank is not None and sum(map(_width, items)) > len(rank):
        raise IndexingError(f"too many indices for a tensor of shape {rank}")
    if any(type(it) is not tuple or any(b is not None for b in it) for it in slices):
        tensor = _slice(tensor, slices)
    first, axis = picked[0]
    if len(picked) == 1 and first.dtype is not DType.BOOL:
        rows: Tensor = apply("GatherV2", tensor, wrapped(first, tensor, axis), axis)
        return rows
    indices = _coordinates(tensor, picked)
    if axes != [*range(len(axes))]:
        tensor = transpose(
            tensor, [*axes, *(i for i in range(tensor.ndim) if i not in axes)]
        )
    result = _gather_nd(tensor, indices, len(axes))
    # The new dimensions stay first only if a slice stood between the picks.
    if (before := axes[0]) and picks[-1] - picks[0] == len(picks) - 1:
        new = indices.ndim - 1
        order = [
            *range(new, new + before),
            *range(new),
            *range(new + before, result.ndim),
        ]
        return transpose(result, order)
    return result


def _gather_nd(tensor: Tensor, indices: Tensor, count: int) -> Tensor:
    shape, outer = tensor._known_shape(), indices._known_shape()
    if shape and outer and 0 in shape[count:] and -1 not in shape + outer:
        import numpy as np  # the op refuses to pick from an empty tensor

        return constant(
            np.empty(outer[:-1] + shape[count:], tensor.dtype.numpy), tensor.dtype
        )
    picked: Tensor = apply("GatherNd", tensor, indices)
    return picked


def _coordinates(tensor: Tensor, picked: Sequence[tuple[Any, int]]) -> Tensor:
    """The positions to pick. The last dimension has a coordinate for each axis."""
    shape, columns = tensor._known_shape(), []
    for item, axis in picked:
        if isinstance(item, Tensor) and item.dtype is DType.BOOL:
            mask = item if item.ndim else item[None]
            sizes = shape and shape[axis : axis + mask.ndim]
            if not fits(sizes, mask.shape):
                raise IndexingError(
                    f"a mask of shape {mask.shape} cannot index {sizes}"
                )
            found = apply("Where", mask)
            columns += [found[:, i] for i in range(mask.ndim)]
        else:
            column = constant(item, DType.INT64)
            columns.append(wrapped(column, tensor, axis))
    zero = (
        sum([column * 0 for column in columns[1:]], columns[0] * 0)
        if columns[1:]
        else None
    )
    stacked: Tensor = apply(
        "Pack", [it if zero is None else it + zero for it in columns], axis=-1
    )
    return stacked


def wrapped(indices: Tensor, tensor: Tensor, axis: int) -> Tensor:
    """With negative indices counted from the end."""
    shape = tensor._known_shape()
    size: TensorLike = shape[axis] if shape else -1
    if not shape or shape[axis] < 0:
        size = apply("Shape", tensor, out_type=DType.INT64)[axis]
    return indices + (indices < 0).astype(indices.dtype) * size
