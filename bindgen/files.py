"""Reads and writes single files, and tells their kinds apart by suffix."""

import io
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum
from itertools import filterfalse
from threading import get_ident
from typing import Any

from bindgen import limits
from bindgen.diagnostics import BindgenError, Location, error


class FileKind(Enum):
    TEXT = (".pbtxt", ".txtpb", ".textproto", ".textpb", ".prototxt")
    BINARY = (".pb", ".binpb")
    YAML = (".yaml", ".yml")
    LIBRARY = (".so", ".dylib")


DATA_KINDS = (FileKind.TEXT, FileKind.BINARY, FileKind.YAML)
_KINDS = {suffix: kind for kind in FileKind for suffix in kind.value}
_LIBRARY_VERSION = re.compile(r"(?<=\.so)(\.\d+)+$")


def kind_of(path: str) -> FileKind | None:
    name = path.lower()
    if name[-1:].isdigit():
        name = _LIBRARY_VERSION.sub("", name)
    return _KINDS.get(name[name.rfind(".") :])


def wrong_kind(location: Location, message: str, *kinds: FileKind) -> BindgenError:
    suffixes = ", ".join(suffix for kind in kinds for suffix in kind.value)
    return error("wrong-kind", location, message, f"give a file that ends in one of: {suffixes}")


def unreadable(path: str, cause: OSError) -> BindgenError:
    code = "missing-file" if isinstance(cause, FileNotFoundError) else "unreadable-file"
    return error(code, Location(path), f"cannot read this: {cause.strerror}", "check the path")


def files_in(folder: str, *kinds: FileKind) -> list[str]:
    """The folder's own files of these kinds, sorted. Editors' lock files start with a dot."""
    try:
        names = sorted(os.listdir(folder))
    except OSError as cause:
        raise unreadable(folder, cause) from cause
    prefix = os.path.join(folder, "")
    return [prefix + name for name in names if name[0] != "." and kind_of(name) in kinds]


def data_files(path: str) -> list[str]:
    """A file itself, or a folder's own protobuf and YAML files."""
    return files_in(path, *DATA_KINDS) if os.path.isdir(path) else [path]


def is_hidden(name: str) -> bool:
    """Such a file is no part of a backend."""
    return name.startswith(".") or name == "__pycache__"


def files_below(root: str) -> Iterator[str]:
    """At any depth, without hidden files."""
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = filterfalse(is_hidden, subfolders)
        paths = (f"{folder}/{name}" for name in filterfalse(is_hidden, names))
        yield from filter(os.path.isfile, paths)


def read_bytes(path: str, limit: int = limits.FILE_BYTES) -> bytes:
    """A run reads thousands of small files, and a file object would double the time of each."""
    parts = []
    try:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            size, total = os.fstat(descriptor).st_size, 0
            # A pipe or a device reports no size, so it is read up to the limit.
            while max(size, total) <= limit and (part := os.read(descriptor, size or 1 << 16)):
                parts.append(part)
                total += len(part)
        finally:
            os.close(descriptor)
    except OSError as cause:
        raise unreadable(path, cause) from cause
    if max(size, total) > limit:
        raise limits.file_too_large(path, limit)
    return b"".join(parts)


def read_text(path: str, limit: int = limits.FILE_BYTES) -> str:
    return decode(read_bytes(path, limit), path)


def decode(content: bytes, path: str) -> str:
    try:
        return io.StringIO(content.decode("utf-8-sig"), newline=None).getvalue()
    except UnicodeDecodeError as cause:
        location = Location(path, content.count(b"\n", 0, cause.start) + 1, 1)
        raise error("encoding", location, "this is not UTF-8 text", "save it as UTF-8") from cause


def read_json(path: str, kind: str, key: str, newest_format: int) -> dict[str, Any]:
    """A JSON object that bindgen wrote, which has `key` and a format number."""
    hint = f"give {kind} as bindgen wrote it"
    try:
        content = json.loads(read_text(path, limits.JSON_BYTES))
    except json.JSONDecodeError as cause:
        raise error("syntax", Location(path, cause.lineno, cause.colno), cause.msg, hint) from cause
    except (RecursionError, ValueError) as cause:
        raise error("syntax", Location(path, 1), str(cause), hint) from cause
    if not isinstance(content, dict) or key not in content:
        raise error("wrong-kind", Location(path, 1), f"this is not {kind}", hint)
    if content.get("format") not in range(1, newest_format + 1):
        message = f"format {content.get('format')!r} is unknown to this bindgen"
        raise error("unknown-format", Location(path, 1), message, "upgrade bindgen")
    return content


def write_whole(path: str, content: bytes, mode: int = 0o666) -> None:
    """Replaces a file in one step, so that no reader and no crash sees a part of it."""
    with written_aside(path, content, mode):
        pass


@contextmanager
def written_aside(path: str, content: bytes, mode: int = 0o666) -> Iterator[None]:
    """The content is on disk before the block, and replaces the file only if that succeeds."""
    final = os.path.realpath(path)
    partial = f"{final}.{os.getpid()}-{get_ident()}.partial"
    try:
        os.makedirs(os.path.dirname(final), exist_ok=True)
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            stream.write(content)
        yield
        os.replace(partial, final)
    except OSError as cause:
        raise unwritable(path, cause) from cause
    finally:
        with suppress(OSError):
            os.remove(partial)


def unwritable(path: str, cause: OSError) -> BindgenError:
    hint = "make room or correct the permissions, then run again"
    return error("write-failed", Location(path), f"cannot write this: {cause.strerror}", hint)
