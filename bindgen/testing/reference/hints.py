"""What the shape functions of some ops demand, where trying plain values would not find it."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from bindgen.model.values import DType, Shape, Value

#: The dimensions of an input, or the kind of handle that it holds.
Source: TypeAlias = tuple[int, ...] | Literal["matrix", "ref", "variable"] | None


class Hint(NamedTuple):
    """Names that an op lacks are ignored."""

    values: Mapping[str, Value] = {}
    needs: tuple[str, ...] = ()  # optional attrs without which TensorFlow refuses the op
    at_most: Mapping[str, Value] = {}  # for the call that sets every attr
    inputs: Mapping[str, Source] = {}


def _window(*sizes: int) -> Hint:
    """Sizes that are valid whether the channels come first or last."""
    names = ("strides", "ksize", "ksizes", "dilations", "rates")
    return Hint({name: (1, 1, *(i + size for size in sizes), 1) for i, name in enumerate(names)})


def _features(**counts: int) -> dict[str, Value]:
    """The attrs that must agree on the number of features of each kind."""
    values: dict[str, Value] = {}
    for kind, count in counts.items():
        types = ((DType.INT64, DType.STRING, DType.FLOAT) * 3)[count % 3 :][:count]
        values |= dict.fromkeys((f"N{kind}", f"num_{kind}"), count)
        values |= dict.fromkeys((f"T{kind}", f"{kind}_types", f"{kind}_value_types"), types)
        values[f"{kind}_split_types"] = ((DType.INT32, DType.INT64) * 4)[:count]
        values[f"{kind}_keys"] = tuple(f"{kind}{index}".encode() for index in range(count))
        values[f"{kind}_shapes"] = tuple(Shape((count, index + 1)) for index in range(count))
    return values


_SEQUENCE_FEATURES = _features(
    context_sparse=1,
    context_dense=2,
    context_ragged=3,
    feature_list_sparse=4,
    feature_list_dense=5,
    feature_list_ragged=6,
)
_PADDINGS = (0, 0, 0, 0, 1, 2, 0, 0)
# A TPUEmbeddingConfiguration for training, with two tables and two features.
_TWO_TABLES = b"\x0a\x08\x10\x09\x18\x01\x2a\x02\x22\x00" * 2 + b"\x10\x02\x52\x00\x52\x00"
# A TensorProto of the int32 matrix [[0, 1], [1, 1]].
_TUPLE_MASK = b"\x08\x03\x12\x08\x12\x02\x08\x02\x12\x02\x08\x02\x3a\x04\x00\x01\x01\x01"

#: By globs over op names. Later entries win.
_HINTS = {
    "*": _window(2),
    "*3D* *Volume*": _window(2, 7),
    "ApproxTopK": Hint({"k": 2, "reduction_dimension": 0}, inputs={"input": (2000, 3000)}),
    "BatchToSpaceND SpaceToBatchND": Hint(inputs={"block_shape": (2,)}),
    "Conv": Hint({"batch_dims": 2}),
    "Conv2D DepthwiseConv2dNative MaxPool": Hint(
        {"padding": b"SAME"}, at_most={"padding": b"EXPLICIT", "explicit_paddings": _PADDINGS}
    ),
    "CSRSparseMatrix* SparseMatrix* *ToCSRSparseMatrix": Hint(
        dict.fromkeys(("T", "type"), DType.FLOAT),
        inputs={
            **dict.fromkeys(("a", "b", "input", "logits", "softmax", "grad_softmax"), "matrix"),
            **dict.fromkeys(("csr_sparse_matrix", "sparse_input", "sparse_matrix"), "matrix"),
            "dense_input": (2, 2),
            "dense_shape": (2,),
            "index": (),
            "indices": (1, 2),
            "permutation": (2,),
        },
    ),
    "SparseMatrixMatMul": Hint(inputs={"b": (2, 2)}),
    "SparseMatrixMul": Hint(inputs={"b": ()}),
    "Dequantize": Hint({"axis": 1}, inputs={"input": (2, 3)}),
    "Einsum XlaEinsum": Hint({"equation": b"ab,bc->ac"}, inputs={"inputs": (2, 2)}),
    "Fractional*Pool": Hint({"pooling_ratio": (1.0, 1.4, 1.7, 1.0)}),
    "Fused*PadConv2D": Hint(inputs={"input": (1, 9, 9, 1), "paddings": (4, 2)}),
    "OutfeedDequeueTupleV2": Hint(inputs={"device_ordinal": ()}),
    "PaddedBatchDataset*": Hint({"Toutput_types": (DType.FLOAT, DType.INT64)}),
    "ParallelConcat": Hint({"shape": Shape((2, 3))}, inputs={"values": (1, 3)}),
    "ParseExample ParseExampleV2 ParseSingleExample": Hint(_features(sparse=1, dense=2, ragged=3)),
    "Parse*SequenceExample*": Hint(_SEQUENCE_FEATURES, needs=tuple(_SEQUENCE_FEATURES)),
    "QuantizedConv2D?*": Hint(at_most={"padding": b"VALID", "padding_list": _PADDINGS}),
    "RaggedTensorToTensor": Hint({"row_partition_types": (b"ROW_SPLITS", b"ROW_SPLITS")}),
    "ResourceCountUpTo": Hint({"T": DType.INT64}, inputs={"resource": "variable"}),
    "SplitDedupData": Hint({"tuple_mask": _TUPLE_MASK}),
    "StringFormat": Hint({"template": b"<{}>", "placeholder": b"{}", "T": (DType.FLOAT,)}),
    "TPUPartitioned*putV2": Hint({"partition_dims": (2, 1), "N": 2, "num_splits": 2}),
    "*TPUEmbedding*": Hint({"config": _TWO_TABLES, "num_outputs": 2, "num_tables": 2}),
    "*AllTPUEmbeddingParameters": Hint({"num_shards": 4, "shard_id": 3}),
    "LoadTPUEmbedding* RetrieveTPUEmbedding*": Hint(
        needs=("table_name",), at_most={"table_name": b"", "table_id": 5}
    ),
    "XlaGather": Hint({"dimension_numbers": b""}),
}


@cache
def hint_for(op: str) -> Hint:
    merged = Hint()
    for patterns, hint in _HINTS.items():
        if any(fnmatchcase(op, pattern) for pattern in patterns.split()):
            merged = Hint(
                {**merged.values, **hint.values},
                merged.needs + hint.needs,
                {**merged.at_most, **hint.at_most},
                {**merged.inputs, **hint.inputs},
            )
    return merged
