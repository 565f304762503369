"""Takes nested tuples, lists, dicts and dataclasses apart, and puts them together."""

from __future__ import annotations

import copy
from collections.abc import Hashable, Iterator
from typing import Any


def flatten(value: Any, leaves: list[Any]) -> Hashable:
    """Adds the leaves to `leaves`, and gives what tells this nesting from others."""
    if isinstance(value, tuple | list):
        return type(value), *[flatten(item, leaves) for item in value]
    if isinstance(value, dict):
        return type(value), *[(key, flatten(it, leaves)) for key, it in value.items()]
    if fields := _fields(value):
        return type(value), *[flatten(getattr(value, it), leaves) for it in fields]
    leaves.append(value)
    return None


def rebuild(like: Any, leaves: Iterator[Any]) -> Any:
    """A value that is nested as `like` is."""
    if isinstance(like, tuple | list):
        items = [rebuild(item, leaves) for item in like]
        return type(like)(*items) if hasattr(like, "_fields") else type(like)(items)
    if isinstance(like, dict):
        made = copy.copy(like)
        made.update({key: rebuild(item, leaves) for key, item in like.items()})
        return made
    if fields := _fields(like):
        made = copy.copy(like)
        for name in fields:
            object.__setattr__(made, name, rebuild(getattr(like, name), leaves))
        return made
    return next(leaves)


def _fields(value: object) -> list[str]:
    return list(getattr(type(value), "__dataclass_fields__", ()))
