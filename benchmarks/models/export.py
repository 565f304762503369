"""Exports a 64-64-10 perceptron: export.py FOLDER."""

import sys

import tensorflow as tf

model = tf.Module()
model.weights = [tf.Variable(tf.random.normal(it)) for it in ((64, 64), (64,), (64, 10), (10,))]


def serve(x: tf.Tensor) -> dict[str, tf.Tensor]:
    w1, b1, w2, b2 = model.weights
    return {"y": tf.nn.relu(x @ w1 + b1) @ w2 + b2}


signature = tf.function(serve, input_signature=[tf.TensorSpec([None, 64], name="x")])
tf.saved_model.save(model, sys.argv[1], signature)
