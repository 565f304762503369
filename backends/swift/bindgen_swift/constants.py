"""The numbers that the runtime shares with the model: dtypes, codes, limits and protobuf fields."""

import re
from collections.abc import Iterable

from bindgen.backend import (
    LIBRARY_NAMES,
    LIMITS,
    TENSORFLOW_VERSION,
    DType,
    ErrorCode,
    camel,
    field_numbers,
)
from bindgen_swift.literals import literal
from bindgen_swift.names import KEYWORDS
from bindgen_swift.scalars import DATA_TYPES, SCALARS

_FIELD = re.compile(r"Field\.(\w+)\.(\w+)")


def template_values(runtime: Iterable[str]) -> dict[str, object]:
    """Of the protobuf fields, only those that the runtime mentions are declared."""
    mentioned = {pair for text in runtime for pair in _FIELD.findall(text)}
    fields = {
        message: used
        for message, numbers in field_numbers().items()
        if (used := {_member(k): v for k, v in numbers.items() if (message, camel(k)) in mentioned})
    }
    families: dict[str, list[str]] = {}
    for dtype in DType:
        families.setdefault(dtype.family, []).append(DATA_TYPES[dtype])
    return {
        "version": TENSORFLOW_VERSION,
        "library_names": literal(tuple(name.encode() for name in LIBRARY_NAMES)),
        "dtypes": [(dtype, DATA_TYPES[dtype], SCALARS[dtype]) for dtype in DType],
        "raw_values": {dtype: raw for dtype in DType if (raw := _raw_value(dtype))},
        "families": families,
        "carriers": [DATA_TYPES[dtype] for dtype in DType if dtype.carries_gradient],
        "codes": {_member(code.name.lower()): code.value for code in ErrorCode if code},
        "limits": {camel(name): literal(value) for name, value in LIMITS.items()},
        "fields": fields,
    }


def _member(name: str) -> str:
    return f"`{name}`" if name in KEYWORDS else camel(name)


def _raw_value(dtype: DType) -> str | None:
    """The integer that holds an element which Swift has no arithmetic for."""
    if dtype.family == "quantized":
        return SCALARS[dtype][1:]
    is_narrow = dtype.size == 1 and dtype not in (DType.BOOL, DType.INT8, DType.UINT8)
    return "UInt8" if is_narrow else None
