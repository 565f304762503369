"""Doc text and declarations as HTML."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from html import escape
from typing import TYPE_CHECKING

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from bindgen.backend import Symbol
from bindgen_docs.prose import Prose

if TYPE_CHECKING:
    from pygments.formatters import HtmlFormatter
    from pygments.lexer import Lexer

_LAST_WORD = re.compile(r"(\w*)\W*$")
# What C's relatives and Python spell alike. A lexer for each language would double a run's time.
_TOKEN = re.compile(
    r"""(?P<s>"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|(?P<c>(?://|#) .*)"""
    r"|(?P<m>(?<![\w.])\d[\w.]*)|(?P<nf>\b\w++(?=\())|[<>&]"
)
# Some of Pygments' rules take quadratic time.
_MOST_HIGHLIGHTED = 20_000

#: The templates' filter. Most of what they print recurs on many pages.
escaped = lru_cache(maxsize=1 << 14)(escape)


class HtmlProse(Prose):
    def __init__(self, links: Mapping[str, str]) -> None:
        super().__init__(links)
        self._renderer = _Renderer()

    def render(self, tokens: Sequence[Token]) -> str:
        return self._renderer.render(tokens, self._parser.options, {}).rstrip()


class _Renderer(RendererHTML):
    """Each method renders the tokens of its name."""

    def fence(self, tokens: Sequence[Token], idx: int, options: object, env: object) -> str:
        token = tokens[idx]
        return f"<pre><code>{_highlight(token.content, token.info)}</code></pre>\n"

    code_block = fence

    def math_inline(self, tokens: Sequence[Token], idx: int, options: object, env: object) -> str:
        from bindgen_docs.mathml import to_mathml

        return to_mathml(tokens[idx].content.strip(), tokens[idx].type != "math_inline")

    math_block = math_inline_double = math_inline


def _highlight(code: str, info: str) -> str:
    language = "pycon" if code.lstrip().startswith(">>> ") else info.strip().partition(" ")[0]
    lexer = _lexer(language) if language and len(code) <= _MOST_HIGHLIGHTED else None
    if lexer is None:
        return escape(code, quote=False)
    from pygments import highlight

    return highlight(code, lexer, _formatter())


@cache
def _lexer(language: str) -> "Lexer | None":
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        return get_lexer_by_name(language)
    except ClassNotFound:
        return None


@cache
def _formatter() -> "HtmlFormatter[str]":
    from pygments.formatters.html import HtmlFormatter

    return HtmlFormatter(nowrap=True)


def snippet(code: str) -> str:
    """Code in any language, with its strings, comments, numbers and calls marked."""
    return _TOKEN.sub(_marked, code)


def _marked(token: re.Match[str]) -> str:
    text = escape(token[0], quote=False)
    return f'<span class="{token.lastgroup}">{text}</span>' if token.lastgroup else text


def declaration(symbol: Symbol) -> str:
    """The exact declaration with its name marked, which needs no knowledge of the language."""
    last_word = _LAST_WORD.search(symbol.name)
    name = last_word[1] if last_word else ""
    text = escape(symbol.declaration, quote=False)
    before, found, after = text.partition(f" {name}")
    if not found or after[:1].isalnum():
        return text
    return f'<span class="k">{before}</span> <b>{name}</b>{after}'
