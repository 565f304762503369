"""Typed TensorFlow ops over the C API. The wrappers are in `ops`."""

from typing import TYPE_CHECKING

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
from ._library.lazy import lazy_exports
from ._training.custom import custom_gradient
from ._training.function import Function, function
from ._training.gradients import gradients
from ._training.tape import GradientTape
from ._training.variable import SparseGradient, Variable
from ._values.dlpack import from_dlpack
from ._values.dtypes import DType, DTypeLike
from ._values.tensor import Operation, ShapeLike, Tensor, TensorLike, TensorSpec
from .errors import Code, ConversionError, TensorFlowError

if TYPE_CHECKING:
    from . import models
    from ._models.checkpoint import restore_checkpoint, save_checkpoint
    from ._models.client import ModelClient
    from ._models.example import example
    from ._models.export import save_model
    from ._models.ports import ModelPort, RaggedTensor, SparseTensor
    from ._models.saved_model import SavedModel
    from ._models.signature import ModelSignature
else:
    __getattr__, _ = lazy_exports(
        __name__,
        {
            "ModelClient": "._models.client:ModelClient",
            "ModelPort": "._models.ports:ModelPort",
            "ModelSignature": "._models.signature:ModelSignature",
            "RaggedTensor": "._models.ports:RaggedTensor",
            "SavedModel": "._models.saved_model:SavedModel",
            "SparseTensor": "._models.ports:SparseTensor",
            "example": "._models.example:example",
            "models": ".models",
            "restore_checkpoint": "._models.checkpoint:restore_checkpoint",
            "save_checkpoint": "._models.checkpoint:save_checkpoint",
            "save_model": "._models.export:save_model",
        },
    )

    def __dir__():
        return sorted({*globals(), *__all__})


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
    "ModelClient",
    "ModelPort",
    "ModelSignature",
    "Operation",
    "RaggedTensor",
    "SavedModel",
    "Session",
    "ShapeLike",
    "SparseGradient",
    "SparseTensor",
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
    "example",
    "from_dlpack",
    "function",
    "gradients",
    "list_devices",
    "load_library",
    "load_op_library",
    "load_pluggable_device",
    "models",
    "name_scope",
    "ops",
    "restore_checkpoint",
    "runtime",
    "save_checkpoint",
    "save_model",
    "tensorflow_version",
]
