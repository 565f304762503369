"""Reads and checks the overlay keys that state an op's behaviour, gradient and operator."""

import ast
import re
from collections.abc import Collection, Iterable, Mapping

from bindgen.diagnostics import Problems, error, suggest
from bindgen.model.facts import Formula, FunctionUse, Gradient, Part, PartKind, Resource
from bindgen.model.ops import Arg, Op
from bindgen.model.rules.book import OPERATORS
from bindgen.model.rules.routines import Helper, may_have_gradient
from bindgen.model.rules.syntax import CONSTANTS, invalid_rule, parse_expression
from bindgen.model.values import AttrKind, DType
from bindgen.syntax.yaml_nodes import Node

FACT_KEYS = (
    *("category", "examples", "gradient", "operator", "overwrites", "lends", "needs_value"),
    *("requires", "resource", "functions", "blocks", "reads_only", "control_flow"),
)
_HELPER = re.compile(r"([a-z]\w*)\(\s*((?:[a-z]\w*(?:,\s*[a-z]\w*)*)?)\s*\)", re.ASCII)
_CATEGORY = re.compile(r"[a-z][a-z0-9_-]{0,39}")


def with_fact(op: Op, key: str, node: Node, problems: Problems) -> Op:
    """Raises unless the value suits this op. Formulas are checked when they are lowered."""
    behaviour = op.behaviour
    match key:
        case "category":
            if not _CATEGORY.fullmatch(node.text()):
                raise node.invalid("this cannot name a category", "write one lower-case word")
            return op._replace(category=node.text())
        case "examples":
            return op._replace(examples=tuple(_formula(op.name, it) for it in node.items()))
        case "gradient":
            gradient = _gradient(op, node)
            return op._replace(gradient=gradient, stops_gradient=gradient is None)
        case "operator":
            return op._replace(operator=_operator(op, node))
        case "overwrites":
            behaviour = behaviour._replace(overwrites=_args(op, node, op.inputs, "input"))
        case "lends":
            behaviour = behaviour._replace(lends=_args(op, node, op.outputs, "output"))
        case "needs_value":
            handles = [arg for arg in op.inputs if arg.dtype is DType.RESOURCE]
            behaviour = behaviour._replace(needs_value=_args(op, node, handles, "resource input"))
        case "requires":
            behaviour = behaviour._replace(requires=tuple(_formula("", it) for it in node.items()))
        case "resource":
            return _with_resource(op, node.fields(("name_attr", *Resource._fields), problems))
        case "functions":
            uses = (_function(op, name, it, problems) for name, it in node.mapping().items())
            behaviour = behaviour._replace(functions=tuple(uses))
        case "blocks":
            behaviour = behaviour._replace(blocks=node.flag())
        case "reads_only":
            behaviour = behaviour._replace(reads_only=node.flag())
        case "control_flow":
            behaviour = behaviour._replace(is_control_flow=node.flag())
    return op._replace(behaviour=behaviour)


def read_helpers(node: Node, problems: Problems) -> dict[str, Helper]:
    helpers = {}
    for heading, body in node.mapping().items():
        with problems:
            if not (match := _HELPER.fullmatch(heading)):
                hint = "write its name and parameters in lower case, as in square(x)"
                raise invalid_rule(body.key_location, f'"{heading}" cannot name a helper', hint)
            parameters = tuple(re.findall(r"\w+", match[2]))
            helpers[match[1]] = Helper(parameters, _formula(match[1], body))
    return helpers


def _formula(name: str, node: Node) -> Formula:
    """YAML takes a formula that starts with a bracket for a list, so its source is used."""
    return Formula(name, (node.flow_text or node.text()).strip(), node.location)


def _member(op: Op, node: Node, name: str, known: Collection[str], noun: str) -> str:
    if name not in known:
        code = "unknown-attr" if "attr" in noun else "unknown-arg"
        raise error(code, node.location, f'{op.name} has no {noun} "{name}"', suggest(name, known))
    return name


def _args(op: Op, node: Node, args: Iterable[Arg], noun: str) -> tuple[str, ...]:
    names = [arg.name for arg in args]
    return tuple(_member(op, item, item.text(), names, noun) for item in node.items())


