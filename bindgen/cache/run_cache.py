"""The cache as one run sees it."""

import json
import os
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import bindgen
import bindgen_specs
from bindgen import limits, manifest
from bindgen.cache.fingerprint import Contents, Stamps, files_under, stamps_of
from bindgen.cache.store import Store
from bindgen.diagnostics import BindgenError, Diagnostic, Location
from bindgen.discovery import Source, chosen_targets, default_targets
from bindgen.files import FileKind, kind_of, read_bytes
from bindgen.report import Report, TargetReport
from bindgen.settings import Settings

#: Each imported package as it was at this process's first run.
_first_seen: dict[str, Stamps] = {}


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
    try:
        code = {root: stamps_of(files_under(root)) for root in roots}
        extras = [path for root in settings.templates.values() for path in files_under(root)]
        extras += [path for root in settings.ops_used_by for path in files_under(root, deep=False)]
    except OSError:
        return None
    # After an upgrade, a running program still holds the modules that it imported before.
    if any(_first_seen.setdefault(root, code[root]) != code[root] for root in imported):
        return None
    # Installing another version of a library changes its folder.
    libraries = stamps_of(path for path in sys.path if path.endswith("-packages"))
    store = Store((code, libraries, sources, sys.version))
    return RunCache(settings, store, extras, code.values())


class RunCache:
    """Remembers the last run into an output, so that the same again need only look at the files."""

    def __init__(
        self, settings: Settings, store: Store, extras: list[str], code: Iterable[Stamps]
    ) -> None:
        self.store = store
        others = [*settings.ops, *extras]
        others += filter(None, (settings.header, settings.lock))
        self._watched = [*code, stamps_of([*others, *settings.api_defs])]
        #: A run takes its layers from here, so only their folders need watching.
        self.layers = Contents(settings.api_defs)
        self._slot = "run", os.path.abspath(settings.out), settings.targets
        digests = self.layers.digest, _are_plain_files(settings.ops) and Contents(others).digest
        self._key = (settings, digests) if all(digests) else None

    def recall(self) -> Report | None:
        """The report of the same run, if its files are all still on disk."""
        content = self._key and self.store.read(self._slot, self._key)
        if not content:
            return None
        entry = json.loads(content)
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
        if self._key and all(stamps_of(stamps) == stamps for stamps in self._watched):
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
