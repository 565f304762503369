"""The statements of a wrapper. None is overloaded on types, so they are quick to compile."""

from functools import lru_cache

from bindgen.backend import Arg, Attr, AttrKind, Inference, LengthKind
from bindgen_swift.interface import Interface
from bindgen_swift.layout import bracketed
from bindgen_swift.literals import literal
from bindgen_swift.names import VALUES

INDENT = "    "
_LOCALS = {"local call": "call", "local results": "results"}


def statements(interface: Interface, rulebook: str) -> list[str]:
    """`rulebook` is that of an add-on, or empty."""
    op = interface.op
    # Locals are named last, because a parameter's name is a label that callers write.
    call, results = interface.value_scope.assign(VALUES, _LOCALS).values()
    rules = f", rules: .{rulebook}" if rulebook else ""
    lines = [f'{INDENT}let {call} = Call("{op.name}"{rules})']
    lines += [_invoke(f"{call}.input", *_input(interface, arg)) for arg in op.inputs]
    # TensorFlow infers types correctly from single inputs, but not once there is a list.
    has_lists = any(arg.is_list for arg in op.inputs)
    hows = {it.attr.name: it.how for it in interface.plan.inferred}
    for attr in op.attrs:
        if attr.name not in hows or (has_lists and hows[attr.name] is Inference.DTYPE):
            lines.append(_invoke(f"{call}.set", f'"{attr.name}"', *_value(interface, attr)))
    return lines + _run(interface, call, results)


@lru_cache(maxsize=1 << 12)
def _invoke(callee: str, *arguments: str) -> str:
    return bracketed(f"{INDENT}{callee}(", arguments, ")", INDENT)


def _input(interface: Interface, arg: Arg) -> list[str]:
    name = interface.names[arg.name]
    if arg.type_list_attr:
        return [f"mixed: {name}", f'types: "{arg.type_list_attr}"']
    return [f"list: {name}", f'count: "{arg.number_attr}"'] if arg.is_list else [name]


def _value(interface: Interface, attr: Attr) -> list[str]:
    if interface.plan.fresh_name and attr.name == interface.plan.fresh_name.attr:
        return [f"resourceName: {interface.names[attr.name]}"]
    generic = interface.generics.get(attr.name)
    value = f"{generic.name}.dataType" if generic else interface.names[attr.name]
    enum = None if attr.is_list else interface.enums.get(attr.name)
    label = "option" if enum else "function" if attr.kind is AttrKind.FUNC else attr.kind.value
    arguments = [f"{label}{'s' if attr.is_list else ''}: {value}"]
    if attr.default is not None and _may_omit(attr):
        arguments.append(f"unless: {enum.member(attr.default) if enum else literal(attr.default)}")
    return arguments


def _may_omit(attr: Attr) -> bool:
    # Eager placement reads types before defaults are filled in; tensors are dear to compare.
    always_sent = attr.kind in (AttrKind.TYPE, AttrKind.TENSOR, AttrKind.FUNC)
    return not always_sent and not attr.sends_default


def _run(interface: Interface, call: str, results: str) -> list[str]:
    outputs = interface.op.outputs
    if not outputs:
        return [f"{INDENT}return try {call}.runForEffect()"]
    if len(outputs) == 1 and outputs[0].type_list_attr in interface.determined:
        return [f"{INDENT}return try {call}.runForMixed()"]
    lengths = {arg.name: _length(interface, arg) for arg in outputs if arg.is_list}
    if len(outputs) == 1 and not lengths:
        return [f"{INDENT}return try {call}.runForTensor()"]

    singles = interface.plan.single_outputs
    counts = [f"singles: {singles}"] if singles else []
    if lengths:
        counts.append(f"lists: [{', '.join(lengths.values())}]")
    values = [
        f"{results}.{'mixed' if arg.type_list_attr else 'list'}(count: {lengths[arg.name]})"
        if arg.is_list
        else f"{results}.tensor()"
        for arg in outputs
    ]
    return [
        _invoke(f"let {results} = try {call}.run", *counts),
        _invoke("return try ", *values) if len(values) > 1 else f"{INDENT}return try {values[0]}",
    ]


def _length(interface: Interface, arg: Arg) -> str:
    assert arg.length is not None
    name = interface.names[arg.length.name]
    return name if arg.length.kind is LengthKind.COUNT else f"{name}.count"
