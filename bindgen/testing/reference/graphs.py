"""Adds one op to a graph, on inputs that can be told apart, and notes the node that it gives."""

from collections.abc import Mapping
from itertools import count
from typing import Any

import tensorflow as tf

from bindgen.model.values import DType, FuncValue, Value
from bindgen.testing.reference.conversion import from_attr_value
from bindgen.testing.reference.hints import Source, hint_for
from bindgen.testing.reference.raw_ops import RawOp
from bindgen.testing.reference.records import Node


class Workbench:
    """One graph for all ops, so that they share their inputs: making those is most of the work."""

    def __init__(self) -> None:
        self._graph = tf.Graph()
        # Without a version, an import would read a scalar shape as an unknown one.
        versions = self._graph.graph_def_versions
        self._header = tf.compat.v1.GraphDef(versions=versions).SerializeToString()
        self._calls = count()
        self._inputs: dict[str, tuple[Any, bytes]] = {}

    def build(self, label: str, op: RawOp, choice: Mapping[str, Any]) -> Node:
        """`choice` has a value for each inferred attr, and for each one that the call sets."""
        attrs = {name: choice[name] for name in op.attrs if name in choice.keys() - op.inferred}
        dtypes = {
            arg.name: choice[arg.type_attr] if arg.type_attr else DType(arg.type)
            for arg in op.inputs
            if not arg.type_list_attr
        }
        with self._graph.as_default():
            arguments = {}
            for position, arg in enumerate(op.inputs):
                types = choice.get(arg.type_list_attr)
                if types is None:
                    types = [dtypes[arg.name]] * choice.get(arg.number_attr, 1)
                source = "ref" if arg.is_ref else hint_for(op.name).inputs.get(arg.name)
                arguments[arg.name] = tuple(
                    self._input(f"input{position}.{index}", dtype, source)
                    for index, dtype in enumerate(types)
                )
            tensors = {k: [self._inputs[name][0] for name in v] for k, v in arguments.items()}
            node_name = f"call{next(self._calls)}"
            outputs = op.call(tensors, attrs, node_name)
        node = self._graph.get_operation_by_name(node_name).node_def
        # Protobuf messages merge when their bytes are joined.
        graph = [self._inputs[name][1] for names in arguments.values() for name in names]
        return Node(
            label,
            op.use(attrs, dtypes),
            b"".join([self._header, *graph, *map(_functions_of, attrs.values())]),
            arguments,
            tuple(node.input),
            {
                name: from_attr_value(node.attr[name], *kind)
                for name, kind in op.signature.attrs.items()
            },
            tuple(tuple(tensor.value_index for tensor in output) for output in outputs),
        )

    def _input(self, place: str, dtype: DType, source: Source) -> str:
        suffix = "x".join(map(str, ("shape", *source))) if isinstance(source, tuple) else source
        name = ".".join(filter(None, (place, dtype.label, suffix)))
        if name not in self._inputs:
            tensor = _make_input(name, int(dtype), source)
            nodes = [each.op.node_def for each in (*tensor.op.inputs, tensor)]
            self._inputs[name] = tensor, tf.compat.v1.GraphDef(node=nodes).SerializeToString()
        return name


def _make_input(name: str, dtype: int, source: Source) -> Any:
    match source:
        case "ref":
            return tf.raw_ops.VariableV2(dtype=dtype, shape=None, name=name)
        case "variable":
            return tf.raw_ops.VarHandleOp(dtype=tf.int64, shape=(), name=name)
        case "matrix":
            dense = tf.raw_ops.Placeholder(dtype=tf.float32, shape=(2, 2), name=name + ".dense")
            indices = tf.raw_ops.Placeholder(dtype=tf.int64, shape=(1, 2), name=name + ".indices")
            return tf.raw_ops.DenseToCSRSparseMatrix(dense_input=dense, indices=indices, name=name)
        case _:
            return tf.raw_ops.Placeholder(dtype=dtype, shape=source, name=name)


def _functions_of(value: Value) -> bytes:
    """A GraphDef with an empty function for each one that the value names."""
    graph = tf.compat.v1.GraphDef()
    for item in value if isinstance(value, tuple) else [value]:
        if isinstance(item, FuncValue) and item.name:
            graph.library.function.add().signature.name = item.name
    return bytes(graph.SerializeToString())
