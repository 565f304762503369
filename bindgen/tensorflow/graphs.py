"""Finds the ops that a SavedModel or GraphDef uses."""

import os

from bindgen import limits
from bindgen.diagnostics import Location, Problems, error
from bindgen.files import FileKind, kind_of, read_bytes, read_text, wrong_kind
from bindgen.syntax.schema import Proto, message_class, parse_binary
from bindgen.syntax.textproto import Unknown, parse_text


def ops_used_by(path: str, problems: Problems) -> set[str]:
    """The ops of all nodes, those inside functions too."""
    if os.path.isdir(path):
        # TensorFlow loads the binary form if both are there.
        path = os.path.join(path, "saved_model.pb")
        if not os.path.exists(path) and os.path.exists(path + "txt"):
            path += "txt"
    used: set[str] = set()
    for graph in _graphs(path, problems):
        functions = graph.library.function
        nodes = [*graph.node, *(node for function in functions for node in function.node_def)]
        # A node may call a function by giving its name as the op.
        used |= {node.op for node in nodes} - {function.signature.name for function in functions}
    if not used or not all(name.replace(">", "_").isidentifier() for name in used):
        hint = "give a SavedModel's folder, or a GraphDef"
        raise error("wrong-kind", Location(path), "this holds no graph with nodes", hint)
    return used


def _graphs(path: str, problems: Problems) -> list[Proto]:
    if kind_of(path) is FileKind.TEXT:
        text = read_text(path, limits.MODEL_BYTES)
        kind = "SavedModel" if "meta_graphs" in text[:4096] else "GraphDef"
        message = message_class(kind)(**parse_text(text, kind, path, problems, Unknown.IGNORE))
    else:
        content = read_bytes(path, limits.MODEL_BYTES)
        if kind_of(path) is not FileKind.BINARY:
            text = "this suffix names no kind of model"
            raise wrong_kind(Location(path), text, FileKind.BINARY, FileKind.TEXT)
        # A SavedModel opens with its schema version: field 1, a number. In a GraphDef it is a node.
        kind = "SavedModel" if content.startswith(b"\x08") else "GraphDef"
        message = parse_binary(kind, content, path)
    return [message] if kind == "GraphDef" else [meta.graph_def for meta in message.meta_graphs]
