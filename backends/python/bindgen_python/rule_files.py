"""Decides the modules of `_rules`, which hold what the model knows of ops beyond signatures."""

from collections.abc import Iterable, Mapping, Sequence

from bindgen.backend import (
    Behaviour,
    Context,
    FunctionUse,
    Op,
    Part,
    Program,
    Role,
    Routine,
    Source,
    plan_call,
)
from bindgen_python import literals
from bindgen_python.layout import bracket, explode
from bindgen_python.modules import import_line
from bindgen_python.routines import Printer, imported_names, with_callees

_NO_BEHAVIOUR = Behaviour()


def has_facts(op: Op) -> bool:
    return bool(op.gradient or op.stops_gradient or op.behaviour != _NO_BEHAVIOUR)


def rule_files(context: Context, program: Program, home: str) -> dict[str, str]:
    """`home` is the package with the runtime, or empty for this one."""
    source = f"{home or '.'}.rules"

    def module(
        summary: str,
        tables: Sequence[str],
        plain: Iterable[Routine] = (),
        rules: Iterable[Routine] = (),
    ) -> str:
        printer, gradients = Printer(), {it.name: it for it in rules}
        routines = with_callees([*plain, *gradients.values()])
        functions = [printer.function(it, it.name in gradients) for it in routines]
        constants = [f"{name} = {value}" for value, name in printer.constants.items()]
        text = "\n".join((*functions, *constants, *tables))
        classes = [it for it in ("Behaviour", "FunctionUse", "TensorLiteral") if f"{it}(" in text]
        names = sorted([*classes, *imported_names(text)])
        return context.render(
            "rules.py.mako",
            summary=summary,
            imports=import_line(source, names) if names else "",
            constants=sorted(constants),
            functions=functions,
            tables=tables,
        )

    # A graph that was imported may hold any op.
    ops = program.ops if home else {**{op.name: op for op in context.model.ops}, **program.ops}
    behaviours = {name: _behaviour(op, name in program.guards) for name, op in ops.items()}
    guards = {
        name: f"({_guard(it.eager)}, {_guard(it.graph)})" for name, it in program.guards.items()
    }
    gradients = {name: _gradient(it) for name, it in program.gradients.items()}
    gradients |= dict.fromkeys(program.stops, "None")
    files = {
        "behaviours": module("How ops treat their tensors.", [_table("BEHAVIOURS", behaviours)]),
        "guards": module(
            "What the inputs of some ops must satisfy, checked eagerly and in a graph.",
            [_table("GUARDS", guards)],
            [routine for guard in program.guards.values() for routine in guard],
        ),
        "gradients": module(
            "Each op's gradient, with the inputs and outputs that it reads. None ends a walk.",
            [_table("GRADIENTS", gradients), _table("HELPERS", _names(program.helpers))],
            program.helpers.values(),
            program.gradients.values(),
        ),
    }
    if not home:
        files["operators"] = module(
            "The ops behind each operator.",
            [_table("OPERATORS", _names(program.operators))],
            program.operators.values(),
        )
        files["defaults"] = module(
            "The defaults of attrs, for a library that is too old to have them all.",
            [_table("DEFAULTS", {name: _defaults(op) for name, op in program.ops.items()})],
        )
    files["__init__"] = '"""What is true of each op. Each module loads on first use."""\n'
    return {f"_rules/{name}.py": text for name, text in files.items()}


def _names(routines: Mapping[str, Routine]) -> dict[str, str]:
    return {key: routine.name for key, routine in routines.items()}


def _table(name: str, entries: Mapping[str, str]) -> str:
    items = [f"{literals.string(key)}: {text}" for key, text in sorted(entries.items()) if text]
    head = f"{name}: dict[str, Any] = {{"
    return explode(head, items, "}", 0) if items else head + "}"


def _numbers(numbers: Iterable[int]) -> str:
    return literals.flat_tuple(list(map(str, numbers)))


def _gradient(routine: Routine) -> str:
    inputs, outputs = (
        _numbers(sorted(it.position for it in routine.parameters if it.source is source))
        for source in (Source.INPUT, Source.OUTPUT)
    )
    return f"({routine.name}, {inputs}, {outputs})"


def _guard(routine: Routine) -> str:
    """The routine, and for each parameter the position of an input or the name of an attr."""
    keys = [
        f'"{it.name}"' if it.source is Source.ATTR else str(it.position)
        for it in routine.parameters
    ]
    return f"({', '.join((routine.name, *keys))},)"


def _defaults(op: Op) -> str:
    items = [
        f'"{attr.name}": {literals.default(attr)}'
        for attr in op.attrs
        if attr.default is not None and (attr.role is Role.OPTIONAL or not attr.is_list)
    ]
    return f"{{{', '.join(items)}}}" if items else ""


def _behaviour(op: Op, has_guard: bool) -> str:
    if op.behaviour == _NO_BEHAVIOUR:
        return ""
    plan = plan_call(op)
    resource = plan.resource._asdict() if plan.resource else {}
    positions = {
        "needs_value": plan.needs_value,
        "copied_inputs": plan.copied_inputs,
        "copied_outputs": plan.copied_outputs,
    }
    names = {**resource, "name_attr": resource and plan.fresh_name and plan.fresh_name.attr}
    flags = {
        "has_guard": has_guard,
        "keeps_functions": plan.keeps_functions,
        "may_block": plan.may_block,
        "reads_only": op.behaviour.reads_only,
        "is_control_flow": op.behaviour.is_control_flow,
    }
    items = [f"{key}={_numbers(it)}" for key, it in positions.items() if it]
    items += [f"{key}={literals.string(it)}" for key, it in names.items() if it]
    items += [f"{key}=True" for key, it in flags.items() if it]
    if plan.functions:
        items.append(explode("functions=(", list(map(_use, plan.functions)), ")", 8))
    return bracket("Behaviour(", items, ")", 4, len(op.name) + 5)


def _use(use: FunctionUse) -> str:
    items = [f'"{use.attr}"']
    for key, parts in (("arguments", use.arguments), ("results", use.results)):
        if parts is not None:
            items.append(f"{key}={literals.flat_tuple(list(map(_part, parts)))}")
    names = {
        "captures": use.captures,
        "result_types": use.result_types,
        "result_shapes": use.result_shapes,
    }
    items += [f'{key}="{name}"' for key, name in names.items() if name]
    items += ["returns_captures=True"] * use.returns_captures
    return bracket("FunctionUse(", items, ")", 12, 1)


def _part(part: Part) -> str:
    name = literals.dtype_name(part.dtype).lower() if part.dtype else part.name
    return f'("{part.kind.value}", "{name}")'
