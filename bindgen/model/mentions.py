"""Names that doc text mentions between backticks."""

import re
from collections.abc import Mapping

_BACKTICKED = re.compile(r"`([\w.>]+)`")


def rename_backticked(text: str, renames: Mapping[str, str]) -> str:
    """Applies all renames at once, so that a swap comes out right."""
    if not renames:
        return text
    return _BACKTICKED.sub(lambda match: f"`{renames.get(match[1], match[1]).strip('`')}`", text)
