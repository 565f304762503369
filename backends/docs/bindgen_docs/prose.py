"""Parses doc text, as TensorFlow's authors write it, into tokens that are safe to show.

No token holds HTML or an image, and each link leads to a web address or to another op's page.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

_WEB_ADDRESS = re.compile(r"https?://|mailto:", re.IGNORECASE)
_BRACKETED_MATH = re.compile(r"\\\\?\((.{1,1000}?)\\\\?\)", re.DOTALL)
_FIGURE = re.compile(
    r"""<div[^<>]*>\s*<img [^<>]*?src=["'](https?://[^"'<>\s]+)["'][^<>]*>\s*</div>"""
)
_LINE_BREAK = re.compile(r"<br ?/?>\s*")
_LABEL = re.compile(r"\[((?:[^\[\]\\]|\\.){1,999}+)\]", re.DOTALL)
# Words and quoted names, in which Markdown finds nothing else. Most summaries are such text.
_PLAIN_LINE = re.compile(r"[A-Za-z](?:[A-Za-z0-9 ,.;:'()/^+=-]|`\w+` ?(?!`))*(?<! )")
# Each use of a reference repeats its address, so a short text could fill any memory.
_MOST_EXPANSION = 20
_FREE_EXPANSION = 20_000
# The parser bounds all other nesting.
_DEEPEST_EMPHASIS = 8
# A page's own headings are h1 and h2.
_HEADINGS = {"h1": "h3", "h2": "h3", "h3": "h4", "h4": "h5", "h5": "h6", "h6": "h6"}


class TooMuchText(Exception):
    def __init__(self, limit: int) -> None:
        super().__init__(limit)
        self.limit = limit


class Prose(ABC):
    """Renders doc text in one format. `links` has the file of each op that has a page."""

    def __init__(self, links: Mapping[str, str]) -> None:
        self._links = links
        self._parser = _Parser("commonmark", {"html": False}).enable("table")
        self._parser.use(
            dollarmath_plugin,
            allow_labels=False,
            allow_space=False,
            allow_digits=False,
            allow_blank_lines=False,
            double_inline=True,
        )
        self._parser.inline.ruler.before("escape", "bracketed_math", _bracketed_math)
        self._parser.inline.ruler.before("autolink", "known_html", _known_html)
        self._parser.block.ruler.before("blockquote", "doctest", _doctest, {"alt": ["paragraph"]})
        self._parser.core.ruler.after("block", "bound_references", _bound_references)
        self._rendered = {"": ""}
        self._lines: dict[str, str] = {}

    @abstractmethod
    def render(self, tokens: Sequence[Token]) -> str: ...

    def blocks(self, text: str) -> str:
        if text not in self._rendered:
            self._rendered[text] = self.render(_adapt(self._parser.parse(text), self._links))
        return self._rendered[text]

    def line(self, text: str) -> str:
        if text not in self._lines:
            self._lines[text] = self.render(_adapt(self._inline(text), self._links))
        return self._lines[text]

    def _inline(self, text: str) -> list[Token]:
        if not _PLAIN_LINE.fullmatch(text):
            return self._parser.parseInline(text)
        parts = [
            Token("code_inline", "code", 0, content=part)
            if index % 2
            else Token("text", "", 0, content=part)
            for index, part in enumerate(text.split("`"))
        ]
        return [Token("inline", "", 0, children=parts)]

    def summary(self, text: str) -> tuple[str, str]:
        """Rendered, and as plain text. It links to no op, since several folders show it."""
        tokens = _adapt(self._inline(text), {})
        return self.render(tokens), "".join([child.content for child in tokens[0].children or ()])


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Any other link would run a script or lead nowhere, so its source stays as text."""
        return bool(_WEB_ADDRESS.match(url))


def _bound_references(state: StateCore) -> None:
    if references := state.env.get("references"):
        texts = (token.content for token in state.tokens if token.type == "inline")
        labels = (label for text in texts for label in _LABEL.findall(text))
        used = filter(None, map(references.get, map(normalizeReference, labels)))
        limit = _FREE_EXPANSION + _MOST_EXPANSION * len(state.src)
        if sum(len(reference["href"]) + len(reference["title"]) for reference in used) > limit:
            raise TooMuchText(limit)


def _bracketed_math(state: StateInline, silent: bool) -> bool:
    match = _BRACKETED_MATH.match(state.src, state.pos, state.posMax)
    if match:
        if not silent:
            state.push("math_inline", "math", 0).content = match[1]
        state.pos = match.end()
    return bool(match)


def _known_html(state: StateInline, silent: bool) -> bool:
    """TensorFlow's docs use HTML for figures and line breaks. All other HTML is text."""
    if match := _FIGURE.match(state.src, state.pos, state.posMax):
        if not silent:
            state.push("image", "img", 0).attrs = {"src": state.md.normalizeLink(match[1])}
    elif (match := _LINE_BREAK.match(state.src, state.pos, state.posMax)) and not silent:
        state.push("hardbreak", "br", 0)
    if match:
        state.pos = match.end()
    return bool(match)


def _doctest(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A `>>>` session runs to the next blank line. Markdown would read it as three quotes."""
    if not state.src.startswith(">>> ", state.bMarks[start] + state.tShift[start]):
        return False
    if not silent:
        state.line = start + 1
        while state.line < end and not state.isEmpty(state.line):
            state.line += 1
        token = state.push("fence", "code", 0)
        token.info = "pycon"
        token.content = state.getLines(start, state.line, state.sCount[start], True)
    return True


def _adapt(tokens: list[Token], links: Mapping[str, str]) -> list[Token]:
    for token in tokens:
        if token.children:
            token.children = list(_adapt_inline(token.children, links))
        elif token.tag in _HEADINGS:
            token.tag = _HEADINGS[token.tag]
        elif token.tag in ("th", "td"):
            token.attrs.clear()  # alignment, as a style that the site's policy would refuse
    return tokens


def _adapt_inline(tokens: Sequence[Token], links: Mapping[str, str]) -> Iterator[Token]:
    """Turns images, which would load from the network, and the names of ops into links."""
    open_links = emphasis = 0
    for token in tokens:
        if token.tag in ("em", "strong"):
            emphasis += token.nesting
            if emphasis + (token.nesting < 0) > _DEEPEST_EMPHASIS:
                token = Token("text", "", 0, content=token.markup)
        open_links += token.nesting if token.tag == "a" else 0
        target = links.get(token.content, "") if token.type == "code_inline" else ""
        if token.type == "image":
            target = str(token.attrs["src"])
            label = token.content or target.rpartition("/")[2]
            token = Token("text", "", 0, content=f"Figure: {label}")
        if target and not open_links:
            yield Token("link_open", "a", 1, attrs={"href": target})
            yield token
            yield Token("link_close", "a", -1)
        else:
            yield token
