"""What functions that TensorFlow calls back have in common."""

from __future__ import annotations

import ctypes
import traceback
from typing import TypeVar

from .._library.c import Owned, lib
from .._library.interrupts import note_interrupt
from ..errors import Code, TensorFlowError

Kept = TypeVar("Kept")

_CODES = {
    ValueError: Code.INVALID_ARGUMENT,
    TypeError: Code.INVALID_ARGUMENT,
    MemoryError: Code.RESOURCE_EXHAUSTED,
    NotImplementedError: Code.UNIMPLEMENTED,
    KeyboardInterrupt: Code.CANCELLED,
}


def immortal(callback: Kept) -> Kept:
    """TensorFlow never lets go of a callback, even while Python is exiting."""
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(callback))
    return callback


def report(failure: BaseException, status: Owned | int) -> None:
    """Sets a status to an exception's code and message."""
    note_interrupt(failure)
    if isinstance(failure, TensorFlowError):
        code, message = failure.code, str(failure.message)
    else:
        codes = (code for kind, code in _CODES.items() if isinstance(failure, kind))
        code = next(codes, Code.UNKNOWN)
        frame = traceback.extract_tb(failure.__traceback__)[-1]
        message = "".join(traceback.format_exception_only(failure)).strip()
        message += f" (at {frame.filename}:{frame.lineno})"
    text = message.replace("\0", "\\0").encode(errors="backslashreplace")
    lib.TF_SetStatus(status, code, text)
