"""The name lock: a file of published names, which later ops can never take."""

import json
import os
import re
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from bindgen.diagnostics import Location, error
from bindgen.files import read_json

FORMAT = 1
#: Names by scope and key.
Pins: TypeAlias = Mapping[str, Mapping[str, str]]
_NAME = re.compile(r"(?:r#|[@`])?[A-Za-z_]\w{0,500}`?", re.ASCII)


class Lock(NamedTuple):
    targets: Mapping[str, Pins] = {}
    #: The op that has each alias. The model decides that, before any target spells it.
    aliases: Mapping[str, str] = {}

    def encode(self) -> bytes:
        content = {"format": FORMAT, **self._asdict()}
        return json.dumps(content, indent=1, sort_keys=True).encode() + b"\n"


def read_lock(path: str | None) -> Lock:
    """A lock that does not exist yet is empty."""
    if not path or not os.path.exists(path):
        return Lock()
    content = read_json(path, "a name lock", "targets", FORMAT)
    lock = Lock(content["targets"], content.get("aliases", {}))
    try:
        for target, scopes in lock.targets.items():
            for scope, pins in scopes.items():
                if not all(map(_NAME.fullmatch, pins.values())):
                    raise ValueError(f"{target} has an invalid name in {scope}")
                if len(set(pins.values())) < len(pins):
                    raise ValueError(f"{target} gives one name twice in {scope}")
        if not all(isinstance(op, str) for op in lock.aliases.values()):
            raise ValueError("an alias names no op")
    except (AttributeError, TypeError, ValueError) as cause:
        hint = "restore it from version control"
        raise error("invalid-lock", Location(path, 1), f"it is damaged: {cause}", hint) from cause
    return lock


def extended(locked: Pins, published: Pins) -> Pins:
    """Names that are gone stay locked, so that an op which comes back finds its own."""
    grown = {scope: {**locked.get(scope, {}), **new} for scope, new in published.items() if new}
    return {**locked, **grown}
