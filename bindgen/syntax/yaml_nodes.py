"""YAML as located nodes. A scalar stays text until its reader says which type it expects.

That is why `on` can name an attr and `1e-7` is a number, unlike under PyYAML's own rules.
"""

import json
from collections.abc import Collection, Iterator
from copy import copy

import yaml
from yaml.constructor import SafeConstructor
from yaml.resolver import Resolver

from bindgen import limits
from bindgen.diagnostics import BindgenError, Location, Problems, error, suggest
from bindgen.files import read_text

FLAG_WORDS: dict[str, bool] = SafeConstructor.bool_values
_SCALARS, _RESOLVER = SafeConstructor(), Resolver()
_TAG = "tag:yaml.org,2002:"
_LONGEST_NUMBER = 100
_NULLS = ("", "~", "null", "Null", "NULL")
_SYNTAX_HINTS = {
    "\t": "YAML forbids tabs in indentation: use spaces",
    "\xa0": "replace the no-break space on this line, or the one above, with a plain one",
    "```": "remove the Markdown fence",
    "": "put a value that starts with { or * or holds `: ` in quotes; check the indentation",
}


class Node:
    __slots__ = ("brackets", "is_plain", "key", "location", "value")

    def __init__(
        self,
        value: "str | list[Node] | dict[str, Node]",
        location: Location,
        is_plain: bool = False,
    ) -> None:
        self.value = value
        self.location = location
        self.is_plain = is_plain
        self.key: Node | None = None  # in the mapping that holds it
        self.brackets = ""  # those around a `{...}` mapping or `[...]` list

    @property
    def key_location(self) -> Location:
        return (self.key or self).location

    @property
    def flow_text(self) -> str:
        """What stands in brackets, on one line, for a reader with a syntax of its own."""
        return self._spelled() if self.brackets else ""

    def _spelled(self) -> str:
        if isinstance(self.value, str):
            return self.value if self.is_plain else json.dumps(self.value, ensure_ascii=False)
        if isinstance(self.value, list):
            return f"[{', '.join(item._spelled() for item in self.value)}]"
        pairs = (
            ": ".join(filter(None, ((item.key or item)._spelled(), item._spelled())))
            for item in self.value.values()
        )
        return self.brackets[:1] + ", ".join(pairs) + self.brackets[1:]

    @property
    def is_null(self) -> bool:
        return self.is_plain and self.value in _NULLS

    def invalid(self, message: str, hint: str) -> BindgenError:
        return error("invalid-value", self.location, message, hint)

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.invalid("expected one value here", "put text that holds `: ` in quotes")
        return self.value

    def as_flag(self) -> bool | None:
        return FLAG_WORDS.get(self.text().lower())

    def flag(self) -> bool:
        flag = self.as_flag()
        if flag is None:
            raise self.invalid(f'"{self.value}" is not a boolean', "write true or false")
        return flag

    def content(self) -> bytes:
        return self.text().encode()

    def integer(self) -> int:
        try:
            return int(_SCALARS.construct_yaml_int(self._number()))
        except (IndexError, ValueError):
            message = f'"{self.value}" is not a whole number'
            raise self.invalid(message, "write digits, as in 3") from None

    def real(self) -> float:
        try:
            if (
                _RESOLVER.resolve(yaml.ScalarNode, self._number().value, (True, False))
                == _TAG + "int"
            ):
                return float(self.integer())
            return float(_SCALARS.construct_yaml_float(self._number()))
        except (IndexError, ValueError):
            raise self.invalid(f'"{self.value}" is not a number', "write it as in 0.5") from None

    def _number(self) -> yaml.ScalarNode:
        if len(self.text()) > _LONGEST_NUMBER:
            raise ValueError
        return yaml.ScalarNode("", self.text())

    def choice(self, choices: Collection[str]) -> str:
        if self.text().lower() not in choices:
            raise self.invalid(f'"{self.value}" is not a choice', suggest(self.text(), choices))
        return self.text().lower()

    def items(self) -> "list[Node]":
        """A list's items. One value stands for a list of one."""
        if isinstance(self.value, list):
            return self.value
        return [] if self.is_null else [self]

    def mapping(self) -> "dict[str, Node]":
        if self.is_null:
            return {}
        if not isinstance(self.value, dict):
            raise self.invalid("expected a mapping here", "write `key: value` lines")
        return self.value

    def fields(self, known: Collection[str], problems: Problems) -> "dict[str, Node]":
        """The known keys that have a value, with `-` read as `_`. Others are reported."""
        found: dict[str, Node] = {}
        for written, node in self.mapping().items():
            key = written.replace("-", "_")
            if key not in known:
                message = f'unknown key "{written}"'
                problems.error("unknown-key", node.key_location, message, suggest(key, known))
            elif key in found:
                problems.extend(_duplicate(key, node.key_location, found[key]).diagnostics)
            elif not node.is_null:
                found[key] = node
        return found

    def named(self) -> "Iterator[tuple[str, Node]]":
        """The entries of a mapping by name, or of a list of mappings that each have a `name`."""
        if not isinstance(self.value, list):
            yield from self.mapping().items()
            return
        for item in self.value:
            rest = dict(item.mapping())
            if "name" not in rest:
                raise item.invalid("this entry has no name", "add a `name` key")
            yield rest.pop("name").text(), Node(rest, item.location)


