"""The cache as one run sees it."""

import json
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from bindgen import limits, manifest
from bindgen.cache.code import Code
from bindgen.cache.fingerprint import Contents, files_under, stamps_of
from bindgen.cache.installed import installed_backends
from bindgen.cache.store import Store
from bindgen.diagnostics import BindgenError, Diagnostic, Location, Problems
from bindgen.discovery import Source, discover
from bindgen.files import FileKind, data_files, kind_of, read_bytes
from bindgen.report import Report, TargetReport
from bindgen.settings import Settings


@contextmanager
def discover_with_cache(
    settings: Settings, problems: Problems, may_cache: bool
) -> "Iterator[tuple[dict[str, Source], RunCache | None]]":
    """The backends, and the cache if the run can have one. Any end of the run prunes it."""
    sources = discover(settings, problems, installed_backends() if may_cache else None)
    cache = _open(settings, sources) if may_cache and not problems.error_count else None
    try:
        yield sources, cache
    finally:
        if cache:
            cache.store.prune()


def _open(settings: Settings, sources: Mapping[str, Source]) -> "RunCache | None":
    """None where the code that will run, or the working folder, cannot be seen."""
    with suppress(OSError, BindgenError):
        code = Code(settings, sources)
        store = Store((code.stamps, code.libraries, sources, sys.version))
        return None if code.is_stale else RunCache(settings, code, store)
    return None


class RunCache:
    """Remembers the last run into an output, so that the same again need only look at the files."""

    def __init__(self, settings: Settings, code: Code, store: Store) -> None:
        self.code, self.store = code, store
        others = [*settings.ops, *filter(None, (settings.header, settings.lock))]
        others += [path for root in settings.templates.values() for path in files_under(root)]
        others += [path for root in settings.ops_used_by for path in data_files(root)]
        self._watched = [*code.stamps.values(), stamps_of([*others, *settings.api_defs])]
        #: A run takes its layers from here, so only their folders need watching.
        self.layers = Contents(path for layer in settings.api_defs for path in data_files(layer))
        self._slot = "run", os.path.join(os.getcwd(), settings.out), settings.targets
        digests = self.layers.digest, _are_plain_files(settings.ops) and Contents(others).digest
        self._key = (settings, digests) if all(digests) else None

    def recall(self) -> Report | None:
        """The report of the same run, if its files are all still on disk."""
        content = self._key and self.store.read(self._slot, self._key)
        if not content:
            return None
        entry = json.loads(content)
        if json.dumps(stamps_of(entry["modules"])) != json.dumps(entry["modules"]):
            return None
        with suppress(BindgenError):
            for path, digest in entry["files"].items():
                if manifest.digest(read_bytes(path, limits.MODEL_BYTES)) != digest:
                    return None
            report = _decode(entry)
            if not any(_needs_the_writer(target.folder) for target in report.targets):
                return report
        return None

    def remember(self, report: Report, digests: Mapping[str, str]) -> None:
        # If an input changed during the run, the output may belong to neither version of it.
        if self._key and all(stamps_of(stamps) == stamps for stamps in self._watched):
            entry = {
                "files": digests,
                "modules": self.code.other_modules(),
                "targets": [target._replace(differences=()) for target in report.targets],
                "skipped": report.skipped,
                "warnings": [found for found in report.warnings if found.code != manifest.DAMAGED],
            }
            self.store.write(self._slot, self._key, json.dumps(entry).encode())


def _needs_the_writer(folder: str) -> bool:
    """It refuses links, and clears what a killed run has left."""
    is_link = os.path.islink(folder) or os.path.islink(f"{folder}/{manifest.NAME}")
    return is_link or os.path.exists(f"{folder}/{manifest.STAGING}")


def _are_plain_files(sources: tuple[str, ...]) -> bool:
    """The ops of a library may come from the libraries that it loads."""
    return all(kind_of(s) not in (None, FileKind.LIBRARY) and os.path.isfile(s) for s in sources)


def _decode(entry: Mapping[str, Any]) -> Report:
    targets = (TargetReport(*target)._replace(differences=()) for target in entry["targets"])
    warnings = (
        Diagnostic(severity, code, Location(*location), message, hint)
        for severity, code, location, message, hint in entry["warnings"]
    )
    return Report(tuple(targets), entry["skipped"], tuple(warnings))
