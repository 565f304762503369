"""Prints, as JSON, the first loss and gradients that TensorFlow gives for the training examples."""

import json

import tensorflow as tf


def noise(shape, seed, scale=1.0):
    return tf.raw_ops.StatelessRandomNormal(shape=shape, seed=[seed, 0]) * scale


def cross_entropy(logits, labels):
    return tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(labels, logits))


def cnn(kernel, scale, offset, dense):
    images = noise([16, 8, 8, 3], 1)
    features = tf.nn.conv2d(images, kernel, 1, "SAME")
    normal = tf.nn.batch_normalization(
        features, *tf.nn.moments(features, [0, 1, 2]), offset, scale, 1e-4
    )
    pooled = tf.nn.max_pool2d(tf.nn.relu(normal), 2, 2, "VALID")
    labels = tf.argmax(tf.reduce_sum(images, [1, 2]), 1)
    return cross_entropy(tf.reshape(pooled, [-1, 64]) @ dense, labels)


def layer_norm(x):
    return tf.nn.batch_normalization(x, *tf.nn.moments(x, [2], keepdims=True), None, None, 1e-5)


def transformer(embedding, query, key, value, out, up, down):
    tokens = tf.argmax(noise([12, 5, 10], 1), 2)
    x = tf.gather(embedding, tokens) + noise([5, 8], 9)
    scores = tf.matmul(x @ query, x @ key, transpose_b=True) / 8**0.5
    x = layer_norm(x + tf.nn.softmax(scores) @ (x @ value) @ out)
    x = layer_norm(x + tf.nn.gelu(x @ up) @ down)
    return cross_entropy(x[:, 0] @ tf.transpose(embedding), tokens[:, -1])


def rnn(inner, recurrent, output):
    sequences, hidden = noise([6, 16, 3], 1), tf.zeros([16, 8])
    for x in sequences:
        hidden = tf.tanh(x @ inner + hidden @ recurrent)
    return cross_entropy(hidden @ output, tf.argmax(tf.reduce_sum(sequences, 0), 1))


def first_step(loss, *weights):
    with tf.GradientTape() as tape:
        tape.watch(weights)
        value = loss(*weights)
    gradients = [tf.convert_to_tensor(it).numpy().ravel() for it in tape.gradient(value, weights)]
    return {"loss 1": float(value)} | {
        f"gradient {index}": it.tolist() for index, it in enumerate(gradients)
    }


steps = {
    "cnn": first_step(
        cnn, noise([3, 3, 3, 4], 2, 0.3), tf.ones(4), tf.zeros(4), noise([64, 3], 3, 0.1)
    ),
    "transformer": first_step(
        transformer, noise([10, 8], 2), *[noise([8, 8], seed, 0.3) for seed in range(3, 9)]
    ),
    "rnn": first_step(rnn, noise([3, 8], 2, 0.3), noise([8, 8], 3, 0.3), noise([8, 3], 4, 0.3)),
}
print(json.dumps(steps))
