"""What kernels written in Python use, and what their generated interfaces build on."""

from ._kernels.context import Array, KernelContext, Output
from ._kernels.definition import Definition
from ._kernels.registry import Constraint, register_kernel
from ._kernels.run import Kernel

__all__ = [
    "Array",
    "Constraint",
    "Definition",
    "Kernel",
    "KernelContext",
    "Output",
    "register_kernel",
]
