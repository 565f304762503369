"""Writes ops back out as an OpList."""

from collections.abc import Iterable, Mapping

from google.protobuf import text_format

from bindgen.diagnostics import Location
from bindgen.files import FileKind, kind_of, wrong_kind
from bindgen.frontend.lower import Definition
from bindgen.frontend.schema import Proto, message_class
from bindgen.frontend.textproto import UNKNOWN_ENUM
from bindgen.ir import Op


def encode_op_list(
    ops: Iterable[Op], definitions: Mapping[str, Definition], path: str, keep_docs: bool
) -> bytes:
    """The OpDefs of `ops`, in text or binary as the suffix of `path` says."""
    kind = kind_of(path)
    if kind not in (FileKind.TEXT, FileKind.BINARY):
        message = "this suffix names no form of OpList"
        raise wrong_kind(Location(path), message, FileKind.TEXT, FileKind.BINARY)
    op_list = message_class("OpList")()
    for op in ops:
        op_def = op_list.op.add()
        op_def.CopyFrom(definitions[op.name].message)
        for attr in op_def.attr:
            while UNKNOWN_ENUM in attr.allowed_values.list.type:
                attr.allowed_values.list.type.remove(UNKNOWN_ENUM)
        if not keep_docs:
            _strip_docs(op_def, op)
    if kind is FileKind.TEXT:
        return text_format.MessageToString(op_list, as_utf8=False).encode()
    return bytes(op_list.SerializeToString(deterministic=True))


def _strip_docs(op_def: Proto, op: Op) -> None:
    op_def.summary = ""
    for described in (op_def, *op_def.input_arg, *op_def.output_arg, *op_def.attr):
        described.description = ""
    if op.removal:
        op_def.deprecation.explanation = f"Use {op.replacement} instead." if op.replacement else ""
