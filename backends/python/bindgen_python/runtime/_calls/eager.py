"""Runs ops at once."""

from __future__ import annotations

import ctypes
import struct
from collections.abc import Callable, Sequence
from typing import Any

from .._library.c import Owned, c_string, checked, error_of, lib, new_status, ready
from .._library.context import context
from .._library.quick import quick
from .._values.convert import HoldsTensors, convert
from .._values.dtypes import DType, Kind
from .._values.memory import bind_deleters, own
from .._values.tensor import Tensor
from ..errors import ConversionError, FailedPreconditionError, TensorFlowError
from .binding import Binding, Spans

#: Makes a wrapper's result from a sequence with an item for each output.
ResultMaker = Callable[[Sequence[Any]], Any]


def _new_op(name: str) -> Owned:
    pointer = checked(lib.TFE_NewOp, context(), c_string(name), op=name)
    return Owned(pointer, lib.TFE_DeleteOp)


class Call:
    """An op with its attrs set, which can run many times, on one thread at a time.

    A finished op lets go of its inputs and keeps its attrs, so the next run only
    adds inputs. The caller keeps the handles' tensors alive, and drops the call
    after a failure.
    """

    def __init__(
        self, binding: Binding, device: bytes, spans: Spans, result: ResultMaker
    ) -> None:
        signature = self._signature = binding.signature
        if any(arg.is_ref for arg in (*signature.inputs, *signature.outputs)):
            raise binding.error("an op with ref arguments runs only in a graph session")
        bind_deleters()
        self._runs_as, self._device = binding.runs_as, device
        self._spans, self.result, self._stack = spans, result, binding.stack
        self._attrs, self._op = _new_op(self._runs_as), _new_op(self._runs_as)
        self._status = new_status()
        for key, value in binding.encoded_attrs().items():
            arguments = self._attrs, c_string(key), value, len(value)
            checked(lib.TFE_OpSetAttrValueProto, *arguments, op=signature.name)
        self.dtypes, self.elements = binding.output_dtypes(), binding.elements()
        self.input_count = len(binding.tensors())
        self._captures: list[int] = []
        self.pack: Callable[..., bytes] = struct.Struct(f"{self.input_count}P").pack
        outputs = (ctypes.c_void_p * len(self.dtypes))()
        self.outputs: Any = outputs and memoryview(outputs).cast("B").cast("P")
        self.output_array = ready(outputs)
        self.output_count = ctypes.byref(ctypes.c_int(len(self.dtypes)))
        self.op, self.status = ready(self._op), ready(self._status)
        #: Each value that is no tensor: its input, its place in a list, and its dtype.
        self.literals: list[tuple[int, int | None, DType]] = []
        #: Whether the next run can add its inputs as one list, and need do no more.
        self.is_warm = False
        self._may_be_warm = signature.name != "ReadVariableOp" and all(
            dtype.kind is not Kind.HANDLE for dtype in self.dtypes
        )
        # An op stays on the device that its first run chose, which is its resource's.
        self._may_move = quick().has_many_devices and any(
            tensor.dtype is DType.RESOURCE for tensor in binding.tensors()
        )
        self._reset()

    def _reset(self) -> None:
        c = quick()
        c.reset(self.op, self._runs_as.encode(), self._device, self.status)
        if c.get_code(self.status):
            raise self.error()
        c.add_attrs(self.op, ready(lib.TFE_OpGetAttrs(self._attrs)))

    def error(self) -> TensorFlowError:
        error = error_of(self._status, self._signature.name)
        # The function that a call may be wrapped in means nothing to the caller.
        message = error.message.replace(f"{{{{function_node {self._runs_as}}}}} ", "")
        return type(error)(message.replace("\n\t [[call]]", ""), error.op)

    def expect(self, inputs: Sequence[Any], binding: Binding) -> None:
        """Gets ready for more runs with inputs like these."""
        for index, arg in enumerate(self._signature.inputs):
            given = inputs[index] if arg.length else [inputs[index]]
            tensors = binding.inputs[arg.name]
            for place, value in enumerate(given):
                if tensors[place] is not value:
                    entry = index, place if arg.length else None, tensors[place].dtype
                    self.literals.append(entry)
            # These come last, and the functions of each run keep them alive.
            self._captures += [tensor._handle for tensor in tensors[len(given) :]]
        if self._captures:
            pack, captures = self.pack, self._captures
            self.pack = lambda *handles: pack(*handles, *captures)

    def convert(self, inputs: Sequence[Any]) -> list[Any] | None:
        """None if a value needs another dtype this time, or a fuller message."""
        converted = [*inputs]
        try:
            for index, place, dtype in self.literals:
                value = inputs[index] if place is None else inputs[index][place]
                try:
                    tensor: Tensor | None = convert(value, dtype)
                except HoldsTensors:
                    tensor = None
                tensor = self._stack(value) if tensor is None else tensor
                if tensor.dtype is not dtype:
                    return None
                if place is None:
                    converted[index] = tensor
                    continue
                if converted[index] is inputs[index]:
                    converted[index] = [*inputs[index]]
                converted[index][place] = tensor
        except ConversionError:
            return None
        return converted

    def run(self, handles: Sequence[int]) -> Any:
        """Runs an op that is fresh, or has been reset."""
        c, op, status = quick(), self.op, self.status
        # From a list, a fresh op would infer attrs, and get them wrong.
        for handle in (*handles, *self._captures):
            c.add_input(op, ready(handle), status)
        c.execute(op, self.output_array, self.output_count, status)
        if c.get_code(status):
            raise self.error()
        result = self.results()
        # Inputs stay behind when TensorFlow runs a rewritten copy, as for oneDNN.
        if self._may_move or c.count_inputs(op, status):
            self._reset()
        else:
            self.is_warm = bool(handles) and self._may_be_warm
        if self._runs_as == "ReadVariableOp" and 0 in result._known_shape():
            _require_value(handles[0])
        return result

    def results(self) -> Any:
        """Takes over the outputs of the run that has just succeeded."""
        outputs, tensors = self.outputs, []
        for index, dtype in enumerate(self.dtypes):
            tensors.append(own(outputs[index], dtype, self.elements))
        if len(self._spans) == 1:
            return tensors[self._spans[0]]
        return self.result([tensors[span] for span in self._spans])


def _require_value(variable: int) -> None:
    """TensorFlow reads an anonymous variable that has no value as an empty tensor."""
    op, output = _new_op("VarIsInitializedOp"), (ctypes.c_void_p * 1)()
    checked(lib.TFE_OpAddInput, op, variable)
    checked(lib.TFE_Execute, op, output, ctypes.byref(ctypes.c_int(1)))
    if not own(output[0] or 0, DType.BOOL):
        raise FailedPreconditionError("the variable has no value", "ReadVariableOp")
