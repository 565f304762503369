"""Looks up what is true of an op, in the tables of the SDK and of its add-ons."""

from __future__ import annotations

from importlib import import_module
from typing import Any, NamedTuple

#: A run of a function's arguments or results: its kind, and an input, attr or dtype.
Part = tuple[str, str]


class FunctionUse(NamedTuple):
    """How an op calls the functions of one attr. None stands for unknown parts."""

    attr: str
    arguments: tuple[Part, ...] | None = None
    results: tuple[Part, ...] | None = None
    #: The input list to which captured tensors are added, as last arguments.
    captures: str = ""
    #: The attrs that follow from the function's last results.
    result_types: str = ""
    result_shapes: str = ""
    #: The function is a loop's body, which hands the captures to the next round.
    returns_captures: bool = False


class Behaviour(NamedTuple):
    """Inputs and outputs are given by their positions."""

    needs_value: tuple[int, ...] = ()
    has_guard: bool = False
    copied_inputs: tuple[int, ...] = ()
    copied_outputs: tuple[int, ...] = ()
    functions: tuple[FunctionUse, ...] = ()
    keeps_functions: bool = False
    may_block: bool = False
    is_control_flow: bool = False
    #: It is stateful, but changes nothing.
    reads_only: bool = False
    #: The attr that names the op's resource, and one of three ways to free that.
    name_attr: str = ""
    twin: str = ""
    anonymous_name: str = ""
    freed_by: str = ""


_PLAIN = Behaviour()
_SDK = __name__.rsplit(".", 2)[0]
_packages = [_SDK]


def register_rules(package: str) -> None:
    """Adds the behaviours, guards and gradients of an add-on's ops."""
    _packages.insert(0, package)


def table(name: str, package: str = _SDK, module: str = "") -> dict[str, Any]:
    found = import_module(f"{package}._rules.{module or name.lower()}")
    entries: dict[str, Any] = getattr(found, name)
    return entries


def look_up(name: str, op: str, default: Any = None) -> Any:
    """An op's entry in the tables of this name."""
    tables = (table(name, package) for package in _packages)
    return next((it[op] for it in tables if op in it), default)


def behaviour_of(op: str) -> Behaviour:
    behaviour: Behaviour = look_up("BEHAVIOURS", op, _PLAIN)
    return behaviour


def overwriting_ops() -> list[str]:
    tables = [table("BEHAVIOURS", package) for package in _packages]
    return [op for each in tables for op, it in each.items() if it.copied_inputs]
