"""YAML as located nodes. A scalar stays text until its reader says which type it expects.

That is why `on` can name an attr and `1e-7` is a number, unlike under PyYAML's own rules.
"""

import re
from collections.abc import Collection, Iterator

import yaml

from bindgen import limits
from bindgen.diagnostics import BindgenError, Location, Problems, error, suggest
from bindgen.files import read_text
from bindgen.syntax.literals import FLAG_WORDS

_NULLS = ("", "~", "null", "Null", "NULL")
_SYNTAX_HINTS = {
    "\t": "YAML forbids tabs in indentation: use spaces",
    "\xa0": "replace the no-break space on this line, or the one above, with a plain one",
    "```": "remove the Markdown fence",
    "": "put a value that starts with { or * or holds `: ` in quotes; check the indentation",
}
_INTEGER = re.compile(r"[-+]?[0-9]{1,20}")


class Node:
    __slots__ = ("flow_text", "is_plain", "key_location", "location", "size", "value")

    def __init__(
        self,
        value: "str | list[Node] | dict[str, Node]",
        location: Location,
        is_plain: bool = False,
    ) -> None:
        self.value = value
        self.location = location
        self.key_location = location
        self.is_plain = is_plain
        self.flow_text = ""  # the source of a `{...}` mapping or `[...]` list
        self.size = 1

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

    def integer(self) -> int:
        if not _INTEGER.fullmatch(self.text()):
            raise self.invalid(f'"{self.value}" is not a whole number', "write digits, as in 3")
        return int(self.text())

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
        self._events: Iterator[yaml.Event] = yaml.parse(text, yaml.CBaseLoader)
        self._anchors: dict[str | None, Node] = {}
        self._aliased = 0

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
        if isinstance(event, yaml.ScalarEvent):
            node = Node(event.value, location, not event.style)
        elif depth >= limits.NESTING:
            raise limits.exceeded(location, "the nesting", limits.NESTING)
        else:
            children = []
            while isinstance(child := next(self._events), yaml.NodeEvent):
                children.append(self._node(child, depth + 1))
            if isinstance(event, yaml.MappingStartEvent):
                node = Node(self._mapping(children), location)
            else:
                node = Node(children, location)
            if getattr(event, "flow_style", False) and child.end_mark:
                node.flow_text = self._text[start.index : child.end_mark.index]
            node.size += sum([item.size for item in children])
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _alias(self, anchor: str | None, location: Location) -> Node:
        if anchor not in self._anchors:
            hint = "put a value that starts with * in quotes"
            raise error("syntax", location, f"no anchor &{anchor} ends before this alias", hint)
        target = self._anchors[anchor]
        self._aliased += target.size
        if self._aliased > limits.YAML_ALIASED_NODES:
            what = "the number of values that aliases stand for"
            raise limits.exceeded(location, what, limits.YAML_ALIASED_NODES)
        node = Node(target.value, location, target.is_plain)
        node.size, node.flow_text = target.size, target.flow_text
        return node

    def _mapping(self, children: list[Node]) -> dict[str, Node]:
        own: dict[str, Node] = {}
        inherited: dict[str, Node] = {}
        for key_node, node in zip(children[::2], children[1::2], strict=True):
            key = key_node.text()
            node.key_location = key_node.location
            if key == "<<" and key_node.is_plain:
                for base in node.items():
                    inherited = base.mapping() | inherited
            elif key in own:
                self._problems.extend(_duplicate(key, key_node.location, own[key]).diagnostics)
            else:
                own[key] = node
        return inherited | own
