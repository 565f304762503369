"""Builds the `tf.Example` messages that many models take."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .._library.fields import (
    BytesList,
    Example,
    Feature,
    Features,
    FloatList,
    Int64List,
)
from .._library.proto import bytes_field, entry_field, varint
from .._values.convert import as_bytes, examine
from .._values.dtypes import DType, Kind
from .._values.lossless import pack
from .._values.tensor import Tensor, TensorLike
from ..errors import ConversionError


def example(features: Mapping[str, TensorLike]) -> bytes:
    """A serialized `tf.Example`. Each feature is a value, or a list or array of them.

    Strings make a bytes list, floats a float list, and ints and bools an int64 list.
    """
    entries = []
    for key, value in sorted(features.items()):
        try:
            feature = _feature(value)
        except ConversionError as error:
            raise ConversionError(f"the feature {key!r}: {error.message}") from None
        entries.append(entry_field(Features.feature, key, feature))
    return bytes_field(Example.features, b"".join(entries))


def _feature(value: Any) -> bytes:
    data = examine(value.numpy() if isinstance(value, Tensor) else value)
    items = data.items if data.array is None else data.array.ravel().tolist()
    if not items:
        return b""  # a feature of no kind, which fits every dtype
    if data.kind is Kind.STRING:
        strings = [bytes_field(BytesList.value, as_bytes(it)) for it in items]
        return bytes_field(Feature.bytes_list, b"".join(strings))
    if data.kind is Kind.FLOAT:
        floats = bytes_field(FloatList.value, pack(items, DType.FLOAT32))
        return bytes_field(Feature.float_list, floats)
    numbers = memoryview(pack(items, DType.INT64)).cast("q")
    packed = bytes_field(Int64List.value, b"".join(map(varint, numbers)))
    return bytes_field(Feature.int64_list, packed)
