"""What every dtype can do."""

from __future__ import annotations

from enum import Enum, IntEnum
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Self

from ..errors import ConversionError

if TYPE_CHECKING:
    import numpy as np


class Kind(IntEnum):
    """Families of dtypes. Among numbers, each can express the ones before it."""

    BOOL = 1
    INT = 2
    FLOAT = 3
    COMPLEX = 4
    STRING = 5
    HANDLE = 6


class ElementType(Enum):
    kind: Kind
    itemsize: int
    struct_code: str
    #: A handle does so for the variable or list that it stands for.
    carries_gradient: bool

    def __new__(
        cls, value: int, kind: Kind = Kind.HANDLE, itemsize: int = 0, code: str = ""
    ) -> Self:
        member = object.__new__(cls)
        member._value_ = value
        member.kind = kind
        member.itemsize = itemsize
        member.struct_code = code
        member.carries_gradient = kind in (Kind.FLOAT, Kind.COMPLEX, Kind.HANDLE)
        return member

    @classmethod
    def of(cls, value: object) -> Self:
        """The dtype that a name such as `"float32"` or a NumPy dtype stands for."""
        if isinstance(value, cls):
            return value
        if isinstance(value, str) and value.upper() in cls.__members__:
            return cls[value.upper()]
        import numpy as np

        if isinstance(value, type) and issubclass(value, np.generic):
            value = np.dtype(value)
        if not isinstance(value, np.dtype):
            raise ConversionError(
                f"expected a DType, its name or a NumPy dtype, not {value!r}"
            )
        name = "STRING" if value.kind in "OSUT" else value.name.upper()
        if name not in cls.__members__:
            raise ConversionError(f"TensorFlow has no dtype for NumPy's {value}")
        return cls[name]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, ElementType) or other is None:
            return self is other
        try:
            return self is self.of(other)
        except TypeError:
            return False

    # Enum's own hash runs in Python, and every eager call hashes its dtypes.
    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return f"DType.{self.name}"

    def __str__(self) -> str:
        return self.name.lower()

    @property
    def numpy(self) -> np.dtype[Any]:
        """The NumPy dtype of the elements: `object` for strings, which are bytes."""
        return numpy_dtype(self)

    @property
    def dtype(self) -> np.dtype[Any]:
        """With this, NumPy takes a `DType` wherever it takes its own."""
        return numpy_dtype(self)

    __numpy_dtype__ = dtype


@cache
def numpy_dtype(dtype: ElementType) -> np.dtype[Any]:
    import numpy as np

    if dtype.kind is Kind.HANDLE:
        raise ConversionError(f"a {dtype} tensor has no NumPy value")
    name = "object" if dtype.kind is Kind.STRING else str(dtype).removeprefix("q")
    if name not in np.sctypeDict:
        import_module("ml_dtypes")  # teaches NumPy the names of the narrow types
    return np.dtype(name)
