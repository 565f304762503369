"""The one-line arg and attr declarations that TensorFlow's REGISTER_OP takes."""

import re
from collections.abc import Mapping

from bindgen.diagnostics import BindgenError, Location, Problems, error, suggest
from bindgen.model.values import AttrKind, DType
from bindgen.syntax.fields import Fields, located
from bindgen.syntax.textproto import parse_text
from bindgen.tensorflow.attr_values import VALUE_FIELDS, type_name

DTYPE_NAMES = {
    **{dtype.label: dtype for dtype in DType},
    **{f"DT_{dtype.name}": dtype for dtype in DType},
    "float16": DType.HALF,
    "float32": DType.FLOAT,
    "float64": DType.DOUBLE,
}
_REAL = "float double int32 uint8 int16 int8 int64 bfloat16 uint16 half uint32 uint64"
_QUANTIZED = "qint8 quint8 qint32 qint16 quint16"
_DTYPE_SETS = {
    name: [DTYPE_NAMES[label] for label in labels.split()]
    for name, labels in {
        "realnumbertype": _REAL,
        "quantizedtype": _QUANTIZED,
        "numbertype": f"{_REAL} complex64 complex128 {_QUANTIZED}",
    }.items()
}
_KINDS = {kind.value: kind for kind in AttrKind}

_ARG = re.compile(r"(Ref\s*+\(\s*+)?(?:(\w++)\s*+\*\s*+)?(\w++)\s*+(?(1)\))", re.ASCII)
_QUOTED = r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')"""
_ATTR = re.compile(
    rf"""(list\s*+\(\s*+)?(?:(\w++)|\{{((?:{_QUOTED}|[^"'}}])++)\}})\s*+(?(1)\)\s*+)"""
    r"(?:>=\s*+([-+]?\d++)\s*+)?(?:=\s*+(.+))?",
    re.ASCII | re.DOTALL,
)


def _malformed(location: Location, text: str, examples: str) -> BindgenError:
    return error("invalid-spec", location, f'cannot read "{text}"', f"write it like {examples}")


def parse_arg(name: str, text: str, attr_types: Mapping[str, str], location: Location) -> Fields:
    """The ArgDef of `name: text`, such as `x: N * T`."""
    match = _ARG.fullmatch(text)
    if not match:
        raise _malformed(location, text, "`x: float`, `x: T`, `x: N * T` or `x: Ref(T)`")
    reference, count, element = match.groups()
    arg = located(location, name=name, is_ref=bool(reference), number_attr=count or "")
    if element in DTYPE_NAMES:
        arg["type"] = DTYPE_NAMES[element].value
    elif element in attr_types:
        arg["type_list_attr" if attr_types[element] == "list(type)" else "type_attr"] = element
    else:
        choices = [*attr_types, *(dtype.label for dtype in DType)]
        hint = suggest(element, choices, f"declare it under attrs, as `{element}: type`")
        raise error("unknown-attr", location, f'"{element}" is neither a dtype nor an attr', hint)
    return arg


def parse_attr(name: str, text: str, location: Location) -> Fields:
    """The AttrDef of `name: text`, such as `T: {float, int32} = DT_FLOAT`."""
    match = _ATTR.fullmatch(text)
    if not match:
        examples = "`n: int >= 1 = 2`, `T: {float, int32}`, `m: {'a', 'b'} = 'a'` or `l: list(int)`"
        raise _malformed(location, text, examples)
    listed, word, choices, minimum, default = match.groups()
    attr = located(location, name=name)
    if word in _KINDS:
        kind = _KINDS[word]
    elif word and word not in _DTYPE_SETS:
        hint = suggest(word, [*_KINDS, *_DTYPE_SETS])
        raise error("invalid-spec", location, f'"{word}" is not a type of attr', hint)
    elif choices and choices.lstrip().startswith(("'", '"')):
        kind = AttrKind.STRING
        attr["allowed_values"] = parse_default(f"[{choices}]", kind, True, location)
    else:
        kind = AttrKind.TYPE
        attr["allowed_values"] = {"list": {"type": _dtypes(word or choices, location)}}
    attr["type"] = type_name(kind, bool(listed))
    if minimum:
        parsed = parse_default(minimum, AttrKind.INT, False, location)
        attr.update(has_minimum=True, minimum=parsed["i"])
    if default:
        attr["default_value"] = parse_default(default, kind, bool(listed), location)
    return attr


def parse_default(text: str, kind: AttrKind, is_list: bool, location: Location) -> Fields:
    """The AttrValue of a default, which is spelled as in protobuf's text format."""
    if kind is AttrKind.TYPE:
        text = re.sub(r"\w+", _as_dtype_number, text)
    field = VALUE_FIELDS[kind]
    source = f"list {{ {field}: {text}\n}}" if is_list else f"{field}: {text}"
    problems = Problems()
    value = parse_text(source, "AttrValue", location.file, problems, locate=lambda _: location)
    problems.raise_errors()
    if not value:
        raise _malformed(location, text, "one value of the attr's type")
    return value


def _as_dtype_number(word: re.Match[str]) -> str:
    return str(DTYPE_NAMES[word[0]].value) if word[0] in DTYPE_NAMES else word[0]


def _dtypes(text: str, location: Location) -> list[int]:
    dtypes: list[DType] = []
    for word in filter(None, map(str.strip, text.split(","))):
        if word not in _DTYPE_SETS and word not in DTYPE_NAMES:
            hint = suggest(word, DTYPE_NAMES, "put the values of a string attr in quotes")
            raise error("invalid-spec", location, f'"{word}" is not a dtype', hint)
        dtypes += _DTYPE_SETS.get(word) or [DTYPE_NAMES[word]]
    if not dtypes:
        raise _malformed(location, f"{{{text}}}", "`{float, int32}`")
    return [dtype.value for dtype in dict.fromkeys(dtypes)]
