"""Notes on tapes the calls that a gradient may pass through."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .._values.dtypes import DType
from .._values.facts import look_up
from .._values.op_def import dtypes_of, spans_of
from .._values.signature import Arg
from .._values.tensor import Operation, Tensor, new_key
from .binding import Binding, plain

#: The private attr of a node whose gradient is a function of the user's.
CUSTOM_GRADIENT = "_gradient"
#: Takes a call's inputs, outputs and attrs, the gradients of its outputs, and for each
#: input whether its gradient is wanted. It gives the gradient of each input.
Rule = Callable[[Any, Any, Any, Any, Any], Any]
#: A call's site, the keys of its input and output tensors, and its inputs and outputs.
Entry = tuple["Site", Sequence[Any], Sequence[Any], Any, Any]


class _RuleAttrs(dict[str, Any]):
    def __init__(self, op: str, attrs: Mapping[str, Any]) -> None:
        self._op, self._attrs = op, attrs

    def __missing__(self, name: str) -> Any:
        try:
            value = self._attrs[name]
        except KeyError:  # the library is older than the rule
            value = look_up("DEFAULTS", self._op)[name]
        return self.setdefault(name, plain(value))


class Site:
    """What all calls of an op with the same attrs have in common."""

    def __init__(
        self,
        op: str,
        inputs: Sequence[Arg],
        outputs: Sequence[Arg],
        attrs: Mapping[str, Any],
        node: Operation | None = None,
    ) -> None:
        self.op, self.node = op, node
        self.attrs = _RuleAttrs(op, attrs)
        self.input_spans = spans_of(inputs, attrs)
        self.output_spans = spans_of(outputs, attrs)
        self.is_flat = not any(arg.length for arg in (*inputs, *outputs))
        self.carries = [dtype.carries_gradient for dtype in dtypes_of(outputs, attrs)]
        self.takes_resource = DType.RESOURCE in set(dtypes_of(inputs, attrs))
        self.is_custom = CUSTOM_GRADIENT in attrs
        #: Its functions run again for the gradient, so their variables must not change.
        self.functions: Sequence[Any] = ()
        # An op without a rule is recorded, and is an error if a gradient reaches it.
        found = look_up("GRADIENTS", op, (None, (), ()))
        self.is_inert = (found is None and not self.is_custom) or not any(self.carries)
        self.rule: Rule | None
        self.rule, read_inputs, read_outputs = found or (None, (), ())
        if self.is_custom:
            read_inputs = read_outputs = range(1)
        self.kept_inputs = _mask(read_inputs, len(inputs))
        self.kept_outputs = _mask(read_outputs, len(outputs))

    @staticmethod
    def of(binding: Binding, node: Operation | None = None) -> Site:
        op, inputs, outputs, *_ = binding.signature
        return Site(op, inputs, outputs, binding.attrs, node)


def _mask(positions: Sequence[int], count: int) -> list[bool] | bool:
    if len(positions) in (0, count):
        return bool(positions)
    return [position in positions for position in range(count)]


class Recorder:
    """The part of a tape that calls write to."""

    def __init__(self) -> None:
        #: The keys of the tensors that are watched, or that come from watched ones.
        #: Every resource counts as watched.
        self._tracked: set[object] = set()
        self._entries: list[Entry] = []
        self._is_open = False
        #: Hears of the inputs and outputs of each call that could pass a gradient on.
        self._note: Callable[..., None] | None = None

    def _follows(self, tensors: Sequence[Tensor]) -> bool:
        return any(
            it.dtype is DType.RESOURCE or it._key in self._tracked for it in tensors
        )

    def _run_inline(self, binding: Binding) -> list[Tensor] | None:
        """Issues the ops of a call's functions one by one, or else gives None."""
        return None


def key_of(tensor: Tensor) -> object:
    if type(tensor._key) is int and tensor._key <= 0:
        tensor._key = new_key()
    return tensor._key


def record(
    tapes: Sequence[Recorder], site: Site, inputs: Sequence[Any], outputs: Sequence[Any]
) -> None:
    """`inputs` and `outputs` hold each tensor of a list by itself."""
    if site.is_inert:
        return
    keys = [tensor._key for tensor in inputs]
    entry, flat = None, (inputs, outputs)
    for tape in tapes:
        if tape._note:
            tape._note(*flat)
        if (site.takes_resource and tape._is_open) or not tape._tracked.isdisjoint(
            keys
        ):
            if entry is None:
                made: list[object] = []
                for index, tensor in enumerate(outputs):
                    carries = site.carries[index]
                    if carries and not tensor._key:
                        tensor._key = new_key()
                    made.append(tensor._key if carries else None)
                if not site.is_flat:
                    inputs = [inputs[span] for span in site.input_spans]
                    outputs = [outputs[span] for span in site.output_spans]
                entry = (
                    site,
                    keys,
                    made,
                    inputs
                    if site.kept_inputs is True
                    else _kept(inputs, site.kept_inputs),
                    site.kept_outputs and _kept(outputs, site.kept_outputs),
                )
            tape._tracked.update(made)
            tape._entries.append(entry)


def _kept(values: Sequence[Any], mask: list[bool] | bool) -> Any:
    if isinstance(mask, bool):
        return mask and tuple(values)
    return [it if keep else None for it, keep in zip(values, mask, strict=True)]
