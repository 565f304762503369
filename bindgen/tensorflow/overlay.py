"""A YAML overlay: an ApiDef layer that is pleasant to write by hand."""

import math
from functools import partial

from bindgen.diagnostics import Problems, error, suggest
from bindgen.model.rules.routines import Helper
from bindgen.model.values import AttrKind
from bindgen.syntax.fields import Fields, located
from bindgen.syntax.literals import to_float32
from bindgen.syntax.schema import ENUMS
from bindgen.syntax.yaml_nodes import Node, check_format, parse_yaml
from bindgen.tensorflow.attr_values import VALUE_FIELDS, BadValue
from bindgen.tensorflow.fact_keys import FACT_KEYS, read_helpers
from bindgen.tensorflow.short_forms import DTYPE_NAMES, parse_default

FORMAT = 1
_TEXTS = ("summary", "description", "description_prefix", "description_suffix")
_GROUPS = {"inputs": "in_arg", "outputs": "out_arg", "attrs": "attr"}
_KEYS = {"visibility", "endpoints", "arg_order", "deprecated", "deprecation_version"}
_KEYS |= {*_TEXTS, *_GROUPS, *FACT_KEYS}


def parse_overlay(
    text: str, path: str, helpers: dict[str, Helper], problems: Problems
) -> list[Fields]:
    """Adds the file's helpers to `helpers`. An ApiDef's facts are under its key `facts`."""
    root = parse_yaml(text, path, problems)
    if "ops" in root.mapping():
        hint = "pass op definitions to --ops; an overlay lists its ops under `overlay`"
        location = root.mapping()["ops"].key_location
        raise error("wrong-kind", location, "this file defines ops, and is no overlay", hint)
    top = root.fields(("format", "overlay", "helpers"), problems)
    check_format(top, FORMAT)
    helpers |= read_helpers(top["helpers"], problems) if "helpers" in top else {}
    api_defs = []
    for name, node in top["overlay"].named() if "overlay" in top else ():
        with problems:
            api_defs.append(_api_def(name, node, problems))
    return api_defs


def _api_def(name: str, entry: Node, problems: Problems) -> Fields:
    api_def = located(entry.key_location, graph_op_name=name)
    for key, node in entry.fields(_KEYS, problems).items():
        if key in FACT_KEYS:
            api_def.setdefault("facts", {})[key] = node
            continue
        field, value = _convert(key, node, problems)
        if field == "endpoint" and not value:
            # An empty list sets nothing in an ApiDef, but here it asks for no aliases.
            value = [located(node.location, name=name)]
        api_def.put(field, value, node.key_location)
    return api_def


def _convert(key: str, node: Node, problems: Problems) -> tuple[str, object]:
    match key:
        case "visibility":
            return key, ENUMS["Visibility"][node.choice(("visible", "hidden", "skip")).upper()]
        case "endpoints":
            return "endpoint", [_endpoint(item, problems) for item in node.items()]
        case "arg_order":
            return key, [item.text() for item in node.items()]
        case "deprecated":
            flag = node.as_flag()
            return ("deprecation_message", node.text()) if flag is None else (key, flag)
        case "deprecation_version":
            return key, node.integer()
        case "inputs" | "outputs" | "attrs":
            keys = ("rename", "description", *(["default"] if key == "attrs" else []))
            return _GROUPS[key], [
                _member(name, member, member.fields(keys, problems))
                for name, member in node.named()
            ]
        case _:
            return key, node.text().rstrip("\n")


def _endpoint(node: Node, problems: Problems) -> Fields:
    if isinstance(node.value, str):
        return located(node.location, name=node.value)
    keys = node.fields(("name", "deprecated"), problems)
    return located(
        node.location,
        name=keys["name"].text() if "name" in keys else "",
        deprecated="deprecated" in keys and keys["deprecated"].flag(),
    )


def _member(name: str, entry: Node, keys: dict[str, Node]) -> Fields:
    member = located(entry.key_location, name=name)
    for key, node in keys.items():
        if key == "default":
            member.put("default_value", partial(_attr_value, node), node.key_location)
        else:
            field = "rename_to" if key == "rename" else key
            member.put(field, node.text().rstrip("\n"), node.key_location)
    return member


def _attr_value(node: Node, kind: AttrKind, is_list: bool) -> dict[str, object]:
    if is_list:
        return {"list": {VALUE_FIELDS[kind]: [_scalar(item, kind) for item in node.items()]}}
    return {VALUE_FIELDS[kind]: _scalar(node, kind)}


def _scalar(node: Node, kind: AttrKind) -> object:
    match kind:
        case AttrKind.STRING:
            return node.content()
        case AttrKind.BOOL:
            return node.flag()
        case AttrKind.INT:
            if not -(2**63) <= (whole := node.integer()) < 2**63:
                raise BadValue(f"is {whole}, which does not fit 64 bits")
            return whole
        case AttrKind.FLOAT:
            if math.isfinite(real := node.real()) and math.isinf(to_float32(real)):
                raise BadValue(f"is {real}, which does not fit a 32-bit float")
            return real
        case AttrKind.TYPE:
            if node.text() not in DTYPE_NAMES:
                raise node.invalid(f'"{node.value}" is no dtype', suggest(node.text(), DTYPE_NAMES))
            return DTYPE_NAMES[node.text()].value
        case AttrKind.SHAPE:
            if node.value == "unknown":
                return {"unknown_rank": True}
            return {"dim": [{"size": _scalar(item, AttrKind.INT)} for item in node.items()]}
        case AttrKind.FUNC:
            return {"name": node.text()}
        case AttrKind.TENSOR:
            return parse_default(node.flow_text or node.text(), kind, False, node.location)[
                "tensor"
            ]
