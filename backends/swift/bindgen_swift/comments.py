"""Keeps HTML out of doc comments, which Swift's tools read as Markdown."""

import re

_CODE_OR_TAG = re.compile(
    r"(?P<code>^ *```[^`\n]*$(?s:.*?)(?:^ *```|\Z)|`[^`\n]*`)"
    r"|(?<!\\)<(?:/?(?P<tag>[A-Za-z][A-Za-z0-9-]*)(?:\s[^<>]*)?/?>|[!?])",
    re.MULTILINE,
)
_BLANK_RUN = re.compile(r"\n(?: *\n){2,}")
#: These only lay a page out, or show a picture that the SDK does not have.
_DROPPED = frozenset("a b br center div em i img p span strong".split())


def without_html(text: str) -> str:
    """Outside code, a tag is dropped if it is markup, and is escaped if it is text like `<T>`."""
    if "<" not in text:
        return text

    def replace(match: re.Match[str]) -> str:
        if match["code"]:
            return match[0]
        return " " * (match["tag"] == "br") if match["tag"] in _DROPPED else f"\\{match[0]}"

    return _BLANK_RUN.sub("\n\n", _CODE_OR_TAG.sub(replace, text))