def _gradient(op: Op, node: Node) -> Gradient | None:
    if node.value == "none":
        return None
    entries, inputs = dict(node.mapping()), [arg.name for arg in op.inputs]
    extras = {key: entries.pop(key) for key in ("let", "ignores") if key in entries.keys() - inputs}
    for name, entry in entries.items():
        _member(op, entry, name, inputs, "input")
    for arg in op.inputs:
        if arg.name not in entries and may_have_gradient(op, arg):
            message = f'the gradient of {op.name} says nothing of the input "{arg.name}"'
            raise invalid_rule(node.location, message, f"add a formula, or `{arg.name}: none`")
    formulas = [_formula(name, entry) for name, entry in entries.items() if entry.value != "none"]
    lets = extras["let"].mapping() if "let" in extras else {}
    ignores = extras["ignores"].items() if "ignores" in extras else ()
    gradient = Gradient(
        tuple(formulas),
        tuple(_formula(name, entry) for name, entry in lets.items()),
        tuple(item.text() for item in ignores),
    )
    return gradient if formulas else None


def operator_symbol(node: Node) -> str:
    return next(iter(node.value), "") if isinstance(node.value, dict) else node.text()


def _operator(op: Op, node: Node) -> Formula:
    symbol = operator_symbol(node)
    if symbol not in OPERATORS:
        raise node.invalid(f'"{symbol}" is no operator', f"choose from: {' '.join(OPERATORS)}")
    if [arg.is_list for arg in op.inputs] != [False] * OPERATORS[symbol][1]:
        hint = f"choose an op that takes {OPERATORS[symbol][1]} tensors"
        raise node.invalid(f"{op.name} cannot stand for {symbol}", hint)
    if isinstance(node.value, dict):
        return _formula(symbol, node.value[symbol])
    return Formula(symbol, f"{op.name}({', '.join(it.name for it in op.inputs)})", node.location)


def _with_resource(op: Op, keys: dict[str, Node]) -> Op:
    if node := keys.pop("name_attr", None):
        strings = [it.name for it in op.attrs if it.kind is AttrKind.STRING and not it.is_list]
        op = op._replace(resource_name_attr=_member(op, node, node.text(), strings, "string attr"))
    for count, node in enumerate(keys.values()):
        if count or not any(arg.dtype is DType.RESOURCE for arg in op.outputs):
            hint = f"give one of {', '.join(Resource._fields)}, for an op with a resource output"
            raise node.invalid(f"{op.name} cannot have this", hint)
    resource = Resource(**{key: node.text() for key, node in keys.items()}) if keys else None
    return op._replace(behaviour=op.behaviour._replace(resource=resource))


def _function(op: Op, attr: str, node: Node, problems: Problems) -> FunctionUse:
    _member(op, node, attr, _attrs(op, AttrKind.FUNC), "function attr")
    keys = node.fields(FunctionUse._fields[1:], problems)
    mixed = [arg for arg in op.inputs if arg.type_list_attr]
    captures = shapes = None
    if found := keys.get("captures"):
        captures = _member(
            op, found, found.text(), [it.name for it in mixed], "list of mixed types"
        )
    if found := keys.get("result_shapes"):
        shapes = _member(op, found, found.text(), _attrs(op, AttrKind.SHAPE), "shape attr")
    arguments, results = (
        tuple(_part(op, item) for item in keys[key].items()) if key in keys else None
        for key in ("arguments", "results")
    )
    returns_captures = "returns_captures" in keys and keys["returns_captures"].flag()
    return FunctionUse(attr, arguments, results, captures, returns_captures, shapes)


def _attrs(op: Op, kind: AttrKind) -> list[str]:
    return [attr.name for attr in op.attrs if attr.kind is kind]


def _part(op: Op, node: Node) -> Part:
    inputs, types = [arg.name for arg in op.inputs], _attrs(op, AttrKind.TYPE)
    known: Mapping[str, tuple[list[str], str]] = {
        **dict.fromkeys(("unshaped", "rows", "elements"), (inputs, "input")),
        **dict.fromkeys(("types", "dataset"), (types, "type attr")),
        "results": (_attrs(op, AttrKind.FUNC), "function attr"),
    }
    match parse_expression(_formula("", node)):
        case ast.Name(name) if name not in inputs and isinstance(
            dtype := CONSTANTS.get(name), DType
        ):
            return Part(PartKind.SCALAR, dtype=dtype)
        case ast.Name(name):
            return Part(PartKind.INPUT, _member(op, node, name, inputs, "input"))
        case ast.Call(ast.Name(kind), [ast.Name(name)], []) if kind in known:
            return Part(PartKind(kind), _member(op, node, name, *known[kind]))
    hint = f"write an input, a dtype, or one of {', '.join(f'{it}(...)' for it in known)}"
    raise node.invalid("this names no arguments or results", hint)
