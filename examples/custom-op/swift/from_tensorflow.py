"""Calls the Swift kernel from stock TensorFlow: from_tensorflow.py LIBRARY."""

import sys

import tensorflow as tf

running_sum = tf.load_op_library(sys.argv[1]).running_sum

running_sum([1.0, 2.0], scale=2)
try:
    running_sum([1.0, 2.0, 3.0], scale=2)
except tf.errors.InvalidArgumentError as error:
    print("failed:", error.message)
print([value.numpy().tolist() for value in running_sum([0.5, 0.5], scale=2)])

traced = tf.function(lambda: running_sum([1, 2, 3], scale=10)).get_concrete_function()
print("shapes:", [output.shape.as_list() for output in traced.outputs])
traced()
print([value.numpy().tolist() for value in traced()])
