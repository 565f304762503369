"""Squares 0 to 9 and keeps the even results, with Python functions as the steps."""

import tfsdk
from tfsdk import DType, ops

types = [DType.INT64]
shapes = [()]
divisor = tfsdk.constant(2, DType.INT64)


def is_even(n: tfsdk.Tensor) -> tfsdk.Tensor:
    return n % divisor == 0  # captures `divisor`


numbers = ops.range_dataset(0, 10, 1, types, shapes)
squares = ops.map_dataset(numbers, [], lambda n: n * n)
evens = ops.filter_dataset(squares, [], is_even, types, shapes)

iterator = ops.anonymous_iterator_v3(types, shapes)
ops.make_iterator(evens, iterator)
values = []
try:
    while True:
        (value,) = ops.iterator_get_next(iterator, types, shapes)
        values.append(int(value))
except tfsdk.errors.OutOfRangeError:
    print(values)
