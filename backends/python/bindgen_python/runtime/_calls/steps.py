"""Steps between binding a call and handing it to TensorFlow."""

from __future__ import annotations

import os
from contextlib import suppress
from functools import partial

from .._graphs.graph import Graph, current_scope
from .._graphs.trace import FunctionGraph
from .._library.c import c_string, fetch_bytes, lib
from .._library.proto import Message
from .._values.signature import Signature
from .._values.tensor import Operation, Tensor
from ..errors import ConversionError, FailedPreconditionError
from .binding import Binding
from .queues import QUEUE_OPS, free_names

#: Asks for a variable that dies with its last handle.
_ANONYMOUS = b"cd2c89b7-88b7-44c8-ad83-06c2a9158347"
#: Ops that make the same resources without a name, so that those die likewise.
_ANONYMOUS_TWINS = {
    "HashTableV2": "AnonymousHashTable",
    "IteratorV2": "AnonymousIteratorV3",
    "MutableDenseHashTableV2": "AnonymousMutableDenseHashTable",
    "MutableHashTableOfTensorsV2": "AnonymousMutableHashTableOfTensors",
    "MutableHashTableV2": "AnonymousMutableHashTable",
}


def op_definition(op: str) -> Message:
    """The registered `OpDef`. Raises `NotFoundError` if there is none."""
    return Message(
        fetch_bytes(lib.TF_GraphGetOpDef, Graph()._graph, c_string(op), op=op)
    )


def verify(signature: Signature) -> None:
    """TensorFlow ends the process when an op gets an input that it lacks."""
    op = signature.name
    definition = op_definition(op)
    for field, args in ((2, signature.inputs), (3, signature.outputs)):
        # Fields 5 and 6 of an ArgDef are the attrs that make it a list.
        lists = [bool(it.text(5) or it.text(6)) for it in definition.children(field)]
        if lists != [bool(arg.length) for arg in args]:
            message = "this TensorFlow defines the op with other inputs or outputs"
            raise FailedPreconditionError(message, op)


def name_resource(binding: Binding, attr: str) -> bool:
    """Keeps a new resource apart. Returns whether the attrs can serve again."""
    attrs = binding.attrs
    if attrs.get(attr, True) or attrs.get("use_node_name_sharing"):
        return True
    # A session's resource must be the same one in each run.
    is_local = binding.graph is None or isinstance(binding.graph, FunctionGraph)
    if is_local and binding.signature.name in _ANONYMOUS_TWINS:
        sharing = {"container", "shared_name", "use_node_name_sharing"}
        binding.run_as(_ANONYMOUS_TWINS[binding.signature.name], attrs.keys() - sharing)
        return True
    if binding.signature.name == "VarHandleOp" and is_local:
        attrs[attr] = _ANONYMOUS
        return True
    attrs[attr] = os.urandom(16).hex().encode()  # valid for a container too
    if binding.graph is None and binding.signature.name in QUEUE_OPS:
        with suppress(IndexError):
            attrs[attr] = free_names.pop()
        binding.queue_name = attrs[attr]
    return False


def add_node(
    graph: Graph, binding: Binding, name: str | None, has_effects: bool
) -> Operation:
    if isinstance(graph, FunctionGraph) and graph is not current_scope().graph:
        raise binding.error("an input has escaped from a traced function")
    op, attrs = binding.signature.name, binding.encoded_attrs()
    inputs: list[Tensor | list[Tensor]] = []
    for arg in binding.signature.inputs:
        tensors = binding.inputs[arg.name]
        if not arg.is_ref and op != "Identity":
            tensors = list(map(graph._read, tensors))
        inputs.append(tensors if arg.length else tensors[0])
    add = partial(graph._add, binding.runs_as, inputs, attrs, name)
    try:
        if has_effects and isinstance(graph, FunctionGraph):
            return graph.add_effect(add)
        return add()
    except ConversionError as error:
        raise ConversionError(error.message, op) from None


def outputs_of(node: Operation, binding: Binding) -> list[Tensor]:
    outputs = node.outputs
    if elements := binding.elements():
        outputs[0]._elements = elements
    return outputs
