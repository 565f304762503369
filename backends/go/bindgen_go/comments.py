"""Doc comments in the form that gofmt leaves alone, whatever the text.

gofmt parses a doc comment and prints it again. So Markdown is cut down to the blocks that Go
knows, and text that Go would take for markup of its own is respelled.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from bindgen.backend import clean, one_line

_FENCE = re.compile(r" *(?:```+[^`]*|~~~+.*)")
_HEADING = re.compile(r"#+\s+(.+)")
_BULLET = re.compile(r"[-*+•] +(?=\S)")
_MARKED_LINE = re.compile(r"\n(?:[^\S\n]|[-*+•#]|```|~~~|\n\n)")
_LIST_MARKER = re.compile(r"\s*(?:[-*+•]|[0-9]+[.)]) ")
_LINK_DEFINITION = re.compile(r"\]:(?=[^\S\n]+\w+://)")
_BACKTICK_RUN = re.compile("``+")
_QUOTE_RUN = re.compile("''+")
# A lone line like this would become a heading.
_TITLE = re.compile(r'(?![a-z])\w[^;:!?+*/=\[\]{}^&~%#@<">\\]*(?<![\0-/:-@\[-`{-\x7f])')
_DIRECTIVE = re.compile(r"(\+|go:)(?=build)")
_VERB = re.compile(r"[A-Z][a-z]+[^\W\dsiu]s (?!of |for )")
_CODE_OR_HTML = re.compile(
    r"(?P<code>^ *(?P<fence>```|~~~)[^`\n]*$(?s:.*?)(?:^ *(?P=fence)|\Z)|`[^`\n]*`)"
    r"|<!--[^<]*-->|&(?:amp|lt|gt|quot|nbsp);"
    r"|</?(?P<tag>a|b|blockquote|br|center|code|details|div|em|font|h[1-6]|hr|i|iframe|img|li|ol|p"
    r"|pre|script|small|span|strong|style|sub|summary|sup|table|tbody|td|th|thead|tr|tt|u|ul)"
    r"(?P<attributes>(?:\s+[\w-]+=[^<>]*)?)\s*/?>",
    re.MULTILINE,
)
_ADDRESS = re.compile(r"""(?:src|href)=["']?(https?://[^\s"'<>]+)""")
_PLAIN_FORMS = {"<sub>": "_", "<sup>": "^", "<li>": "\n- ", "&nbsp;": " "}
_PLAIN_FORMS |= {"&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"'}
#: Go would merge a list and a code block that nothing stands between.
_LEAD_INS = {("code", "list"): "// Notes:", ("list", "code"): "// For example:"}


class _Block(NamedTuple):
    kind: Literal["text", "heading", "list", "code"]
    lines: list[str]


def defuse(text: str) -> str:
    """Keeps a comment from reading as a build constraint."""
    return _DIRECTIVE.sub(r"\1\\", text) if "build" in text else text


def _without_html(text: str) -> str:
    """Go would show a tag as it is. What only looks like one, such as `list<T>`, stays."""
    if "<" not in text and "&" not in text:
        return text

    def plain(match: re.Match[str]) -> str:
        if address := _ADDRESS.search(match["attributes"] or ""):
            return f"See {address[1]}" if match["tag"] == "img" else f"({address[1]}) "
        return match["code"] or _PLAIN_FORMS.get(match[0], " " * (match["tag"] in ("br", "td")))

    return clean(_CODE_OR_HTML.sub(plain, text))


def opening(name: str, summary: str) -> str:
    """The first sentence, which Go starts with the name."""
    summary = one_line(_without_html(summary)) or "Runs the op."
    if _VERB.match(summary):
        return paragraph(f"{name} {summary[0].lower()}{summary[1:]}")
    return paragraph(f"{name}: {summary}")


def join(parts: Iterable[str]) -> str:
    """One comment from paragraphs that are comments already."""
    return defuse("\n//\n".join(filter(None, parts)))


@lru_cache(maxsize=1 << 12)
def paragraph(text: str) -> str:
    text = _prose(text)
    if "\n" in text:
        return "// " + text.replace("\n", "\n// ")
    return f"// {text}." if text[-1:] != "." and _TITLE.fullmatch(text) else "// " + text


def definitions(title: str, entries: Iterable[tuple[str, str]]) -> str:
    """A list of names with their descriptions, or nothing when it is empty."""
    items = [_item(_without_html(f"{name}: {text}")) for name, text in entries]
    return "\n".join([f"// {title}:", *items]) if items else ""


@lru_cache(maxsize=1 << 12)
def markdown(text: str) -> str:
    """Clean Markdown as a comment. It must follow a paragraph, and no list or code may follow."""
    text = _without_html(text)
    if not _MARKED_LINE.search("\n" + text):
        return "\n//\n".join(map(paragraph, filter(None, text.split("\n\n"))))
    parts, previous = [], "text"
    for kind, lines in _blocks(text):
        if lead_in := _LEAD_INS.get((previous, kind)):
            parts.append(lead_in)
        previous = kind
        if kind == "code":
            parts.append(_code(lines))
        elif kind == "heading":
            parts.append("// # " + lines[0])
        elif kind == "list":
            parts.append("\n".join([_item(item) for item in lines]))
        else:
            parts.append(paragraph("\n".join(lines)))
    return "\n//\n".join(parts)


def _blocks(text: str) -> Iterator[_Block]:
    block = _Block("text", [])
    for kind, line in _classify(text):
        if kind == "more" and block.kind == "list":
            block.lines[-1] += "\n" + line
        elif kind == "more" or (kind == block.kind and kind in ("code", "list")):
            block.lines.append(line)
        else:
            if any(block.lines):
                yield block
            block = _Block(kind, [line])
    if any(block.lines):
        yield block


def _classify(
    text: str,
) -> Iterator[tuple[Literal["text", "heading", "list", "code", "more"], str]]:
    """Each line with the kind of block that it is in; `more` continues a paragraph or item."""
    is_fenced = in_prose = in_code = False
    for line in text.split("\n"):
        bare = line.lstrip()
        if ("```" in line or "~~~" in line) and _FENCE.fullmatch(line):
            is_fenced, in_prose, in_code = not is_fenced, False, False
        elif is_fenced or (line.startswith("    ") and not in_prose) or (in_code and not bare):
            in_code = not is_fenced
            yield "code", line
        elif not bare:
            in_prose = False
        elif bare[0] == "#" and (heading := _HEADING.fullmatch(bare)):
            in_prose = in_code = False
            yield "heading", heading[1]
        elif not bare[0].isalpha() and (bullet := _BULLET.match(bare)):
            in_prose, in_code = True, False
            yield "list", bare[bullet.end() :]
        else:
            yield "more" if in_prose else "text", bare
            in_prose, in_code = True, False


def _code(lines: list[str]) -> str:
    margin = min([len(line) - len(line.lstrip(" ")) for line in lines if line])
    text = "\n".join([line[margin:] for line in lines]).strip("\n")
    if _LIST_MARKER.match(text):
        text = f"```\n{text}\n```"  # or Go would read it as a list
    return "\n".join(["//\t" + line if line else "//" for line in text.split("\n")])


@lru_cache(maxsize=1 << 12)
def _item(content: str) -> str:
    first, *rest = content.split("\n")
    text = "//   - " + _prose(first)
    for line in rest:
        line = line.lstrip()
        if line and not _FENCE.fullmatch(line):
            # A marker at the start of a line would begin another item.
            text += (" " if line[0] in "-*+•" else "\n//     ") + _prose(line)
    return text


def _prose(line: str) -> str:
    """Go turns doubled quotes into curly ones, and moves link definitions to the end."""
    if "``" in line:
        line = _BACKTICK_RUN.sub("`", line)
    if "]: " in line:
        line = _LINK_DEFINITION.sub("] -", line)
    if "''" in line:
        line = _QUOTE_RUN.sub(lambda run: '""' if len(run[0]) == 2 else " ".join(run[0]), line)
    return line
