"""What a dataset or a resource holds, which its handle's dtype does not tell."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

from .._values.dtypes import DType
from .._values.signature import Signature
from .._values.tensor import Tensor, TensorSpec
from ..errors import InvalidArgumentError

# A dataset whose op does not say what its elements are reads strings from files.
_DATASET = re.compile(r"Dataset(V\d+)?$")


def made_elements(
    signature: Signature, attrs: Mapping[str, Any]
) -> tuple[TensorSpec, ...] | None:
    """The components of what the op's one output holds, if they are known."""
    dtypes: Any
    made = signature.outputs[0].type if signature.has_one_tensor else None
    if made is DType.RESOURCE:
        table = [attrs.get("key_dtype"), attrs.get("value_dtype")]
        dtypes = attrs.get(
            "component_types", [attrs["dtype"]] if "dtype" in attrs else table
        )
        is_known = isinstance(dtypes, list) and all(
            isinstance(it, DType) for it in dtypes
        )
        return tuple(map(TensorSpec, dtypes)) if is_known else None
    if made is not DType.VARIANT:
        return None
    dtypes = attrs.get("output_types") or attrs.get("Toutput_types")
    shapes = attrs.get("output_shapes")
    if shapes is None and _DATASET.search(signature.name):
        return (TensorSpec(DType.STRING, ()),)
    if not isinstance(dtypes, list) or not isinstance(shapes, list):
        return None
    if len(dtypes) != len(shapes):
        message = "output_shapes must have one shape for each output type"
        raise InvalidArgumentError(message, signature.name)
    return tuple(map(TensorSpec, dtypes, shapes))


def held_dtypes(signature: Signature, tensors: Sequence[Any]) -> dict[str, Any]:
    """The values of type attrs that follow from a resource in the first input."""
    if not signature.inputs or signature.inputs[0].type is not DType.RESOURCE:
        return {}
    if not (tensors and isinstance(tensors[0], Tensor) and tensors[0]._elements):
        return {}
    dtypes = [spec.dtype for spec in tensors[0]._elements]
    names: Sequence[str] = ("Tin", "Tout", "Tkey", "Tval") if dtypes[1:] else ()
    if len(dtypes) == 1 and not signature.outputs:  # it updates a variable
        names = ("dtype", "T")
    # One component more than a queue was made for is its priority, which goes first.
    priority = [DType.INT64] * (len(tensors) == len(dtypes) + 2)
    return dict(zip(names, dtypes * 2, strict=False), Tcomponents=priority + dtypes)
