"""The cache as one run sees it."""

import json
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import bindgen
import bindgen_specs
from bindgen import limits, manifest
from bindgen.cache.fingerprint import Fingerprint
from bindgen.cache.store import Store
from bindgen.diagnostics import BindgenError, Diagnostic, Location
from bindgen.discovery import Source, chosen_targets, default_targets
from bindgen.files import FileKind, kind_of, read_bytes
from bindgen.report import Report, TargetReport
from bindgen.settings import Settings

#: The digest that each imported package had at this process's first run.
_first_digests: dict[str, str | None] = {}


def open_cache(settings: Settings, sources: Mapping[str, Source]) -> "RunCache | None":
    """None where the code that will run cannot all be seen."""
    # A target may describe the default ones.
    names = {*chosen_targets(settings, sources), *default_targets(sources)}
    used = [source for source in sources.values() if source.name in names]
    imported = [*bindgen.__path__, *bindgen_specs.__path__]
    imported += [source.code_path() for source in used if not source.is_local]
    roots = [*imported, *(source.code_path() for source in used if source.is_local)]
    # A lone module may use any file beside it.
    if not all(map(os.path.isdir, roots)):
        return None
    code = {root: Fingerprint([root], deep=True) for root in roots}
    digests = {root: fingerprint.digest for root, fingerprint in code.items()}
    # After an upgrade, a running program still holds the modules that it imported before.
    is_stale = any(_first_digests.setdefault(r, digests[r]) != digests[r] for r in imported)
    if is_stale or not all(digests.values()):
        return None
    # Installing another version of a library changes the time of its folder.
    libraries = [
        os.stat(path).st_mtime_ns
        for path in sys.path
        if path.endswith("-packages") and os.path.isdir(path)
    ]
    store = Store(ascii((digests, sources, sys.version, libraries)))
    return RunCache(settings, store, list(code.values()))


class RunCache:
    """Remembers the last run into an output, so that the same again need only look at the files."""

    def __init__(self, settings: Settings, store: Store, code: list[Fingerprint]) -> None:
        self.store = store
        self.layers = Fingerprint(settings.api_defs, deep=False)
        others = [*settings.ops, *settings.ops_used_by, settings.header, settings.lock]
        inputs = [
            self.layers,
            Fingerprint(filter(None, others if _are_plain_files(settings.ops) else ()), deep=False),
            Fingerprint(settings.templates.values(), deep=True),
        ]
        self._fingerprints = [*inputs, *code]
        self._slot = "run", os.path.abspath(settings.out), settings.targets
        digests = [fingerprint.digest for fingerprint in inputs]
        is_keyed = all(digests) and _are_plain_files(settings.ops)
        self._key = (settings, digests) if is_keyed else None

    def recall(self) -> Report | None:
        """The report of the same run, if its files are all still on disk."""
        content = self._key and self.store.read(self._slot, self._key)
        if not content:
            return None
        entry = json.loads(bytes(content))
        with suppress(BindgenError):
            for path, digest in entry["files"].items():
                if manifest.digest(read_bytes(path, limits.MODEL_BYTES)) != digest:
                    return None
            report = _decode(entry)
            # A killed run may have left files for the writer to clear.
            if not any(os.path.exists(f"{t.folder}/{manifest.STAGING}") for t in report.targets):
                return report
        return None

    def remember(self, report: Report, digests: Mapping[str, str]) -> None:
        # If an input changed during the run, the output may belong to neither version of it.
        if self._key and all(fingerprint.is_current() for fingerprint in self._fingerprints):
            entry = {
                "files": digests,
                "targets": [target._replace(differences=()) for target in report.targets],
                "skipped": report.skipped,
                "warnings": [found for found in report.warnings if found.code != manifest.DAMAGED],
            }
            self.store.write(self._slot, self._key, json.dumps(entry).encode())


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
