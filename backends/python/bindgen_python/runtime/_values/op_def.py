"""Ops as the library in use defines them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Any

from .._library.c import Owned, c_string, fetch_bytes, lacks, lib
from .._library.fields import ArgDef, AttrDef, AttrValue, ListValue, OpDef
from .._library.proto import Message, packed_ints
from ..errors import FailedPreconditionError, NotFoundError
from .attrs import decode
from .dtypes import DType, dtype_from_code
from .signature import Arg, Attr, InferredType, Signature

#: Where each input or output is among an op's tensors: an index, or a slice for a list.
Spans = Sequence[Any]


class OpDefinition:
    def __init__(self, message: Message) -> None:
        self.name = message.text(OpDef.name)
        self.inputs = list(map(_arg, message.children(OpDef.input_arg)))
        self.outputs = list(map(_arg, message.children(OpDef.output_arg)))
        self.is_stateful = bool(message.integer(OpDef.is_stateful))
        self._attrs = {it.text(AttrDef.name): it for it in message.children(OpDef.attr)}
        self.kinds = {name: it.text(AttrDef.type) for name, it in self._attrs.items()}
        self.inferred = self.kinds.keys() & {
            it
            for arg in self.inputs
            for it in (arg.length, arg.type)
            if type(it) is str
        }

    @cached_property
    def defaults(self) -> dict[str, Any]:
        return {
            name: decode(attr.child(AttrDef.default_value))
            for name, attr in self._attrs.items()
            if attr.all(AttrDef.default_value)
        }

    def signature(self, attrs: Sequence[Attr]) -> Signature:
        rules = []
        for name in sorted(self.inferred):
            if self.kinds[name] == "type":
                listed = self._attrs[name].child(AttrDef.allowed_values)
                codes = listed.child(AttrValue.list).all(ListValue.type)
                dtypes = map(dtype_from_code, packed_ints(b"".join(codes)))
                allowed = " ".join(map(str, dtypes))
                rules.append(InferredType(name, self.defaults.get(name), allowed))
        return Signature(self.name, self.inputs, self.outputs, attrs, rules)

    def verify(self, signature: Signature) -> None:
        """TensorFlow ends the process when an op gets an input that it lacks."""
        pairs = (self.inputs, signature.inputs), (self.outputs, signature.outputs)
        for own, given in pairs:
            if [bool(it.length) for it in own] != [bool(it.length) for it in given]:
                message = lacks("such op, but one with other inputs or outputs")
                raise FailedPreconditionError(message, self.name)

    def is_seeded(self, attrs: Mapping[str, Any]) -> bool:
        """Whether the kernel keeps a random state that starts from these attrs."""
        return self.is_stateful and bool(attrs.get("seed") or attrs.get("seed2"))


def _arg(message: Message) -> Arg:
    mixed, code = message.text(ArgDef.type_list_attr), message.integer(ArgDef.type)
    return Arg(
        message.text(ArgDef.name),
        dtype_from_code(code) if code else mixed or message.text(ArgDef.type_attr),
        mixed or message.text(ArgDef.number_attr),
        bool(message.integer(ArgDef.is_ref)),
    )


@cache
def op_definition(op: str) -> OpDefinition:
    """Raises `NotFoundError` if the library has no such op."""
    graph = Owned(lib.TF_NewGraph(), lib.TF_DeleteGraph)
    try:
        data = fetch_bytes(lib.TF_GraphGetOpDef, graph, c_string(op))
    except NotFoundError:
        hint = "If it is a custom op, load its library or register its kernel first"
        raise NotFoundError(f"{lacks(f'op {op}')}. {hint}", op) from None
    return OpDefinition(Message(data))


def length_of(arg: Arg, attrs: Mapping[str, Any]) -> int:
    """How many tensors an input or output stands for."""
    value = attrs[arg.length] if arg.length else 1
    return value if isinstance(value, int) else len(value)


def spans_of(args: Sequence[Arg], attrs: Mapping[str, Any]) -> list[Any]:
    spans: list[int | slice] = []
    start = 0
    for arg in args:
        end = start + length_of(arg, attrs)
        spans.append(slice(start, end) if arg.length else start)
        start = end
    return spans


def dtypes_of(args: Sequence[Arg], attrs: Mapping[str, Any]) -> list[DType]:
    dtypes: list[DType] = []
    for arg in args:
        dtype: Any = arg.type if isinstance(arg.type, DType) else attrs[arg.type]
        dtypes += dtype if arg.is_mixed else [dtype] * length_of(arg, attrs)
    return dtypes
