"""What kernels written in Python use, and what their generated interfaces build on."""

from ._kernel_context import Array, KernelContext, Output
from ._kernel_definition import Definition
from ._kernel_registry import Constraint, register_kernel
from ._kernel_run import Kernel

__all__ = [
    "Array",
    "Constraint",
    "Definition",
    "Kernel",
    "KernelContext",
    "Output",
    "register_kernel",
]
