"""Pieces of source text that many languages spell alike."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

# In C, a hex escape swallows the digits after it, and `??` may start a trigraph.
_NEEDS_ESCAPE = re.compile(rb'["\\\n\r\t]|(?:[^ -~]|(?<=\?)\?)[0-9A-Fa-f]*')
_ESCAPES = {b'"': rb"\"", b"\\": rb"\\", b"\n": rb"\n", b"\r": rb"\r", b"\t": rb"\t"}
_BLOCK = re.compile(r"^ *```+[^`\n]*\n(?P<code>(?:.*\n)*?) *```+$|(?:.+\n?)+", re.MULTILINE)
_STRUCTURE = re.compile(r"^(?:[\s>#=|:~_+*-]|\d+[.)]|```)", re.MULTILINE)
_SPAN_OR_MARKUP = re.compile(r"(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)|[\\`<\[\]*&]", re.DOTALL)


def bracket(
    head: str, items: Sequence[str], tail: str, *, width: int = 100, step: int = 4, pad: str = ""
) -> str:
    """A list on one line if it fits, or else an item to a line, each with a comma after it.

    `head` holds its own indentation. `pad` goes inside the brackets of the one-line form.
    """
    line = head + pad + ", ".join(items) + pad + tail
    indent = len(head) - len(head.lstrip())
    return (
        line
        if len(line) <= width or not items
        else Wrapping(width, step).explode(head, items, tail, indent)
    )


class Wrapping(NamedTuple):
    """How a language's formatter breaks a bracketed list."""

    width: int
    step: int
    last_comma: bool = True

    def fit(self, head: str, items: Sequence[str], tail: str, indent: int, used: int = 0) -> str:
        """One line if that fits beside `used` other columns, and else as `explode` gives it."""
        line = f"{head}{', '.join(items)}{tail}"
        if "\n" not in line:
            is_flat = used + len(line) <= self.width
        else:
            last = line.rfind("\n")
            is_flat = last < len(head) and used + len(line) - last - 1 <= self.width
        return line if is_flat or not items else self.explode(head, items, tail, indent)

    def explode(self, head: str, items: Sequence[str], tail: str, indent: int) -> str:
        """An item to a line, one step deeper than `indent`, at which `tail` stands."""
        margin = "\n" + " " * (indent + self.step)
        return (
            f"{head}{margin}{f',{margin}'.join(items)}{',' * self.last_comma}\n{' ' * indent}{tail}"
        )


def line_comment(marker: str, *paragraphs: str) -> str:
    """The paragraphs that are not empty, with `marker`, which may be indented, on each line."""
    text = f"{marker} " + "\n\n".join(filter(None, paragraphs)).replace("\n", f"\n{marker} ")
    return "\n".join(map(str.rstrip, text.split("\n")))


def quote_bytes(content: bytes) -> str:
    """An ASCII literal in double quotes, which all languages with C's escapes read alike."""

    def escape(match: re.Match[bytes]) -> bytes:
        return _ESCAPES.get(match[0]) or b"".join([rb"\x%02x" % byte for byte in match[0]])

    return f'"{_NEEDS_ESCAPE.sub(escape, content).decode()}"'


def inert_inline(text: str) -> str:
    """Markdown for within a paragraph. It keeps code spans, and has no link, image or HTML."""
    return _SPAN_OR_MARKUP.sub(lambda m: m[0] if m[1] else "\\" + m[0], text)


def inert_markdown(text: str) -> str:
    """Clean text for a doc tool that passes HTML on, or runs code blocks as tests.

    Prose goes through `inert_inline`. Every other block is fenced as `text`.
    """
    blocks = []
    for match in _BLOCK.finditer(text):
        block = (match[0] if match["code"] is None else match["code"]).rstrip()
        if _STRUCTURE.search(match[0]):
            fence = "`" + max(re.findall("`{2,}", block), default="``")
            blocks.append(f"{fence}text\n{block}\n{fence}")
        else:
            blocks.append(inert_inline(block))
    return "\n\n".join(blocks)


def inert_list(title: str, entries: Iterable[tuple[str, str]]) -> str:
    """A Markdown section with a bullet for each name and its text, or nothing if there are none."""
    lines = [f"* `{name}`: {inert_inline(' '.join(text.split()))}" for name, text in entries]
    return "\n".join([f"# {title}", "", *lines]) if lines else ""
