"""Lays a caller's arguments over the config file's settings."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Unpack

from bindgen.diagnostics import Location, Problems
from bindgen.run.settings import (
    NAME_LISTS,
    PATH_LISTS,
    PATH_MAPS,
    PATHS,
    VISIBILITIES,
    Arguments,
    Out,
    Settings,
    split_names,
)


def make_settings(problems: Problems, **arguments: Unpack[Arguments]) -> Settings:
    """An argument replaces the config's value. Mappings merge key by key."""
    if unknown := arguments.keys() - Arguments.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    if arguments.get("visibility") not in (None, *VISIBILITIES):
        raise ValueError(f"visibility must be one of {VISIBILITIES}")
    base = Settings()
    if config := arguments.pop("config", None):
        from bindgen.run.config import read_config

        base = read_config(os.fspath(config), problems)
    given: dict[str, Any] = {key: value for key, value in arguments.items() if value is not None}
    if "out" in given:
        base = _with_out(base, given.pop("out"))
    for key, value in given.items():
        if key in (*PATH_LISTS, *NAME_LISTS, "accept"):
            items: Any = [value] if isinstance(value, str | os.PathLike) else value
            values = tuple(os.fspath(item) for item in items)
            given[key] = split_names(values) if key in NAME_LISTS else values
        elif key in PATHS:
            given[key] = os.fspath(value)
        elif key in PATH_MAPS:
            given[key] = {**getattr(base, key), **{k: os.fspath(v) for k, v in value.items()}}
        elif key == "options":
            merged = {target: {**base.options.get(target, {}), **value[target]} for target in value}
            given[key] = {**base.options, **merged}
    settings = base._replace(**given, places=_without(base.places, arguments))
    problems.accepted = settings.accept
    return settings


def _with_out(base: Settings, out: Out | Iterable[Out]) -> Settings:
    """A root replaces the config's folders too, so that a trial run stays out of them."""
    root = None
    folders: dict[str, str] = {}
    for item in [out] if isinstance(out, str | os.PathLike | Mapping) else out:
        if isinstance(item, Mapping):
            folders |= {target: os.fspath(folder) for target, folder in item.items()}
        else:
            root = os.fspath(item)
    if root is None:
        return base._replace(folders={**base.folders, **folders})
    return base._replace(out=root, folders=folders)


def _without(
    places: Mapping[tuple[str, str], Location], arguments: Arguments
) -> dict[tuple[str, str], Location]:
    """The config is not to blame for what an argument replaced."""
    options = arguments.get("options") or {}
    replaced = {("options", f"{target}.{key}") for target in options for key in options[target]}
    replaced |= {place for place in places if place[0] in NAME_LISTS and arguments.get(place[0])}
    replaced |= {place for place in places if place[0] == "folders" and arguments.get("out")}
    return {place: location for place, location in places.items() if place not in replaced}
