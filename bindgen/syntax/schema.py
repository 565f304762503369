"""TensorFlow's messages in a private pool, as generated `_pb2` files would clash with its own."""

from functools import cache
from typing import Any, NamedTuple, TypeAlias

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from google.protobuf.message import DecodeError

from bindgen.diagnostics import Location, error
from bindgen.model.values import DType
from bindgen_specs import schemas
from bindgen_specs.constants import LIMITS

#: Message classes are made at run time, so a type checker cannot know their fields.
Proto: TypeAlias = Any

REF_OFFSET = LIMITS["ref_offset"]
ENUMS = {
    **schemas.ENUMS,
    "DataType": {
        "DT_INVALID": 0,
        **{f"DT_{dtype.name}": dtype.value for dtype in DType},
        **{f"DT_{dtype.name}_REF": dtype.value + REF_OFFSET for dtype in DType},
    },
}


class Field(NamedTuple):
    type: str
    number: int
    is_repeated: bool
    is_message: bool
    is_text: bool = False  # a single string


def _field(declaration: str) -> tuple[str, Field]:
    *label, kind, name, number = declaration.split()
    is_text = kind == "string" and not label
    return name, Field(kind, int(number), bool(label), kind in schemas.MESSAGES, is_text)


MESSAGES = {name: dict(map(_field, fields)) for name, fields in schemas.MESSAGES.items()}


@cache
def _pool() -> descriptor_pool.DescriptorPool:
    file: Proto = descriptor_pb2.FileDescriptorProto(name="bindgen.proto", syntax="proto3")
    for name, values in ENUMS.items():
        file.enum_type.add(name=name, value=[{"name": k, "number": v} for k, v in values.items()])
    for name, fields in MESSAGES.items():
        oneof = schemas.ONEOFS.get(name, set())
        message = file.message_type.add(name=name, oneof_decl=[{"name": "value"}] * bool(oneof))
        for field_name, field in fields.items():
            is_named = field.is_message or field.type in ENUMS
            kind = "message" if field.is_message else "enum" if is_named else field.type
            message.field.add(
                name=field_name,
                number=field.number,
                label="LABEL_REPEATED" if field.is_repeated else "LABEL_OPTIONAL",
                type=f"TYPE_{kind.upper()}",
                type_name=f".{field.type}" if is_named else None,
                oneof_index=0 if field_name in oneof else None,
            )
    pool = descriptor_pool.DescriptorPool()
    pool.AddSerializedFile(file.SerializeToString())
    return pool


@cache
def message_class(name: str) -> Proto:
    return message_factory.GetMessageClass(_pool().FindMessageTypeByName(name))


def parse_binary(name: str, content: bytes, path: str) -> Proto:
    try:
        return message_class(name).FromString(content)
    except DecodeError as cause:
        message = f"this is not a binary {name}, or it is cut short"
        hint = "if the file is text, give it the suffix .pbtxt"
        raise error("wrong-kind", Location(path), message, hint) from cause
