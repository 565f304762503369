"""The functions that a SavedModel holds for the `tf.custom_gradient`s inside it."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from .._library.fields import (
    CapturedTensor,
    FunctionDefLibrary,
    GraphDef,
    MetaGraphDef,
    RegisteredGradient,
    SavedConcreteFunction,
    SavedObject,
    SavedObjectGraph,
    StructuredValue,
    TupleValue,
)
from .._library.proto import Message, packed_ints

#: The attr by which a node names a gradient other than its op's.
OVERRIDE = "_gradient_op_type"
REFUSAL = (
    "The model gives {} a custom gradient that it did not save, or that needs a "
    "variable or a tensor of another function."
)


class SavedGradient(NamedTuple):
    """It takes the gradient of each output of an IdentityN, and then its captures."""

    function: str
    #: For each, the function that holds it and its name there, such as `mul:0`.
    captures: list[tuple[str, str]]
    #: For each input of the node, whether the function gives its gradient.
    gives: list[bool]


class SavedGradients:
    def __init__(self, meta_graph: bytes) -> None:
        self._meta_graph = meta_graph

    @cached_property
    def by_override(self) -> dict[str, SavedGradient]:
        meta = Message(self._meta_graph)
        library = meta.child(MetaGraphDef.graph_def).child(GraphDef.library)
        objects = meta.child(MetaGraphDef.object_graph_def)
        functions = objects.entries(SavedObjectGraph.concrete_functions)
        tensors = {
            number: node.child(SavedObject.captured_tensor)
            for number, node in enumerate(objects.children(SavedObjectGraph.nodes))
        }
        found = {}
        for entry in library.children(FunctionDefLibrary.registered_gradients):
            name = entry.text(RegisteredGradient.gradient_func)
            saved = Message(functions.get(name, b""))
            bound = packed_ints(b"".join(saved.all(SavedConcreteFunction.bound_inputs)))
            captures = [
                (
                    it.text(CapturedTensor.concrete_function),
                    it.text(CapturedTensor.name),
                )
                for it in (tensors.get(number, Message(b"")) for number in bound)
            ]
            results = saved.child(SavedConcreteFunction.output_signature)
            items = results.child(StructuredValue.list_value)
            gives = [
                StructuredValue.none_value not in it.fields
                for it in items.children(TupleValue.values)
            ]
            override = entry.text(RegisteredGradient.registered_op_type)
            found[override] = SavedGradient(name, captures, gives)
        return found
