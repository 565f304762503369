"""All that generated rules use."""

from math import prod as product

from ._calls.op import op
from ._calls.primitives import check, constant, dims, fail, flatten, split
from ._training.pullback import call, gradient_types, pullback, trace
from ._values.dtypes import DType
from ._values.facts import Behaviour, FunctionUse
from ._values.tensor import TensorLiteral

__all__ = [
    "Behaviour",
    "DType",
    "FunctionUse",
    "TensorLiteral",
    "call",
    "check",
    "constant",
    "dims",
    "fail",
    "flatten",
    "gradient_types",
    "op",
    "product",
    "pullback",
    "split",
    "trace",
]
