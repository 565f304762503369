"""Decides all that the templates print for an op."""

from collections.abc import Mapping
from typing import NamedTuple

from bindgen.backend import (
    Arg,
    Attr,
    Namer,
    Op,
    Parameter,
    Role,
    document,
    format_value,
    line_comment,
)

from .names import PARAMETERS


class View(NamedTuple):
    op: Op  # lets a template error name the op
    name: str
    comment: str
    declaration: str
    parameters: tuple[Parameter, ...]


def make_view(op: Op, functions: Mapping[str, str], namer: Namer) -> View:
    """Raise `bindgen.backend.Unsupported` with a reason to leave an op out."""
    members: list[Arg | Attr] = [*op.call_inputs, *op.attrs_with(Role.REQUIRED)]
    members += op.attrs_with(Role.OPTIONAL)
    claims = {member.name: member.api_name for member in members}
    names = namer.local(op.name, "parameters").assign(PARAMETERS, claims)
    parameters = tuple(_parameter(member, names[member.name]) for member in members)

    doc = document(op, names, functions.__getitem__)
    deprecation = f"Deprecated: {doc.deprecation}" if doc.deprecation else ""
    comment = line_comment("#", doc.summary, deprecation)

    name = functions[op.name]
    results = ", ".join(map(_type, op.outputs))
    declaration = f"function {name}({', '.join(map(_declare, parameters))}) -> ({results})"
    return View(op, name, comment, declaration, parameters)


def _type(member: Arg | Attr) -> str:
    item = "Tensor" if isinstance(member, Arg) else member.kind.value
    return f"[{item}]" if member.is_list else item


def _parameter(member: Arg | Attr, name: str) -> Parameter:
    default = member.default if isinstance(member, Attr) else None
    if default is None:
        return Parameter(member.name, name, _type(member), by_name=False, by_position=True)
    literal = format_value(default)
    return Parameter(
        member.name, name, _type(member), by_name=True, by_position=False, default=literal
    )


def _declare(parameter: Parameter) -> str:
    text = f"{parameter.name}: {parameter.type}"
    return text if parameter.default is None else f"{text} = {parameter.default}"
