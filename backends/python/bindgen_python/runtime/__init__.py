"""Typed TensorFlow ops over the C API. The wrappers are in `ops`."""

from . import errors, ops, runtime
from ._context import configure, list_devices, load_op_library, tensorflow_version
from ._dtypes import DType, DTypeLike
from ._function import Function
from ._gradients import gradients
from ._graph import Graph
from ._nodes import Operation, control_dependencies
from ._op import constant
from ._saved_model import ModelSignature, SavedModel
from ._scope import device, eagerly, name_scope
from ._session import Session
from ._tensor import ShapeLike, Tensor, TensorLike, TensorSpec
from ._trace import FunctionLike
from .errors import Code, ConversionError, TensorFlowError

__all__ = [
    "Code",
    "ConversionError",
    "DType",
    "DTypeLike",
    "Function",
    "FunctionLike",
    "Graph",
    "ModelSignature",
    "Operation",
    "SavedModel",
    "Session",
    "ShapeLike",
    "Tensor",
    "TensorFlowError",
    "TensorLike",
    "TensorSpec",
    "configure",
    "constant",
    "control_dependencies",
    "device",
    "eagerly",
    "errors",
    "gradients",
    "list_devices",
    "load_op_library",
    "name_scope",
    "ops",
    "runtime",
    "tensorflow_version",
]
