"""Reads the OpDefs of every `--ops` source."""

import glob
import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import filterfalse, islice
from typing import NamedTuple

from bindgen import limits
from bindgen.diagnostics import BindgenError, Location, Problems, error
from bindgen.files import FileKind, data_files, files_in, kind_of, read_bytes, read_text, wrong_kind
from bindgen.syntax.fields import located
from bindgen.syntax.schema import Proto, message_class, parse_binary
from bindgen.syntax.textproto import Unknown, parse_text
from bindgen.tensorflow.lower import ATTR_TYPES, Definition

INSTALLED = "tensorflow"
_OP_OPENING = re.compile(r"op\s*+:?\s*+[{<]")


class _Opened(NamedTuple):
    """A source whose ops are only counted, since parsing up to the limit would take seconds."""

    path: str
    least_ops: int
    parse: Callable[[], list[Definition]]


def read_definitions(sources: Iterable[str], problems: Problems) -> dict[str, Definition]:
    """The public ops of all sources, by name."""
    found: dict[str, Definition] = {}
    for count, definition in enumerate(_read_sources(sources, problems), 1):
        if count > limits.OPS:
            raise _too_many_ops(definition.place.at())
        name = definition.message.name
        if name.startswith("_"):
            continue
        first = found.setdefault(name, definition)
        if first is not definition and _content(first) != _content(definition):
            message = f"{name} is defined differently at {first.place.at()}"
            problems.error("duplicate-op", definition.place.at(), message, "keep one definition")
    return found


def _too_many_ops(location: Location) -> BindgenError:
    return limits.exceeded(location, "the number of ops in this run", limits.OPS)


def _content(definition: Definition) -> object:
    return definition.message.SerializeToString(deterministic=True), definition.shape_rules


def _read_sources(sources: Iterable[str], problems: Problems) -> Iterator[Definition]:
    opened, total = [], 0
    for source in _open_sources(sources, problems):
        opened.append(source)
        total += source.least_ops
        if total > limits.OPS:
            raise _too_many_ops(Location(source.path))
    for source in opened:
        with problems:
            yield from source.parse()


def _open_sources(sources: Iterable[str], problems: Problems) -> Iterator[_Opened]:
    libraries: list[str] = []
    for source in sources:
        with problems:
            if source == INSTALLED:
                from bindgen.tensorflow.registry import read_registry

                yield _open_binary(*read_registry(), problems)
                continue
            for path in _expand(source):
                if kind_of(path) is FileKind.LIBRARY and os.path.exists(path):
                    libraries.append(path)
                else:
                    with problems:
                        yield _open_file(path, problems)
    if libraries:
        from bindgen.tensorflow.registry import read_op_libraries

        with problems:
            for path, content in read_op_libraries(sorted(set(libraries)), problems):
                yield _open_binary(path, content, problems)


def _expand(source: str) -> list[str]:
    if os.path.isdir(source):
        paths = _in_folder(source)
    elif os.path.exists(source) or not glob.has_magic(source):
        return [source]
    else:
        matches = sorted(glob.glob(source, recursive=True))
        paths = [path for path in matches if kind_of(path) and not _is_python_extension(path)]
    if not paths:
        hint = "give OpLists, YAML specs or op libraries"
        raise error("no-match", Location(source), "this holds no file that defines ops", hint)
    return paths


def _in_folder(folder: str) -> list[str]:
    """A folder stands for its own op files, or for the op libraries anywhere below it."""
    files = data_files(folder)
    libraries = sorted(_libraries_below(folder))
    if files and libraries:
        message = f"this holds both {files[0]} and the op library {libraries[0]}"
        hint = "choose with a glob, such as '*.yaml' or '**/*.so' after the folder's name"
        raise error("conflict", Location(folder), message, hint)
    return files or libraries


def _libraries_below(root: str) -> Iterator[str]:
    for folder, subfolders, _ in os.walk(root):
        # A hidden folder, such as a virtual environment, holds code that the user did not name.
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        yield from filterfalse(_is_python_extension, files_in(folder, FileKind.LIBRARY))


def _is_python_extension(path: str) -> bool:
    """Wheels keep extension modules beside their op libraries, under the same suffix."""
    if kind_of(path) is not FileKind.LIBRARY:
        return False
    module = os.path.basename(path).partition(".")[0]
    return os.fsencode(f"PyInit_{module}\0") in read_bytes(path, limits.MODEL_BYTES)


def _open_file(path: str, problems: Problems) -> _Opened:
    match kind_of(path):
        case FileKind.TEXT:
            text = read_text(path)
            openings = islice(_OP_OPENING.finditer(text), limits.OPS + 1)
            count = sum(1 for _ in openings)
            return _Opened(path, count, partial(_from_text, path, text, problems))
        case FileKind.YAML:
            from bindgen.tensorflow.yaml_ops import least_ops, parse_yaml_ops

            text = read_text(path, limits.YAML_BYTES)
            return _Opened(path, least_ops(text), partial(parse_yaml_ops, path, text, problems))
        case kind:
            content = read_bytes(path)
            if kind is not FileKind.BINARY:
                raise wrong_kind(Location(path), "this suffix names no source of ops", *FileKind)
            return _open_binary(path, content, problems)


def _open_binary(path: str, content: bytes, problems: Problems) -> _Opened:
    op_list = parse_binary("OpList", content, path)
    return _Opened(path, len(op_list.op), partial(_from_binary, path, op_list, problems))


def _from_text(path: str, text: str, problems: Problems) -> list[Definition]:
    op_list = parse_text(text, "OpList", path, problems, Unknown.WARN)
    op_def = message_class("OpDef")
    return [
        Definition(op_def(**fields), fields, has_unknown_fields=fields.is_partial)
        for fields in op_list.get("op", ())
    ]


def _from_binary(path: str, op_list: Proto, problems: Problems) -> list[Definition]:
    place = located(Location(path))
    if not _has_unknown_fields(op_list):
        return [Definition(message, place) for message in op_list.op]
    if not op_list.op or _is_api_defs(op_list):
        hint = "pass ApiDefs to --api-defs, and a model to --ops-used-by"
        raise error("wrong-kind", Location(path), "this is not a binary OpList", hint)
    hint = "they are ignored; if a later TensorFlow added them, upgrade bindgen"
    problems.warn_of_future(Location(path), "some ops have unknown fields", hint)
    return [Definition(op, place, has_unknown_fields=_has_unknown_fields(op)) for op in op_list.op]


def _has_unknown_fields(message: Proto) -> bool:
    known = type(message)()
    known.CopyFrom(message)
    known.DiscardUnknownFields()
    return bool(known.ByteSize() != message.ByteSize())


def _is_api_defs(op_list: Proto) -> bool:
    """ApiDefs can parse as an OpList, but then nothing has a type."""
    args = (arg for op in op_list.op for arg in (*op.input_arg, *op.output_arg))
    return not any(arg.type or arg.type_attr or arg.type_list_attr for arg in args) and not any(
        attr.type in ATTR_TYPES for op in op_list.op for attr in op.attr
    )
