"""What a call of an op takes, and what its kernel looks like, decided once for all backends."""

from enum import Enum
from typing import NamedTuple

from bindgen.model.facts import FunctionUse, Resource
from bindgen.model.ops import Arg, Attr, Length, Op, ShapeKind, ShapeRule, Unsupported
from bindgen.model.values import AttrKind, DType
from bindgen.tensorflow.registration import registration

#: While this attr is true, the node's own name tells its resource apart.
_NODE_NAME_ATTR = "use_node_name_sharing"
_SEEDS = ("seed", "seed2")
_HANDLES = (DType.RESOURCE, DType.VARIANT)


class Inference(Enum):
    DTYPE = "dtype"  # that of the first tensor among the inputs
    DTYPES = "dtypes"  # of each tensor of a list
    LENGTH = "length"  # of a list


class Inferred(NamedTuple):
    """An attr that follows from inputs, which must all agree on it."""

    attr: Attr
    how: Inference
    inputs: tuple[int, ...]  # their positions in `op.inputs`, with lists that may be empty last


class FreshName(NamedTuple):
    """While `attr` is empty and `unless` is false, each call must make a resource of its own."""

    attr: str
    unless: str | None


class CallPlan(NamedTuple):
    """The steps of a call, in order. Inputs and outputs are given by their wire positions."""

    needs_value: tuple[int, ...]  # refuse a variable here that was never assigned
    has_guard: bool  # run the op's routine in `Program.guards`
    copied_inputs: tuple[int, ...]  # pass a copy, as the kernel would overwrite the tensor
    functions: tuple[FunctionUse, ...]  # one for each function attr, in the order to trace them
    inferred: tuple[Inferred, ...]  # set these attrs before adding any input
    fresh_name: FreshName | None
    resource: Resource | None  # outside a plain graph, this frees an unnamed resource
    single_outputs: int  # the outputs that are no lists
    output_lists: tuple[Length, ...]  # with these, the number of tensors that the op gives
    copied_outputs: tuple[int, ...]  # return a copy, as the kernel goes on writing to the tensor
    keeps_functions: bool  # its output holds its functions, which run after the call has returned
    may_block: bool  # it must be possible to cancel the call
    seeds: tuple[str, ...]  # with one of these attrs set, the kernel keeps a random state


def plan_call(op: Op) -> CallPlan:
    behaviour = op.behaviour
    position = {arg.name: index for index, arg in enumerate(op.inputs)}.__getitem__
    attrs = [attr.name for attr in op.attrs]
    functions, inferred = behaviour.functions, []
    for attr in op.attrs:
        if attr.inferred_from:
            inputs = tuple(map(position, attr.inferred_from))
            inferred.append(Inferred(attr, _inference(attr), inputs))
        elif attr.kind is AttrKind.FUNC and all(use.attr != attr.name for use in functions):
            functions += (FunctionUse(attr.name),)
    keeps = bool(functions) and any(arg.dtype in _HANDLES for arg in op.outputs)
    fresh = None
    if op.resource_name_attr:
        fresh = FreshName(
            op.resource_name_attr, _NODE_NAME_ATTR if _NODE_NAME_ATTR in attrs else None
        )
    lists = tuple([arg.length for arg in op.outputs if arg.length])
    lent = [index for index, arg in enumerate(op.outputs) if arg.name in behaviour.lends]
    return CallPlan(
        tuple(map(position, behaviour.needs_value)),
        bool(behaviour.requires),
        tuple(map(position, behaviour.overwrites)),
        functions,
        tuple(inferred),
        fresh,
        behaviour.resource,
        len(op.outputs) - len(lists),
        lists,
        tuple(lent),
        keeps,
        behaviour.blocks or (bool(functions) and not keeps),
        tuple(filter(attrs.__contains__, _SEEDS)) if op.is_stateful else (),
    )


def _inference(attr: Attr) -> Inference:
    if attr.kind is AttrKind.INT:
        return Inference.LENGTH
    return Inference.DTYPES if attr.is_list else Inference.DTYPE


class KernelArg(NamedTuple):
    arg: Arg
    declaration: str  # as TF_OpDefinitionBuilder takes it
    length_attr: str | None  # for a list, the attr whose value or length counts its tensors
    dims: tuple[int, ...] | None = None  # an output's shape, if it is fixed
    shaped_like: int | None = None  # or else the position of the input whose shape it has


class KernelPlan(NamedTuple):
    inputs: tuple[KernelArg, ...]
    outputs: tuple[KernelArg, ...]
    attrs: tuple[str, ...]  # as TF_OpDefinitionBuilder takes them
    type_parameters: tuple[Attr, ...]  # the attrs that give the one dtype of some arg


def plan_kernel(op: Op) -> KernelPlan:
    """Raises `Unsupported` for an op that can have no kernel in any language."""
    if op.has_refs:
        raise Unsupported("TensorFlow's C API gives kernels no access to ref arguments")
    declared, positions = registration(op), [arg.name for arg in op.inputs]

    def planned(arg: Arg, declaration: str, rule: ShapeRule | None = None) -> KernelArg:
        return KernelArg(
            arg,
            declaration,
            arg.number_attr or arg.type_list_attr,
            rule.dims if rule and rule.kind is ShapeKind.FIXED else None,
            positions.index(rule.input) if rule and rule.kind is ShapeKind.SAME_AS else None,
        )

    used = {arg.type_attr for arg in op.inputs + op.outputs}
    rules = op.shape_rules or [None] * len(op.outputs)
    return KernelPlan(
        tuple(map(planned, op.inputs, declared.inputs)),
        tuple(map(planned, op.outputs, declared.outputs, rules)),
        declared.attrs,
        tuple(attr for attr in op.attrs if attr.name in used),
    )
