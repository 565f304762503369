"""The little of protobuf's wire format that attrs and signatures need."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

_VARINT, _FIXED64, _DELIMITED, _FIXED32 = 0, 1, 2, 5


def varint(value: int) -> bytes:
    value &= 2**64 - 1
    encoded = bytearray()
    while value > 0x7F:
        encoded.append(value & 0x7F | 0x80)
        value >>= 7
    encoded.append(value)
    return bytes(encoded)


def int_field(number: int, value: int) -> bytes:
    return varint(number << 3 | _VARINT) + varint(value)


def bytes_field(number: int, value: bytes) -> bytes:
    return varint(number << 3 | _DELIMITED) + varint(len(value)) + value


def text_field(number: int, text: str) -> bytes:
    return bytes_field(number, text.encode())


def entry_field(number: int, key: str, value: bytes) -> bytes:
    """One entry of a map. In every map, the key is field 1 and the value field 2."""
    return bytes_field(number, text_field(1, key) + bytes_field(2, value))


def fixed32_field(number: int, value: bytes) -> bytes:
    return varint(number << 3 | _FIXED32) + value


def _read_varint(data: bytes, start: int) -> tuple[int, int]:
    if data[start] < 0x80:
        return data[start], start + 1
    value = 0
    for end in range(start, start + 10):
        value |= (data[end] & 0x7F) << 7 * (end - start)
        if data[end] < 0x80:
            break
    return value - (value >> 63 << 64), end + 1


def packed_ints(data: bytes) -> Iterator[int]:
    position = 0
    while position < len(data):
        value, position = _read_varint(data, position)
        yield value


class Message:
    """A message that TensorFlow serialized. Varints are ints; all else stays bytes."""

    def __init__(self, data: bytes) -> None:
        self.fields: dict[int, list[Any]] = {}
        position = 0
        while position < len(data):
            tag, position = _read_varint(data, position)
            values = self.fields.setdefault(tag >> 3, [])
            if tag & 7 in (_VARINT, _DELIMITED):
                number, position = _read_varint(data, position)
            else:
                number = 8 if tag & 7 == _FIXED64 else 4
            if tag & 7 == _VARINT:
                values.append(number)
            else:
                values.append(data[position : position + number])
                position += number

    def all(self, number: int) -> list[Any]:
        return self.fields.get(number, [])

    def integer(self, number: int) -> int:
        return int(self.fields.get(number, [0])[-1])

    def text(self, number: int) -> str:
        return bytes(self.fields.get(number, [b""])[-1]).decode()

    def texts(self, number: int) -> list[str]:
        return [data.decode() for data in self.all(number)]

    def entries(self, number: int) -> dict[str, bytes]:
        """A map field from strings to strings or serialized messages."""
        return {it.text(1): b"".join(it.all(2)) for it in self.children(number)}

    def child(self, number: int) -> Message:
        return Message(b"".join(self.all(number)))

    def children(self, number: int) -> list[Message]:
        return [Message(data) for data in self.all(number)]

    def mapping(self, number: int) -> dict[str, Message]:
        """A map field from strings to messages, sorted by key."""
        return {key: Message(it) for key, it in sorted(self.entries(number).items())}
