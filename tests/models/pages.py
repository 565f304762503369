"""The code that docs/models.md shows."""

import re

from support import REPO


def samples(language):
    """The first calls a client, and the second calls by signature."""
    text = (REPO / "docs/models.md").read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.S)
