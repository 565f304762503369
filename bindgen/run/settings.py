"""What a run is asked to do, from the command line, a config file or the Python API."""

import os
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, TypeAlias, TypedDict

from bindgen.diagnostics import Location

PathLike: TypeAlias = str | os.PathLike[str]
#: The root for all targets, or folders by target.
Out: TypeAlias = PathLike | Mapping[str, PathLike]


class Settings(NamedTuple):
    ops: tuple[str, ...] = ()
    api_defs: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    out: str = "sdk"
    #: The targets that have a folder of their own. Users give these in `out` too.
    folders: Mapping[str, str] = {}
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    ops_used_by: tuple[str, ...] = ()
    models: Mapping[str, str] = {}
    wrappers: bool = True
    latest_only: bool = False
    visibility: str = "public"
    kernels: tuple[str, ...] = ()
    options: Mapping[str, Mapping[str, str | bool | int]] = {}
    header: str | None = None
    backends: Mapping[str, str] = {}
    templates: Mapping[str, str] = {}
    lock: str | None = None
    accept: tuple[str, ...] = ()
    #: Where a config file gave a value, by setting and value (or key, for a mapping).
    places: Mapping[tuple[str, str], Location] = {}

    def folder(self, target: str) -> str:
        from pathlib import Path  # `--help` does without it

        return str(Path(self.folders.get(target) or Path(self.out, target)))

    def place(self, setting: str, value: str) -> Location:
        return self.places.get((setting, value), Location("<arguments>"))


class Arguments(TypedDict, total=False):
    """The keywords of `bindgen.load` and `bindgen.generate`. Each matches a flag."""

    config: PathLike | None
    ops: PathLike | Iterable[PathLike] | None
    api_defs: PathLike | Iterable[PathLike] | None
    targets: str | Iterable[str] | None
    out: Out | Iterable[Out] | None
    include: str | Iterable[str] | None
    exclude: str | Iterable[str] | None
    ops_used_by: PathLike | Iterable[PathLike] | None
    models: Mapping[str, PathLike] | None
    wrappers: bool | None
    latest_only: bool | None
    visibility: Literal["public", "all"] | None
    kernels: str | Iterable[str] | None
    options: Mapping[str, Mapping[str, str | bool | int]] | None
    header: PathLike | None
    backends: Mapping[str, PathLike] | None
    templates: Mapping[str, PathLike] | None
    lock: PathLike | None
    accept: str | Iterable[str] | None


PATH_LISTS = ("ops", "api_defs", "ops_used_by")
NAME_LISTS = ("targets", "include", "exclude", "kernels")
PATHS = ("header", "lock")
PATH_MAPS = ("backends", "templates", "models")
VISIBILITIES = ("public", "all")


def split_names(values: Iterable[str]) -> tuple[str, ...]:
    """No op or target has a comma in its name, so `a,b` lists two."""
    return tuple(name.strip() for value in values for name in value.split(","))
