"""What a backend publishes for an op, in the form that docs, `explain` and `diff` read."""

from typing import Literal, NamedTuple


class Parameter(NamedTuple):
    """A parameter or a result."""

    wire_name: str  # of the input, attr or output; empty for others, such as a context
    name: str  # as emitted
    type: str  # as emitted
    by_name: bool  # callers write `name`, so renaming it breaks them
    by_position: bool  # callers rely on its place, so moving it breaks them
    default: str | None = None  # as emitted; None when callers must pass it
    #: The enum values or dtypes that the compiler admits, where it checks them. Leave them out of
    #: `type`, so that admitting one more is no breaking change.
    accepts: tuple[str, ...] | None = None


class Symbol(NamedTuple):
    """One public declaration."""

    name: str  # qualified as callers write it, and unique in the target
    kind: Literal["wrapper", "alias", "support"]  # support: option functions, constants, types
    declaration: str  # exactly as emitted, without its body
    parameters: tuple[Parameter, ...] = ()
    results: tuple[Parameter, ...] = ()
