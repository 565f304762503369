"""All that generated wrappers use. Wrappers for other ops can build on it too."""

from ._calls.op import Op
from ._graphs.trace import FunctionLike
from ._library.lazy import deprecated, lazy_exports
from ._values.dtypes import DType, DTypeLike
from ._values.facts import register_rules
from ._values.signature import REQUIRED, Arg, Attr, InferredType
from ._values.tensor import Operation, ShapeLike, Tensor, TensorLike, TensorLiteral

__all__ = [
    "REQUIRED",
    "Arg",
    "Attr",
    "DType",
    "DTypeLike",
    "FunctionLike",
    "InferredType",
    "Op",
    "Operation",
    "ShapeLike",
    "Tensor",
    "TensorLike",
    "TensorLiteral",
    "deprecated",
    "lazy_exports",
    "register_rules",
]
