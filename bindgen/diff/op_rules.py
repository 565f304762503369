"""Judges what changes at run time in every language, even where signatures stay the same."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from bindgen.diff.changes import Finding, Impact, pair_up
from bindgen.emit.doctext import deprecation_notice
from bindgen.model.facts import Gradient
from bindgen.model.ops import Arg, Attr, Op
from bindgen.model.values import AttrKind, Scalar, format_value

Member = TypeVar("Member", Arg, Attr)


def compare_ops(old: Op, new: Op) -> list[Finding]:
    return [finding for rule in _RULES for finding in rule(old, new)]


def compare_facts(old: Op, new: Op) -> Iterator[Finding]:
    if old.gradient and not new.gradient:
        yield Finding(Impact.BREAKING, "gradient-removed", "no longer has a gradient")
    elif old.stops_gradient and not (new.gradient or new.stops_gradient):
        yield Finding(Impact.BREAKING, "gradient-removed", "differentiating it is now an error")
    elif new.gradient and not old.gradient:
        # Where it stopped a gradient, the same call now gives other numbers.
        impact = Impact.BEHAVIOUR if old.stops_gradient else Impact.ADDED
        yield Finding(impact, "gradient-added", "now has a gradient")
    elif old.gradient and new.gradient:
        before, after = ({it.name for it in op.formulas} for op in (old.gradient, new.gradient))
        if lost := sorted((before - after) & {arg.name for arg in new.inputs}):
            text = f"no longer has a gradient for `{', '.join(lost)}`"
            yield Finding(Impact.BREAKING, "gradient-removed", text)
        elif _formulas(old.gradient) != _formulas(new.gradient):
            yield Finding(Impact.BEHAVIOUR, "gradient-changed", "its gradient has another formula")
    was, now = (op.operator.name if op.operator else "" for op in (old, new))
    if was and was != now:
        yield Finding(Impact.BREAKING, "operator-removed", f"no longer stands for `{was}`")
    if now and was != now:
        yield Finding(Impact.ADDED, "operator-added", f"now stands for `{now}`")


def _formulas(gradient: Gradient) -> dict[str, str]:
    return {it.name: "".join(it.text.split()) for it in gradient.lets + gradient.formulas}


def compare_kernels(old: Op, new: Op) -> Iterator[Finding]:
    """A kernel implements the whole op, so even an optional attr is new work for it."""

    def parts(op: Op) -> dict[str, object]:
        def args(group: Sequence[Arg]) -> list[object]:
            return [(it.api_name, it.dtype, it.type_attr, it.is_list) for it in group]

        attrs = [(it.api_name, it.kind, it.is_list) for it in op.attrs]
        return {"inputs": args(op.inputs), "outputs": args(op.outputs), "attrs": attrs}

    before, after = parts(old), parts(new)
    if changed := [noun for noun in before if before[noun] != after[noun]]:
        text = f"its kernel interface has other {' and '.join(changed)}"
        yield Finding(Impact.BREAKING, "kernel-changed", text)


def _pairs(old: Sequence[Member], new: Sequence[Member]) -> list[tuple[Member, Member]]:
    places = pair_up(
        old,
        new,
        lambda _, member: member.name,
        lambda _, member: member.api_name,
        lambda index, member: isinstance(member, Arg) and index + 1,
    )
    return [(old[before], new[after]) for before, after in places.items()]


def _refused(old: Op, new: Op) -> Iterator[Finding]:
    notice = deprecation_notice(new, lambda name: f"`{name}`")
    if new.removal and not old.removal:
        yield Finding(Impact.BREAKING, "op-refused", f"no longer runs. {notice}")
    elif new.is_deprecated and not old.is_deprecated:
        yield Finding(Impact.BEHAVIOUR, "op-deprecated", f"is now deprecated. {notice}")


def _statefulness(old: Op, new: Op) -> Iterator[Finding]:
    if old.is_stateful != new.is_stateful:
        text = f"is {'now' if new.is_stateful else 'no longer'} stateful"
        yield Finding(Impact.BEHAVIOUR, "stateful-changed", text)


def _defaults(old: Op, new: Op) -> Iterator[Finding]:
    for before, after in _pairs(old.attrs, new.attrs):
        if before.default is None or after.default is None or after.inferred_from:
            continue
        # Compared as text, since NaN differs from itself and -0.0 equals 0.0.
        if repr(before.default) != repr(after.default):
            was, now = format_value(before.default), format_value(after.default)
            text = f"is `{now}`, no longer `{was}`" if was != now else "has other elements"
            yield Finding(
                Impact.BEHAVIOUR, "default-changed", f"the default of `{after.name}` {text}"
            )


def _minimums(old: Op, new: Op) -> Iterator[Finding]:
    for before, after in _pairs(old.attrs, new.attrs):
        counts = before.is_list or bool(before.inferred_from)
        least = before.minimum or 0 if counts else before.minimum
        if after.minimum is not None and (least is None or after.minimum > least):
            subject = f"the length of `{after.name}`" if after.is_list else f"`{after.name}`"
            text = f"{subject} must now be at least {after.minimum}"
            yield Finding(Impact.BREAKING, "minimum-raised", text)


def _allowed_values(old: Op, new: Op) -> Iterator[Finding]:
    for before, after in _pairs(old.attrs, new.attrs):
        # The dtypes of an inferred attr are judged at its inputs.
        if before.kind is after.kind and not (after.kind is AttrKind.TYPE and after.inferred_from):
            yield from _choices(f"`{after.name}`", before.allowed, after.allowed)


def _input_dtypes(old: Op, new: Op) -> Iterator[Finding]:
    inputs: dict[tuple[tuple[Scalar, ...], ...], list[str]] = {}
    for before, after in _pairs(old.inputs, new.inputs):
        inputs.setdefault((_dtypes(old, before), _dtypes(new, after)), []).append(f"`{after.name}`")
    for (was, now), names in inputs.items():
        yield from _choices(f"the dtype of {', '.join(names)}", was, now)


def _tied_inputs(old: Op, new: Op) -> Iterator[Finding]:
    first: dict[str, Arg] = {}
    for before, after in _pairs(old.inputs, new.inputs):
        if after.type_attr:
            other = first.setdefault(after.type_attr, before)
            if (other.type_attr, other.dtype) != (before.type_attr, before.dtype):
                text = f"`{before.name}` must now have the dtype of `{other.name}`"
                yield Finding(Impact.BREAKING, "dtypes-tied", text)


def _output_dtypes(old: Op, new: Op) -> Iterator[Finding]:
    for before, after in _pairs(old.outputs, new.outputs):
        was, now = _usual_dtype(old, before), _usual_dtype(new, after)
        if was != now and (before.dtype or after.dtype):
            text = f"the output `{after.name}` has the dtype `{now}`, no longer `{was}`"
            yield Finding(Impact.BEHAVIOUR, "output-dtype-changed", text)


def _usual_dtype(op: Op, arg: Arg) -> str:
    if arg.dtype:
        return arg.dtype.label
    attr = op.attr(arg.type_attr or arg.type_list_attr or "")
    return attr.name if attr.default is None else format_value(attr.default)


def _dtypes(op: Op, arg: Arg) -> tuple[Scalar, ...]:
    return (arg.dtype,) if arg.dtype else op.attr(arg.type_attr or arg.type_list_attr or "").allowed


def _choices(subject: str, old: Sequence[Scalar], new: Sequence[Scalar]) -> Iterator[Finding]:
    """No choices means any value."""

    def spell(values: Sequence[Scalar], without: Sequence[Scalar] = ()) -> str:
        return ", ".join(format_value(value) for value in values if value not in without)

    if new and not old:
        yield Finding(Impact.BREAKING, "value-removed", f"{subject} must now be in `{spell(new)}`")
    elif old and not new:
        yield Finding(Impact.ADDED, "value-added", f"{subject} may now be anything")
    else:
        if lost := spell(old, without=new):
            yield Finding(Impact.BREAKING, "value-removed", f"{subject} can no longer be `{lost}`")
        if gained := spell(new, without=old):
            yield Finding(Impact.ADDED, "value-added", f"{subject} may now be `{gained}`")


_RULES = (
    _refused,
    _statefulness,
    _defaults,
    _minimums,
    _allowed_values,
    _input_dtypes,
    _tied_inputs,
    _output_dtypes,
)
