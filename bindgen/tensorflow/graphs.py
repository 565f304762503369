"""Reads the graphs of a SavedModel, a MetaGraphDef or a GraphDef."""

import os
import re
from contextlib import suppress

from google.protobuf.message import DecodeError

from bindgen import limits
from bindgen.diagnostics import Location, Problems, error
from bindgen.files import FileKind, kind_of, read_bytes, read_text, wrong_kind
from bindgen.syntax.schema import MESSAGES, Proto, message_class, parse_binary
from bindgen.syntax.textproto import Unknown, parse_text

_FIRST_FIELD = re.compile(r"(?:\s|#.*)*+(\w*)")


def model_file(path: str) -> str:
    """The file that holds a model's graph. TensorFlow loads the binary form if both are there."""
    if not os.path.isdir(path):
        return path
    binary = os.path.join(path, "saved_model.pb")
    is_text = not os.path.exists(binary) and os.path.exists(binary + "txt")
    return binary + "txt" if is_text else binary


def read_meta_graphs(path: str, problems: Problems) -> list[Proto]:
    """A GraphDef comes as a MetaGraphDef that holds nothing else."""
    path = model_file(path)
    if kind_of(path) is FileKind.TEXT:
        text = read_text(path, limits.MODEL_BYTES)
        first = _FIRST_FIELD.match(text)
        kinds = ("SavedModel", "MetaGraphDef")
        kind = next((it for it in kinds if first and first[1] in MESSAGES[it]), "GraphDef")
        message = message_class(kind)(**parse_text(text, kind, path, problems, Unknown.IGNORE))
        return _meta_graphs(kind, message)
    content = read_bytes(path, limits.MODEL_BYTES)
    if kind_of(path) is not FileKind.BINARY and not path.endswith(".meta"):
        text = "this suffix names no kind of model"
        raise wrong_kind(Location(path), text, FileKind.BINARY, FileKind.TEXT)
    return _parse_any(content, path)


def _parse_any(content: bytes, path: str) -> list[Proto]:
    """The binary form does not name its message, so this takes the reading that gives nodes."""
    for kind in ("SavedModel", "MetaGraphDef", "GraphDef"):
        with suppress(DecodeError):
            found = _meta_graphs(kind, message_class(kind).FromString(content))
            if any(_are_ops({node.op for node in meta.graph_def.node}) for meta in found):
                return found
    kind = "SavedModel" if os.path.basename(path) == "saved_model.pb" else "GraphDef"
    return _meta_graphs(kind, parse_binary(kind, content, path))


def _meta_graphs(kind: str, message: Proto) -> list[Proto]:
    if kind == "GraphDef":
        return [message_class("MetaGraphDef")(graph_def=message)]
    return list(message.meta_graphs) if kind == "SavedModel" else [message]


def ops_of(graph: Proto) -> set[str]:
    """The ops of all nodes, those inside functions too."""
    functions = graph.library.function
    nodes = [*graph.node, *(node for function in functions for node in function.node_def)]
    # A node may call a function by giving its name as the op.
    return {node.op for node in nodes} - {function.signature.name for function in functions}


def _are_ops(names: set[str]) -> bool:
    return bool(names) and all(name.replace(">", "_").isidentifier() for name in names)


def ops_used_by(path: str, problems: Problems) -> set[str]:
    used = {op for meta in read_meta_graphs(path, problems) for op in ops_of(meta.graph_def)}
    if not _are_ops(used):
        hint = "give a SavedModel's folder, a MetaGraphDef or a GraphDef"
        raise error(
            "wrong-kind", Location(model_file(path)), "this holds no graph with nodes", hint
        )
    return used
