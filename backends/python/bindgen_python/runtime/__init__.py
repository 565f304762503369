"""Typed TensorFlow ops over the C API. The wrappers are in `ops`."""

from . import errors, ops, runtime
from ._calls.op import constant
from ._graphs.graph import Graph
from ._graphs.scope import control_dependencies, device, eagerly, name_scope
from ._graphs.session import Session
from ._graphs.trace import FunctionLike
from ._library.context import (
    configure,
    list_devices,
    load_op_library,
    tensorflow_version,
)
from ._models.saved_model import ModelSignature, SavedModel
from ._training.function import Function
from ._training.gradients import gradients
from ._values.dtypes import DType, DTypeLike
from ._values.tensor import Operation, ShapeLike, Tensor, TensorLike, TensorSpec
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
