"""The facts and rules of ops, as lines of text that the runtime reads on first use."""

import re
from collections.abc import Iterable, Iterator

from bindgen.backend import (
    FunctionUse,
    Op,
    PartKind,
    Program,
    Routine,
    Source,
    encode_routine,
    plan_call,
)

_OWN_CALL = re.compile(r'Call\(\s*(?:[^"()]+ \? )?"(\w+)"(?: : "(\w+)")?')
_SPECIAL = re.compile(rb"[^\w.>-]")


def ops_called_by(sources: Iterable[str]) -> set[str]:
    """The ops that Swift code calls without a wrapper."""
    return {name for text in sources for pair in _OWN_CALL.findall(text) for name in pair if name}


def lines(program: Program, others: Iterable[Op]) -> list[str]:
    """A key and a value on each. `others` may come in an imported graph, and get only facts."""
    ops = {op.name: op for op in others} | dict(program.ops)
    entries = {f"facts:{name}": _text(facts) for name, op in ops.items() if (facts := _facts(op))}
    entries |= {f"gradient:{name}": "()" for name in program.stops}
    for name, routine in program.gradients.items():
        entries[f"gradient:{name}"] = _use(routine)
    for name, guard in program.guards.items():
        entries[f"eager_guard:{name}"] = _use(guard.eager)
        entries[f"graph_guard:{name}"] = _use(guard.graph)
    entries |= {routine.name: encode_routine(routine) for routine in program.routines}
    return [f"{key} {value}" for key, value in sorted(entries.items())]


def _use(routine: Routine) -> str:
    attrs = [it.name if it.source is Source.ATTR else None for it in routine.parameters]
    return _text((routine.name, attrs))


def _facts(op: Op) -> list[tuple[str, object]]:
    plan = plan_call(op)
    facts: dict[str, object] = {
        "variables": plan.needs_value,
        "copied_inputs": plan.copied_inputs,
        "copied_outputs": plan.copied_outputs,
        "has_name": plan.fresh_name is not None,
        "names_itself_if": plan.fresh_name and plan.fresh_name.unless,
        **(plan.resource._asdict() if plan.resource else {}),
        "functions": [tuple(_function(op, use)) for use in plan.functions],
        "runs_functions": bool(plan.functions) and not plan.keeps_functions,
        "is_plain_call": len(op.inputs) == 1 and [*map(_only_calls, plan.functions)] == [True],
        "may_block": plan.may_block,
        "is_control_flow": op.behaviour.is_control_flow,
        "reads_only": op.behaviour.reads_only,
        "seeds": plan.seeds,
    }
    return [(key, value) for key, value in facts.items() if value]


def _only_calls(use: FunctionUse) -> bool:
    kinds = [part.kind for part in (*(use.arguments or ()), *(use.results or ()))]
    return use.captures is not None and kinds == [PartKind.INPUT, PartKind.TYPES]


def _function(op: Op, use: FunctionUse) -> Iterator[object]:
    """The fields of the runtime's `FunctionUse`."""
    positions = {arg.name: index for index, arg in enumerate(op.inputs)}
    results = use.results or ()
    yield from (use.attr, positions.get(use.captures or ""), use.returns_captures)
    yield from (use.result_types, use.result_shapes)
    yield [positions[part.name] for part in results[:-1] if part.name in positions]
    yield bool(results) and results[-1].kind is PartKind.DATASET


def _text(value: object) -> str:
    """In the notation of `encode_routine`."""
    if isinstance(value, tuple | list):
        return f"({' '.join(map(_text, value))})"
    if isinstance(value, str):
        return "'" + _SPECIAL.sub(lambda match: b"%%%02x" % match[0][0], value.encode()).decode()
    return str(value)[0] if value is None or isinstance(value, bool) else str(value)
