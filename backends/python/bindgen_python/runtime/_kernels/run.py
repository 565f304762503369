"""A kernel as TensorFlow sees it: made for one set of attrs, run, and deleted."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from .._library.c import Owned, buffer_bytes, checked, lib
from .._library.fields import NodeDef
from .._library.proto import Message
from .._values.attrs import decode
from .._values.convert import is_sequence
from .._values.memory import Storage
from .._values.op_def import length_of
from .._values.signature import Arg
from ..errors import FailedPreconditionError, InternalError
from .context import Array, KernelContext
from .definition import Definition, pairs_up

Attrs = TypeVar("Attrs")


class Kernel(Generic[Attrs]):
    """Serves one node, or all eager calls with equal attrs, and holds their state.

    TensorFlow may call `compute` from several threads at once.
    """

    def __init__(self, attrs: Attrs) -> None:
        """Creates the state. An exception fails the call or the session's run."""
        self.attrs = attrs

    def close(self) -> None:
        """Releases the state, when TensorFlow deletes the kernel."""


class Instance:
    def __init__(
        self,
        definition: Definition,
        make_attrs: Callable[..., Any],
        kernel: Any,
        construction: int,
    ) -> None:
        self._definition = definition
        values = _read_attrs(definition, construction)
        self._inputs = _spans(definition.inputs, values)
        self._outputs = _spans(definition.outputs, values)
        self._attrs = make_attrs(*values.values())
        self._state = kernel(self._attrs) if isinstance(kernel, type) else None
        self._compute = kernel if self._state is None else self._state.compute

    def close(self) -> None:
        if self._state is not None:
            self._state.close()

    def compute(self, pointer: int) -> None:
        definition = self._definition
        context = KernelContext(pointer, self._attrs)
        try:
            arrays = list(map(context.input, range(context.input_count)))
            inputs = [
                arrays[span.start : span.stop] if arg.length else arrays[span.start]
                for arg, span in zip(
                    definition.inputs, self._inputs.values(), strict=True
                )
            ]
            self._settle(context, self._compute(context, *inputs))
            self._check_outputs(context, arrays)
        finally:
            context._end()

    def _settle(self, context: KernelContext[Any], returned: Any) -> None:
        outputs = self._definition.outputs
        if returned is None:
            return
        values = [returned] if len(outputs) == 1 else returned
        if not is_sequence(values) or len(values) != len(outputs) or not outputs:
            raise InternalError(f"compute must return {len(outputs)} outputs, or None")
        for arg, value in zip(outputs, values, strict=True):
            span = self._outputs[arg.name]
            if value is None:
                continue
            if arg.length and not (is_sequence(value) and len(value) == len(span)):
                raise InternalError(f"output {arg.name} must be a list of {len(span)}")
            for index, item in zip(span, value if arg.length else [value], strict=True):
                context._settle(index, item)

    def _check_outputs(self, context: KernelContext[Any], arrays: list[Array]) -> None:
        definition = self._definition
        rules = definition.shapes or [None] * len(definition.outputs)
        for arg, rule in zip(definition.outputs, rules, strict=True):
            for place, index in enumerate(self._outputs[arg.name]):
                shape = context._shapes.get(index)
                if shape is None:
                    raise InternalError(f"compute did not set output {arg.name}")
                wanted = rule if isinstance(rule, tuple) else shape
                if isinstance(rule, str) and (sources := self._inputs[rule]):
                    source = sources[place if pairs_up(definition, arg, rule) else 0]
                    wanted = arrays[source].shape
                # A graph's optimizers trust the rule, so a breach gives wrong results.
                if shape != wanted:
                    raise InternalError(
                        f"output {arg.name} must have the shape {wanted}, not {shape}"
                    )


def _read_attrs(definition: Definition, construction: int) -> dict[str, Any]:
    node = checked(lib.TF_OpKernelConstruction_GetNodeDef, construction)
    messages = Message(buffer_bytes(Owned(node, lib.TF_DeleteBuffer))).mapping(
        NodeDef.attr
    )
    values = {}
    for name in definition.attr_names:
        if name not in messages:
            raise FailedPreconditionError(f"the registered op has no attr {name}")
        value = decode(messages[name], Storage.numpy)
        values[name] = _as_text(value) if name in definition.enums else value
    return values


def _as_text(value: bytes | list[bytes]) -> object:
    if isinstance(value, list):
        return list(map(_as_text, value))
    try:
        return value.decode()
    except UnicodeDecodeError:
        return value


def _spans(args: Sequence[Arg], attrs: dict[str, Any]) -> dict[str, range]:
    spans, start = {}, 0
    for arg in args:
        end = start + length_of(arg, attrs)
        spans[arg.name], start = range(start, end), end
    return spans
