"""Runs ops at once."""

from __future__ import annotations

import ctypes
import struct
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from .._library.c import Owned, c_string, checked, error_of, lib, new_status, ready
from .._library.context import context, has_many_devices, list_devices
from .._library.interrupts import interruptible, python_ops
from .._library.quick import quick
from .._values.convert import HoldsTensors, convert
from .._values.dtypes import DType
from .._values.facts import look_up
from .._values.memory import EagerTensor, own
from .._values.op_def import Spans
from .._values.tensor import StandIn
from ..errors import ConversionError, TensorFlowError
from .binding import Binding
from .recording import Recorder, Site, record
from .resources import HandleFlow
from .steps import run_guard

#: Makes a wrapper's result from a sequence with an item for each output.
ResultMaker = Callable[[Sequence[Any]], Any]


def _new_op(home: int, name: str) -> Owned:
    pointer = checked(lib.TFE_NewOp, home, c_string(name), op=name)
    return Owned(pointer, lib.TFE_DeleteOp)


def _require_device(binding: Binding, device: bytes) -> None:
    """Soft placement would take a device that does not exist for the CPU."""
    kind, _, number = (
        device.decode().rpartition("/")[2].removeprefix("device:").partition(":")
    )
    ending = f":{kind.upper()}:{int(number) if number.isdecimal() else 0}"
    devices = list_devices()
    if kind not in ("job", "replica", "task") and not any(
        it.endswith(ending) for it in devices
    ):
        raise binding.error(f"there is no device {device.decode()}, only {devices}")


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
        if device:
            _require_device(binding, device)
        behaviour = binding.behaviour
        self._runs_as, self._device = binding.runs_as, device
        self._spans, self._result, self._stack = spans, result, binding.stack
        # A function would keep its definition alive.
        self._values = {
            name: value
            for name, value in binding.attrs.items()
            if "func" not in binding.kinds[name]
        }
        home = binding.context or context()
        self._attrs, self._op = (_new_op(home, self._runs_as) for _ in range(2))
        self._status = new_status()
        for key, value in binding.encoded_attrs().items():
            arguments = self._attrs, c_string(key), value, len(value)
            checked(lib.TFE_OpSetAttrValueProto, *arguments, op=signature.name)
        self.dtypes, self._elements = binding.output_dtypes(), binding.elements()
        tensors = binding.tensors()
        self.input_count = len(tensors)
        self._captures: list[int] = []
        self.pack: Callable[..., bytes] = struct.Struct(f"{self.input_count}P").pack
        outputs = (ctypes.c_void_p * len(self.dtypes))()
        self.outputs: Any = outputs and memoryview(outputs).cast("B").cast("P")
        self.output_array = ready(outputs)
        self.output_count = ctypes.byref(ctypes.c_int(len(self.dtypes)))
        self.op, self.status = ready(self._op), ready(self._status)
        #: Each value that is no tensor: its input, its place in a list, and its dtype.
        self._literals: list[tuple[int, int | None, DType]] = []
        self._guard = behaviour.has_guard and look_up("GUARDS", signature.name)[0]
        #: What must be done to the inputs before each run.
        self.prepare: Callable[[Sequence[Any]], list[Any] | None] | None = None
        #: What else the call needs for as long as it may run.
        self.keep: object = None
        last = spans[-1] if spans else 0
        visible = self.dtypes[: last.stop] if isinstance(last, slice) else self.dtypes
        self.flow = HandleFlow(binding, visible) or None
        self._manager = None
        if behaviour.may_block or signature.name in python_ops:
            delete = lib.TFE_DeleteCancellationManager
            self._manager = Owned(lib.TFE_NewCancellationManager(), delete)
        # An op stays on the device that its first run chose, which is its resource's.
        self._may_move = has_many_devices() and any(
            tensor.dtype is DType.RESOURCE for tensor in tensors
        )
        #: Whether the next run can add its inputs as one list.
        self._is_primed = False
        #: Whether it then need do no more than execute the op.
        self.is_warm = False
        self._reset()

    @cached_property
    def site(self) -> Site:
        op, inputs, outputs, *_ = self._signature
        return Site(op, inputs, outputs, self._values)

    def _reset(self) -> None:
        c = quick()
        c.reset(self.op, self._runs_as.encode(), self._device, self.status)
        if c.get_code(self.status):
            raise self.error()
        c.add_attrs(self.op, ready(lib.TFE_OpGetAttrs(self._attrs)))
        if self._manager:
            checked(lib.TFE_OpSetCancellationManager, self._op, self._manager)

    def error(self) -> TensorFlowError:
        error = error_of(self._status, self._signature.name)
        # The function that a call may be wrapped in means nothing to the caller.
        message = error.message.replace(f"{{{{function_node {self._runs_as}}}}} ", "")
        for mention in ("call", "{{node call}}"):
            message = message.replace(f"\n\t [[{mention}]]", "")
        return type(error)(message, error.op)

    def expect(self, inputs: Sequence[Any], binding: Binding) -> None:
        """Gets ready for more runs with inputs like these."""
        for index, arg in enumerate(self._signature.inputs):
            given = inputs[index] if arg.length else [inputs[index]]
            tensors = binding.inputs[arg.name]
            for place, value in enumerate(given):
                if not isinstance(value, EagerTensor):
                    entry = index, place if arg.length else None, tensors[place].dtype
                    self._literals.append(entry)
            # These come last, and the functions of each run keep them alive.
            self._captures += [tensor._handle for tensor in tensors[len(given) :]]
        if self._literals or self._guard:
            # No bound method, which would keep the call alive until a collection.
            self.prepare = _Inputs(
                self._literals, self._stack, self._guard, self._values
            ).prepare

    def guard(self, inputs: Sequence[Any]) -> None:
        if self._guard:
            run_guard(self._guard, inputs, self._values)

    def run(self, inputs: Sequence[Any]) -> list[Any]:
        """Takes each tensor of a list by itself, and gives the outputs likewise."""
        c, op, status = quick(), self.op, self.status
        handles = [tensor._handle for tensor in inputs] + self._captures
        if self._is_primed:
            c.add_inputs(op, self.pack(*handles), self.input_count, status)
        else:  # from a list, a fresh op would infer attrs, and get them wrong
            for handle in handles:
                c.add_input(op, ready(handle), status)
        arguments = op, self.output_array, self.output_count, status
        if self._manager:
            interruptible(self._manager, c.execute, *arguments)
        else:
            c.execute(*arguments)
        if c.get_code(status):
            raise self.error()
        outputs = self.take_outputs()
        if self.flow:
            self.flow.pass_on(inputs, outputs)
        if not self._is_primed:
            # Inputs stay behind when TensorFlow runs a rewritten copy, as for oneDNN.
            if self._may_move or c.count_inputs(op, status):
                self._reset()
            elif handles:
                self._is_primed = True
                self.is_warm = not (self.flow or self._manager or self._captures)
        return outputs

    def take_outputs(self) -> list[Any]:
        """Takes over the outputs of the run that has just succeeded."""
        outputs, elements = self.outputs, self._elements
        return [own(outputs[i], dtype, elements) for i, dtype in enumerate(self.dtypes)]

    def finish(
        self, tapes: Sequence[Recorder], inputs: Sequence[Any], outputs: list[Any]
    ) -> Any:
        """The wrapper's result."""
        if tapes and outputs:
            record(tapes, self.site, list(inputs), outputs)
        if len(self._spans) == 1:
            return outputs[self._spans[0]]
        return self._result([outputs[span] for span in self._spans])


class _Inputs:
    def __init__(
        self,
        literals: Sequence[tuple[int, int | None, DType]],
        stack: Callable[[Any], Any],
        guard: Any,
        attrs: dict[str, Any],
    ) -> None:
        self._literals, self._stack, self._guard, self._attrs = (
            literals,
            stack,
            guard,
            attrs,
        )

    def prepare(self, inputs: Sequence[Any]) -> list[Any] | None:
        """None if a value needs another dtype this time, or a fuller message."""
        converted = [*inputs]
        for index, place, dtype in self._literals:
            value = inputs[index] if place is None else inputs[index][place]
            if isinstance(value, StandIn):
                tensor = (
                    value._resource() if dtype is DType.RESOURCE else value._value()
                )
            else:
                try:
                    tensor = convert(value, dtype)
                except HoldsTensors:
                    tensor = None
                except ConversionError:
                    return None
                if tensor is None and (tensor := self._stack(value)).dtype is not dtype:
                    return None
            if place is None:
                converted[index] = tensor
                continue
            if converted[index] is inputs[index]:
                converted[index] = [*inputs[index]]
            converted[index][place] = tensor
        if self._guard:
            run_guard(self._guard, converted, self._attrs)
        return converted
