"""Numbers that every runtime shares."""

from enum import IntEnum
from functools import cached_property

#: The TensorFlow of the bundled ops, and the oldest library that the SDKs run on.
TENSORFLOW_VERSION = "2.22.1"
OLDEST_TENSORFLOW = "2.14.0"


class DType(IntEnum):
    """An element type, numbered as in TensorFlow's C API."""

    family: str  # bool, signed, unsigned, quantized, float, complex, string or handle
    size: int  # the bytes of one element, or 0 for a handle

    def __new__(cls, number: int, family: str = "", size: int = 0) -> "DType":
        member = int.__new__(cls, number)
        member._value_, member.family, member.size = number, family, size
        return member

    FLOAT = 1, "float", 4
    DOUBLE = 2, "float", 8
    INT32 = 3, "signed", 4
    UINT8 = 4, "unsigned", 1
    INT16 = 5, "signed", 2
    INT8 = 6, "signed", 1
    STRING = 7, "string", 24
    COMPLEX64 = 8, "complex", 8
    INT64 = 9, "signed", 8
    BOOL = 10, "bool", 1
    QINT8 = 11, "quantized", 1
    QUINT8 = 12, "quantized", 1
    QINT32 = 13, "quantized", 4
    BFLOAT16 = 14, "float", 2
    QINT16 = 15, "quantized", 2
    QUINT16 = 16, "quantized", 2
    UINT16 = 17, "unsigned", 2
    COMPLEX128 = 18, "complex", 16
    HALF = 19, "float", 2
    RESOURCE = 20, "handle", 0
    VARIANT = 21, "handle", 0
    UINT32 = 22, "unsigned", 4
    UINT64 = 23, "unsigned", 8
    FLOAT8_E5M2 = 24, "float", 1
    FLOAT8_E4M3FN = 25, "float", 1
    FLOAT8_E4M3FNUZ = 26, "float", 1
    FLOAT8_E4M3B11FNUZ = 27, "float", 1
    FLOAT8_E5M2FNUZ = 28, "float", 1
    INT4 = 29, "signed", 1
    UINT4 = 30, "unsigned", 1
    INT2 = 31, "signed", 1
    UINT2 = 32, "unsigned", 1
    FLOAT4_E2M1FN = 33, "float", 1

    @cached_property
    def label(self) -> str:
        """The spelling in op specs: `float`, `int32`."""
        return self.name.lower()

    @property
    def carries_gradient(self) -> bool:
        """A handle does so for the variable or list that it stands for."""
        return self.family in ("float", "complex", "handle")


class ErrorCode(IntEnum):
    """The codes of TF_Status."""

    OK = 0
    CANCELLED = 1
    UNKNOWN = 2
    INVALID_ARGUMENT = 3
    DEADLINE_EXCEEDED = 4
    NOT_FOUND = 5
    ALREADY_EXISTS = 6
    PERMISSION_DENIED = 7
    RESOURCE_EXHAUSTED = 8
    FAILED_PRECONDITION = 9
    ABORTED = 10
    OUT_OF_RANGE = 11
    UNIMPLEMENTED = 12
    INTERNAL = 13
    UNAVAILABLE = 14
    DATA_LOSS = 15
    UNAUTHENTICATED = 16


LIMITS = {
    "ref_offset": 100,  # a ref's dtype is its element type plus this
    "max_rank": 254,
    "max_outputs": 1 << 20,  # of one op, so that a wrong count cannot exhaust memory
    # TensorFlow keeps a kernel for each set of attrs. Past this many sets, an op runs as a
    # function that can be removed.
    "max_attr_sets": 256,
    "max_idle_functions": 128,  # dropped functions that stay defined, in case they come back
    "small_loop_nodes": 48,  # a larger loop may gain from running its ops side by side
    # A model's signature whose last call took less runs on the caller's thread.
    "quick_call_microseconds": 500,
}
