"""Times eager calls through the SDK and through `tf.raw_ops`: calls.py ROUNDS.

Prints `CASE OUR_NANOSECONDS THEIR_NANOSECONDS`. The two sides take turns in short bursts.
"""

import sys
from importlib import import_module
from statistics import median
from timeit import Timer
from typing import Any

import numpy as np

_FLOATS = np.arange(1, 17, dtype=np.float32)
TENSORS: dict[str, Any] = {
    "vector": _FLOATS[:4],
    "matrix": _FLOATS[:4].reshape(2, 2),
    "image": _FLOATS.reshape(1, 4, 4, 1),
    "filter": _FLOATS[:4].reshape(2, 2, 1, 1),
    "mask": [True, False, True, False],
    "words": ["hello", "world"],
    "zero": 0,
    "two": 2,
    "flat": [4],
    "swap": [1, 0],
    "indices": [3, 1, 1, 0],
}
ARRAYS = {"array": _FLOATS[:4], "scalar": _FLOATS[0], "objects": np.array([b"a", b"bc"], object)}
#: The cases of c/calls.c. Each is our wrapper, then the arguments of each side.
CALLS = {
    "AddV2": ("add_v2(vector, vector)", "x=vector, y=vector"),
    "Mul": ("mul(vector, vector)", "x=vector, y=vector"),
    "Neg": ("neg(vector)", "x=vector"),
    "Less": ("less(vector, vector)", "x=vector, y=vector"),
    "Shape": ("shape(matrix)", "input=matrix"),
    "Reshape": ("reshape(matrix, flat)", "tensor=matrix, shape=flat"),
    "Transpose": ("transpose(matrix, swap)", "x=matrix, perm=swap"),
    "SelectV2": ("select_v2(mask, vector, vector)", "condition=mask, t=vector, e=vector"),
    "GatherV2": ("gather_v2(vector, indices, zero)", "params=vector, indices=indices, axis=zero"),
    "Cast": ("cast(vector, int32)", "x=vector, DstT=int32"),
    "Sum": ("sum(matrix, zero, keep_dims=True)", "input=matrix, axis=zero, keep_dims=True"),
    "LeakyRelu": ("leaky_relu(vector, alpha=0.5)", "features=vector, alpha=0.5"),
    "MatMul": ("mat_mul(matrix, matrix, transpose_a=True)", "a=matrix, b=matrix, transpose_a=True"),
    "Conv2D": (
        "conv2d(image, filter, [1, 1, 1, 1], 'VALID')",
        "input=image, filter=filter, strides=[1, 1, 1, 1], padding='VALID'",
    ),
    "AddN": ("add_n([vector, vector, vector])", "inputs=[vector, vector, vector]"),
    "Pack": ("pack([vector, vector], axis=1)", "values=[vector, vector], axis=1"),
    "ConcatV2": (
        "concat_v2([vector, vector, vector], zero)",
        "values=[vector, vector, vector], axis=zero",
    ),
    "Split": ("split(zero, vector, 2)", "axis=zero, value=vector, num_split=2"),
    "TopKV2": ("top_kv2(vector, two)", "input=vector, k=two"),
    "UniqueWithCounts": ("unique_with_counts(indices)", "x=indices"),
    "StringJoin": (
        "string_join([words, words], separator=', ')",
        "inputs=[words, words], separator=', '",
    ),
    "StringLength": ("string_length(words)", "input=words"),
    # After a colon comes what sets a case apart from those of c/calls.c.
    "Mul:float": ("mul(vector, 2.0)", "x=vector, y=2.0"),
    "Reshape:list": ("reshape(matrix, [4])", "tensor=matrix, shape=[4]"),
    "AddV2:array": ("add_v2(vector, array)", "x=vector, y=array"),
    "AddV2:numpy_scalar": ("add_v2(vector, scalar)", "x=vector, y=scalar"),
    "StringLength:str": ("string_length('hello')", "input='hello'"),
    "StringLength:list": ("string_length(['hello', 'world'])", "input=['hello', 'world']"),
    "AddV2:nested": ("add_v2(matrix, [[1.0], [2.0]])", "x=matrix, y=[[1.0], [2.0]]"),
    "Reshape:stacked": ("reshape(matrix, [two, 2])", "tensor=matrix, shape=[two, 2]"),
    "Neg:wide": ("neg(2**40)", "x=2**40"),
    "StringLength:array": ("string_length(objects)", "input=objects"),
    "ReadVariableOp:resource": (
        "read_variable_op(variable, int32)",
        "resource=variable, dtype=int32",
    ),
    "Neg:read": ("neg(vector).numpy()", "x=vector).numpy("),
}
_BURST = 200


def names(module: Any, int32: object) -> dict[str, object]:
    tensors = {name: module.constant(value) for name, value in TENSORS.items()}
    return {**tensors, **ARRAYS, "int32": int32}


def main() -> None:
    tf, tfsdk = import_module("tensorflow"), import_module("tfsdk")
    our_variable, their_variable = tfsdk.ops.var_handle_op(np.int32, []), tf.Variable(1)
    tfsdk.ops.assign_variable_op(our_variable, 1)
    ours = {"ops": tfsdk.ops, "variable": our_variable, **names(tfsdk, tfsdk.DType.INT32)}
    theirs = {"raw_ops": tf.raw_ops, "variable": their_variable.handle, **names(tf, tf.int32)}
    for case, (call, arguments) in CALLS.items():
        sides = [(f"ops.{call}", ours), (f"raw_ops.{case.partition(':')[0]}({arguments})", theirs)]
        np.testing.assert_equal(_values(eval(*sides[0])), _values(eval(*sides[1])))
        timers = [Timer(source, globals=scope) for source, scope in sides]
        bursts = [[it.timeit(_BURST) for it in timers] for _ in range(int(sys.argv[1]) * 10)]
        print(case, *[round(median(side) * 1e9 / _BURST) for side in zip(*bursts, strict=True)])


def _values(result: Any) -> object:
    return list(map(_values, result)) if isinstance(result, list | tuple) else np.asarray(result)


if __name__ == "__main__":
    main()
