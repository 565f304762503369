"""The values to try for each attr of an op.

A value shows the most when it is no default, differs from those of the op's other attrs, and fits
no narrower type. Shape functions refuse many such values, so plainer ones follow.
"""

import struct
from collections.abc import Iterator
from typing import Any

from bindgen.model.values import AttrKind, DType, FuncValue, Scalar, Shape, TensorValue, Value
from bindgen.testing.reference.conversion import as_float32, from_attr_value
from bindgen.testing.reference.hints import hint_for
from bindgen.testing.reference.raw_ops import RawOp

#: Neither an int32 nor a double holds this.
_WIDE = 2**53 + 2**32 + 1
_PLAIN_LENGTH = 2
_COMMON_TYPES = (DType.FLOAT, DType.INT64, DType.DOUBLE, DType.INT32, DType.STRING, DType.BOOL)


def candidates(op: RawOp, name: str) -> list[Value]:
    """The most telling value comes first, and the one that is likeliest to be accepted last."""
    default = op.defaults.get(name)
    values = _Candidates(op, name).values()
    hinted = hint_for(op.name).values.get(name)
    if hinted is not None and isinstance(hinted, tuple) == op.signature.attrs[name][1]:
        values = [hinted]
    distinct = list(dict.fromkeys(value for value in values if value != default))
    return distinct if default is None else [*distinct, default]


class _Candidates:
    def __init__(self, op: RawOp, name: str) -> None:
        self.name = name
        self.kind, self.is_list = op.signature.attrs[name]
        self.minimum: int = op.attrs[name].minimum
        self.allowed: Any = from_attr_value(op.attrs[name].allowed_values, self.kind, True)
        peers = [other for other, (kind, _) in op.signature.attrs.items() if kind is self.kind]
        self.rank = peers.index(name)
        args = [*op.outputs, *op.inputs]
        lengths = dict.fromkeys(filter(None, (a.number_attr or a.type_list_attr for a in args)))
        self.is_length = name in lengths
        self.length = _PLAIN_LENGTH + (list(lengths).index(name) if self.is_length else 0)

    def values(self) -> list[Value]:
        lengths = [max(length, self.minimum) for length in (self.length, _PLAIN_LENGTH)]
        if not self.is_list:
            return list(lengths if self.is_length else self._items(self.rank))
        return [
            items
            for length in lengths
            for items in zip(*[self._items(self.rank + i) for i in range(length)], strict=False)
        ]

    def _items(self, rank: int) -> Iterator[Scalar]:
        if self.kind is AttrKind.TYPE:
            common = [dtype for dtype in _COMMON_TYPES if dtype in (self.allowed or _COMMON_TYPES)]
            yield from _rotated(common if len(common) > 1 else self.allowed[:6], rank)
        elif self.allowed:
            yield from reversed(_rotated(self.allowed, rank))
        elif self.kind is AttrKind.INT:
            floor = 0 if self.is_list else self.minimum
            yield from (max(number, floor) for number in (_WIDE + 2 * rank, 3 + rank, 2, 1))
        elif self.kind is AttrKind.FLOAT:
            yield as_float32((rank + 1) / 7)
        elif self.kind is AttrKind.BOOL:
            yield from _rotated([True, False], rank)
        elif self.kind is AttrKind.STRING:
            yield from (f'{self.name}{rank} "é\\\0.'.encode(), f"{self.name}{rank}".encode())
        elif self.kind is AttrKind.SHAPE:
            yield from (Shape((2**32 + rank, -1)), Shape((2 + rank, 3)), Shape(None))
        elif self.kind is AttrKind.TENSOR:
            yield TensorValue(DType.FLOAT, (2,), struct.pack("<2f", rank + 1 / 3, -2))
        else:
            yield FuncValue(f"function_{self.name}_{rank}")


def _rotated(items: Any, by: int) -> list[Any]:
    start = by % len(items)
    return [*items[start:], *items[:start]]
