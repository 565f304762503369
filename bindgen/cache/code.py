"""The version of the code that a run uses, as the stamps of its files."""

import os
import sys
from collections.abc import Mapping
from types import ModuleType

import bindgen
import bindgen_specs
from bindgen.cache.fingerprint import Stamps, files_under, stamps_of
from bindgen.discovery import Source, chosen_targets, default_targets
from bindgen.settings import Settings

#: Each imported package or module as this process first saw it. An edit does not reload it.
_first_seen: dict[str, Stamps] = {}


class Code:
    """Raises `OSError` where the files cannot all be seen."""

    def __init__(self, settings: Settings, sources: Mapping[str, Source]) -> None:
        # A target may describe the default ones.
        names = {*chosen_targets(settings, sources), *default_targets(sources)}
        used = [source for source in sources.values() if source.name in names]
        imported = [*bindgen.__path__, *bindgen_specs.__path__]
        imported += [source.code_path() for source in used if not source.is_local]
        roots = [*imported, *(source.code_path() for source in used if source.is_local)]
        # A lone module may use any file beside it, so each root must be a folder.
        self.stamps = {root: stamps_of(files_under(root)) for root in roots}
        self.is_stale = any(
            _first_seen.setdefault(root, self.stamps[root]) != self.stamps[root]
            for root in imported
        )
        # Installing another version of a library changes its folder.
        self.libraries = stamps_of(path for path in sys.path if path.endswith("-packages"))
        covered = *roots, *self.libraries, os.path.dirname(os.__file__)
        self._covered = tuple(os.path.abspath(folder) + "/" for folder in covered)

    def other_modules(self) -> Stamps:
        """What has been imported from anywhere else, as a backend's helper may be."""
        found: Stamps = {}
        for name, module in list(sys.modules.items()):
            # Asking a deferred module for an attribute would load it.
            if type(module) is ModuleType and name != "__main__":
                path = vars(module).get("__file__")
                if path and not path.startswith(self._covered):
                    found |= _first_seen.setdefault(path, stamps_of([path]))
        return found
