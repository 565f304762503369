"""Ops defined in YAML. A definition that passes here is one that TensorFlow will register."""

import math
import re
from collections.abc import Iterator

from bindgen.diagnostics import Location, Problems, error, suggest
from bindgen.model.ops import ShapeKind, ShapeRule
from bindgen.syntax.fields import Fields, located
from bindgen.syntax.schema import message_class
from bindgen.syntax.yaml_nodes import Node, check_format, parse_yaml
from bindgen.tensorflow.fact_keys import FACT_KEYS
from bindgen.tensorflow.lower import Definition
from bindgen.tensorflow.registration import ARG_NAME, is_attr_name
from bindgen.tensorflow.short_forms import parse_arg, parse_attr

FORMAT = 1
_KEYS = ("summary", "description", "inputs", "outputs", "attrs", "docs", "stateful", "shape")
_SAME_AS = re.compile(r"same[_ ]as(?:\s*\(\s*(\w+)\s*\)|\s+(\w+))")
_FIRST_OP = re.compile(r"^ops:(?:[ \t]*+(?:#.*+)?\n)++( *+)", re.MULTILINE)


def least_ops(text: str) -> int:
    """Counts, without parsing, the lines that start an op. It misses ops between braces."""
    first = _FIRST_OP.search(text)
    return len(re.findall(rf"\n{first[1]}(?:[A-Z]|- )", text)) if first else 0


def parse_yaml_ops(path: str, text: str, problems: Problems) -> list[Definition]:
    root = parse_yaml(text, path, problems)
    if "overlay" in root.mapping():
        location = root.mapping()["overlay"].key_location
        raise error("wrong-kind", location, "this file is an overlay", "pass it to --api-defs")
    top = root.fields(("format", "ops"), problems)
    check_format(top, FORMAT)
    definitions = []
    for name, node in top["ops"].named() if "ops" in top else ():
        errors_before = problems.error_count
        with problems:
            definition = _definition(name, node, problems)
            if problems.error_count == errors_before:
                definitions.append(definition)
    return definitions


def _definition(name: str, node: Node, problems: Problems) -> Definition:
    if name.startswith("_"):
        hint = "start it with an upper-case letter"
        raise error("invalid-name", node.key_location, f'"{name}" would be a private op', hint)
    keys = node.fields((*_KEYS, *FACT_KEYS), problems)
    op = located(node.key_location, name=name, attr=[], input_arg=[], output_arg=[])
    errors_before = problems.error_count
    for attr_name, text, location in _declarations(keys.get("attrs")):
        with problems:
            if not is_attr_name(attr_name):
                hint = (
                    "start with a letter, use letters, digits and _, and avoid the names of dtypes"
                )
                raise error("invalid-name", location, f'"{attr_name}" cannot name an attr', hint)
            op["attr"].append(parse_attr(attr_name, text, location))
    # Args and docs that name a faulty attr would only repeat its error.
    if problems.error_count == errors_before:
        _add_args(op, keys, problems)
    rules: tuple[ShapeRule, ...] = ()
    if problems.error_count == errors_before:
        _add_docs(op, keys, problems)
        rules = _shape_rules(op, keys.get("shape"), problems)
    op["is_stateful"] = "stateful" in keys and keys["stateful"].flag()
    facts = {key: node for key, node in keys.items() if key in FACT_KEYS}
    return Definition(message_class("OpDef")(**op), op, rules, facts=facts)


def _declarations(group: Node | None) -> Iterator[tuple[str, str, Location]]:
    """Each `name: text`, whether YAML read it as one string or as a key and a value."""
    for item in group.items() if group else ():
        if isinstance(item.value, str):
            name, _, text = item.value.partition(":")
            yield name.strip(), text.strip(), item.location
        else:
            for name, node in item.mapping().items():
                yield name, (node.flow_text or node.text()).strip(), node.key_location


def _add_args(op: Fields, keys: dict[str, Node], problems: Problems) -> None:
    attrs = {attr["name"]: attr for attr in op["attr"]}
    attr_types = {name: attr["type"] for name, attr in attrs.items()}
    for key, field in (("inputs", "input_arg"), ("outputs", "output_arg")):
        for name, text, location in _declarations(keys.get(key)):
            with problems:
                if not ARG_NAME.fullmatch(name):
                    hint = "use lower-case letters, digits and _, and start with a letter"
                    raise error("invalid-name", location, f'"{name}" cannot name an arg', hint)
                arg = parse_arg(name, text, attr_types, location)
                op[field].append(arg)
                if counter := attrs.get(arg["number_attr"] or arg.get("type_list_attr")):
                    _bound_length(counter)


def _bound_length(attr: Fields) -> None:
    """As in REGISTER_OP, a list has at least one tensor unless its attr says otherwise."""
    attr["has_minimum"] = True
    if attr.setdefault("minimum", 1) < 0:
        message = f'"{attr["name"]}" is the length of a list, so it cannot be negative'
        raise error("invalid-attr", attr.at(), message, "write `>= 0`")


def _add_docs(op: Fields, keys: dict[str, Node], problems: Problems) -> None:
    for key in ("summary", "description"):
        if key in keys:
            op[key] = keys[key].text().strip()
    members = {m["name"]: m for m in (*op["input_arg"], *op["output_arg"], *op["attr"])}
    for name, node in keys["docs"].mapping().items() if "docs" in keys else ():
        if name in members:
            members[name]["description"] = node.text().strip()
        else:
            message = f'{op["name"]} has no arg or attr "{name}"'
            problems.error("unknown-arg", node.key_location, message, suggest(name, members))


def _shape_rules(op: Fields, node: Node | None, problems: Problems) -> tuple[ShapeRule, ...]:
    outputs = [arg["name"] for arg in op["output_arg"]]
    if node and isinstance(node.value, dict):
        given = node.fields(outputs, problems)
    else:
        given = dict.fromkeys(outputs, node) if node else {}
    return tuple(
        _shape_rule(op, given[name]) if name in given else ShapeRule(ShapeKind.UNKNOWN)
        for name in outputs
    )


def _shape_rule(op: Fields, node: Node) -> ShapeRule:
    if isinstance(node.value, list):
        dims = tuple(item.integer() for item in node.value)
        if len(dims) > 32 or min(dims, default=0) < 0 or math.prod(filter(None, dims)) >= 2**63:
            raise node.invalid("this is no fixed shape", "list up to 32 sizes, each 0 or more")
        return ShapeRule(ShapeKind.FIXED, dims)
    if node.value == "scalar":
        return ShapeRule(ShapeKind.FIXED)
    if node.value == "unknown":
        return ShapeRule(ShapeKind.UNKNOWN)
    match = _SAME_AS.fullmatch(node.text())
    if not match:
        hint = "write same_as(INPUT), scalar, unknown, or sizes such as [2, 3]"
        raise node.invalid(f'"{node.value}" is not a shape rule', hint)
    name, inputs = match[1] or match[2], [arg["name"] for arg in op["input_arg"]]
    if name not in inputs:
        message = f'{op["name"]} has no input "{name}"'
        raise error("unknown-arg", node.location, message, suggest(name, inputs))
    return ShapeRule(ShapeKind.SAME_AS, input=name)
