"""Reads the ApiDefs of the layers."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from bindgen import limits
from bindgen.diagnostics import Location, Problems, listing, suggest
from bindgen.files import (
    DATA_KINDS,
    FileKind,
    data_files,
    decode,
    kind_of,
    read_bytes,
    wrong_kind,
)
from bindgen.frontend.fields import Fields, from_proto
from bindgen.frontend.schema import parse_binary
from bindgen.frontend.textproto import parse_text
from bindgen.ir import Op
from bindgen_specs import OVERLAY

if TYPE_CHECKING:
    from bindgen.cache.memos import Memos


class LayerFile:
    """One file of ApiDefs. If the cache knows its ops, it is parsed only when they are needed."""

    def __init__(self, path: str, content: bytes, is_bundled: bool) -> None:
        self.path = path
        self.is_bundled = is_bundled
        self.op_names: Sequence[str] = ()
        self.content = content
        self._api_defs: list[Fields] | None = None

    def api_defs(self, problems: Problems) -> list[Fields]:
        if self._api_defs is None:
            self._api_defs = []
            with problems:
                parsed = _parse(self.path, self.content, problems)
                self._api_defs = [api_def for api_def in parsed if _has_name(api_def, problems)]
        return self._api_defs


def read_layers(
    layers: Iterable[str], with_bundled: bool, problems: Problems, cache: "Memos | None"
) -> list[LayerFile]:
    """Every file, earliest first. A folder's files apply in the order of their names."""
    files = [LayerFile(str(OVERLAY), read_bytes(str(OVERLAY)), True)] if with_bundled else []
    read = cache.read_layer if cache else read_bytes
    for path in (path for layer in layers for path in _files_of(layer, problems)):
        with problems:
            files.append(LayerFile(path, read(path), False))
    memo = cache.op_names(files) if cache else None
    known = memo.found if memo else {}
    learned = {}
    for file in files:
        if file.path in known:
            file.op_names = known[file.path]
            continue
        reports = problems.report_count
        file.op_names = [api_def["graph_op_name"] for api_def in file.api_defs(problems)]
        if problems.report_count == reports:
            learned[file.path] = file.op_names
    if memo:
        memo.add(learned)
    return files


def _files_of(layer: str, problems: Problems) -> list[str]:
    files = []
    with problems:
        files = data_files(layer)
        if not files:
            hint = "give the folder that holds the files itself; subfolders are not read"
            problems.warn("empty-layer", Location(layer), f"{layer} holds no ApiDef file", hint)
    return files


def _parse(path: str, content: bytes, problems: Problems) -> list[Fields]:
    match kind_of(path):
        case FileKind.YAML:
            from bindgen.frontend.overlay import parse_overlay

            if len(content) > limits.YAML_BYTES:
                raise limits.file_too_large(path, limits.YAML_BYTES)
            return parse_overlay(decode(content, path), path, problems)
        case FileKind.TEXT:
            fields = parse_text(decode(content, path), "ApiDefs", path, problems)
        case FileKind.BINARY:
            fields = from_proto(parse_binary("ApiDefs", content, path), Location(path))
        case _:
            raise wrong_kind(Location(path), "this suffix names no kind of layer", *DATA_KINDS)
    return list(fields.get("op", ()))


def _has_name(api_def: Fields, problems: Problems) -> bool:
    if not api_def.get("graph_op_name") and not api_def.is_partial:
        message = "this ApiDef names no op"
        problems.error("missing-field", api_def.at(), message, "add graph_op_name")
    return bool(api_def.get("graph_op_name"))


def api_defs_for(
    ops: Mapping[str, Op], files: Iterable[LayerFile], problems: Problems
) -> list[Fields]:
    """What the files say of these ops."""
    found = []
    for file in files:
        if not ops.keys().isdisjoint(file.op_names):
            own = [d for d in file.api_defs(problems) if d["graph_op_name"] in ops]
            found += [_fitted(d, ops[d["graph_op_name"]]) for d in own] if file.is_bundled else own
    return found


def _fitted(api_def: Fields, op: Op) -> Fields:
    """Drops the args that `op` lacks, as the overlay was made for another build of TensorFlow."""
    for group, members in (("in_arg", op.inputs), ("out_arg", op.outputs), ("attr", op.attrs)):
        if group in api_def:
            names = {member.name for member in members}
            api_def[group] = [entry for entry in api_def[group] if entry["name"] in names]
    return api_def


def warn_of_unknown_ops(
    files: Iterable[LayerFile], known: Collection[str], problems: Problems
) -> None:
    given = [file for file in files if not file.is_bundled]
    unknown = {name: file for file in given for name in file.op_names if name not in known}
    if unknown:
        first = min(unknown)
        message = f"ApiDefs are ignored for ops that the sources lack: {listing(unknown)}"
        hint = "that is harmless if they belong to another build of TensorFlow"
        if len(unknown) <= 5:
            hint = suggest(first, known, hint)
        *_, last = (d for d in unknown[first].api_defs(problems) if d["graph_op_name"] == first)
        problems.warn("unknown-op", last.at("graph_op_name"), message, hint)
