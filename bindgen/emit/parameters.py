"""Describes a wrapper's members as the parameters of a `Symbol`."""

from collections.abc import Callable, Iterable, Mapping

from bindgen.emit.symbols import Parameter
from bindgen.model.ops import Arg, Attr
from bindgen.model.values import AttrKind, Value


def parameters(
    names: Mapping[str, str],
    type_of: Callable[[Arg | Attr], str],
    members: Iterable[Arg | Attr],
    by_name: bool = False,
    literal: Callable[[Value, AttrKind], str] | None = None,
) -> tuple[Parameter, ...]:
    """Callers rely on either the names or the positions. `literal` spells the attrs' defaults."""

    def default(member: Arg | Attr) -> str | None:
        if literal and isinstance(member, Attr) and member.default is not None:
            return literal(member.default, member.kind)
        return None

    return tuple(
        Parameter(it.name, names[it.name], type_of(it), by_name, not by_name, default(it))
        for it in members
    )
