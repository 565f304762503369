"""The name lock: a file of published names, which later ops can never take."""

import json
import os
import re
from collections.abc import Mapping
from typing import TypeAlias

from bindgen.diagnostics import Location, error
from bindgen.files import read_json

FORMAT = 1
#: Names by scope and key.
Pins: TypeAlias = Mapping[str, Mapping[str, str]]
_NAME = re.compile(r"(?:r#|[@`])?[A-Za-z_]\w{0,500}`?", re.ASCII)


def read_lock(path: str) -> dict[str, Pins]:
    """By target. A lock that does not exist yet is empty."""
    if not os.path.exists(path):
        return {}
    lock = read_json(path, "a name lock", "targets", FORMAT)
    try:
        for target, scopes in lock["targets"].items():
            for scope, pins in scopes.items():
                if not all(map(_NAME.fullmatch, pins.values())):
                    raise ValueError(f"{target} has an invalid name in {scope}")
                if len(set(pins.values())) < len(pins):
                    raise ValueError(f"{target} gives one name twice in {scope}")
    except (AttributeError, TypeError, ValueError) as cause:
        hint = "restore it from version control"
        raise error("invalid-lock", Location(path, 1), f"it is damaged: {cause}", hint) from cause
    return dict(lock["targets"])


def encode_lock(before: Mapping[str, Pins], published: Mapping[str, Pins]) -> bytes:
    """Names that are gone stay locked, so that an op which comes back finds its own."""
    targets = dict(before)
    for target, scopes in published.items():
        old = before.get(target, {})
        targets[target] = {
            **old,
            **{s: {**old.get(s, {}), **scopes[s]} for s in scopes if scopes[s]},
        }
    return (
        json.dumps({"format": FORMAT, "targets": targets}, indent=1, sort_keys=True).encode()
        + b"\n"
    )
