"""Compares the reports of the training examples with tf.GradientTape: first_gradients.py FOLDER."""

import json
import sys
from pathlib import Path

import numpy as np
import tensorflow as tf


def entropy(logits, labels):
    return tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(labels, logits))


def standardized(x, axes, epsilon):
    mean, variance = tf.nn.moments(x, axes, keepdims=True)
    return (x - mean) / tf.sqrt(variance + epsilon)


def cnn(images, labels, kernel, scale, offset, dense):
    features = standardized(tf.nn.conv2d(images, kernel, 1, "SAME"), [0, 1, 2], 1e-4)
    return entropy(tf.reduce_mean(tf.nn.relu(features * scale + offset), [1, 2]) @ dense, labels)


def transformer(tokens, labels, table, query, key, value, up, down, classes):
    x = tf.gather(table, tokens)
    attention = tf.nn.softmax(tf.einsum("bid,bjd->bij", x @ query, x @ key) / 4)
    x = standardized(x + attention @ (x @ value), [2], 1e-5)
    x = standardized(x + tf.nn.gelu(x @ up) @ down, [2], 1e-5)
    return entropy(tf.reduce_mean(x, 1) @ classes, labels)


def recurrent(numbers, totals, into, again, out):
    state = tf.zeros([numbers.shape[1], again.shape[0]])
    for number in numbers:
        state = tf.tanh(number @ into + state @ again)
    return tf.reduce_mean((state @ out - totals) ** 2)


for model in (cnn, transformer, recurrent):
    report = json.loads(Path(sys.argv[1], f"{model.__name__}.json").read_text(encoding="utf-8"))
    weights = [tf.Variable(weight, dtype=tf.float32) for weight in report["weights"]]
    with tf.GradientTape() as tape:
        loss = model(*map(tf.constant, report["batch"]), *weights)
    for got, want in zip(report["gradients"], tape.gradient(loss, weights), strict=True):
        np.testing.assert_allclose(got, tf.convert_to_tensor(want), rtol=1e-3, atol=2e-6)
    print(model.__name__, len(weights))
