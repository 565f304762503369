"""Reads the ApiDefs of the layers."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial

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
from bindgen.model.ops import Op
from bindgen.model.rules.routines import Helper
from bindgen.parallel import Task, started, workers
from bindgen.syntax.fields import Fields, from_proto
from bindgen.syntax.schema import parse_binary
from bindgen.syntax.textproto import parse_text
from bindgen.tensorflow.overlay import parse_overlay
from bindgen_specs import OVERLAY

#: The ApiDefs of files that are known to have nothing to report, by path.
Parsed = Mapping[str, list[Fields]]
_FILES_WORTH_A_FORK = 500


@contextmanager
def parsing_ahead(layers: Sequence[str]) -> Iterator[Task[Parsed]]:
    """Has another core parse the layers' text files, if there is one and they are many."""
    folders = filter(os.path.isdir, layers) if workers() > 1 else ()
    paths = [path for folder in folders for path in _files_of(folder, Problems())]
    if len(paths) < _FILES_WORTH_A_FORK:
        yield dict
    else:
        with started(partial(_parse_sound, paths)) as (parsed,):
            yield parsed


def _parse_sound(paths: Iterable[str]) -> Parsed:
    parsed = {}
    for path in paths:
        # A pipe could not be read again for its report.
        if kind_of(path) is FileKind.TEXT and os.path.isfile(path):
            with (problems := Problems()):
                api_defs = _parse(path, read_bytes(path), {}, problems)
                if not problems.found:
                    parsed[path] = api_defs
    return parsed


def read_layers(
    layers: Iterable[str], helpers: dict[str, Helper], problems: Problems, parsed: Parsed
) -> list[Fields]:
    """Every ApiDef, earliest first. A folder's files apply in the order of their names."""
    api_defs = []
    for path in (path for layer in layers for path in _files_of(layer, problems)):
        with problems:
            found = parsed.get(path) or _parse(path, read_bytes(path), helpers, problems)
            api_defs += [api_def for api_def in found if _has_name(api_def, problems)]
    return api_defs


def bundled_layer(ops: Mapping[str, Op], problems: Problems) -> list[Fields]:
    api_defs = read_layers([str(OVERLAY)], {}, problems, {})
    return [_fitted(it, ops[it["graph_op_name"]]) for it in api_defs if it["graph_op_name"] in ops]


def _files_of(layer: str, problems: Problems) -> list[str]:
    files = []
    with problems:
        files = data_files(layer)
        if not files:
            hint = "give the folder that holds the files itself; subfolders are not read"
            problems.warn("empty-layer", Location(layer), f"{layer} holds no ApiDef file", hint)
    return files


def _parse(
    path: str, content: bytes, helpers: dict[str, Helper], problems: Problems
) -> list[Fields]:
    match kind_of(path):
        case FileKind.YAML:
            if len(content) > limits.YAML_BYTES:
                raise limits.file_too_large(path, limits.YAML_BYTES)
            return parse_overlay(decode(content, path), path, helpers, problems)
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


def _fitted(api_def: Fields, op: Op) -> Fields:
    """Drops the args that `op` lacks, as the overlay was made for another build of TensorFlow."""
    for group, members in (("in_arg", op.inputs), ("out_arg", op.outputs), ("attr", op.attrs)):
        if group in api_def:
            names = {member.name for member in members}
            api_def[group] = [entry for entry in api_def[group] if entry["name"] in names]
    return api_def


def warn_of_unknown_ops(
    api_defs: Iterable[Fields], known: Collection[str], problems: Problems
) -> None:
    unknown = {
        name: it
        for it in api_defs
        if (name := it["graph_op_name"]) not in known
        if not problems.accepts("unknown-op", it.at(), name)
    }
    if unknown:
        first = min(unknown)
        message = f"ApiDefs are ignored for ops that the sources lack: {listing(unknown)}"
        hint = "that is harmless if they belong to another build of TensorFlow"
        if len(unknown) <= 5:
            hint = suggest(first, known, hint)
        problems.warn("unknown-op", unknown[first].at("graph_op_name"), message, hint)
