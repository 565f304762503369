"""Protobuf's text format with TensorFlow's heredocs.

Protobuf's own parser rejects heredocs, keeps no positions, and stops at the first unknown field.
"""

import re
from collections.abc import Callable, Collection
from enum import Enum

from bindgen import limits
from bindgen.diagnostics import BindgenError, Location, Problems, closest, error, suggest
from bindgen.syntax.fields import PARTIAL, Fields, LineIndex
from bindgen.syntax.literals import WORD_PARSERS, unescape
from bindgen.syntax.schema import ENUMS, MESSAGES, Field
from bindgen_specs.schemas import ONEOFS

#: Stands for an enum name from a later TensorFlow, about which the parser has warned.
UNKNOWN_ENUM = -1

_GAP = r"\s*+(?:#.*+\s*+)*+"
_VALUE = (
    rf"""(?:"(?P<plain>[^"\\\n]*+)"(?!{_GAP}["'])"""
    r"|<<(?P<tag>[^\s#]++)[ \t]*+(?:#.*+)?\n"
    r"|(?P<opening>[{<])(?!<)"
    r"|(?P<word>(?:-[ \t]*+)?[\w.+-]++))?"
)
# An extension, or the type of the value in an Any, stands in brackets.
_NAME = r"[A-Za-z_]\w*+|\[\s*+[A-Za-z][\w./%~-]*+\s*+\]"
_FIELD = re.compile(
    rf"{_GAP}(?:[,;]{_GAP})?(?:(?P<name>{_NAME}){_GAP}(?P<colon>:?){_GAP}{_VALUE})?", re.ASCII
)
_ITEM = re.compile(_GAP + _VALUE, re.ASCII)
_STRING = re.compile(rf"""{_GAP}(?:"((?:[^"\\\n]++|\\.)*+)"|'((?:[^'\\\n]++|\\.)*+)')""", re.ASCII)
_PUNCTUATION = re.compile(rf"{_GAP}([],]?)", re.ASCII)
_CLOSING = {"{": "}", "<": ">"}
_UNKNOWN = Field("", 0, is_repeated=True, is_message=False)


class Unknown(Enum):
    """What to do with a name that the schema lacks."""

    WARN = "warn"  # TensorFlow may have written the file, in a later release
    REJECT_VALUES = "reject values"  # a person wrote it, so an unknown enum name is a slip
    IGNORE = "ignore"  # the schema is partial on purpose


def parse_text(
    text: str,
    message: str,
    path: str,
    problems: Problems,
    unknown: Unknown = Unknown.REJECT_VALUES,
    locate: Callable[[int], Location] | None = None,
) -> Fields:
    """Raises on a syntax error. Other faults go to `problems`, and their fields are left out."""
    parser = _Parser(text, locate or LineIndex(path, text), problems, unknown)
    return parser.message(message, 0, 0, "", 0)[0]


