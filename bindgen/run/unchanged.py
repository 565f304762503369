"""Tells that a run would only repeat the last one, so that it need not render."""

import json
import os
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from typing import Any

import bindgen
import bindgen_specs
from bindgen import limits
from bindgen.diagnostics import BindgenError, Diagnostic, Location, Problems
from bindgen.files import FileKind, data_files, files_below, kind_of, read_bytes, write_whole
from bindgen.output import manifest
from bindgen.output.report import Report, TargetReport
from bindgen.run.installed import chosen_targets, default_targets, discover
from bindgen.run.settings import Settings

MOST_ENTRIES = 500
_SUFFIX = ".last-run"
#: Each package as this process first saw it, since an edit does not reload it.
_first_seen: dict[str, object] = {}


class LastRun:
    """The record of the last run into an output. It may be lost at any time."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
        self._folder = os.environ.get("BINDGEN_CACHE_DIR") or os.path.join(home, "bindgen")
        self._key = _key(settings)

    @property
    def _path(self) -> str:
        settings = self._settings
        slot = ascii((os.path.abspath(settings.out), settings.folders, settings.targets))
        return f"{self._folder}/{sha256(slot.encode()).hexdigest()[:32]}{_SUFFIX}"

    def recall(self) -> Report | None:
        """The report of the same run, if its files are all still on disk."""
        if not self._key:
            return None
        with suppress(BindgenError):
            seal, _, content = read_bytes(self._path).partition(b"\n")
            if seal != self._seal(content):
                return None
            entry = json.loads(content)
            for path, digest in entry["files"].items():
                if manifest.digest(read_bytes(path, limits.MODEL_BYTES)) != digest:
                    return None
            report = _decode(entry)
            if not any(_needs_the_writer(target.folder) for target in report.targets):
                return report
        return None

    def remember(self, report: Report, digests: Mapping[str, str]) -> None:
        # If an input changed during the run, the output may belong to neither version of it.
        if not self._key or self._key != _key(self._settings):
            return
        entry = {
            "files": digests,
            "targets": [target._replace(differences=()) for target in report.targets],
            "skipped": report.skipped,
            "note": report.note,
            "warnings": [found for found in report.warnings if found.code != manifest.DAMAGED],
        }
        content = json.dumps(entry).encode()
        # A read-only home costs only speed.
        with suppress(BindgenError, OSError):
            write_whole(self._path, self._seal(content) + b"\n" + content, mode=0o600)
            with os.scandir(self._folder) as listing:
                entries = [it for it in listing if it.name.endswith(_SUFFIX)]
            for old in sorted(entries, key=lambda it: -it.stat().st_mtime_ns)[MOST_ENTRIES:]:
                os.remove(old)

    def _seal(self, content: bytes) -> bytes:
        return sha256(f"{self._key}".encode() + content).hexdigest().encode()


def _key(settings: Settings) -> str | None:
    """A digest of all that the output depends on, or None where that cannot be known."""
    # Users' code may read anything, and a library's ops may come from those that it loads.
    if settings.templates or settings.backends:
        return None
    if any(kind_of(source) in (None, FileKind.LIBRARY) for source in settings.ops):
        return None
    sources = discover(settings, Problems())
    # A target may describe the default ones.
    used = [
        sources.get(it) for it in (*chosen_targets(settings, sources), *default_targets(sources))
    ]
    roots = [source.code_path() if source and source.is_own else "" for source in used]
    with suppress(BindgenError, OSError):
        inputs = [*settings.ops, *filter(None, (settings.header, settings.lock))]
        folders = (*settings.api_defs, *settings.ops_used_by, *settings.models.values())
        inputs += [it for root in folders for it in data_files(root)]
        # Reading a pipe would empty it.
        if not all(roots) or not all(map(os.path.isfile, inputs)):
            return None
        roots += *bindgen.__path__, *bindgen_specs.__path__
        code = {root: _stamps(sorted(files_below(root))) for root in roots}
        if any(_first_seen.setdefault(root, stamps) != stamps for root, stamps in code.items()):
            return None
        # Installing another version of a library changes its folder.
        libraries = _stamps(
            path for path in sys.path if path.endswith("-packages") and os.path.exists(path)
        )
        contents = [manifest.digest(read_bytes(path, limits.MODEL_BYTES)) for path in inputs]
        facts = settings, os.getcwd(), inputs, contents, code, libraries, sys.version
        return sha256(ascii(facts).encode()).hexdigest()
    return None


def _stamps(paths: Iterable[str]) -> list[tuple[str, int, int]]:
    """Each holds the file's time of change, which no program can set back."""
    return [(path, (status := os.stat(path)).st_size, status.st_ctime_ns) for path in paths]


def _needs_the_writer(folder: str) -> bool:
    """It refuses links, and clears what a killed run has left."""
    is_link = os.path.islink(folder) or os.path.islink(f"{folder}/{manifest.NAME}")
    return is_link or os.path.exists(f"{folder}/{manifest.STAGING}")


def _decode(entry: Mapping[str, Any]) -> Report:
    targets = (TargetReport(*target)._replace(differences=()) for target in entry["targets"])
    warnings = (
        Diagnostic(severity, code, Location(*location), message, hint)
        for severity, code, location, message, hint in entry["warnings"]
    )
    return Report(tuple(targets), entry["skipped"], tuple(warnings), False, entry["note"])
