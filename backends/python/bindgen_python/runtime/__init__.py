"""Typed TensorFlow ops over the C API. The wrappers are in `ops`."""

from . import errors, ops, runtime
from ._calls import operators as _operators
from ._calls.op import constant
from ._graphs.graph import Graph
from ._graphs.scope import control_dependencies, device, eagerly, name_scope
from ._graphs.session import Session
from ._graphs.trace import FunctionLike
from ._library.c import load_library, tensorflow_version
from ._library.config import Config
from ._library.context import (
    configure,
    list_devices,
    load_op_library,
    load_pluggable_device,
)
from ._models.saved_model import ModelSignature, SavedModel
from ._training.custom import custom_gradient
from ._training.function import Function, function
from ._training.gradients import gradients
from ._training.tape import GradientTape
from ._training.variable import SparseGradient, Variable
from ._values.dlpack import from_dlpack
from ._values.dtypes import DType, DTypeLike
from ._values.tensor import Operation, ShapeLike, Tensor, TensorLike, TensorSpec
from .errors import Code, ConversionError, TensorFlowError

_operators.install()

__all__ = [
    "Code",
    "Config",
    "ConversionError",
    "DType",
    "DTypeLike",
    "Function",
    "FunctionLike",
    "GradientTape",
    "Graph",
    "ModelSignature",
    "Operation",
    "SavedModel",
    "Session",
    "ShapeLike",
    "SparseGradient",
    "Tensor",
    "TensorFlowError",
    "TensorLike",
    "TensorSpec",
    "Variable",
    "configure",
    "constant",
    "control_dependencies",
    "custom_gradient",
    "device",
    "eagerly",
    "errors",
    "from_dlpack",
    "function",
    "gradients",
    "list_devices",
    "load_library",
    "load_op_library",
    "load_pluggable_device",
    "name_scope",
    "ops",
    "runtime",
    "tensorflow_version",
]
