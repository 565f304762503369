"""The numbers that all runtimes share, as Go declarations."""

import re
from collections.abc import Iterable, Iterator

from bindgen.backend import (
    LIMITS,
    OLDEST_TENSORFLOW,
    TENSORFLOW_VERSION,
    Context,
    DType,
    ErrorCode,
    field_numbers,
    pascal,
)
from bindgen_go.literals import dtype_name, element_type

_FIELD = re.compile(r"field\.([A-Z]\w+)")


def constant_files(context: Context, runtime: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each file's path in package tensorflow, and its text."""
    source = context.render(
        "constants.go.mako",
        version=TENSORFLOW_VERSION,
        oldest=OLDEST_TENSORFLOW,
        dtypes=_aligned((dtype_name(it), f"DataType = {it.value}") for it in DType),
        infos=[_info(it) for it in DType],
        codes=_aligned((_code_name(it), f"Code = {it.value}") for it in ErrorCode),
        code_names=[_code_words(it) for it in ErrorCode],
    )
    yield "constants.go", source
    mentioned = {name for text in runtime for name in _FIELD.findall(text)}
    fields = {
        name: number
        for message, numbers in field_numbers().items()
        for key, number in numbers.items()
        if (name := message + pascal(key)) in mentioned
    }
    limits = {pascal(name): value for name, value in LIMITS.items()}
    for package, about, numbers in (
        ("field", "the field numbers of TensorFlow's protocol buffer messages", fields),
        ("limit", "TensorFlow's limits and the SDK's own", limits),
    ):
        lines = _aligned((name, f"= {number}") for name, number in numbers.items())
        source = context.render("numbers.go.mako", package=package, about=about, lines=lines)
        yield f"internal/{package}/{package}.go", source


def _aligned(rows: Iterable[tuple[str, str]]) -> list[str]:
    table = dict(rows)
    width = max(map(len, table))
    return [f"{name:{width}} {rest}" for name, rest in table.items()]


def _info(dtype: DType) -> str:
    element = element_type(dtype).removeprefix("tf.")
    reflected = f"typeFor[{element}]()" if element else "nil"
    carries = str(dtype.carries_gradient).lower()
    return f'{{{dtype_name(dtype)}, "{dtype.label}", {dtype.size}, {reflected}, {carries}}}'


def _code_words(code: ErrorCode) -> str:
    return code.name.lower().replace("_", " ").replace("cancelled", "canceled")


def _code_name(code: ErrorCode) -> str:
    return "OK" if code is ErrorCode.OK else pascal(_code_words(code))
