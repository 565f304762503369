"""Protobuf field numbers, for runtimes that read and write TensorFlow's messages themselves."""

from bindgen.syntax.schema import MESSAGES


def field_numbers() -> dict[str, dict[str, int]]:
    """By message and field, as in `field_numbers()["OpDef"]["input_arg"]`."""
    return {
        name: {key: it.number for key, it in fields.items()} for name, fields in MESSAGES.items()
    }
