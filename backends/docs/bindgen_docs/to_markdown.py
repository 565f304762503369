"""Doc text as GitHub's Markdown, written anew from tokens so that HTML in it stays text."""

import re
from collections.abc import Sequence
from itertools import pairwise

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from bindgen_docs.prose import Prose

_SPECIAL = re.compile(r"[\\`*\[\]|$~]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|!$|^[-+=#>:]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
_ENTITY_START = re.compile(r"&(?=[#\w]+;)")
_BACKTICKS = re.compile("`+")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_LANGUAGE = re.compile(r"[\w+#-]*")


def text(content: str) -> str:
    """Plain text. Not every renderer honours `\\<`, so that one becomes an entity."""
    escaped = _LIST_NUMBER.sub(r"\1\\\2", _SPECIAL.sub(r"\\\g<0>", content))
    return _ENTITY_START.sub("&amp;", escaped).replace("<", "&lt;")


def code(content: str) -> str:
    content = content.replace("\n", " ")
    padding = " " if "`" in content or not content else ""
    ticks = _ticks_around(content, 1)
    return f"{ticks}{padding}{content}{padding}{ticks}"


def fence(content: str, info: str = "") -> str:
    ticks, language = _ticks_around(content, 3), _LANGUAGE.match(info.strip())
    return f"{ticks}{language[0] if language else ''}\n{content.rstrip()}\n{ticks}"


def _ticks_around(content: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in _BACKTICKS.findall(content))])


def indent(content: str, prefix: str) -> str:
    return "\n".join([(prefix + line).rstrip() for line in content.split("\n")])


class MarkdownProse(Prose):
    def render(self, tokens: Sequence[Token]) -> str:
        return _blocks(SyntaxTreeNode(tokens))


def _blocks(parent: SyntaxTreeNode) -> str:
    return "\n\n".join(map(_block, parent.children))


def _block(node: SyntaxTreeNode) -> str:
    match node.type:
        case "heading":
            return f"{'#' * int(node.tag[1])} {_one_line(node)}"
        case "fence" | "code_block":
            return fence(node.content, node.info)
        case "math_block":
            return fence(node.content.strip(), "math")
        case "blockquote":
            return indent(_blocks(node), "> ")
        case "bullet_list" | "ordered_list":
            return "\n".join(map(_item, node.children))
        case "table":
            head, *body = [row for part in node.children for row in part.children]
            return "\n".join([_row(head), "|" + " --- |" * len(head.children), *map(_row, body)])
        case "hr":
            return "***"
        case _:
            # Spaces from an entity would otherwise start a code block.
            return "\n".join(filter(None, map(str.strip, _inline(node).split("\n"))))


def _item(node: SyntaxTreeNode) -> str:
    marker = f"{node.info}. " if node.info else "- "
    return marker + indent(_blocks(node), " " * len(marker)).lstrip()


def _row(node: SyntaxTreeNode) -> str:
    cells = [_CELL_BORDER.sub(r"\\|", _one_line(cell)) for cell in node.children]
    return f"| {' | '.join(cells)} |"


def _one_line(node: SyntaxTreeNode) -> str:
    return _inline(node).replace("\\\n", " ").replace("\n", " ")


def _inline(node: SyntaxTreeNode) -> str:
    parts = ["", *filter(None, map(_inline, node.children))]
    # Two code spans that touch would pair their backticks anew.
    inner = "".join(
        [" " + part if last[-1:] == part[0] == "`" else part for last, part in pairwise(parts)]
    )
    match node.type:
        case "text":
            return text(" ".join(node.content.split("\n")))
        case "code_inline":
            return code(node.content)
        case "math_inline" | "math_inline_double":
            # Where math is not supported, this form is a code span.
            return f"${code(node.content.strip())}$"
        case "link":
            address = str(node.attrs["href"]).replace("(", "%28").replace(")", "%29")
            return f"[{inner}]({address})"
        case "em" | "strong":
            stars = "*" if node.type == "em" else "**"
            return stars + inner + stars
        case "softbreak":
            return "\n"
        case "hardbreak":
            return "\\\n"
        case _:
            return inner
