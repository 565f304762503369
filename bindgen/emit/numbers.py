"""The limits and protobuf field numbers that runtimes need."""

from bindgen.emit.casing import upper_snake
from bindgen.syntax.schema import MESSAGES
from bindgen_specs.constants import LIMITS


def field_numbers() -> dict[str, dict[str, int]]:
    """By message and field, as in `field_numbers()["OpDef"]["input_arg"]`."""
    return {
        name: {key: it.number for key, it in fields.items()} for name, fields in MESSAGES.items()
    }


def named_numbers(*messages: str) -> dict[str, int]:
    """The limits, such as `MAX_RANK`, and these messages' fields, such as `ATTR_VALUE_LIST`."""
    fields = {f"{it} {key}": n for it in messages for key, n in field_numbers()[it].items()}
    return {upper_snake(name): number for name, number in (LIMITS | fields).items()}
