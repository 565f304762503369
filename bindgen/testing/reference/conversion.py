"""Converts between TensorFlow's Python objects and the kit's values."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import tensorflow as tf
from tensorflow.python.eager import context

from bindgen.model.values import AttrKind, DType, FuncValue, Shape, TensorValue, Value

_FIELDS = {AttrKind.STRING: "s", AttrKind.INT: "i", AttrKind.FLOAT: "f", AttrKind.BOOL: "b"}


def attr_type(attr_def: Any) -> tuple[AttrKind, bool]:
    """The kind of an attr, and whether it is a list."""
    item = attr_def.type.removeprefix("list(").removesuffix(")")
    return AttrKind(item), item != attr_def.type


def from_attr_value(message: Any, kind: AttrKind, is_list: bool) -> Value:
    field = _FIELDS.get(kind, kind.value)
    if is_list:
        return tuple(_from_item(item, kind) for item in getattr(message.list, field))
    value: Value = _from_item(getattr(message, field), kind)
    return value


def _from_item(item: Any, kind: AttrKind) -> Any:
    match kind:
        case AttrKind.FLOAT:
            return as_float32(item)
        case AttrKind.TYPE:
            return DType(item)
        case AttrKind.SHAPE:
            return Shape(None if item.unknown_rank else tuple(dim.size for dim in item.dim))
        case AttrKind.TENSOR:
            return _from_array(tf.make_ndarray(item), DType(item.dtype))
        case AttrKind.FUNC:
            return FuncValue(item.name)
        case _:
            return item


def as_float32(number: float) -> float:
    return float(str(np.float32(number)))


def dtype_of(tensor: Any) -> DType:
    return DType(tensor.dtype.base_dtype.as_datatype_enum)


def constant(literal: Any, dims: Sequence[int] | None = None, *, dtype: DType | None) -> Any:
    """An eager tensor, even while a graph is being built."""
    kind = dtype and tf.as_dtype(int(dtype))
    if kind and isinstance(literal, np.ndarray):
        literal = literal.astype(kind.as_numpy_dtype)
    with context.eager_mode():
        return tf.constant(literal, kind, dims)


def from_tensor(tensor: Any) -> TensorValue:
    return _from_array(tensor.numpy(), dtype_of(tensor))


def _from_array(elements: Any, dtype: DType) -> TensorValue:
    if dtype is DType.STRING:
        array = np.asarray(elements, dtype=object)
        return TensorValue(dtype, array.shape, strings=tuple(array.flat))
    array = np.asarray(elements)
    return TensorValue(dtype, array.shape, array.tobytes())


def from_literal(literal: Any, kind: AttrKind, is_list: bool) -> Any:
    """An attr's value as a case writes it."""
    if is_list:
        return tuple(from_literal(item, kind, False) for item in literal)
    match kind:
        case AttrKind.STRING:
            return tf.compat.as_bytes(literal)
        case AttrKind.FLOAT:
            return as_float32(literal)
        case AttrKind.SHAPE:
            return Shape(None if literal is None else tuple(literal))
        case AttrKind.TENSOR:
            return from_tensor(literal if tf.is_tensor(literal) else constant(literal, dtype=None))
        case _:
            return literal


def to_argument(value: Value) -> Any:
    """An attr's value as `tf.raw_ops` takes it."""
    match value:
        case tuple():
            return [to_argument(item) for item in value]
        case DType():
            return tf.as_dtype(int(value))
        case Shape(None):
            return tf.TensorShape(None)
        case Shape(dims):
            return tf.TensorShape([None if size < 0 else size for size in dims or ()])
        case TensorValue(dtype, dims, content, strings):
            shape = tf.TensorShape(dims).as_proto()
            return _TENSOR_PROTO(
                dtype=dtype, tensor_shape=shape, tensor_content=content, string_val=strings
            )
        case FuncValue(name):
            return tf.compat.v1.NameAttrList(name=name)
        case _:
            return value


_TENSOR_PROTO = type(tf.compat.v1.AttrValue().tensor)
