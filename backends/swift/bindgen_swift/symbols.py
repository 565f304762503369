"""The public declarations of an op, for docs, `explain` and `diff`."""

from textwrap import dedent

from bindgen.backend import Arg, Parameter, Symbol
from bindgen_swift.interface import Interface, Slot
from bindgen_swift.kernels import KernelInterface, KernelView
from bindgen_swift.names import bare
from bindgen_swift.scalars import SCALARS
from bindgen_swift.views import FunctionView, OpView


def symbols(view: OpView) -> list[Symbol]:
    found = [_function(view, function) for function in view.functions if _is_listed(view, function)]
    found += [Symbol(enum.qualified, "support", enum.declaration) for enum in view.enums]
    if view.kernel and view.kernel.interface:
        found += _kernel(view.kernel, view.kernel.interface)
    return found


def _is_listed(view: OpView, function: FunctionView) -> bool:
    """The forms that take operands follow one rule, which the manual states."""
    return function.takes != "operands" or view.interface.paired is not None


def _kernel(kernel: KernelView, interface: KernelInterface) -> list[Symbol]:
    register = f"Kernels.{kernel.register}"
    declarations = {
        f"{interface.protocol}.init": interface.initializer,
        f"{interface.protocol}.compute": interface.compute,
        register: interface.registrars[0].signature,
        f"{register} (function)": interface.registrars[1].signature,
    }
    return [Symbol(name, "support", dedent(text)) for name, text in declarations.items()]


def _function(view: OpView, function: FunctionView) -> Symbol:
    interface = view.interface
    name = f"{function.namespace}.{bare(function.name)}"
    return Symbol(
        # Overloads share a name, and a symbol's must be unique.
        f"{name} ({function.takes})" if function.takes else name,
        "wrapper" if function is view.functions[0] else "alias",
        dedent(function.signature),
        tuple(_parameter(slot, _accepts(interface, slot)) for slot in function.parameters),
        tuple(_parameter(slot, None) for slot in interface.results),
    )


def _parameter(slot: Slot, accepts: tuple[str, ...] | None) -> Parameter:
    # Swift fixes the order of labelled arguments too.
    return Parameter(
        slot.member.name, bare(slot.name), slot.type, slot.labelled, True, slot.default, accepts
    )


def _accepts(interface: Interface, slot: Slot) -> tuple[str, ...] | None:
    attr = (slot.member.type_attr or "") if isinstance(slot.member, Arg) else slot.member.name
    if enum := interface.enums.get(attr):
        return tuple(map(enum.member, enum.cases))
    generic = interface.generics.get(attr)
    if generic and generic.allowed:
        return tuple(SCALARS[dtype] for dtype in sorted(generic.allowed))
    return None
