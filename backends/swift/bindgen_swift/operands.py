"""The overloads of a wrapper that take variables and Swift values in place of tensors."""

from collections.abc import Iterator

from bindgen.backend import Arg, DType
from bindgen_swift.interface import Form, Interface, Slot

_INDICES = frozenset(dtype for dtype in DType if dtype.family in ("signed", "unsigned"))


def operand_forms(interface: Interface) -> Iterator[Form]:
    op = interface.op
    singles = [arg for arg in op.inputs if not arg.is_list and arg.dtype is not DType.VARIANT]
    if interface.paired or (singles and not op.has_refs and not op.is_deprecated):
        yield _form(interface, {arg.name for arg in singles}, set())
    if op.has_refs or op.is_deprecated or interface.paired or len(op.inputs) > 4:
        return
    # A literal takes its type only from a parameter that is the element itself.
    peers = [it for it in singles if it.type_attr and not _is_index(interface, it.type_attr)]
    later = {it.name for it in peers[1:] if it.type_attr == peers[0].type_attr}
    if later:
        yield _form(interface, {arg.name for arg in singles}, later)


def _is_index(interface: Interface, attr: str) -> bool:
    allowed = interface.generics[attr].allowed
    return bool(allowed) and allowed <= _INDICES


def _form(interface: Interface, operands: set[str], scalars: set[str]) -> Form:
    generics = {name: it.declaration for name, it in interface.generics.items()}
    parameters: list[Slot] = []
    arguments: list[str] = []
    results = interface.result_types
    for slot in interface.parameters:
        member, value = slot.member, slot.name
        if interface.paired and member.name == interface.paired.attr:
            element = interface.paired.element
            results = [
                it.replace(f"<{slot.type.removesuffix('.Type')}>", f"<{element}>") for it in results
            ]
            del generics[member.name]
            arguments.append(slot.argument(f"{element}.self"))
            continue
        if isinstance(member, Arg) and member.name in operands:
            kind, value = _operand(slot, member, member.name in scalars)
            slot = Slot(member, slot.name, kind, slot.labelled)
            if member.name in scalars and member.type_attr:
                generic = interface.generics[member.type_attr]
                generics[member.type_attr] = f"{generic.declaration} & ValueScalar"
        parameters.append(slot)
        arguments.append(slot.argument(value))
    return Form(list(generics.values()), parameters, arguments, results, "operands")


def _operand(slot: Slot, arg: Arg, is_scalar: bool) -> tuple[str, str]:
    """The parameter's type, and the expression for its tensor."""
    element = slot.type.removeprefix("Tensor<").removesuffix(">")
    if arg.dtype is DType.RESOURCE:
        return "some ResourceOperand", f"{slot.name}.handle"
    if arg.dtype is DType.INT64:
        return "some Int64Operand", f"{slot.name}.asInt64Tensor()"
    return element if is_scalar else f"some TensorOperand<{element}>", f"{slot.name}.asTensor()"
