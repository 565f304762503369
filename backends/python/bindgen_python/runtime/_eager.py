"""Runs ops at once."""

from __future__ import annotations

import ctypes
import struct
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from ._c import Owned, c_string, checked, error_of, lib, new_status, ready, unchecked
from ._context import context
from ._dtypes import DType
from ._graph import Definition
from ._tensor import EagerTensor, TensorSpec


class _HotFunctions(NamedTuple):
    add_inputs: Callable[..., int]
    execute: Callable[..., int]
    get_code: Callable[..., int]
    count_inputs: Callable[..., int]


@cache
def _hot_functions() -> _HotFunctions:
    return _HotFunctions(
        unchecked("TFE_OpAddInputList", keep_gil=True),
        unchecked("TFE_Execute", keep_gil=False),
        unchecked("TF_GetCode", keep_gil=True),
        unchecked("TFE_OpGetFlatInputCount", keep_gil=True),
    )


def register(definition: Definition) -> None:
    if not lib.TFE_ContextHasFunction(context(), definition.name.encode()):
        for callee in definition.callees:
            register(callee)
        checked(lib.TFE_ContextAddFunction, context(), definition.function)


class PreparedCall:
    """An op with its attrs set, which can run many times, on one thread at a time.

    A finished op lets go of its inputs and keeps its attrs, so the next run only
    adds inputs. After a failure, drop it.
    """

    def __init__(
        self,
        op: str,
        device: bytes,
        attrs: Mapping[str, bytes],
        input_dtypes: Sequence[DType],
        output_dtypes: Sequence[DType],
        elements: tuple[TensorSpec, ...] | None,
    ) -> None:
        self.input_dtypes = input_dtypes
        self._name = op
        self._identity = (c_string(op), device)
        self._attrs = [(c_string(key), it, len(it)) for key, it in attrs.items()]
        self._output_dtypes = output_dtypes
        self._elements = elements
        self._status = new_status()
        self._op = Owned(
            checked(lib.TFE_NewOp, context(), c_string(op), op=op), lib.TFE_DeleteOp
        )
        self._outputs: Any = (ctypes.c_void_p * len(output_dtypes))()
        self._count = ctypes.c_int(len(output_dtypes))
        self._arguments = (
            ready(self._op),
            ready(self._outputs),
            ctypes.byref(self._count),
            ready(self._status),
        )
        self._pack = struct.Struct(f"{len(input_dtypes)}P").pack
        self._functions = _hot_functions()
        self._reset()

    def _reset(self) -> None:
        op, status = self._op, self._status
        lib.TFE_OpReset(op, *self._identity, status)
        for key, value, size in self._attrs:
            if self._functions.get_code(self._arguments[3]):
                break
            lib.TFE_OpSetAttrValueProto(op, key, value, size, status)
        if lib.TF_GetCode(status):
            raise error_of(status, self._name)
        self._is_fresh = True

    def run(self, handles: Sequence[int]) -> list[Any]:
        """The outputs. The caller keeps the tensors of `handles` alive."""
        add_inputs, execute, get_code, count_inputs = self._functions
        op, outputs, count, status = self._arguments
        if self._is_fresh:
            # A fresh op infers attrs from a list of inputs, and gets them wrong.
            self._is_fresh = False
            for handle in handles:
                lib.TFE_OpAddInput(op, handle, status)
        elif handles:
            add_inputs(op, self._pack(*handles), len(handles), status)
        execute(op, outputs, count, status)
        if get_code(status):
            raise error_of(self._status, self._name)
        dtypes = self._output_dtypes
        if len(dtypes) == 1:
            results = [EagerTensor(self._outputs[0], dtypes[0])]
            results[0]._elements = self._elements
        else:
            results = list(map(EagerTensor, self._outputs[:], dtypes))
        if count_inputs(op, status):
            # TensorFlow ran a rewritten copy, as it does for oneDNN's kernels.
            self._reset()
        return results