class _Binary(Node):
    """A scalar with the tag `!!binary`. Its value keeps bytes that are not UTF-8 as surrogates."""

    __slots__ = ()

    def content(self) -> bytes:
        return super().text().encode(errors="surrogateescape")

    def text(self) -> str:
        try:
            return self.content().decode()
        except UnicodeDecodeError:
            raise self.invalid("these bytes are not UTF-8", "write text here") from None

    def _spelled(self) -> str:
        return '"' + "".join(f"\\{byte:03o}" for byte in self.content()) + '"'


def read_yaml(path: str, problems: Problems) -> Node:
    return parse_yaml(read_text(path, limits.YAML_BYTES), path, problems)


def check_format(fields: dict[str, Node], newest: int) -> None:
    if "format" in fields and not 1 <= fields["format"].integer() <= newest:
        message = f"format {fields['format'].value} is unknown to this bindgen"
        hint = f"upgrade bindgen, or write format {newest}"
        raise error("unknown-format", fields["format"].location, message, hint)


def parse_yaml(text: str, path: str, problems: Problems) -> Node:
    try:
        return _Composer(text, path, problems).document()
    except yaml.MarkedYAMLError as cause:
        mark = cause.problem_mark
        location = Location(path, mark.line + 1, mark.column + 1) if mark else Location(path)
        # libyaml looks ahead, and may meet its own limit before it yields the first level.
        if "nesting depth" in str(cause.problem):
            raise limits.exceeded(location, "the nesting", limits.NESTING) from cause
        nearby = "\n".join(text.split("\n")[max(location.line - 2, 0) : location.line])
        hint = next(hint for sign, hint in _SYNTAX_HINTS.items() if sign in nearby)
        raise error("syntax", location, str(cause.problem), hint) from cause
    except yaml.reader.ReaderError as cause:
        location = Location(path, text.encode().count(b"\n", 0, cause.position) + 1, 1)
        raise error("syntax", location, str(cause.reason), "remove the character") from cause


def _duplicate(key: str, location: Location, first: Node) -> BindgenError:
    hint = f"keep one; the first is on line {first.key_location.line}"
    return error("duplicate-key", location, f'the key "{key}" is given twice', hint)


