"""The facts and rules of ops, as the data that the runtime follows."""

import re
from collections.abc import Iterable, Iterator, Mapping

from bindgen.backend import (
    AttrKind,
    Behaviour,
    Context,
    FunctionUse,
    Op,
    PartKind,
    Program,
    Routine,
    Source,
    encode_routine,
    plan_call,
)
from bindgen_go.literals import quote

_QUOTED_OP = re.compile(r'//.*|"([A-Z]\w+)"')  # outside comments
_WHOLE = (PartKind.INPUT, PartKind.UNSHAPED)
_NO_BEHAVIOUR = Behaviour()


def facts_file(context: Context, wrapped: Iterable[str], runtime: Iterable[str], base: str) -> str:
    """`base` is the import path of package tensorflow for an add-on, and else empty.

    `runtime` has the sources whose own calls of ops need rules too.
    """
    called = {name for text in runtime for name in _QUOTED_OP.findall(text) if name}
    program = context.program([*wrapped, *called])
    # An imported graph may hold any op.
    ops = {op.name: op for op in context.model.ops if _is_special(op)} | dict(program.ops)
    prefix = "tf." if base else ""
    rows = [
        f"{{Op: {quote(name)}, {fields}}}"
        for name, op in sorted(ops.items())
        if (fields := _joined(_facts(op, program, prefix)))
    ]
    routines = list(map(_line, program.routines))
    helpers = [program.helpers[name].name for name in ("dense", "add_gradients")]
    return context.render("facts.go.mako", base=base, rows=rows, routines=routines, helpers=helpers)


def _line(routine: Routine) -> str:
    """The library may order attrs otherwise than the model, so the runtime needs their names."""
    attrs = [it.name for it in routine.parameters if it.source is Source.ATTR]
    return " ".join([routine.name, *attrs, encode_routine(routine)])


def _is_special(op: Op) -> bool:
    has_functions = any(attr.kind is AttrKind.FUNC for attr in op.attrs)
    return has_functions or bool(op.resource_name_attr) or op.behaviour != _NO_BEHAVIOUR


def _facts(op: Op, program: Program, prefix: str) -> Iterator[tuple[str, object]]:
    gradient = program.gradients.get(op.name)
    yield "Gradient", gradient and gradient.name
    yield "StopsGradient", op.stops_gradient
    if not _is_special(op):
        return
    plan = plan_call(op)
    if guard := program.guards.get(op.name):
        yield "EagerGuard", guard.eager.name
        yield "GraphGuard", guard.graph.name
    yield "NeedsValue", plan.needs_value
    yield "CopiedInputs", plan.copied_inputs
    yield "CopiedOutputs", plan.copied_outputs
    yield "NameAttr", plan.fresh_name and plan.fresh_name.attr
    if plan.resource:
        yield from zip(("Twin", "AnonymousName", "FreedBy"), plan.resource, strict=True)
    yield "ReadsOnly", op.behaviour.reads_only
    yield "MayBlock", plan.may_block
    yield "KeepsFunctions", plan.keeps_functions
    yield "IsControlFlow", op.behaviour.is_control_flow
    if plan.functions:
        uses = ", ".join(f"{{{_joined(_use(use).items())}}}" for use in plan.functions)
        yield "Functions", _Source(f"[]{prefix}FuncUse{{{uses}}}")


def _use(use: FunctionUse) -> Mapping[str, object]:
    *before, last = use.results if use.results and use.result_types else (None,)
    return {
        "Attr": use.attr,
        "Captures": use.captures,
        "TakesOnlyThat": [(it.kind in _WHOLE, it.name) for it in use.arguments or ()]
        == [(True, use.captures)],
        "ReturnsCaptures": use.returns_captures,
        "ResultTypes": use.result_types,
        "ResultShapes": use.result_shapes,
        "ResultsAfter": before[0].name if before and before[0] else None,
        "ReturnsDataset": last and last.kind is PartKind.DATASET,
    }


class _Source(str):
    """Text that is Go already."""


def _joined(fields: Iterable[tuple[str, object]]) -> str:
    return ", ".join([f"{name}: {_literal(value)}" for name, value in fields if value])


def _literal(value: object) -> str:
    if isinstance(value, tuple):
        return f"[]int{{{', '.join(map(str, value))}}}"
    if isinstance(value, str):
        return value if isinstance(value, _Source) else quote(value)
    return "true"
