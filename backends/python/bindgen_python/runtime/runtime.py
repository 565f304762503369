"""All that generated wrappers use. Wrappers for other ops can build on it too."""

from ._dtypes import DType, DTypeLike
from ._lazy import deprecated, lazy_exports
from ._nodes import Operation
from ._op import Op
from ._signature import Arg, Attr, InferredType
from ._tensor import ShapeLike, Tensor, TensorLike, TensorLiteral
from ._trace import FunctionLike

__all__ = [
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
]
