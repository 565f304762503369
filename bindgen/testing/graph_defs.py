"""Reads the nodes of a GraphDef that an SDK built."""

from typing import NamedTuple

from google.protobuf.empty_pb2 import Empty
from google.protobuf.unknown_fields import UnknownFieldSet

from bindgen.syntax.schema import Proto, message_class

_GRAPH_NODE = 1
_NODE_NAME, _NODE_OP, _NODE_INPUT, _NODE_ATTR = 1, 2, 3, 5
#: It has only a version. Without one, an import would read a scalar shape as an unknown one.
EMPTY_GRAPH = b"\x22\x03\x08\x80\x08"


class NodeDef(NamedTuple):
    name: str
    op: str
    inputs: tuple[str, ...]
    attrs: dict[str, Proto]


def read_nodes(graph: bytes) -> list[NodeDef]:
    return [_read_node(node) for node in _field(graph, _GRAPH_NODE)]


def _read_node(node: bytes) -> NodeDef:
    name, op, inputs = (
        tuple(text.decode() for text in _field(node, number))
        for number in (_NODE_NAME, _NODE_OP, _NODE_INPUT)
    )
    entries = map(message_class("AttrEntry").FromString, _field(node, _NODE_ATTR))
    return NodeDef("".join(name), "".join(op), inputs, {e.key: e.value for e in entries})


def _field(message: bytes, number: int) -> list[bytes]:
    """The bundled schema has only those fields of a node that generating needs."""
    fields: Proto = UnknownFieldSet(Empty.FromString(message))
    return [field.data for field in fields if field.field_number == number]
