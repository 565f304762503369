"""What a dataset or a resource holds, which its handle's dtype does not tell."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from .._values.dtypes import DType
from .._values.signature import Signature
from .._values.tensor import Tensor, TensorSpec
from ..errors import InvalidArgumentError

# Datasets whose ops do not say what their elements are.
_STRING_DATASETS = ("TextLine", "TFRecord", "FixedLengthRecord", "MatchingFiles")


def made_elements(
    signature: Signature, attrs: Mapping[str, Any]
) -> tuple[TensorSpec, ...] | None:
    """The components of what the op's one output holds, if they are known."""
    dtypes: Any
    made = signature.outputs[0].type if signature.has_one_tensor else None
    if made is DType.RESOURCE:
        if signature.name == "VarHandleOp":
            dtypes = [attrs.get("dtype")]
        else:
            table = [attrs.get("key_dtype"), attrs.get("value_dtype")]
            dtypes = attrs.get("component_types", table)
        is_known = isinstance(dtypes, list) and all(
            isinstance(it, DType) for it in dtypes
        )
        return tuple(map(TensorSpec, dtypes)) if is_known else None
    if made is not DType.VARIANT:
        return None
    if signature.name.startswith(_STRING_DATASETS):
        return (TensorSpec(DType.STRING, ()),)
    dtypes = attrs.get("output_types") or attrs.get("Toutput_types")
    shapes = attrs.get("output_shapes")
    if not isinstance(dtypes, list) or not isinstance(shapes, list):
        return None
    if len(dtypes) != len(shapes):
        message = "output_shapes must have one shape for each output type"
        raise InvalidArgumentError(message, signature.name)
    return tuple(map(TensorSpec, dtypes, shapes))


def held_dtypes(signature: Signature, first: Sequence[object]) -> dict[str, Any]:
    """The values of type attrs that follow from a resource in the `first` input."""
    match first:
        case [Tensor(dtype=DType.RESOURCE, _elements=elements)] if elements:
            dtypes = [spec.dtype for spec in elements]
        case _:
            return {}
    if signature.name.startswith("QueueEnqueue"):
        return {"Tcomponents": dtypes}
    if signature.name.startswith(("LookupTable", "InitializeTable")):
        return dict(zip(("Tin", "Tout", "Tkey", "Tval"), dtypes * 2, strict=False))
    if signature.name.startswith(("Assign", "Resource")):
        return {"dtype": dtypes[0], "T": dtypes[0]}
    return {}