class _Composer:
    """Builds nodes from libyaml's events, whose own composer has no limit on depth or aliases."""

    def __init__(self, text: str, path: str, problems: Problems) -> None:
        self._text = text
        self._path = path
        self._problems = problems
        self._events: Iterator[yaml.Event] = iter(yaml.CBaseLoader(text).get_event, None)
        #: Each anchor's node, with the values and the characters that it stands for.
        self._anchors: dict[str | None, tuple[Node, int, int]] = {}
        self._values = self._characters = 0  # so far, with the aliases expanded
        self._aliased_values = self._aliased_characters = 0

    def document(self) -> Node:
        nodes = [self._node(e, 0) for e in self._events if isinstance(e, yaml.NodeEvent)]
        first, *others = [node for node in nodes if not node.is_null] or [
            Node("", Location(self._path, 1, 1), is_plain=True)
        ]
        if others:
            message = "a second YAML document starts here"
            raise error("syntax", others[0].location, message, "remove the `---` above it")
        return first

    def _node(self, event: yaml.NodeEvent, depth: int) -> Node:
        start = event.start_mark
        assert start is not None
        location = Location(self._path, start.line + 1, start.column + 1)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event.anchor, location)
        values, characters = self._values, self._characters
        self._values += 1
        if isinstance(event, yaml.ScalarEvent):
            node = Node(event.value, location, not event.style)
            self._characters += len(event.value)
        else:
            node = self._collection(event, location, depth)
        if tag := getattr(event, "tag", None):
            node = _tagged(node, tag)
        if event.anchor:
            self._anchors[event.anchor] = node, self._values - values, self._characters - characters
        return node

    def _collection(self, event: yaml.NodeEvent, location: Location, depth: int) -> Node:
        if depth >= limits.NESTING:
            raise limits.exceeded(location, "the nesting", limits.NESTING)
        children = []
        while isinstance(child := next(self._events), yaml.NodeEvent):
            children.append(self._node(child, depth + 1))
        is_mapping = isinstance(event, yaml.MappingStartEvent)
        node = Node(self._mapping(children) if is_mapping else children, location)
        # A lone pair in a list is a mapping too, but has no brackets.
        opening = event.end_mark and self._text[event.end_mark.index - 1]
        if getattr(event, "flow_style", False) and opening == "[{"[is_mapping]:
            node.brackets = "{}" if is_mapping else "[]"
        return node

    def _alias(self, anchor: str | None, location: Location) -> Node:
        if anchor not in self._anchors:
            hint = "put a value that starts with * in quotes"
            raise error("syntax", location, f"no anchor &{anchor} ends before this alias", hint)
        target, values, characters = self._anchors[anchor]
        self._values += values
        self._characters += characters
        self._aliased_values += values
        self._aliased_characters += characters
        for noun, count, limit in (
            ("values", self._aliased_values, limits.YAML_ALIASED_NODES),
            ("characters", self._aliased_characters, limits.YAML_ALIASED_TEXT),
        ):
            if count > limit:
                what = f"the number of {noun} that aliases stand for"
                raise limits.exceeded(location, what, limit)
        node = copy(target)
        node.location, node.key = location, None
        return node

    def _mapping(self, children: list[Node]) -> dict[str, Node]:
        own: dict[str, Node] = {}
        inherited: dict[str, Node] = {}
        for key_node, node in zip(children[::2], children[1::2], strict=True):
            key = key_node.text()
            node.key = key_node
            if key == "<<" and key_node.is_plain:
                for base in reversed(node.items()):
                    inherited |= base.mapping()
            elif key in own:
                self._problems.extend(_duplicate(key, key_node.location, own[key]).diagnostics)
            else:
                own[key] = node
        return inherited | own if inherited else own


def _tagged(node: Node, tag: str) -> Node:
    match tag.removeprefix(_TAG), node.value:
        case "binary", str(text):
            try:
                content = _SCALARS.construct_yaml_binary(yaml.ScalarNode(tag, text))
            except yaml.YAMLError:
                raise node.invalid("this is not base64", "remove !!binary, or encode it") from None
            return _Binary(content.decode(errors="surrogateescape"), node.location)
        case "null", str():
            return Node("", node.location, is_plain=True)
        case "str" | "!", str(text):
            return Node(text, node.location)
        case "int" | "float" | "bool" | "timestamp", str(text):
            return Node(text, node.location, is_plain=True)
        case ("seq" | "omap" | "pairs" | "!", list()) | ("map" | "set" | "!", dict()):
            return node
    message = f"the tag {tag.replace(_TAG, '!!')} does not suit this value"
    raise node.invalid(message, "remove the tag, or put a value that starts with ! in quotes")
