"""One module for each command, with `run(flags) -> exit code`."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable
from typing import Any

from bindgen.diagnostics import Diagnostic
from bindgen.run.settings import PATH_MAPS, Arguments

DEFAULT_CONFIG = "bindgen.yaml"


def arguments_of(flags: Namespace) -> Arguments:
    """The flags as keywords of the Python API."""
    given: Any = {key: getattr(flags, key, None) for key in Arguments.__annotations__}
    if not given["config"] and os.path.exists(DEFAULT_CONFIG):
        given["config"] = DEFAULT_CONFIG
    for key in PATH_MAPS:
        given[key] = dict(given[key] or ())
    options: dict[str, dict[str, str]] = {}
    for name, value in given["options"] or ():
        target, _, key = name.partition(".")
        options.setdefault(target, {})[key] = value
    arguments: Arguments = given | {"options": options}
    return arguments


def print_warnings(warnings: Iterable[Diagnostic]) -> None:
    for warning in warnings:
        print(warning, file=sys.stderr)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
