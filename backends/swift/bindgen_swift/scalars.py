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

_FLOATING = frozenset({DType.FLOAT, DType.DOUBLE, DType.HALF, DType.BFLOAT16})
_SIGNED = frozenset({DType.INT8, DType.INT16, DType.INT32, DType.INT64})
_UNSIGNED = frozenset({DType.UINT8, DType.UINT16, DType.UINT32, DType.UINT64})
_COMPLEX = frozenset({DType.COMPLEX64, DType.COMPLEX128})
_QUANTIZED = frozenset({DType.QINT8, DType.QUINT8, DType.QINT16, DType.QUINT16, DType.QINT32})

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

#: Sets for callers' own generic code. Each refines every larger set, and every SDK has them.
FAMILIES = (
    frozenset({DType.FLOAT, DType.DOUBLE}),
    _FLOATING,
    frozenset({DType.INT32, DType.INT64}),
    _SIGNED | _UNSIGNED,
    _COMPLEX,
)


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
    inherited = FAMILIES if add_on else ()
    sets = sorted({*used, *FAMILIES} - {frozenset(), *inherited}, key=constraint_name)

    def parents(allowed: frozenset[DType]) -> list[str]:
        larger = [other for other in sets if allowed < other] if allowed in FAMILIES else []
        return [constraint_name(other) for other in larger] or [ANY_SCALAR]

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
