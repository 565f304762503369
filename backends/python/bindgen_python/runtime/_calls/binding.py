"""Matches the values of one call with an op's signature."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from .._constants import MAX_OUTPUTS
from .._graphs.graph import Graph, GraphTensor, current_scope
from .._library.c import lacks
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
from .._values.facts import Behaviour, look_up
from .._values.op_def import Spans, dtypes_of, length_of, op_definition, spans_of
from .._values.signature import REQUIRED, Arg, InferredType, Signature
from .._values.tensor import Tensor, TensorSpec
from ..errors import ConversionError, InvalidArgumentError, UnimplementedError
from .elements import held_dtypes, made_elements

Stack = Callable[[Sequence[Any]], Tensor]


class Binding:
    """The tensors of each input, and the value of each attr, inferred ones too."""

    def __init__(
        self,
        signature: Signature,
        behaviour: Behaviour,
        inputs: Sequence[Any],
        attrs: Sequence[Any],
        stack: Stack,
    ) -> None:
        self.signature, self.behaviour, self.stack = signature, behaviour, stack
        self.definition = definition = op_definition(signature.name)
        #: The op or function that TensorFlow runs, which may be a stand-in.
        self.runs_as = signature.name
        #: The context that runs it, if that is not the usual one.
        self.context = 0
        self._encoded: dict[str, bytes] | None = None
        if len(inputs) != len(signature.inputs) or len(attrs) != len(signature.attrs):
            raise self.error("the values do not match the op's inputs and attrs")
        self.kinds = {**definition.kinds, **dict(signature.attrs)}
        self.attrs = {
            name: value
            for name, value in definition.defaults.items()
            if name not in definition.inferred
        }
        #: The attrs that the caller has left for the traced functions to determine.
        self.undetermined: set[str] = set()
        self._unsent: set[str] = set()
        for (name, kind), value in zip(signature.attrs, attrs, strict=True):
            self._take_attr(name, kind, value)
        self.inputs: dict[str, list[Any]] = {}
        for arg, value in zip(signature.inputs, inputs, strict=True):
            try:
                if arg.length and not is_sequence(value):
                    raise ConversionError("expected a list of tensors")
                values = value if arg.length else [value]
                self.inputs[arg.name] = [_examined(it, arg, stack) for it in values]
            except ConversionError as error:
                raise self._blame(f"input {arg.name}", error) from None
        self.graph = current_scope().graph or self.graph_of_inputs()
        #: False once a value, and not its type alone, has decided a dtype.
        self.follows_from_types = True
        self._convert_inputs()

    def error(self, message: str) -> InvalidArgumentError:
        return InvalidArgumentError(message, self.signature.name)

    def _blame(self, subject: str, error: ConversionError) -> ConversionError:
        return ConversionError(f"{subject}: {error.message}", self.signature.name)

    def _take_attr(self, name: str, kind: str, value: object) -> None:
        op = self.signature.name
        if value is REQUIRED:
            raise ConversionError(f"the attr {name} must be given", op)
        if value is None and any(
            name in (use.result_types, use.result_shapes) and use.result_types
            for use in self.behaviour.functions
        ):
            self.undetermined.add(name)
            return
        is_known = name in self.definition.kinds or name.startswith("_")
        try:
            self.attrs[name] = normalize(kind, value) if kind else value
            if not is_known:
                self._leave_out(name, kind)
        except ConversionError as error:
            raise self._blame(f"attr {name}", error) from None

    def _leave_out(self, name: str, kind: str) -> None:
        """An attr that an older library lacks may only have its default."""
        op, given = self.signature.name, self.attrs[name]
        defaults = look_up("DEFAULTS", op, {})
        if name not in defaults:
            is_default = False
        elif kind:
            is_default = encode(kind, given) == encode(
                kind, normalize(kind, defaults[name])
            )
        else:  # it comes from a rule
            is_default = given == plain(defaults[name])
        if not is_default:
            raise UnimplementedError(lacks(f"attr {name} for {op}"), op)
        self._unsent.add(name)

    def grouped(self) -> list[Any]:
        """A tensor or a list of them for each input."""
        groups = zip(self.signature.inputs, self.inputs.values(), strict=True)
        return [group if arg.length else group[0] for arg, group in groups]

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
            elif not arg.is_mixed:
                sharing.setdefault(arg.type, []).extend(places)
        rules = {rule.name: rule for rule in self.signature.inferred}
        known = held_dtypes(self.signature, self.tensors()) | self.attrs
        for name, places in sharing.items():
            dtype = self._convert(places, known.get(name), rules.get(name))
            self.set_attr(name, "type", dtype)
        for arg in self.signature.inputs:
            if arg.is_mixed:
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
        try:
            tensors = first_fit(data, dtypes)
        except ConversionError as error:
            names = " or ".join(dict(pending.keys()))
            raise self._blame(f"input {names}", error) from None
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
            if arg.is_mixed:
                self.set_attr(arg.length, "list(type)", [it.dtype for it in tensors])
            else:
                self.set_attr(arg.length, "int", len(tensors))
            # Inputs go to TensorFlow as one run, so it would split them elsewhere.
            if len(tensors) != (expected := length_of(arg, self.attrs)):
                raise self.error(
                    f"input {arg.name} has {len(tensors)} tensors, "
                    f"but {arg.length} calls for {expected}"
                )

    def output_spans(self, hidden: int) -> Spans:
        """Leaves out a list's last `hidden` tensors, which a loop carried along."""
        for arg in self.signature.outputs:
            if not 0 <= (length := length_of(arg, self.attrs)) <= MAX_OUTPUTS:
                raise self.error(f"attr {arg.length} cannot be {length}")
        spans = spans_of(self.signature.outputs, self.attrs)
        if hidden:
            spans[-1] = slice(spans[-1].start, spans[-1].stop - hidden)
        return spans

    def output_dtypes(self) -> list[DType]:
        return dtypes_of(self.signature.outputs, self.attrs)

    def elements(self) -> tuple[TensorSpec, ...] | None:
        """If the op makes a dataset or a resource, the components that it holds."""
        return made_elements(self.signature, self.attrs)

    def run_as(self, stand_in: str, attrs: dict[str, bytes]) -> None:
        """Has another op or a function run, with these serialized attrs."""
        self.runs_as, self._encoded = stand_in, attrs

    def encoded_attrs(self) -> dict[str, bytes]:
        """Call this once the attrs are final."""
        if self._encoded is None:
            self._encoded = {}
            for name, value in self.attrs.items():
                try:
                    if name not in self._unsent:
                        self._encoded[name] = encode(self.kinds[name], value)
                except ConversionError as error:
                    raise self._blame(f"attr {name}", error) from None
        return self._encoded


def plain(value: Any) -> Any:
    """An attr's value as rules take it."""
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    return value.encode() if isinstance(value, str) else value


def _is_wide_int(data: Data) -> bool:
    is_int = not data.shape and type(next(iter(data.items), None)) is int
    return is_int and data.items[0] not in INT32_RANGE


def _examined(value: Any, arg: Arg, stack: Stack) -> Tensor | Data:
    if isinstance(value, Tensor):
        return value._resource() if arg.type is DType.RESOURCE else value._value()
    try:
        return examine(value)
    except HoldsTensors:
        return stack(value)
