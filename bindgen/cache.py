"""Remembers what a run produced, so that the same run again need only look at the files.

An entry holds digests and the report, never generated text. A stale or damaged one can therefore
cost time, but cannot put a wrong byte on disk.
"""

import json
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from typing import Any

import bindgen_specs
from bindgen import limits, manifest
from bindgen.diagnostics import BindgenError, Diagnostic, Location
from bindgen.discovery import Source, chosen_targets, default_targets
from bindgen.files import FileKind, kind_of, read_bytes, write_whole
from bindgen.report import Report, TargetReport
from bindgen.settings import Settings


class RunCache:
    def __init__(self, settings: Settings, sources: Mapping[str, Source]) -> None:
        self._settings = settings
        self._sources = sources
        home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
        folder = os.environ.get("BINDGEN_CACHE_DIR") or os.path.join(home, "bindgen")
        # One entry for each output, so that the cache does not grow with every edit.
        slot = ascii((os.path.abspath(settings.out), settings.targets)).encode()
        self._path = os.path.join(folder, f"{manifest.digest(slot)[:32]}.json")
        self._stamps: dict[str, tuple[int, int] | None] = {}
        self._key = self._fingerprint()

    def recall(self) -> Report | None:
        """The report of the same run, if its files are all still on disk."""
        with suppress(BindgenError, KeyError, TypeError, ValueError):
            entry = json.loads(read_bytes(self._path))
            if self._key and entry["key"] == self._key:
                for path, digest in entry["files"].items():
                    if manifest.digest(read_bytes(path, limits.MODEL_BYTES)) != digest:
                        return None
                report = _decode(entry)
                # A killed run may have left files for the writer to clear.
                if not any(
                    os.path.exists(f"{t.folder}/{manifest.STAGING}") for t in report.targets
                ):
                    return report
        return None

    def store(self, report: Report, digests: Mapping[str, str]) -> None:
        # If an input changed during the run, the output may belong to neither version of it.
        if not self._key or any(_stamp(path) != stamp for path, stamp in self._stamps.items()):
            return
        entry = {
            "key": self._key,
            "files": digests,
            "targets": [target._replace(differences=()) for target in report.targets],
            "skipped": report.skipped,
            "warnings": [found for found in report.warnings if found.code != manifest.DAMAGED],
        }
        # A read-only home costs only speed.
        with suppress(BindgenError):
            write_whole(self._path, json.dumps(entry).encode())

    def _fingerprint(self) -> str | None:
        """A digest of the settings, inputs and code, or None where those cannot all be seen."""
        settings = self._settings
        for source in settings.ops:
            if kind_of(source) in (None, FileKind.LIBRARY) or not os.path.isfile(source):
                return None
        inputs = [*settings.ops, *settings.api_defs, *settings.ops_used_by]
        inputs += filter(None, (settings.header, settings.lock))
        code = [os.path.dirname(__file__), os.fspath(bindgen_specs.ROOT)]
        code += settings.templates.values()
        # A target may describe the default ones.
        names = {*chosen_targets(settings, self._sources), *default_targets(self._sources)}
        code += [source.code_path() for source in self._sources.values() if source.name in names]
        # A lone module may use any file beside it.
        if not all(map(os.path.isdir, code)):
            return None
        # Installing another version of a library changes the time of its folder.
        libraries = [
            os.stat(path).st_mtime_ns
            for path in sys.path
            if path.endswith("-packages") and os.path.isdir(path)
        ]
        digest = sha256(ascii((settings, self._sources, sys.version, libraries)).encode())
        try:
            for root in (*inputs, *code):
                for path in _files_under(root, deep=root in code):
                    self._stamps[path] = _stamp(path)
                    content = b"" if path.endswith("/") else read_bytes(path)
                    digest.update(f"{path!a}{len(content)}".encode())
                    digest.update(content)
        except (BindgenError, OSError):
            return None
        return digest.hexdigest()


def _stamp(path: str) -> tuple[int, int] | None:
    with suppress(OSError):
        status = os.stat(path)
        return status.st_ino, status.st_ctime_ns
    return None


def _files_under(root: str, deep: bool) -> Iterator[str]:
    """Folders are listed too, with a final slash."""
    if not os.path.isdir(root):
        # Reading a pipe would empty it.
        if not os.path.isfile(root):
            raise OSError(root)
        yield root
        return
    yield root + "/"
    with os.scandir(root) as entries:
        found = sorted(
            (e.path, e.is_file()) for e in entries if not e.name.startswith((".", "__pycache__"))
        )
    for path, is_file in found:
        if is_file:
            yield path
        elif deep:
            yield from _files_under(path, deep)


def _decode(entry: Mapping[str, Any]) -> Report:
    targets = (TargetReport(*target)._replace(differences=()) for target in entry["targets"])
    warnings = (
        Diagnostic(severity, code, Location(*location), message, hint)
        for severity, code, location, message, hint in entry["warnings"]
    )
    return Report(tuple(targets), entry["skipped"], tuple(warnings))
