"""The model as JSON, and back."""

import base64
import json
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

from bindgen.diagnostics import Location, error
from bindgen.files import read_json
from bindgen.model.exports import Export, Layout, Port, Signature
from bindgen.model.facts import Behaviour, Formula, FunctionUse, Gradient, Part, PartKind, Resource
from bindgen.model.ops import (
    Arg,
    Attr,
    Deprecation,
    Endpoint,
    Length,
    LengthKind,
    Model,
    Op,
    Role,
    ShapeKind,
    ShapeRule,
    Visibility,
)
from bindgen.model.values import AttrKind, DType, FuncValue, Scalar, Shape, TensorValue

Record = TypeVar("Record")

#: Format 1 had only ops, and those had no facts.
FORMAT = 2
_PLACES = ("location", "origins")


def encode_model(
    ops: Iterable[Op], with_locations: bool = False, exports: Iterable[Export] = ()
) -> str:
    """Locations are left out by default, since they differ between equal models."""
    left_out = () if with_locations else _PLACES

    def entry(record: Op | Export) -> dict[str, object]:
        return {k: _encode(v) for k, v in record._asdict().items() if k not in left_out}

    content = {"format": FORMAT, "ops": list(map(entry, ops)), "models": list(map(entry, exports))}
    return json.dumps(content, indent=2)


def _encode(value: Any) -> object:
    if value is None or type(value) in (str, bool, int):
        return value
    match value:
        case tuple() if hasattr(value, "_fields"):
            return dict(zip(value._fields, map(_encode, value), strict=True))
        case tuple():
            return list(map(_encode, value))
        case DType():
            return value.label
        case float():
            return value if math.isfinite(value) else repr(value)
        case bytes():
            text = value.decode(errors="replace")
            return text if text.encode() == value else {"base64": base64.b64encode(value).decode()}
        case Shape(dims):
            return {"dims": dims}
        case FuncValue(name):
            return {"name": name}
        case Formula(name, text):
            return {"name": name, "text": text}
        case TensorValue(dtype, dims, content, strings):
            data = base64.b64encode(content).decode()
            return {"dtype": dtype.label, "dims": dims, "base64": data, "strings": _encode(strings)}
        case _:
            return value.value


def read_saved(path: str) -> dict[str, Any]:
    return read_json(path, "a saved model JSON", "ops", FORMAT)


@contextmanager
def blamed_on_file(path: str) -> Iterator[None]:
    """Reports what goes wrong in decoding JSON as damage to it."""
    try:
        yield
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError) as cause:
        message = f"this model is damaged: {type(cause).__name__}: {cause}"
        hint = "save it anew with `bindgen ir`"
        raise error("invalid-value", Location(path, 1), message, hint) from cause


def decode_model(saved: dict[str, Any], path: str) -> Model:
    """A model that `bindgen ir` saved, in any format."""
    with blamed_on_file(path):
        ops = {op.name: op for op in (_op(entry, path) for entry in saved["ops"])}
        for op in ops.values():
            _check(op)
        exports = tuple(_export(entry, path) for entry in saved.get("models", ()))
    # A saved selection may lack the replacement of one of its ops.
    whole = (op if op.replacement in ops else op._replace(replacement=None) for op in ops.values())
    return Model(tuple(sorted(whole, key=lambda op: op.name)), exports=exports)


def _check(op: Op) -> None:
    """Raises unless each plain field has its type, and each name leads to a member."""
    deprecations = filter(None, (op.deprecation, op.removal))
    formulas = (*op.examples, *op.behaviour.requires, *filter(None, [op.operator]))
    formulas += op.gradient.formulas + op.gradient.lets if op.gradient else ()
    for record in (op, *op.members, *op.endpoints, *op.aliases, *deprecations, *formulas):
        checked(record)
    inputs, attrs = {arg.name for arg in op.inputs}, {attr.name for attr in op.attrs}
    sources = {name for attr in op.attrs for name in attr.inferred_from}
    if sorted(op.call_order) != sorted(inputs) or not sources <= inputs:
        raise ValueError(f"{op.name} names an input that it lacks")
    if any(attr.default is None for attr in op.attrs_with(Role.OPTIONAL)):
        raise ValueError(f"an optional attr of {op.name} has no default")
    for arg in op.inputs + op.outputs:
        named = set(filter(None, (arg.type_attr, arg.type_list_attr, arg.number_attr)))
        if not named <= attrs or not (arg.dtype or arg.type_attr or arg.type_list_attr):
            raise ValueError(f"{arg.name} of {op.name} has no type, or names an unknown attr")


def checked(record: Record) -> Record:
    """Raises unless each field that holds one plain value has its type."""
    record_type: type = type(record)
    for field, kind in _plain_fields(record_type):
        if not isinstance(getattr(record, field), kind):
            raise TypeError(f"the field {field} of {record_type.__name__} has the wrong type")
    return record


@cache
def _plain_fields(record: type) -> list[tuple[str, Any]]:
    plain = (str, bool, int, str | None, int | None)
    return [(field, kind) for field, kind in record.__annotations__.items() if kind in plain]


