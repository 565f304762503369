"""How a wrapper describes its op to the runtime."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from .dtypes import DType


class _Required:
    def __repr__(self) -> str:
        return "REQUIRED"


#: The default of a parameter that must be given, but follows one that need not be.
REQUIRED: Any = _Required()


class Arg(NamedTuple):
    """An input or output."""

    name: str
    #: Its fixed dtype, or the name of the attr that holds its dtype or dtypes.
    type: DType | str
    #: Of a list: the int attr that holds its length, or the attr of its dtypes.
    length: str = ""
    is_ref: bool = False

    @property
    def is_mixed(self) -> bool:
        """Whether it is a list whose tensors each have their own dtype."""
        return isinstance(self.type, str) and self.type == self.length


class Attr(NamedTuple):
    """An attr that the wrapper passes."""

    name: str
    #: As in op definitions: `int`, `list(shape)`.
    kind: str


class InferredType(NamedTuple):
    """A type attr that follows from the inputs. It guides Python values' dtypes."""

    name: str
    default: DType | None = None
    #: The names of the dtypes that the op takes, between spaces; empty for any.
    allowed: str = ""

    def allowed_dtypes(self) -> list[DType]:
        return [DType[name.upper()] for name in self.allowed.split()]


class Signature(NamedTuple):
    name: str
    inputs: Sequence[Arg]
    outputs: Sequence[Arg]
    attrs: Sequence[Attr]
    inferred: Sequence[InferredType]

    @property
    def has_one_tensor(self) -> bool:
        return len(self.outputs) == 1 and not self.outputs[0].length
