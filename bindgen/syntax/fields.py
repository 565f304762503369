"""A message as a plain dict that remembers where each field was written."""

import re
from bisect import bisect_right
from collections.abc import Callable
from typing import Any

from bindgen.diagnostics import Location
from bindgen.syntax.schema import MESSAGES, Proto

#: The mark of a message that is not whole.
PARTIAL = "?"
_NEWLINE = re.compile("\n")


class LineIndex:
    """Turns offsets into locations."""

    __slots__ = ("_path", "_starts", "_text")

    def __init__(self, path: str, text: str) -> None:
        self._path = path
        self._text = text
        self._starts: list[int] = []

    def __call__(self, offset: int) -> Location:
        text = self._text
        # Counting is quicker than building an index for the few fields of one ApiDef.
        if offset < 8192:
            line, start = text.count("\n", 0, offset) + 1, text.rfind("\n", 0, offset) + 1
        else:
            self._starts = self._starts or [0, *[m.end() for m in _NEWLINE.finditer(text)]]
            line = bisect_right(self._starts, offset)
            start = self._starts[line - 1]
        return Location(self._path, line, offset - start + 1)


class Fields(dict[str, Any]):
    """`marks` holds each field's position, and the message's own under the empty name."""

    __slots__ = ("locate", "marks")
    locate: Callable[[Any], Location]
    marks: dict[str, Any]

    def at(self, field: str = "") -> Location:
        return self.locate(self.marks[field if field in self.marks else ""])

    @property
    def is_partial(self) -> bool:
        """Whether the parser left out an unknown or faulty field, at any depth."""
        return PARTIAL in self.marks

    def child(self, field: str, index: int) -> "Fields":
        """The place of one message of a repeated field. A binary file has only the one place."""
        return self[field][index] if field in self else self

    def put(self, field: str, value: object, location: Location) -> None:
        """Sets a field of a message that was made by `located`."""
        self[field] = value
        self.marks[field] = location


def located(location: Location, **values: object) -> Fields:
    fields = Fields(values)
    fields.locate = lambda mark: mark
    fields.marks = {"": location}
    return fields


def from_proto(message: Proto, location: Location) -> Fields:
    fields = located(location)
    schema = MESSAGES[message.DESCRIPTOR.name]
    for descriptor, value in message.ListFields():
        field = schema[descriptor.name]
        items = value if field.is_repeated else [value]
        converted = [from_proto(item, location) if field.is_message else item for item in items]
        fields[descriptor.name] = converted if field.is_repeated else converted[0]
    return fields
