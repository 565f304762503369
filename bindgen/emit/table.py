"""A program as plain text, for a runtime that interprets calls and rules. See docs/table.md."""

import re
from functools import lru_cache
from typing import Any

from bindgen.emit.plans import plan_call
from bindgen.model.ops import Attr, Op
from bindgen.model.rules.book import Program
from bindgen.model.rules.steps import (
    Apply,
    Binding,
    Block,
    Branch,
    Compute,
    Each,
    Invoke,
    Operand,
    Primitive,
    Routine,
    Slot,
    Source,
    Step,
    Trace,
)
from bindgen.model.values import FuncValue, Shape, TensorValue

_SPECIAL = re.compile(rb"[^\w.>-]")
_WORDS = {member: f"'{member.value}" for member in (*Primitive, *Source)}
#: The last routine of each name, since several targets of a run print the same ones.
_encoded: dict[str, tuple[Routine, str]] = {}


def encode_table(program: Program) -> dict[str, str]:
    """The entry of each op and routine, sorted by name. The text needs no escaping in a literal."""
    entries = {name: _op(op, program) for name, op in program.ops.items()}
    entries |= {routine.name: encode_routine(routine) for routine in program.routines}
    return dict(sorted(entries.items()))


def _op(op: Op, program: Program) -> str:
    plan = plan_call(op)
    inferred = {it.attr.name: (it.how.value, it.inputs) for it in plan.inferred}
    resource = None
    if plan.fresh_name or plan.resource:
        resource = (*(plan.fresh_name or (None, None)), *(plan.resource or (None, None, None)))
    guard, gradient = program.guards.get(op.name), program.gradients.get(op.name)
    return _text(
        (
            [(arg.name, arg.is_list) for arg in op.inputs],
            [arg.number_attr or arg.type_list_attr for arg in op.outputs],
            [(*_attr(attr), inferred.get(attr.name)) for attr in op.attrs],
            plan.needs_value,
            guard and (guard.eager.name, guard.graph.name),
            plan.copied_inputs,
            resource,
            plan.copied_outputs,
            gradient.name if gradient else False if op.stops_gradient else None,
        )
    )


def _attr(attr: Attr) -> tuple[object, ...]:
    default = [] if attr.default is None else [attr.default]
    return attr.name, attr.kind.value, attr.is_list, default, attr.sends_default


def encode_routine(routine: Routine) -> str:
    """The table's entry for one routine."""
    known, text = _encoded.get(routine.name, (None, ""))
    if known is not routine:
        parameters = " ".join(map(_binding, routine.parameters))
        text = f"({routine.slot_count} ({parameters}) {_block(routine.body)})"
        _encoded[routine.name] = routine, text
    return text


def _binding(binding: Binding) -> str:
    return f"({binding.slot.number} {_WORDS[binding.source]} {binding.position})"


def _block(block: Block) -> str:
    return f"(({' '.join(map(_step, block.steps))}) {_operand(block.result)})"


def _operand(operand: Operand) -> str:
    return str(operand.number) if isinstance(operand, Slot) else f"({_text(operand.value)})"


def _operands(operands: tuple[Operand, ...]) -> str:
    return f"({' '.join(map(_operand, operands))})"


def _step(step: Step) -> str:
    to = step.target.number
    match step:
        case Compute():
            return f"('compute {to} {_WORDS[step.primitive]} {_operands(step.arguments)})"
        case Apply():
            pairs = " ".join([f"({_word(name)} {_operand(value)})" for name, value in step.attrs])
            return f"('apply {to} {_word(step.op)} {_operands(step.inputs)} ({pairs}))"
        case Invoke():
            return f"('invoke {to} {_word(step.routine.name)} {_operands(step.arguments)})"
        case Branch(_, condition, then, otherwise):
            return f"('branch {to} {_operand(condition)} {_block(then)} {_block(otherwise)})"
        case Each(_, items, lists, body):
            return f"('each {to} {_operands(items)} {_operands(lists)} {_block(body)})"
        case Trace(_, arguments, like, body):
            return f"('trace {to} {arguments.number} {_operand(like)} {_block(body)})"


def _text(value: Any) -> str:
    match value:
        case int() | str() | bytes() | None:
            return _word(value)
        case Shape(dims):
            return _text(dims)
        case TensorValue(dtype, dims, content, strings):
            return _text((dtype, dims, content, strings))
        case FuncValue(name):
            return _text(name)
        case float():
            return f"f{value!r}"
    return f"({' '.join(map(_text, value))})"


@lru_cache(maxsize=1 << 12, typed=True)
def _word(value: str | bytes | int | None) -> str:
    if isinstance(value, str | bytes):
        content = value.encode() if isinstance(value, str) else value
        return "'" + _SPECIAL.sub(lambda match: b"%%%02x" % match[0][0], content).decode()
    return str(value)[0] if value is None or isinstance(value, bool) else str(int(value))
