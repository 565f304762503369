"""Run by test_add_ons.py, with the bundled ops as the add-on `extra` on stock TensorFlow."""

import numpy as np
import pytest
import tensorflow as tf
from extra import ops


def check(function, *args, expected):
    for callable_ in (function, tf.function(function)):
        result = callable_(*args)
        assert all(isinstance(it, tf.Tensor) for it in tf.nest.flatten(result))
        assert tf.nest.map_structure(lambda it: np.asarray(it).tolist(), result) == expected


def slope(x):
    with tf.GradientTape() as tape:
        tape.watch(x)
        top = ops.top_kv2(ops.mul(x, x), 1)
        y = ops.add_n([top.values, top.values])
    return tape.gradient(y, x)


def two_tables():
    first, second = (ops.mutable_hash_table_v2(tf.int32, tf.int32) for _ in range(2))
    ops.lookup_table_insert_v2(first, [1], [2])
    return [ops.lookup_table_size_v2(table) for table in (first, second)]


x, weight = tf.constant([1.0, 3.0]), tf.Variable([[2.0]])
double = tf.function(lambda n: n * 2).get_concrete_function(tf.TensorSpec([2]))
check(slope, x, expected=[0, 12])
check(lambda: ops.mat_mul(weight, [[1, 2]], transpose_a=True), expected=[[2, 4]])
check(lambda x: ops.split(0, x, 2), x, expected=[[1], [3]])
check(lambda x: ops.cast(x, np.int64), x, expected=[1, 3])
check(lambda x: ops.shape(x), x, expected=[2])
check(lambda x: ops.ensure_shape(ops.placeholder_with_default(x, None), [-1]), x, expected=[1, 3])
check(lambda: ops.const([1, 2], tf.int32), expected=[1, 2])
check(lambda: ops.string_join(["a", b"b"], separator="-"), expected=b"a-b")
check(lambda x: ops.partitioned_call([x], [tf.float32], double), x, expected=[[2, 6]])
check(lambda: ops.unique([1, 1, 2]), expected=ops.UniqueResult([1, 2], [0, 0, 1]))
check(two_tables, expected=[1, 0])
assert ops.no_op() is None
assert ops.image_summary("tag", tf.zeros([1, 2, 2, 3])).dtype == tf.string  # a tensor default

first, second = (ops.var_handle_op(tf.int32, []) for _ in range(2))
ops.assign_variable_op(first, 1)
ops.assign_variable_op(second, 2)
assert int(ops.read_variable_op(first, tf.int32)) == 1

with tf.Graph().as_default():
    assert ops.neg(1, name="minus").name == "minus:0"
with pytest.raises(tf.errors.InvalidArgumentError):
    ops.add_v2(x, [1.0, 2.0, 3.0])
print("done")
