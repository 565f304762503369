"""Keeps the list of installed backends, as `importlib.metadata` is slow to import and to ask."""

import json
import os
import sys

from bindgen import __version__
from bindgen.cache.fingerprint import stamps_of
from bindgen.cache.store import Store
from bindgen.discovery import Source, installed_sources


def installed_backends() -> list[Source]:
    store, slot, key = Store(__version__), ("backends", sys.path), stamps_of(_entry_point_files())
    if entry := store.read(slot, key):
        return [Source(*fields) for fields in json.loads(entry)]
    sources = installed_sources()
    store.write(slot, key, json.dumps(sources).encode())
    return sources


def _entry_point_files() -> list[str]:
    """Each archive on the import path, and each distribution's list of entry points."""
    paths = []
    for place in (entry or "." for entry in sys.path):
        try:
            names = [name for name in os.listdir(place) if name.lower().endswith("-info")]
            paths += [f"{place}/{name}/entry_points.txt" for name in sorted(names)]
        except OSError:
            paths.append(place)
    return paths
