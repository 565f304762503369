"""Calls the Go kernel from stock TensorFlow: from_tensorflow.py LIBRARY."""

import sys

import tensorflow as tf

library = tf.load_op_library(sys.argv[1])

for x in ([1.0, 2.0], [0.5, 0.5], [1.0, 2.0, 3.0], [1.0, 1.0]):
    try:
        total, calls = library.running_sum(x, scale=2)
        print(total.numpy().tolist(), int(calls))
    except tf.errors.InvalidArgumentError as error:
        print("failed:", error.message)


@tf.function
def step():
    total, calls = library.running_sum([1, 2, 3], scale=10)
    print("shapes:", total.shape, calls.shape)  # runs once, while TensorFlow traces
    return total, calls


for _ in range(2):
    total, calls = step()
    print(total.numpy().tolist(), int(calls))
