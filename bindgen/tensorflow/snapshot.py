"""Writes ops back out as an OpList."""

from collections.abc import Iterable, Mapping

from google.protobuf import text_format

from bindgen.diagnostics import Location, Problems
from bindgen.files import FileKind, kind_of, read_bytes, wrong_kind
from bindgen.model.ops import Op
from bindgen.syntax.schema import Proto, message_class
from bindgen.syntax.textproto import UNKNOWN_ENUM
from bindgen.tensorflow.lower import Definition
from bindgen.tensorflow.sources import read_definitions


def encode_snapshot(
    ops: Iterable[Op], definitions: Mapping[str, Definition], path: str, keep_docs: bool
) -> bytes:
    """The OpDefs of `ops`, in text or binary as the suffix of `path` says."""
    return _encode([_copy(definitions[op.name].message, op, keep_docs) for op in ops], path)


def is_snapshot(path: str) -> bool:
    """Whether the file is just what bindgen would write for its ops, with nobody's edits."""
    definitions = read_definitions([path], Problems())
    expected = _encode([definitions[name].message for name in sorted(definitions)], path)
    content = read_bytes(path)
    return expected in (content, content.replace(b"\r\n", b"\n"))


def _encode(op_defs: list[Proto], path: str) -> bytes:
    op_list = message_class("OpList")(op=op_defs)
    match kind_of(path):
        case FileKind.TEXT:
            return text_format.MessageToString(op_list, as_utf8=False).encode()
        case FileKind.BINARY:
            return bytes(op_list.SerializeToString(deterministic=True))
    message = "this suffix names no form of OpList"
    raise wrong_kind(Location(path), message, FileKind.TEXT, FileKind.BINARY)


def _copy(original: Proto, op: Op, keep_docs: bool) -> Proto:
    op_def = type(original)()
    op_def.CopyFrom(original)
    for attr in op_def.attr:
        while UNKNOWN_ENUM in attr.allowed_values.list.type:
            attr.allowed_values.list.type.remove(UNKNOWN_ENUM)
    if not keep_docs:
        op_def.summary = ""
        for described in (op_def, *op_def.input_arg, *op_def.output_arg, *op_def.attr):
            described.description = ""
        if op.removal:
            pointer = f"Use {op.replacement} instead." if op.replacement else ""
            op_def.deprecation.explanation = pointer
    return op_def
