"""All that generated wrappers use, on top of TensorFlow's own Python package."""

from __future__ import annotations

import uuid
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

import numpy as np
import tensorflow as tf  # type: ignore[import-untyped, unused-ignore]

from ._constants import ANONYMOUS_NAMES
from ._library.lazy import deprecated, lazy_exports
from ._stock.function import StockFunction
from ._values.dtypes import DType
from ._values.signature import Arg, Attr, InferredType, Signature

__all__ = [
    "Arg",
    "Attr",
    "DType",
    "DTypeLike",
    "FunctionLike",
    "InferredType",
    "Op",
    "Operation",
    "ShapeLike",
    "Tensor",
    "TensorLike",
    "TensorLiteral",
    "deprecated",
    "lazy_exports",
]

Result = TypeVar("Result")


class _SupportsArray(Protocol):
    def __array__(self) -> Any: ...


Tensor: TypeAlias = tf.Tensor
Operation: TypeAlias = tf.Operation
TensorLike: TypeAlias = (
    tf.Tensor
    | tf.Variable
    | _SupportsArray
    | complex
    | str
    | bytes
    | Sequence["TensorLike"]
)
DTypeLike: TypeAlias = tf.DType | DType | str | np.dtype[Any] | type[np.generic]
ShapeLike: TypeAlias = tf.TensorShape | Sequence[int | None] | None
FunctionLike: TypeAlias = tf.types.experimental.ConcreteFunction | str


class TensorLiteral(NamedTuple):
    """The default of a tensor attr."""

    dtype: DType
    shape: tuple[int, ...]
    content: bytes | tuple[bytes, ...]


def _dtype(value: Any) -> Any:
    return tf.as_dtype(value.value if isinstance(value, DType) else value)


def _shape(value: Any) -> Any:
    if value is None or isinstance(value, tf.TensorShape):
        return tf.TensorShape(value)
    return tf.TensorShape([None if size == -1 else size for size in value])


def _tensor(value: Any) -> Any:
    if not isinstance(value, TensorLiteral):
        return tf.make_tensor_proto(value)
    dtype = _dtype(value.dtype)
    if isinstance(value.content, bytes):
        array = np.frombuffer(value.content, dtype.as_numpy_dtype)
    else:
        array = np.array(value.content, object)
    return tf.make_tensor_proto(array.reshape(value.shape), dtype)


_CONVERTERS: dict[str, Callable[[Any], Any]] = {
    "type": _dtype,
    "shape": _shape,
    "tensor": _tensor,
}


def _attr_value(kind: str, value: Any) -> Any:
    convert = _CONVERTERS.get(kind.removeprefix("list(").removesuffix(")"))
    if convert is None:
        return value
    return convert(value) if kind in _CONVERTERS else list(map(convert, value))


class Op(Generic[Result]):
    """An op that TensorFlow has registered, or will have by the first call."""

    def __init__(
        self,
        name: str,
        *,
        inputs: Sequence[Arg] = (),
        outputs: Sequence[Arg] = (),
        attrs: Sequence[Attr] = (),
        inferred: Sequence[InferredType] = (),
        result: Callable[..., Result] | None = None,
        is_stateful: bool = False,
        resource_name: str = "",
    ) -> None:
        self.signature = Signature(name, inputs, outputs, attrs, inferred)
        self._result = result
        self._resource_name = resource_name

    @cached_property
    def _stock(self) -> StockFunction:
        return StockFunction(self.signature)

    def run(
        self,
        inputs: tuple[Any, ...],
        attrs: tuple[Any, ...] = (),
        name: str | None = None,
    ) -> Result:
        """Takes values in the signature's order. `name` names a node in a graph."""
        values = {
            attr.name: _attr_value(attr.kind, value)
            for attr, value in zip(self.signature.attrs, attrs, strict=True)
        }
        is_shared = values.get("use_node_name_sharing")
        if not values.get(self._resource_name, True) and not is_shared:
            values[self._resource_name] = self._fresh_name()
        outputs: Any = self._stock(inputs, values, name)
        result: Result = self._result(*outputs) if self._result else outputs
        return result

    def _fresh_name(self) -> str:
        """Without one, each call would get the same resource."""
        anonymous = tf.executing_eagerly() and ANONYMOUS_NAMES.get(self.signature.name)
        return anonymous or uuid.uuid4().hex


# There is no control flow on tensors here for `tf.function` to rewrite.
Op.run = tf.autograph.experimental.do_not_convert(Op.run)  # type: ignore[method-assign]