class _Parser:
    def __init__(
        self, text: str, locate: Callable[[int], Location], problems: Problems, unknown: Unknown
    ) -> None:
        self._text = text
        self._locate = locate
        self._problems = problems
        self._unknown = unknown
        self._left_out = 0

    def message(
        self, kind: str, start: int, position: int, closing: str, depth: int
    ) -> tuple[Fields, int]:
        if depth > limits.NESTING:
            raise limits.exceeded(self._locate(start), "the nesting", limits.NESTING)
        text, schema = self._text, MESSAGES.get(kind, {})
        fields = Fields()
        fields.locate = self._locate
        marks = fields.marks = {"": start}
        left_out_before = self._left_out
        while (match := _FIELD.match(text, position)) and (name := match["name"]):
            offset, position = match.start(1), match.end()
            field = schema.get(name) or self._unknown_field(kind, name, offset, depth)
            form, colon = match.lastgroup, match["colon"]
            # Most fields are one string without escapes, which needs none of the steps below.
            if form in ("plain", "tag") and colon and field.is_text and name not in fields:
                fields[name], marks[name] = match[form], offset
                if form == "tag":
                    fields[name], position = self._heredoc(match[form], position, offset)
                continue
            if not colon and form != "opening" and not text.startswith("[", position):
                raise self._syntax(offset, f'expected ":" or "{{" after "{name}"')
            values: list[object] = []
            if form == "colon" and text.startswith("[", position):
                position = self._list(values, field, offset, position + 1, depth)
            else:
                position = self._value(values, field, match, offset, depth)
            if field is _UNKNOWN or not values:
                continue
            if field.is_repeated:
                fields.setdefault(name, []).extend(values)
                if kind == "OpDef" and len(fields[name]) > limits.MEMBERS_PER_OP:
                    what = "the number of args and attrs of one op"
                    raise limits.exceeded(self._locate(offset), what, limits.MEMBERS_PER_OP)
            elif name in fields or len(values) > 1:
                message = f'"{name}" is given twice in one {kind}'
                self._problems.error("duplicate-field", self._locate(offset), message, "keep one")
            else:
                fields[name] = values[0]
            marks.setdefault(name, offset)
        assert match is not None
        position = match.end()
        if text[position : position + 1] != closing:
            if position == len(text):
                raise self._syntax(start, "this block is never closed", f'add a "{closing}"')
            raise self._syntax(position, f"expected a field name, not {text[position]!r}")
        if len(fields) > 1 and kind in ONEOFS and len(ONEOFS[kind].intersection(fields)) > 1:
            message = f"one {kind} cannot hold {' and '.join(fields)}"
            self._problems.error("duplicate-field", fields.at(), message, "keep one")
        if self._left_out != left_out_before:
            marks[PARTIAL] = start
        return fields, position + 1

    def _list(self, values: list[object], field: Field, at: int, position: int, depth: int) -> int:
        after = self._punctuation(position)
        while after[1] != "]":
            item = _ITEM.match(self._text, position)
            assert item is not None
            mark = item.start("opening") if item["opening"] else at
            after = self._punctuation(self._value(values, field, item, mark, depth))
            if not after[1]:
                raise self._syntax(after.end(), 'expected "," or "]"')
            position = after.end()
            after = self._punctuation(position) if after[1] == "," else after
        return after.end()

    def _punctuation(self, position: int) -> re.Match[str]:
        match = _PUNCTUATION.match(self._text, position)
        assert match is not None
        return match

    def _value(
        self, values: list[object], field: Field, match: re.Match[str], at: int, depth: int
    ) -> int:
        """Appends the value that starts in `match`, and returns where it ends."""
        form, position = match.lastgroup, match.end()
        try:
            if form == "opening":
                kind = field.type if field.is_message else ""
                fields, position = self.message(
                    kind, at, position, _CLOSING[match[form]], depth + 1
                )
                if not field.is_message:
                    raise ValueError("this field takes one value, not a block")
                values.append(fields)
            elif form == "word":
                values.append(self._word(field, "".join(match[form].split()), at))
            else:
                content: str | bytes
                if form == "plain":
                    content = match[form]
                elif form == "tag":
                    content, position = self._heredoc(match[form], position, at)
                else:
                    bodies, position = self._strings(position)
                    content = b"".join(map(unescape, bodies))
                values.append(_string_value(field, content))
        except ValueError as cause:
            self._left_out += 1
            if field is not _UNKNOWN:
                hint = f"write a value of the type {field.type}"
                self._problems.error("invalid-value", self._locate(at), str(cause), hint)
        return position

    def _word(self, field: Field, word: str, at: int) -> object:
        if field.type in WORD_PARSERS:
            return WORD_PARSERS[field.type](word)
        if field.type not in ENUMS:
            needs = "a block in braces" if field.is_message else "quotes"
            raise ValueError(f"{word} needs {needs}")
        names = ENUMS[field.type]
        if word in names:
            return names[word]
        if word[0].isdigit():
            return WORD_PARSERS["int32"](word)
        location, message = self._locate(at), f"{word} is not a known {field.type}"
        if self._unknown is Unknown.WARN and word.startswith(("DT_", "TFT_")):
            hint = f"ops that need it are left out; upgrade bindgen, or {suggest(word, names)}"
            self._problems.warn_of_future(location, message, hint)
        elif self._unknown is not Unknown.IGNORE:
            self._problems.error("invalid-value", location, message, suggest(word, names))
        return UNKNOWN_ENUM

    def _strings(self, position: int) -> tuple[list[str], int]:
        bodies = []
        while match := _STRING.match(self._text, position):
            bodies.append(match[1] or match[2] or "")
            position = match.end()
        if not bodies:
            if self._text.startswith(('"', "'"), position):
                hint = "close the quote, or use a heredoc for text of several lines"
                raise self._syntax(position, "this string does not end on its line", hint)
            raise self._syntax(position, "expected a value")
        return bodies, position

    def _heredoc(self, tag: str, start: int, at: int) -> tuple[str, int]:
        end = self._text.find("\n" + tag, start - 1)
        if end < 0:
            message, hint = "this heredoc never ends", f"end it with a line that starts with {tag}"
            raise error("unterminated-heredoc", self._locate(at), message, hint)
        body = self._text[start:end]
        if tag in body and (stray := re.search(rf"(?m)^[ \t]+{re.escape(tag)}[ \t]*$", body)):
            location = self._locate(start + stray.start())
            message = f"this indented {tag} does not end its heredoc"
            hint = "move it to the start of the line, or the source below it becomes doc text"
            self._problems.warn("misplaced-heredoc-end", location, message, hint)
        return body, end + 1 + len(tag)

    def _unknown_field(self, kind: str, name: str, offset: int, depth: int) -> Field:
        if not kind or self._unknown is Unknown.IGNORE:
            return _UNKNOWN
        location, message = self._locate(offset), f'{kind} has no field "{name}"'
        if meant := _OTHER_KINDS.get((kind, name)):
            raise error("wrong-kind", location, f"this file is {meant[0]}", meant[1])
        meant_field = _misspelt(name, MESSAGES[kind], by_hand=self._unknown is not Unknown.WARN)
        if meant_field or depth == 0:
            hint = suggest(meant_field or name, MESSAGES[kind])
            self._problems.error("unknown-field", location, message, hint)
        else:
            hint = "it is ignored; if a later TensorFlow added it, upgrade bindgen"
            self._problems.warn_of_future(location, message, hint)
        return _UNKNOWN

    def _syntax(self, offset: int, message: str, hint: str = "") -> BindgenError:
        hint = hint or "write `name: value` or `name { ... }`"
        return error("syntax", self._locate(offset), message, hint)


