"""Runs ops at once."""

from __future__ import annotations

import ctypes
import struct
from collections.abc import Sequence
from functools import cache
from typing import Any

from ._binding import Binding
from ._c import Owned, c_string, checked, error_of, lib, new_status, ready, unchecked
from ._context import context
from ._graph import Definition
from ._tensor import EagerTensor


class _HotFunctions:
    def __init__(self) -> None:
        EagerTensor.bind()
        self.add_input = unchecked("TFE_OpAddInput", keep_gil=True)
        self.add_inputs = unchecked("TFE_OpAddInputList", keep_gil=True)
        self.add_attrs = unchecked("TFE_OpAddAttrs", keep_gil=True)
        self.count_inputs = unchecked("TFE_OpGetFlatInputCount", keep_gil=True)
        self.execute = unchecked("TFE_Execute", keep_gil=False)
        self.get_code = unchecked("TF_GetCode", keep_gil=True)
        self.reset = unchecked("TFE_OpReset", keep_gil=True)


_hot_functions = cache(_HotFunctions)


def register(definition: Definition) -> None:
    if not lib.TFE_ContextHasFunction(context(), definition.name.encode()):
        for callee in definition.callees:
            register(callee)
        checked(lib.TFE_ContextAddFunction, context(), definition.function)


def _new_op(name: str) -> Owned:
    pointer = checked(lib.TFE_NewOp, context(), c_string(name), op=name)
    return Owned(pointer, lib.TFE_DeleteOp)


class PreparedCall:
    """An op with its attrs set, which can run many times, on one thread at a time.

    A finished op lets go of its inputs and keeps its attrs, so the next run only
    adds inputs. After a failure, drop it.
    """

    def __init__(self, binding: Binding, device: bytes) -> None:
        self.input_dtypes = [tensor.dtype for tensor in binding.tensors()]
        self._name = name = binding.signature.name
        self._dtypes = binding.output_dtypes()
        self._elements = binding.dataset_elements()
        self._template = _new_op(name)  # only holds the attrs
        for key, value in binding.encoded_attrs().items():
            set_attr = lib.TFE_OpSetAttrValueProto
            checked(set_attr, self._template, c_string(key), value, len(value), op=name)
        self._op = _new_op(name)
        self._status = new_status()
        self._outputs: Any = (ctypes.c_void_p * len(self._dtypes))()
        op, status = ready(self._op), ready(self._status)
        count = ctypes.byref(ctypes.c_int(len(self._dtypes)))
        self._arguments = (op, ready(self._outputs), count, status)
        self._reset_arguments = (op, c_string(name), device, status)
        self._attrs = ready(lib.TFE_OpGetAttrs(self._template))
        self._pack = struct.Struct(f"{len(self.input_dtypes)}P").pack
        self._functions = _hot_functions()
        self._keeps_attrs = False
        self._reset()

    def _reset(self) -> None:
        op, _, _, status = self._arguments
        self._functions.reset(*self._reset_arguments)
        if self._functions.get_code(status):
            raise error_of(self._status, self._name)
        self._functions.add_attrs(op, self._attrs)

    def run(self, handles: Sequence[int]) -> list[Any]:
        """The outputs. The caller keeps the tensors of `handles` alive."""
        functions = self._functions
        op, outputs, count, status = self._arguments
        if not self._keeps_attrs:
            # A fresh op infers attrs from a list of inputs, and gets them wrong.
            for handle in handles:
                functions.add_input(op, ready(handle), status)
        elif handles:
            functions.add_inputs(op, self._pack(*handles), len(handles), status)
        functions.execute(op, outputs, count, status)
        if functions.get_code(status):
            raise error_of(self._status, self._name)
        dtypes = self._dtypes
        if len(dtypes) == 1:
            results = [EagerTensor(self._outputs[0], dtypes[0], self._elements)]
        else:
            results = list(map(EagerTensor, self._outputs[:], dtypes))
        if not self._keeps_attrs:
            # Inputs stay behind when TensorFlow runs a rewritten copy, as for oneDNN.
            if functions.count_inputs(op, status):
                self._reset()
            else:
                self._keeps_attrs = True
        return results
