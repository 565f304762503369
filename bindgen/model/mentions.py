"""Names that doc text mentions between backticks."""

import re
from collections.abc import Mapping

_BACKTICKED = re.compile(r"`([\w.>]+)`")


def rename_backticked(text: str, renames: Mapping[str, str]) -> str:
    """Applies all renames at once, so that a swap comes out right."""
    if not renames:
        return text
    parts = _BACKTICKED.split(text)
    if renames.keys().isdisjoint(parts):
        return text
    parts[1::2] = [renames.get(name, name).strip("`") for name in parts[1::2]]
    return "`".join(parts)
