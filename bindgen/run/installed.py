"""Finds backends, among entry points and at local paths, without importing them."""

import os
import re
import sys
from collections.abc import Mapping
from importlib import import_module
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from typing import NamedTuple

from bindgen.diagnostics import Location, Problems
from bindgen.run.settings import Settings

GROUP = "bindgen.backends"
DISTRIBUTION = "tfops-bindgen"
#: A target's name is also its folder's, so it can be no path.
TARGET_NAME = re.compile(r"[a-z][a-z0-9_-]{0,63}")


class Source(NamedTuple):
    """Where a backend comes from: `module:Class`, or else a local path."""

    name: str
    reference: str
    is_local: bool = False
    is_own: bool = False  # it ships with bindgen
    is_default: bool = False  # it runs without `--target`

    @property
    def location(self) -> Location:
        return Location(self.reference)

    def code_path(self) -> str:
        """The folder of an installed backend's package."""
        spec = find_spec(re.split("[.:]", self.reference)[0])
        origin = spec.origin if spec and spec.origin else self.reference
        return os.path.dirname(origin) if spec and spec.parent else origin

    def load(self) -> object:
        """The entry point's object, or the local module."""
        if not self.is_local:
            module, _, attribute = self.reference.partition(":")
            loaded = import_module(module)
            return getattr(loaded, attribute) if attribute else loaded
        name, path = f"bindgen_local_{self.name.replace('-', '_')}", os.path.abspath(self.reference)
        spec = spec_from_file_location(name, f"{path}/__init__.py" if os.path.isdir(path) else path)
        if spec is None or spec.loader is None:
            raise ImportError("this is neither a .py file nor a package's folder")
        # An earlier run in this process may have had other code under this name.
        for stale in [known for known in sys.modules if known.startswith(name + ".")]:
            del sys.modules[stale]
        sys.modules[name] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
        return sys.modules[name]


def _installed_sources() -> list[Source]:
    from importlib.metadata import entry_points

    return [
        Source(it.name, it.value, is_own=bool(it.dist and it.dist.name == DISTRIBUTION))
        for it in entry_points(group=GROUP)
    ]


def discover(settings: Settings, problems: Problems) -> dict[str, Source]:
    """By target name. A local backend outranks a plug-in, which outranks a built-in one."""
    sources = sorted(_installed_sources(), key=lambda source: (not source.is_own, source))
    sources += [Source(name, path, is_local=True) for name, path in settings.backends.items()]
    found: dict[str, Source] = {}
    for source in sources:
        if TARGET_NAME.fullmatch(source.name):
            replaces_default = source.name in found and found[source.name].is_default
            is_default = source.is_own or source.is_local or replaces_default
            found[source.name] = source._replace(is_default=is_default)
        else:
            report = problems.error if source.is_local else problems.warn
            location = (
                settings.place("backends", source.name) if source.is_local else source.location
            )
            hint = "use lower-case letters, digits, - and _"
            report("invalid-name", location, f"{source.name!r} cannot name a target", hint)
    return dict(sorted(found.items()))


def default_targets(sources: Mapping[str, Source]) -> list[str]:
    return [name for name, source in sources.items() if source.is_default]


def chosen_targets(settings: Settings, sources: Mapping[str, Source]) -> list[str]:
    return list(dict.fromkeys(settings.targets or default_targets(sources)))
