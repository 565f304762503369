"""Spelling a name in another case. Every result holds only ASCII letters, digits and `_`."""

import re
from functools import cache

# TensorFlow's own word boundaries, so that `Conv2DBackpropInputV2` is Conv2D, Backprop, Input, V2.
_BOUNDARY = re.compile(r"[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])|(?=[A-Z][a-z])")
_LEADING_CAPITALS = re.compile(r"[A-Z]*")
_TRAILING_UNDERSCORES = re.compile(r"(?<=[A-Za-z0-9])_+$")


def words(name: str) -> list[str]:
    return [word for word in _BOUNDARY.split(name) if word]


@cache
def snake(name: str) -> str:
    """`AvgPool3DGrad` gives `avg_pool3d_grad`. Trailing underscores stay: `in_`."""
    trailing = _TRAILING_UNDERSCORES.search(name)
    return "_".join(words(name)).lower() + (trailing[0] if trailing else "")


@cache
def pascal(name: str) -> str:
    """`data_format` gives `DataFormat`. Capitals stay: `FFT2D`."""
    return "".join([word[0].upper() + word[1:] for word in words(name)])


@cache
def camel(name: str) -> str:
    """`TopKV2` gives `topKV2`, and `LSTMBlockCell` gives `lstmBlockCell`."""
    first, *rest = words(name) or [""]
    lowered = _LEADING_CAPITALS.sub(lambda capitals: capitals[0].lower(), first, count=1)
    return lowered + "".join([word[0].upper() + word[1:] for word in rest])


def upper_snake(name: str) -> str:
    return snake(name).upper()
