"""Reads the ApiDefs of one `--api-defs` layer."""

import os
from collections.abc import Collection, Mapping

from bindgen.diagnostics import Location, Problems, listing, suggest
from bindgen.files import FileKind, files_in, kind_of, read_bytes, read_text, wrong_kind
from bindgen.frontend.fields import Fields, from_proto
from bindgen.frontend.schema import parse_binary
from bindgen.frontend.textproto import parse_text
from bindgen.ir import Op
from bindgen_specs import OVERLAY

_KINDS = (FileKind.TEXT, FileKind.BINARY, FileKind.YAML)


def read_layer(path: str, problems: Problems) -> list[Fields]:
    """A folder's files apply in the order of their names."""
    api_defs: list[Fields] = []
    with problems:
        files = files_in(path, *_KINDS) if os.path.isdir(path) else [path]
        if not files:
            hint = "give the folder that holds the files itself; subfolders are not read"
            problems.warn("empty-layer", Location(path), f"{path} holds no ApiDef file", hint)
        for file in files:
            with problems:
                api_defs += _read_file(file, problems)
    for api_def in api_defs:
        if not api_def.get("graph_op_name") and not api_def.is_partial:
            message = "this ApiDef names no op"
            problems.error("missing-field", api_def.at(), message, "add graph_op_name")
    return [api_def for api_def in api_defs if api_def.get("graph_op_name")]


def _read_file(path: str, problems: Problems) -> list[Fields]:
    match kind_of(path):
        case FileKind.YAML:
            from bindgen.frontend.overlay import read_overlay

            return read_overlay(path, problems)
        case FileKind.TEXT:
            fields = parse_text(read_text(path), "ApiDefs", path, problems)
        case kind:
            content = read_bytes(path)
            if kind is not FileKind.BINARY:
                raise wrong_kind(Location(path), "this suffix names no kind of layer", *_KINDS)
            fields = from_proto(parse_binary("ApiDefs", content, path), Location(path))
    return list(fields.get("op", ()))


def bundled_layer(ops: Mapping[str, Op], problems: Problems) -> list[Fields]:
    """The bundled overlay, less what it says of ops and args that these ops lack."""
    return fitted(read_layer(str(OVERLAY), problems), ops)


def fitted(api_defs: list[Fields], ops: Mapping[str, Op]) -> list[Fields]:
    """What applies to `ops` of a layer that was made for some other build of TensorFlow."""
    kept = [api_def for api_def in api_defs if api_def["graph_op_name"] in ops]
    for api_def in kept:
        op = ops[api_def["graph_op_name"]]
        for group, members in (("in_arg", op.inputs), ("out_arg", op.outputs), ("attr", op.attrs)):
            if group in api_def:
                names = {member.name for member in members}
                api_def[group] = [entry for entry in api_def[group] if entry["name"] in names]
    return kept


def warn_of_unknown_ops(api_defs: list[Fields], known: Collection[str], problems: Problems) -> None:
    unknown = {d["graph_op_name"]: d for d in api_defs if d["graph_op_name"] not in known}
    if unknown:
        first = min(unknown)
        message = f"ApiDefs are ignored for ops that the sources lack: {listing(unknown)}"
        hint = "that is harmless if they belong to another build of TensorFlow"
        if len(unknown) <= 5:
            hint = suggest(first, known, hint)
        problems.warn("unknown-op", unknown[first].at("graph_op_name"), message, hint)
