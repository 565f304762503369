"""Compares the first gradients of each training example with TensorFlow's, and trains it."""

import math
from importlib import import_module

import numpy as np
import tensorflow as tf
import tfsdk


def entropy(logits, labels):
    return tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(labels, logits))


def cnn(images, labels, kernel, scale, offset, dense):
    features = tf.nn.conv2d(images, kernel, 1, "SAME")
    normal, _, _ = tf.compat.v1.nn.fused_batch_norm(features, scale, offset, epsilon=1e-4)
    return entropy(tf.reduce_mean(tf.nn.relu(normal), [1, 2]) @ dense, labels)


def transformer(tokens, labels, table, query, key, value, up, down, classes):
    def normalize(x):
        mean, variance = tf.nn.moments(x, [-1], keepdims=True)
        return tf.nn.batch_normalization(x, mean, variance, None, None, 1e-5)

    x = tf.gather(table, tokens)
    scores = tf.matmul(x @ query, x @ key, transpose_b=True) / math.sqrt(x.shape[-1])
    x = normalize(x + tf.nn.softmax(scores) @ (x @ value))
    x = normalize(x + tf.nn.gelu(x @ up) @ down)
    return entropy(tf.reduce_mean(x, 1) @ classes, labels)


def recurrent(numbers, totals, into, again, out):
    state = tf.zeros([numbers.shape[1], into.shape[1]])
    for number in numbers:
        state = tf.tanh(number @ into + state @ again)
    return tf.reduce_mean((state @ out - totals) ** 2)


def check(reference, steps):
    example = import_module(f"train_{reference.__name__}")
    batch = example.batch()
    variables = [tf.Variable(it.numpy()) for it in example.parameters]
    with tf.GradientTape() as tape:
        loss = reference(*[tf.constant(it.numpy()) for it in batch], *variables)
    expected = list(map(tf.convert_to_tensor, tape.gradient(loss, variables)))

    def gradients(*inputs):
        with tfsdk.GradientTape() as tape:
            loss = example.loss_of(*inputs)
        return tape.gradient(loss, example.parameters)

    for compute in (gradients, tfsdk.function(gradients)):
        for ours, theirs in zip(compute(*batch), expected, strict=True):
            assert np.abs(theirs).max() > 1e-4
            np.testing.assert_allclose(ours.numpy(), theirs, rtol=1e-3, atol=1e-5)
    losses = [float(example.train(*example.batch())) for _ in range(steps)]
    assert np.mean(losses[-5:]) < losses[0] / 4, losses
    print(reference.__name__)


check(cnn, 60)
check(transformer, 100)
check(recurrent, 300)
