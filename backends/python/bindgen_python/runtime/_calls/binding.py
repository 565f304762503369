"""Matches the values of one call with an op's signature."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from .._graphs.graph import Graph, GraphTensor, current_scope
from .._values.attrs import encode, normalize
from .._values.convert import (
    INT32_RANGE,
    Data,
    HoldsTensors,
    candidates,
    examine,
    first_fit,
    is_sequence,
)
from .._values.dtypes import DType
from .._values.signature import Arg, InferredType, Signature
from .._values.tensor import Tensor, TensorSpec
from ..errors import ConversionError, InvalidArgumentError
from .elements import held_dtypes, made_elements

#: An op holds its outputs in one array, so a mistaken count would exhaust memory.
_MAX_OUTPUTS = 2**24

Stack = Callable[[Sequence[Any]], Tensor]
#: Where each output is among an op's tensors: an index, or a slice for a list.
Spans = Sequence[Any]


class Binding:
    """The tensors of each input, and the value of each attr, inferred ones too."""

    def __init__(
        self,
        signature: Signature,
        inputs: Sequence[Any],
        attrs: Sequence[Any],
        stack: Stack,
    ) -> None:
        self.signature = signature
        self.stack = stack
        #: The op that TensorFlow runs, which may be a stand-in.
        self.runs_as = signature.name
        #: Set when the call makes an eager queue that is nobody else's.
        self.queue_name = b""
        self._sent_attrs: Collection[str] | None = None
        if len(inputs) != len(signature.inputs) or len(attrs) != len(signature.attrs):
            raise self.error("the values do not match the op's inputs and attrs")
        self.kinds = dict(signature.attrs)
        self.attrs: dict[str, Any] = {}
        for (name, kind), value in zip(signature.attrs, attrs, strict=True):
            with self._blaming(f"attr {name}"):
                self.attrs[name] = normalize(kind, value)
        self.inputs: dict[str, list[Any]] = {}
        for arg, value in zip(signature.inputs, inputs, strict=True):
            with self._blaming(f"input {arg.name}"):
                if arg.length and not is_sequence(value):
                    raise ConversionError("expected a list of tensors")
                values = value if arg.length else [value]
                self.inputs[arg.name] = [_examined(item, stack) for item in values]
        self.graph = current_scope().graph or self.graph_of_inputs()
        #: False once a value, and not its type alone, has decided a dtype.
        self.follows_from_types = True
        self._convert_inputs()

    def error(self, message: str) -> InvalidArgumentError:
        return InvalidArgumentError(message, self.signature.name)

    @contextmanager
    def _blaming(self, subject: str) -> Iterator[None]:
        try:
            yield
        except ConversionError as error:
            message = f"{subject}: {error.message}"
            raise ConversionError(message, self.signature.name) from None

    def tensors(self) -> list[Any]:
        return [tensor for group in self.inputs.values() for tensor in group]

    def graph_of_inputs(self) -> Graph | None:
        found = (it.graph for it in self.tensors() if isinstance(it, GraphTensor))
        return next(found, None)

    def _convert_inputs(self) -> None:
        sharing: dict[str, list[tuple[str, int]]] = {}
        for arg in self.signature.inputs:
            places = [(arg.name, i) for i in range(len(self.inputs[arg.name]))]
            if isinstance(arg.type, DType):
                self._convert(places, arg.type)
            elif arg.type != arg.length:
                sharing.setdefault(arg.type, []).extend(places)
        rules = {rule.name: rule for rule in self.signature.inferred}
        known = held_dtypes(self.signature, self.tensors()[:1]) | self.attrs
        for name, places in sharing.items():
            dtype = self._convert(places, known.get(name), rules.get(name))
            self.set_attr(name, "type", dtype)
        for arg in self.signature.inputs:
            if arg.type == arg.length:
                self._convert_mixed(
                    arg, known.get(arg.length, ()), rules.get(arg.length)
                )

    def _convert_mixed(
        self, arg: Arg, dtypes: Sequence[DType], rule: InferredType | None
    ) -> None:
        """Converts a list whose items each have their own dtype."""
        known = dict(enumerate(dtypes))
        for twin in self.signature.inputs:
            if twin.type == arg.type:
                for index, value in enumerate(self.inputs[twin.name]):
                    if isinstance(value, Tensor):
                        known.setdefault(index, value.dtype)
        for index in range(len(self.inputs[arg.name])):
            self._convert([(arg.name, index)], known.get(index), rule)

    def _convert(
        self,
        places: Sequence[tuple[str, int]],
        dtype: DType | None,
        rule: InferredType | None = None,
    ) -> DType:
        """Gives the values at `places` one dtype, and returns it."""
        pending: dict[tuple[str, int], Data] = {}
        for name, index in places:
            value = self.inputs[name][index]
            if isinstance(value, Data):
                pending[name, index] = value
            else:
                dtype = dtype or value.dtype
        data = list(pending.values())
        rule = rule or InferredType("")
        if dtype:
            dtypes = [dtype]
        else:
            dtypes = candidates(data, rule.allowed_dtypes(), rule.default)
        if dtypes[1:] and dtypes[0] is DType.INT32 and any(map(_is_wide_int, data)):
            del dtypes[0]  # a call's key shows this much of a value
        if not pending:
            return dtypes[0]
        with self._blaming("input " + " or ".join(dict(pending.keys()))):
            tensors = first_fit(data, dtypes)
        self.follows_from_types &= tensors[0].dtype is dtypes[0]
        for (name, index), tensor in zip(pending, tensors, strict=True):
            graph = self.graph
            self.inputs[name][index] = graph._constant(tensor) if graph else tensor
        return tensors[0].dtype

    def set_attr(self, name: str, kind: str, value: object) -> None:
        """Leaves an attr that has a value as it is."""
        self.kinds.setdefault(name, kind)
        self.attrs.setdefault(name, value)

    def infer_lengths(self) -> None:
        """Call this once the lists are final: captured tensors lengthen them."""
        for arg in self.signature.inputs:
            if not arg.length:
                continue
            tensors = self.inputs[arg.name]
            if arg.type == arg.length:
                self.set_attr(arg.length, "list(type)", [it.dtype for it in tensors])
            else:
                self.set_attr(arg.length, "int", len(tensors))
            # Inputs go to TensorFlow as one run, so it would split them elsewhere.
            if len(tensors) != (expected := self.length(arg)):
                raise self.error(
                    f"input {arg.name} has {len(tensors)} tensors, "
                    f"but {arg.length} calls for {expected}"
                )

    def length(self, arg: Arg) -> int:
        """How many tensors an input or output stands for."""
        value = self.attrs[arg.length] if arg.length else 1
        length = value if isinstance(value, int) else len(value)
        if not 0 <= length <= _MAX_OUTPUTS:
            raise self.error(f"attr {arg.length} cannot be {length}")
        return length

    def output_spans(self, hidden: int) -> Spans:
        """Leaves out a list's last `hidden` tensors, which a loop carried along."""
        spans: list[int | slice] = []
        start = 0
        for arg in self.signature.outputs:
            end = start + self.length(arg)
            spans.append(slice(start, end - hidden) if arg.length else start)
            start = end
        return spans

    def output_dtypes(self) -> list[DType]:
        dtypes: list[DType] = []
        for arg in self.signature.outputs:
            dtype: Any = (
                arg.type if isinstance(arg.type, DType) else self.attrs[arg.type]
            )
            dtypes += dtype if arg.type == arg.length else [dtype] * self.length(arg)
        return dtypes

    def elements(self) -> tuple[TensorSpec, ...] | None:
        """If the op makes a dataset or a resource, the components that it holds."""
        return made_elements(self.signature, self.attrs)

    def run_as(self, stand_in: str, attrs: Collection[str]) -> None:
        """Has another op or a function run, with only some of the attrs."""
        self.runs_as, self._sent_attrs = stand_in, attrs

    def encoded_attrs(self) -> dict[str, bytes]:
        encoded = {}
        for name, value in self.attrs.items():
            if self._sent_attrs is not None and name not in self._sent_attrs:
                continue
            with self._blaming(f"attr {name}"):
                encoded[name] = encode(self.kinds[name], value)
        return encoded


def _is_wide_int(data: Data) -> bool:
    is_int = not data.shape and type(next(iter(data.items), None)) is int
    return is_int and data.items[0] not in INT32_RANGE


def _examined(value: Any, stack: Stack) -> Tensor | Data:
    if isinstance(value, Tensor):
        return value
    try:
        return examine(value)
    except HoldsTensors:
        return stack(value)
