"""Reads the user's licence header."""

import re
from textwrap import dedent

from bindgen.emit.doctext import clean
from bindgen.files import read_text

_BLOCK_COMMENT = re.compile(r"/\*+(.*?)\*+/", re.DOTALL)
_LINE_MARKERS = [re.compile(rf"^[ \t]*{marker}", re.MULTILINE) for marker in ("//+", "#+", r"\*")]


def read_header(path: str) -> str:
    """The header as plain text. It may be saved as a comment, but each target has its own kind."""
    text = read_text(path).strip("\n").rstrip()
    if (block := _BLOCK_COMMENT.fullmatch(text.lstrip())) and "*/" not in block[1]:
        text = block[1].strip("\n").rstrip()
    lines = [line for line in text.split("\n") if line.strip()]
    for marker in _LINE_MARKERS:
        if all(marker.match(line) for line in lines):
            text = marker.sub("", text)
            break
    return clean(dedent(text))
