"""Element types, and the protocols that admit the ones an op allows."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from bindgen.backend import DType, camel

ANY_SCALAR = "TensorScalar"

_IRREGULAR = {
    DType.STRING: "ByteString",
    DType.BFLOAT16: "BFloat16",
    DType.QINT8: "QInt8",
    DType.QUINT8: "QUInt8",
    DType.QINT16: "QInt16",
    DType.QUINT16: "QUInt16",
    DType.QINT32: "QInt32",
}


def _scalar_name(dtype: DType) -> str:
    stem, _, encoding = dtype.name.partition("_")
    return _IRREGULAR.get(dtype, stem.capitalize().replace("Uint", "UInt") + encoding)


#: The runtime's `TensorScalar` for each dtype, and its case of `DataType`.
SCALARS = {dtype: _scalar_name(dtype) for dtype in DType}
DATA_TYPES = {dtype: "." + camel(dtype.label) for dtype in DType}


def _family(name: str, *, least_size: int = 1) -> frozenset[DType]:
    return frozenset(it for it in DType if it.family == name and it.size >= least_size)


_FLOATING = _family("float", least_size=2)
_SIGNED = _family("signed", least_size=2) | {DType.INT8}
_UNSIGNED = _family("unsigned", least_size=2) | {DType.UINT8}
_COMPLEX = _family("complex")
_QUANTIZED = _family("quantized")

# A set is named by the first groups that it holds in full, then by its other types.
_GROUPS = {
    "Number": _FLOATING | _SIGNED | _UNSIGNED | _COMPLEX,
    "Real": _FLOATING | _SIGNED | _UNSIGNED,
    "Floating": _FLOATING,
    "Integer": _SIGNED | _UNSIGNED,
    "SignedInteger": _SIGNED,
    "UnsignedInteger": _UNSIGNED,
    "Complex": _COMPLEX,
    "Quantized": _QUANTIZED,
}

_WIDE = frozenset({DType.FLOAT, DType.DOUBLE})

#: For an input's types and an output's, the associated type that leads from one to the other.
PAIRS = {(_COMPLEX, _WIDE): "RealPart", (_WIDE, _COMPLEX): "Complex"}

#: Sets for callers' own generic code. Each refines every larger set, and every SDK has them.
#: They also have these parents from the runtime.
FAMILIES = {
    _WIDE: ["ComplexPart"],
    _FLOATING: ["ExpressibleByFloatLiteral", "ExpressibleByIntegerLiteral", "FractionalScalar"],
    frozenset({DType.INT32, DType.INT64}): [],
    _SIGNED | _UNSIGNED: ["ExpressibleByIntegerLiteral", "WholeScalar"],
    _COMPLEX: ["ComplexNumber"],
}


class Constraint(NamedTuple):
    name: str
    parents: list[str]
    scalars: list[str]


@cache
def constraint_name(allowed: frozenset[DType], add_on: str = "") -> str:
    """The protocol for a set of types. It depends on that set alone; an empty set allows all.

    An add-on cannot know which sets its SDK has beyond `FAMILIES`, so it prefixes its own.
    """
    if not allowed:
        return ANY_SCALAR
    parts = []
    rest = allowed
    for name, group in _GROUPS.items():
        if group <= rest:
            parts.append(name)
            rest -= group
    prefix = "" if allowed in FAMILIES else add_on
    return prefix + "Or".join(parts + [SCALARS[dtype] for dtype in sorted(rest)]) + "Scalar"


def constraints(used: Iterable[frozenset[DType]], add_on: str) -> list[Constraint]:
    """The protocols to declare, by name."""
    inherited = tuple(FAMILIES) if add_on else ()
    sets = sorted({*used, *FAMILIES} - {frozenset(), *inherited}, key=constraint_name)

    def parents(allowed: frozenset[DType]) -> list[str]:
        larger = [other for other in sets if allowed < other] if allowed in FAMILIES else []
        return [*map(constraint_name, larger), *FAMILIES.get(allowed, ())] or [ANY_SCALAR]

    return [
        Constraint(
            constraint_name(types, add_on), parents(types), [SCALARS[t] for t in sorted(types)]
        )
        for types in sets
    ]


def conformances(declared: Iterable[Constraint]) -> dict[str, list[str]]:
    """The protocols of each scalar type."""
    by_scalar: dict[str, list[str]] = {}
    for constraint in declared:
        for scalar in constraint.scalars:
            by_scalar.setdefault(scalar, []).append(constraint.name)
    return dict(sorted(by_scalar.items()))
