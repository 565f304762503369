"""Runs ops at once."""

from __future__ import annotations

import ctypes
import struct
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from ._binding import Binding
from ._c import Owned, c_string, checked, error_of, lib, new_status, ready, unchecked
from ._context import context
from ._dtypes import DType
from ._graph import Definition
from ._tensor import EagerTensor
from .errors import FailedPreconditionError

#: Takes the handles of the inputs. Gives the one output tensor, or else a flat list.
Call = Callable[[Sequence[int]], Any]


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


def prepare(binding: Binding, device: bytes) -> Call:
    """An op with its attrs set, which can run many times, on one thread at a time.

    A finished op lets go of its inputs and keeps its attrs, so the next run only
    adds inputs. The caller keeps the handles' tensors alive, and drops the call
    after a failure. It is a closure because variables are quicker than attributes.
    """
    name, runs_as = binding.signature.name, binding.runs_as
    if any(
        arg.is_ref for arg in (*binding.signature.inputs, *binding.signature.outputs)
    ):
        raise binding.error("an op with ref arguments runs only in a graph session")
    dtypes, elements = binding.output_dtypes(), binding.elements()
    single = dtypes[0] if binding.signature.has_one_tensor else None
    attrs_holder, owned_op, owned_status = (
        _new_op(runs_as),
        _new_op(runs_as),
        new_status(),
    )
    for key, value in binding.encoded_attrs().items():
        set_attr = lib.TFE_OpSetAttrValueProto
        checked(set_attr, attrs_holder, c_string(key), value, len(value), op=name)

    hot = _hot_functions()
    add_inputs, execute, get_code = hot.add_inputs, hot.execute, hot.get_code
    input_count = len(binding.tensors())
    pack = struct.Struct(f"{input_count}P").pack
    outputs: Any = (ctypes.c_void_p * len(dtypes))()
    output_count = ctypes.byref(ctypes.c_int(len(dtypes)))
    op, status, output_array = ready(owned_op), ready(owned_status), ready(outputs)
    keeps_attrs = False

    def reset() -> None:
        hot.reset(ready(owned_op), runs_as.encode(), device, status)
        if get_code(status):
            raise error_of(owned_status, name)
        hot.add_attrs(op, ready(lib.TFE_OpGetAttrs(attrs_holder)))

    def run(handles: Sequence[int]) -> Any:
        nonlocal keeps_attrs
        if keeps_attrs:
            add_inputs(op, pack(*handles), input_count, status)
        else:
            # A fresh op infers attrs from a list of inputs, and gets them wrong.
            for handle in handles:
                hot.add_input(op, ready(handle), status)
        execute(op, output_array, output_count, status)
        if get_code(status):
            raise error_of(owned_status, name)
        result: Any
        if single:
            result = EagerTensor(outputs[0], single, elements)
        else:
            result = list(map(EagerTensor, outputs[:], dtypes))
        if not keeps_attrs and handles:
            # Inputs stay behind when TensorFlow runs a rewritten copy, as for oneDNN.
            keeps_attrs = not hot.count_inputs(op, status)
            if not keeps_attrs:
                reset()
        return result

    reset()
    return _refusing_unset_variables(run) if name == "ReadVariableOp" else run


def _refusing_unset_variables(read: Call) -> Call:
    """TensorFlow reads an anonymous variable that has no value as an empty tensor."""

    def run(handles: Sequence[int]) -> Any:
        result = read(handles)
        if checked(lib.TFE_TensorHandleNumElements, result._handle):
            return result
        op, output = _new_op("VarIsInitializedOp"), (ctypes.c_void_p * 1)()
        checked(lib.TFE_OpAddInput, op, handles[0])
        checked(lib.TFE_Execute, op, output, ctypes.byref(ctypes.c_int(1)))
        if not EagerTensor(output[0] or 0, DType.BOOL):
            raise FailedPreconditionError("the variable has no value", "ReadVariableOp")
        return result

    return run