def _op(op: dict[str, Any], path: str) -> Op:
    rules = op["shape_rules"]
    decoded: dict[str, Any] = {
        "visibility": Visibility(op["visibility"]),
        "call_order": tuple(op["call_order"]),
        "attrs": tuple(map(_attr, op["attrs"])),
        "shape_rules": tuple(
            ShapeRule(ShapeKind(r["kind"]), tuple(r["dims"]), r["input"]) for r in rules
        ),
        "location": Location(path),
        "origins": (),
        **{key: tuple(map(_arg, op[key])) for key in ("inputs", "outputs")},
        **{key: tuple(Endpoint(**e) for e in op[key]) for key in ("endpoints", "aliases")},
        **{key: op[key] and Deprecation(**op[key]) for key in ("deprecation", "removal")},
    }
    return Op(**op | decoded | _facts(op))


def _facts(op: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had none of these."""
    facts: dict[str, Any] = {"examples": _formulas(op.get("examples", ()))}
    if operator := op.get("operator"):
        facts["operator"] = Formula(**operator)
    if gradient := op.get("gradient"):
        formulas, lets = _formulas(gradient["formulas"]), _formulas(gradient["lets"])
        facts["gradient"] = Gradient(formulas, lets, tuple(gradient["ignores"]))
    if behaviour := op.get("behaviour"):
        decoded: dict[str, Any] = {
            **{key: tuple(behaviour[key]) for key in ("overwrites", "lends", "needs_value")},
            "requires": _formulas(behaviour["requires"]),
            "resource": behaviour["resource"] and Resource(**behaviour["resource"]),
            "functions": tuple(map(_function_use, behaviour["functions"])),
        }
        facts["behaviour"] = Behaviour(**behaviour | decoded)
    return facts


def _export(export: dict[str, Any], path: str) -> Export:
    def port(it: dict[str, Any]) -> Port:
        dims = it["shape"]["dims"]
        decoded: dict[str, Any] = {
            "dtype": DType[it["dtype"].upper()],
            "shape": Shape(None if dims is None else tuple(map(int, dims))),
            "layout": Layout(it["layout"]),
        }
        return checked(Port(**it | decoded))

    signatures = tuple(
        checked(
            Signature(it["key"], tuple(map(port, it["inputs"])), tuple(map(port, it["outputs"])))
        )
        for it in export["signatures"]
    )
    tags, ops = (tuple(map(str, export[key])) for key in ("tags", "ops"))
    return checked(Export(export["name"], tags, signatures, ops, Location(path)))


def _formulas(formulas: Iterable[dict[str, Any]]) -> tuple[Formula, ...]:
    return tuple(Formula(**formula) for formula in formulas)


def _function_use(use: dict[str, Any]) -> FunctionUse:
    parts: dict[str, Any] = {
        key: tuple(
            Part(PartKind(it["kind"]), it["name"], it["dtype"] and DType[it["dtype"].upper()])
            for it in use[key]
        )
        for key in ("arguments", "results")
        if use[key] is not None
    }
    return FunctionUse(**use | parts)


def _arg(arg: dict[str, Any]) -> Arg:
    length = arg["length"] and Length(LengthKind(arg["length"]["kind"]), arg["length"]["name"])
    return Arg(**arg)._replace(dtype=arg["dtype"] and DType[arg["dtype"].upper()], length=length)


def _attr(attr: dict[str, Any]) -> Attr:
    kind, default = AttrKind(attr["kind"]), attr["default"]
    if default is not None:
        default = _scalars(default, kind) if attr["is_list"] else _scalar(default, kind)
    decoded: dict[str, Any] = {
        "kind": kind,
        "role": Role(attr["role"]),
        "default": default,
        "allowed": _scalars(attr["allowed"], kind),
        "inferred_from": tuple(attr["inferred_from"]),
    }
    return Attr(**attr | decoded)


def _scalars(values: list[Any], kind: AttrKind) -> tuple[Scalar, ...]:
    return tuple(_scalar(value, kind) for value in values)


def _bytes(value: Any) -> bytes:
    return value.encode() if isinstance(value, str) else base64.b64decode(value["base64"])


def _scalar(value: Any, kind: AttrKind) -> Scalar:
    match kind:
        case AttrKind.STRING:
            return _bytes(value)
        case AttrKind.INT:
            return int(value)
        case AttrKind.FLOAT:
            return float(value)
        case AttrKind.BOOL:
            return bool(value)
        case AttrKind.TYPE:
            return DType[value.upper()]
        case AttrKind.SHAPE:
            return Shape(None if value["dims"] is None else tuple(value["dims"]))
        case AttrKind.FUNC:
            return FuncValue(value["name"])
        case AttrKind.TENSOR:
            dtype, strings = DType[value["dtype"].upper()], tuple(map(_bytes, value["strings"]))
            return TensorValue(dtype, tuple(value["dims"]), _bytes(value), strings)
