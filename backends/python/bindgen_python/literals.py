"""Values and types as Python source."""

import math
from collections.abc import Iterable
from functools import cache, lru_cache

from bindgen.backend import Attr, AttrKind, DType, FuncValue, Scalar, Shape, TensorValue

_DTYPE_NAMES = {DType.FLOAT: "FLOAT32", DType.DOUBLE: "FLOAT64", DType.HALF: "FLOAT16"}
_ANNOTATIONS = {
    AttrKind.STRING: "str | bytes",
    AttrKind.INT: "int",
    AttrKind.FLOAT: "float",
    AttrKind.BOOL: "bool",
    AttrKind.TYPE: "DTypeLike",
    AttrKind.SHAPE: "ShapeLike",
    AttrKind.TENSOR: "TensorLike",
    AttrKind.FUNC: "FunctionLike",
}
_DEFAULT_TYPES = {AttrKind.TYPE: ["DType"], AttrKind.TENSOR: ["DType", "TensorLiteral"]}


def _quote(escaped: str, prefix: str = "") -> str:
    # The formatter takes the quotes that need fewer escapes.
    mark = "'" if escaped.count('"') > escaped.count("'") else '"'
    return prefix + mark + escaped.replace(mark, "\\" + mark) + mark


def _backslash(text: str) -> str:
    # In a string with U+FFFD, mypy's parser crashes on a backslash before a plain "u".
    return "\\x5c" if "\ufffd" in text else "\\\\"


@lru_cache(maxsize=1 << 13)
def string(text: str) -> str:
    parts = [part.encode("unicode_escape").decode("ascii") for part in text.split("\\")]
    return _quote(_backslash(text).join(parts))


def byte_string(content: bytes) -> str:
    return _quote(content.decode("latin-1").encode("unicode_escape").decode("ascii"), "b")


def dtype_name(dtype: DType) -> str:
    return _DTYPE_NAMES.get(dtype, dtype.name)


@cache
def dtype_names(dtypes: tuple[Scalar, ...]) -> str:
    """The `allowed` string of an inferred type."""
    return " ".join([dtype_name(it).lower() for it in dtypes if isinstance(it, DType)])


def flat_tuple(items: list[str]) -> str:
    return f"({items[0]},)" if len(items) == 1 else f"({', '.join(items)})"


def scalar(value: Scalar) -> str:
    match value:
        case DType():
            return f"DType.{dtype_name(value)}"
        case bytes():
            try:
                return string(value.decode())
            except UnicodeDecodeError:
                return byte_string(value)
        case float():
            return repr(value).replace("+", "") if math.isfinite(value) else f'float("{value}")'
        case Shape(dims):
            return "None" if dims is None else flat_tuple(list(map(str, dims)))
        case FuncValue(name):
            return string(name) if name else "None"
        case TensorValue(dtype, dims, content, strings):
            is_text = dtype is DType.STRING
            data = flat_tuple(list(map(byte_string, strings))) if is_text else byte_string(content)
            return f"TensorLiteral({scalar(dtype)}, {scalar(Shape(dims))}, {data})"
        case _:
            return repr(value)


def default_items(attr: Attr) -> tuple[Scalar, ...]:
    if attr.default is None:
        return ()
    return attr.default if isinstance(attr.default, tuple) else (attr.default,)


def default(attr: Attr) -> str:
    items = list(map(scalar, default_items(attr)))
    return flat_tuple(items) if attr.is_list else items[0]


def choices(attr: Attr) -> list[str]:
    """The members of an enum's `Literal`. TensorFlow lets a default lie outside them."""
    if attr.kind is not AttrKind.STRING or not attr.allowed:
        return []
    return list(dict.fromkeys(map(scalar, attr.allowed + default_items(attr))))


def annotation(attr: Attr, members: list[str]) -> str:
    element = f"Literal[{', '.join(members)}]" if members else _ANNOTATIONS[attr.kind]
    if defaults := default_items(attr):
        if attr.kind is AttrKind.TENSOR:
            element += " | TensorLiteral"
        elif FuncValue("") in defaults:
            element += " | None"
    return f"Sequence[{element}]" if attr.is_list else element


def imports(attr: Attr) -> list[str]:
    """The names that an attr's annotation and default need."""
    names = ["Sequence"] if attr.is_list else []
    if _ANNOTATIONS[attr.kind][0].isupper():
        names.append(_ANNOTATIONS[attr.kind])
    if attr.kind is AttrKind.STRING and attr.allowed:
        names.append("Literal")
    if attr.kind in _DEFAULT_TYPES and default_items(attr):
        names += _DEFAULT_TYPES[attr.kind]
    return names


def doc_section(title: str, entries: Iterable[tuple[str, str]]) -> str:
    lines = [
        f"    {name}: " + text.replace("\n", "\n        ").replace("\n        \n", "\n\n")
        for name, text in entries
    ]
    return "\n".join((f"{title}:", *lines))


def docstring(text: str, margin: str = "    ") -> str:
    """A docstring, from clean text of more than one line."""
    prefix = ""
    is_plain = text.replace("\n", "").isprintable() and "\ufffd" not in text
    if '"""' in text or text[0] == '"' or not is_plain:
        text = text.replace("\\", _backslash(text)).replace('"', '\\"')
        text = "".join([c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text])
    elif "\\" in text:
        prefix = "r"
    body = text.replace("\n", f"\n{margin}").replace(f"\n{margin}\n", "\n\n")
    return f'{prefix}"""{body}\n{margin}"""'
