"""The C functions that each eager call uses, bound to cost as little as they can."""

from __future__ import annotations

import ctypes
from functools import cache

from .c import new_status, ready, unchecked


class Quick:
    """Those that may wait, or may run a kernel's Python code, release the GIL."""

    def __init__(self) -> None:
        number, size, pointer = ctypes.c_int, ctypes.c_int64, ctypes.c_void_p
        self.add_input = unchecked("TFE_OpAddInput", keep_gil=True)
        self.add_inputs = unchecked("TFE_OpAddInputList", keep_gil=True)
        self.add_attrs = unchecked("TFE_OpAddAttrs", keep_gil=True)
        self.count_inputs = unchecked(
            "TFE_OpGetFlatInputCount", keep_gil=True, result=number
        )
        self.execute = unchecked("TFE_Execute", keep_gil=False)
        self.get_code = unchecked("TF_GetCode", keep_gil=True, result=number)
        self.reset = unchecked("TFE_OpReset", keep_gil=True)
        self.allocate = unchecked("TF_AllocateTensor", keep_gil=True, result=pointer)
        self.data = unchecked("TF_TensorData", keep_gil=True, result=pointer)
        self.new_handle = unchecked(
            "TFE_NewTensorHandle", keep_gil=True, result=pointer
        )
        self.delete_shared_tensor = unchecked("TF_DeleteTensor", keep_gil=True)
        self.delete_handle = unchecked("TFE_DeleteTensorHandle", keep_gil=True)
        self.delete_handle.argtypes = [pointer]  # type: ignore[attr-defined]
        self.copy_string = unchecked("TF_StringCopy", keep_gil=True)
        self.rank = unchecked("TFE_TensorHandleNumDims", keep_gil=True, result=number)
        self.size = unchecked("TFE_TensorHandleDim", keep_gil=True, result=size)
        self.address = unchecked(
            "TFE_TensorHandleDevicePointer", keep_gil=True, result=pointer
        )
        self.status = new_status()
        #: For calls that keep the GIL, and either cannot fail or then return null.
        self.unread_status = ready(self.status)


quick = cache(Quick)
