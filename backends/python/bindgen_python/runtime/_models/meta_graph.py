"""Reads from a `MetaGraphDef` how a model's state is set up, saved and restored."""

from __future__ import annotations

from collections.abc import Iterator

from .._graphs.graph import Graph
from .._library.fields import (
    AssetFileDef,
    BytesList,
    CollectionDef,
    MetaGraphDef,
    Packed,
    SavedConcreteFunction,
    SavedObject,
    SavedObjectGraph,
    SavedVariable,
    SaverDef,
    SignatureDef,
    TensorInfo,
    VariableDef,
)
from .._library.proto import Message, packed_ints
from .._values.tensor import Operation, Tensor

INTERNAL = "__saved_model_"  # starts the keys of the loader's own steps
LOST_VARIABLES = (
    "The model does not restore its variable {}. If it is a Keras 3 model that "
    "tf.saved_model.save wrote, export it again with model.export(folder)."
)


class MetaGraph:
    def __init__(self, graph: Graph, message: Message) -> None:
        self._graph, self._message = graph, message
        self._collections = message.mapping(MetaGraphDef.collection_def)
        saver = message.child(MetaGraphDef.saver_def)
        #: A model without variables has none of the next three.
        self.has_saver = bool(saver.fields)
        if self.has_saver:
            self.prefix = graph.tensor(saver.text(SaverDef.filename_tensor_name))
            self.save = self._node(saver.text(SaverDef.save_tensor_name))
            self.restore = self._node(saver.text(SaverDef.restore_op_name))

    def _node(self, name: str) -> Operation:
        return self._graph.operation(name.partition(":")[0])

    def _collection(self, key: str, kind: int) -> list[bytes]:
        """Every kind of list has its items in the same field."""
        collection = self._collections.get(key, Message(b""))
        return collection.child(kind).all(BytesList.value)

    def set_up(self) -> list[Operation]:
        """The node that fills tables after the restore, if there is one."""
        signatures = self._message.mapping(MetaGraphDef.signature_def)
        step = signatures.get("__saved_model_init_op", Message(b""))
        infos = step.mapping(SignatureDef.outputs).values()
        names = [info.text(TensorInfo.name) for info in infos]
        for key in ("saved_model_main_op", "legacy_init_op"):
            listed = self._collection(key, CollectionDef.node_list)
            names += [name.decode() for name in listed]
        return list(map(self._node, names[:1]))

    def assets(self) -> dict[Tensor, str]:
        """The tensors that take a path, each with its file's name under `assets`."""
        at = AssetFileDef
        listed = self._collection("saved_model_assets", CollectionDef.any_list)
        files = self._message.children(MetaGraphDef.asset_file_def)
        files = files or [Message(it).child(Packed.value) for it in listed]
        names = [it.child(at.tensor_info).text(TensorInfo.name) for it in files]
        return {
            self._graph.tensor(name): file.text(at.filename)
            for name, file in zip(names, files, strict=True)
        }

    def trainable(self) -> Iterator[str]:
        """The names of the nodes of trainable variables."""
        for it in self._collection("trainable_variables", CollectionDef.bytes_list):
            yield Message(it).text(VariableDef.variable_name).partition(":")[0]
        # Variables may share a name, so only functions' captures tie nodes to objects.
        objects = self._message.child(MetaGraphDef.object_graph_def)
        nodes = objects.all(SavedObjectGraph.nodes)
        functions = objects.mapping(SavedObjectGraph.concrete_functions)
        for call in self._graph.operations:
            if (
                call.type.endswith("PartitionedCall")
                and call.get_attr("f") in functions
            ):
                function = functions[call.get_attr("f")]
                packed = b"".join(function.all(SavedConcreteFunction.bound_inputs))
                captures = reversed(list(packed_ints(packed)))
                for number, tensor in zip(
                    captures, reversed(call.inputs), strict=False
                ):
                    variable = Message(nodes[number]).child(SavedObject.variable)
                    if variable.integer(SavedVariable.trainable):
                        yield tensor.operation.name
