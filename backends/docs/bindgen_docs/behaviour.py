"""An op's facts in sentences, for the section "Behaviour" of its page."""

from collections.abc import Iterable, Iterator

from bindgen.backend import DType, Op, one_line


def behaviour(op: Op) -> list[tuple[str, str]]:
    """Each topic that applies, with its text in Markdown."""
    topics = {
        "Gradient": _gradient(op),
        "State": _state(op),
        "Resources": _resources(op),
        "Memory": _memory(op),
        "Checks": _checks(op),
        "Functions": _functions(op),
    }
    return [(topic, text) for topic, sentences in topics.items() if (text := " ".join(sentences))]


def _names(op: Op, wire_names: Iterable[str]) -> str:
    spelling = {member.name: member.api_name for member in op.members}
    *others, last = (f"`{spelling[name]}`" for name in wire_names)
    return f"{', '.join(others)} and {last}" if others else last


def _gradient(op: Op) -> Iterator[str]:
    if op.gradient:
        yield f"It has a gradient for {_names(op, (it.name for it in op.gradient.formulas))}."
    elif op.stops_gradient:
        yield "It has no gradient, and its results count as constants."
    else:
        yield "It has no gradient."


def _state(op: Op) -> Iterator[str]:
    if op.is_stateful or op.has_refs:
        yield "It is stateful, so it may have effects, and equal calls may give different results."
    else:
        yield "It is not marked as stateful, so TensorFlow may merge equal calls in a graph."
    if op.has_refs:
        yield "It has ref arguments, so it runs only in a session."
    if op.behaviour.blocks:
        yield "It may wait without end, and can be cancelled."


def _resources(op: Op) -> Iterator[str]:
    if op.resource_name_attr:
        name = _names(op, [op.resource_name_attr])
        yield f"Each call makes a resource of its own, unless {name} names one to share."
    if op.behaviour.resource:
        yield "Outside a session, an unnamed resource is freed with its last handle."
    if handles := [arg.name for arg in op.inputs if arg.dtype is DType.RESOURCE]:
        yield f"It works on what {_names(op, handles)} {'refer' if handles[1:] else 'refers'} to."


def _memory(op: Op) -> Iterator[str]:
    if overwrites := op.behaviour.overwrites:
        yield f"The kernel would overwrite {_names(op, overwrites)}, so the SDKs pass it a copy."
    if lends := op.behaviour.lends:
        yield f"The kernel goes on writing to {_names(op, lends)}, so the SDKs return a copy."


def _checks(op: Op) -> Iterator[str]:
    if needs_value := op.behaviour.needs_value:
        yield f"A value must have been assigned to {_names(op, needs_value)}."
    if requires := op.behaviour.requires:
        conditions = ", ".join(f"`{one_line(it.text)}`" for it in requires)
        yield f"The SDKs refuse a call unless these hold: {conditions}."


def _functions(op: Op) -> Iterator[str]:
    for use in op.behaviour.functions:
        if use.captures:
            function, inputs = _names(op, [use.attr]), _names(op, [use.captures])
            yield f"Tensors that {function} captures are added to {inputs}."
