"""Keeps imports quick: wrappers load on first use."""

from __future__ import annotations

import functools
import sys
import warnings
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any


def lazy_exports(
    package: str, homes: Mapping[str, str]
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """A module's `__getattr__` and `__dir__`.

    `homes` maps each name to `module:name`, or to `module` for a subpackage.
    Modules are relative to `package`.
    """
    namespace = vars(sys.modules[package])

    def get(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module_name, _, member = homes[name].partition(":")
        module = import_module(module_name, package)
        namespace[name] = getattr(module, member) if member else module
        return namespace[name]

    def names() -> list[str]:
        return sorted({*homes, *(name for name in namespace if name.startswith("__"))})

    return get, names


if TYPE_CHECKING:
    from typing_extensions import deprecated
else:

    def deprecated(message):
        """PEP 702's decorator. The library's own would import asyncio."""

        def decorate(function):
            @functools.wraps(function)
            def warn_and_call(*args, **kwargs):
                warnings.warn(message, DeprecationWarning, stacklevel=2)
                return function(*args, **kwargs)

            warn_and_call.__deprecated__ = message
            return warn_and_call

        return decorate


__all__ = ["deprecated", "lazy_exports"]
