"""Checks a rule's call of an op, and turns plain values into the tensors that it takes."""

from collections.abc import Mapping, Sequence

from bindgen.diagnostics import suggest
from bindgen.model.ops import Arg, Attr, Op, Role
from bindgen.model.rules.steps import Apply, Literal, Plain, Primitive
from bindgen.model.rules.terms import (
    TENSOR,
    TENSORS,
    Kind,
    Mistake,
    Steps,
    Term,
    list_of,
    literal,
)
from bindgen.model.values import AttrKind, DType, FuncValue, Shape, TensorValue, Value

#: A bool comes first, since it is an int too.
_NATURAL = {bool: DType.BOOL, int: DType.INT32, float: DType.FLOAT, bytes: DType.STRING}
_ATTR_TYPES: dict[AttrKind, tuple[type, ...]] = {
    AttrKind.STRING: (bytes,),
    AttrKind.INT: (int,),
    AttrKind.FLOAT: (int, float),
    AttrKind.BOOL: (bool,),
    AttrKind.TYPE: (DType,),
}


def apply(steps: Steps, op: Op, inputs: Sequence[Term], attrs: Mapping[str, Term]) -> Term:
    if op.has_refs or op.removal:
        raise Mistake(f"a rule cannot call {op.name}", "use an op that runs eagerly")
    if len(inputs) != len(op.inputs):
        names = ", ".join(arg.name for arg in op.inputs)
        message = f"{op.name} takes {len(op.inputs)} inputs, not {len(inputs)}"
        raise Mistake(message, f"pass its inputs by position ({names}), and attrs by name")
    given = {attr.name: attr for attr in op.attrs if not attr.inferred_from}
    for name, term in attrs.items():
        if name not in given:
            raise Mistake(f'{op.name} takes no attr "{name}"', suggest(name, given))
        _check_attr(op, given[name], term)
    defaults = {}
    for name, attr in given.items():
        if name in attrs:
            continue
        if attr.role is Role.REQUIRED:
            raise Mistake(f'{op.name} needs the attr "{name}"', f"add {name}=...")
        if attr.sends_default:
            # A runtime would send the default that a layer gave, unknown to the rule's author.
            defaults[name] = _default(attr)
    attrs = {**defaults, **attrs}
    pairs = list(zip(op.inputs, inputs, strict=True))
    operands = [steps.operand(_input(steps, op, arg, term, pairs)) for arg, term in pairs]
    values = [(name, steps.operand(term)) for name, term in attrs.items()] if attrs else ()
    return steps.add(_result_kind(op), Apply, op.name, tuple(operands), tuple(values))


def _default(attr: Attr) -> Term:
    def plain(value: Value | None) -> Plain:
        if isinstance(value, TensorValue | FuncValue):
            raise Mistake(f'a layer has changed the default of "{attr.name}"', "give the attr")
        if isinstance(value, Shape):
            return value.dims
        return tuple(map(plain, value)) if isinstance(value, tuple) else value

    return literal(plain(attr.default))


def kind_of(arg: Arg) -> Kind:
    return TENSORS if arg.is_list else TENSOR


def _result_kind(op: Op) -> Kind:
    return kind_of(op.outputs[0]) if len(op.outputs) == 1 else Kind(True, 0, op.name)


def _check_attr(op: Op, attr: Attr, term: Term) -> None:
    fits = term.kind.is_tensor == (attr.kind is AttrKind.TENSOR)
    if fits and isinstance(term.operand, Literal) and attr.kind in _ATTR_TYPES:
        value = term.operand.value
        items = value if isinstance(value, tuple) else (value,)
        fits = isinstance(value, tuple) == attr.is_list and all(
            type(item) in _ATTR_TYPES[attr.kind] and (not attr.allowed or item in attr.allowed)
            for item in items
        )
    if not fits:
        wanted = f"a list of {attr.kind.value}" if attr.is_list else f"one {attr.kind.value}"
        raise Mistake(f'the attr "{attr.name}" of {op.name} cannot take this', f"give {wanted}")


def _input(steps: Steps, op: Op, arg: Arg, term: Term, pairs: Sequence[tuple[Arg, Term]]) -> Term:
    if term.kind == kind_of(arg) and (
        not term.items or all(it.kind == TENSOR for it in term.items)
    ):
        return term
    if term.kind.op and not (arg.is_list and term.kind.depth == 0):
        raise Mistake(f"{term.kind.op} has several outputs", "choose one, as in Op(x).name")
    if term.kind.op:
        return term
    if arg.is_list and term.kind == TENSOR:
        raise Mistake(f'"{arg.name}" of {op.name} is a list', "put the tensor in brackets")
    dtype = _dtype_for(steps, op, arg, pairs)
    if not arg.is_list:
        return as_tensor(steps, term, dtype)
    if term.items is None:
        return steps.each([term], lambda item: as_tensor(steps, item, dtype))
    return list_of([as_tensor(steps, item, dtype) for item in term.items])


def _dtype_for(steps: Steps, op: Op, arg: Arg, pairs: Sequence[tuple[Arg, Term]]) -> Term | None:
    """That of the op's definition, or else of a tensor that must have the same one."""
    if arg.dtype or not arg.type_attr:
        return literal(arg.dtype) if arg.dtype else None
    sharing = [term for other, term in pairs if other.type_attr == arg.type_attr]
    if dtype := _dtype_among(steps, sharing):
        return dtype
    attr = op.attr(arg.type_attr)
    value = next(term.operand for other, term in pairs if other is arg)
    natural = _natural(value.value) if isinstance(value, Literal) else DType.INT32
    if not attr.allowed or natural in attr.allowed:
        return literal(natural)
    fitting = attr.default if attr.default is not None else attr.allowed[0]
    assert isinstance(fitting, DType)
    return literal(fitting)


def _dtype_among(steps: Steps, terms: Sequence[Term]) -> Term | None:
    for term in terms:
        if term.items and term.kind.is_tensor:
            return _dtype_among(steps, term.items)
        if term.kind == TENSORS:
            term = steps.compute(Primitive.ITEM, term, literal(0), kind=TENSOR)
        if term.kind == TENSOR:
            return steps.compute(Primitive.DTYPE, term)
    return None


def _natural(value: Plain) -> DType:
    if isinstance(value, tuple):
        dtypes = set(map(_natural, value))
        return dtypes.pop() if len(dtypes) == 1 else DType.FLOAT if dtypes else DType.INT32
    if type(value) not in _NATURAL:
        raise Mistake("this value is no tensor", "give a number, a bool, a string or a list")
    return _NATURAL[type(value)]


def as_tensor(steps: Steps, term: Term, dtype: Term | None) -> Term:
    """A plain value becomes a constant, and a list that holds tensors is stacked."""
    if term.kind == TENSOR:
        return term
    if term.kind.op:
        raise Mistake(f"{term.kind.op} has several outputs", "choose one, as in Op(x).name")
    if not term.kind.is_tensor:
        value = term.operand
        natural = _natural(value.value) if isinstance(value, Literal) else DType.INT32
        return steps.compute(Primitive.CONSTANT, term, dtype or literal(natural), kind=TENSOR)
    if term.items:
        dtype = _dtype_among(steps, term.items)
        term = list_of([as_tensor(steps, item, dtype) for item in term.items])
    elif term.kind.depth > 1:
        term = steps.each([term], lambda row: as_tensor(steps, row, dtype))
    return steps.add(TENSOR, Apply, "Pack", (steps.operand(term),), ())
