"""What a run is asked to do, from the command line, a config file or the Python API."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias, TypedDict, Unpack

from bindgen.diagnostics import Location, Problems

PathLike: TypeAlias = str | os.PathLike[str]


class Settings(NamedTuple):
    ops: tuple[str, ...] = ()
    api_defs: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    out: str = "sdk"
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    ops_used_by: tuple[str, ...] = ()
    latest_only: bool = False
    visibility: str = "public"
    kernels: tuple[str, ...] = ()
    options: Mapping[str, Mapping[str, str | bool | int]] = {}
    header: str | None = None
    backends: Mapping[str, str] = {}
    templates: Mapping[str, str] = {}
    lock: str | None = None
    #: Where a config file gave a value, by setting and value (or key, for a mapping).
    places: Mapping[tuple[str, str], Location] = {}

    def place(self, setting: str, value: str) -> Location:
        return self.places.get((setting, value), Location("<arguments>"))


class Arguments(TypedDict, total=False):
    """The keywords of `bindgen.load` and `bindgen.generate`. Each matches a flag."""

    config: PathLike | None
    ops: PathLike | Iterable[PathLike] | None
    api_defs: PathLike | Iterable[PathLike] | None
    targets: str | Iterable[str] | None
    out: PathLike | None
    include: str | Iterable[str] | None
    exclude: str | Iterable[str] | None
    ops_used_by: PathLike | Iterable[PathLike] | None
    latest_only: bool | None
    visibility: Literal["public", "all"] | None
    kernels: str | Iterable[str] | None
    options: Mapping[str, Mapping[str, str | bool | int]] | None
    header: PathLike | None
    backends: Mapping[str, PathLike] | None
    templates: Mapping[str, PathLike] | None
    lock: PathLike | None


PATH_LISTS = ("ops", "api_defs", "ops_used_by")
NAME_LISTS = ("targets", "include", "exclude", "kernels")
PATHS = ("out", "header", "lock")
PATH_MAPS = ("backends", "templates")
VISIBILITIES = ("public", "all")


def split_names(values: Iterable[str]) -> tuple[str, ...]:
    """No op or target has a comma in its name, so `a,b` lists two."""
    return tuple(name.strip() for value in values for name in value.split(","))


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
    for key, value in given.items():
        if key in PATH_LISTS + NAME_LISTS:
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
    return base._replace(**given, places=_without(base.places, arguments))


def _without(
    places: Mapping[tuple[str, str], Location], arguments: Arguments
) -> dict[tuple[str, str], Location]:
    """The config is not to blame for what an argument replaced."""
    options = arguments.get("options") or {}
    replaced = {("options", f"{target}.{key}") for target in options for key in options[target]}
    replaced |= {place for place in places if place[0] in NAME_LISTS and arguments.get(place[0])}
    return {place: location for place, location in places.items() if place not in replaced}