_AN_OP_LIST = ("an OpList, not ApiDefs", "pass it to --ops; an ApiDef starts with graph_op_name")
_A_GRAPH = ("a graph", "pass it to --ops-used-by")
_OTHER_KINDS = {
    ("OpDef", "graph_op_name"): ("ApiDefs, not an OpList", "pass it to --api-defs"),
    ("ApiDef", "name"): _AN_OP_LIST,
    ("OpList", "node"): _A_GRAPH,
    ("ApiDefs", "node"): _A_GRAPH,
}


def _misspelt(name: str, fields: Collection[str], by_hand: bool) -> str | None:
    """The field that `name` is a slip for. Any other name may be that of a later TensorFlow."""
    close = closest(name, fields, cutoff=0.7 if by_hand else 0.8)
    if close and not name.startswith(close + "_"):
        return close
    # People shorten names, as in `default` for default_value or `inputs` for input_arg.
    stem = name.removesuffix("s").removesuffix("ed")
    return next((field for field in fields if len(stem) > 3 and stem in field), None)


def _string_value(field: Field, content: str | bytes) -> str | bytes:
    if field.type == "string":
        return content if isinstance(content, str) else content.decode()
    if field.type == "bytes":
        return content.encode() if isinstance(content, str) else content
    raise ValueError("this field takes no quoted text")
